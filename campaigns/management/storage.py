"""What the commands that open the database share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import OperationalError


@contextmanager
def reaching_the_database() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise CommandError(f"The database cannot be used: {error}") from None
