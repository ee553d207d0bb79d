import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.utils import timezone

from campaigns.log import backup
from campaigns.management.storage import reaching_the_database
from config.data import private_folder

LOCK_SECONDS = 3600
logger = logging.getLogger(__name__)


class Command(migrate.Command):
    help = "Bring the database up to this release, one process at a time. SQLite is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        with reaching_the_database(), _file_lock() if connection.vendor == "sqlite" else _advisory_lock():
            applied, known = set(backup.applied_migrations()), set(backup.known_migrations())
            if applied - known:
                raise CommandError("This database was written by a newer release of Saikoro. Upgrade Saikoro.")
            only_looking = options["plan"] or options["check_unapplied"]
            if applied and known - applied and connection.vendor == "sqlite" and not only_looking:
                _back_up()
            super().handle(*args, **options)


def _back_up() -> None:
    path = private_folder(settings.DATA_DIR / "backups") / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.jsonl.gz"
    try:
        backup.save(path)
    except OSError as error:
        raise CommandError(f"The database was not upgraded, since it could not be backed up: {error}") from None
    logger.info("Backed up to %s before upgrading the database", path)


@contextmanager
def _file_lock() -> Iterator[None]:
    database = Path(connection.settings_dict["NAME"])
    lock = Path(f"{database}.lock")
    try:
        for path in (database, lock):
            # SQLite would make them readable by all. Its other files take the database's mode.
            path.touch(mode=0o600)
    except OSError as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    # An empty database is a file lock that works on every system, and ends with its process.
    with closing(sqlite3.connect(lock, timeout=LOCK_SECONDS)) as held:
        held.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('saikoro migrate'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('saikoro migrate'))")
