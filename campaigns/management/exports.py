"""Opening an export from the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError
from tqdm import tqdm

from campaigns.log import export


@contextmanager
def opened(path: Path) -> Iterator[tuple[export.Header, Iterator[export.Line]]]:
    """Its header and its events, with a progress bar if there is a terminal to show it."""
    try:
        with path.open("rb") as file:
            header, lines = export.read(file)
            with tqdm(lines, total=header.seq - header.after, unit=" events", leave=False, disable=None) as progress:
                yield header, iter(progress)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except export.Fault as fault:
        raise CommandError(str(fault)) from None
