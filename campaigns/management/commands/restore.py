import gzip
import sys
import zlib
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import IntegrityError, transaction

from campaigns.log import backup, snapshots
from campaigns.log.draft import Draft
from campaigns.management.storage import reaching_the_database
from campaigns.models import Campaign
from campaigns.table.actions import play
from config.data import replace_key

DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, ValidationError, IntegrityError)


class Command(BaseCommand):
    help = "Fill an empty database from a backup. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `saikoro backup` wrote, or - for standard input")

    @reaching_the_database()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if Campaign.objects.exists():
            raise CommandError(
                "This database has campaigns, and a restore never overwrites any. "
                "Name an empty folder in SAIKORO_DATA, or an empty database in DATABASE_URL."
            )
        try:
            with gzip.open(sys.stdin.buffer if file == Path("-") else file, "rt", encoding="utf-8") as lines:
                header = _load(lines)
        except DAMAGE:
            raise CommandError(f"Nothing was restored: {file} is damaged, or is not a backup.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        replace_key(settings.SECRET_KEY_FILE, header.secret_key)
        call_command("migrate", verbosity=0)
        _renew_seeds()
        self.stdout.write(f"Campaigns restored: {Campaign.objects.whole().count()}. Seats and links work as they did.")


def _load(lines: Iterator[str]) -> backup.Header:
    header = backup.Header.model_validate_json(next(lines, ""))
    if header.migration not in backup.known_migrations():
        raise CommandError("This backup was written by a newer release of Saikoro. Upgrade Saikoro.")
    call_command("migrate", backup.APP, "zero", verbosity=0)
    call_command("migrate", backup.APP, header.migration, verbosity=0)
    backup.load(header, lines)
    return header


@transaction.atomic
def _renew_seeds() -> None:
    """Play may have gone on after the backup, and shown the seeds of the checks that are open in it."""
    for campaign in Campaign.objects.whole().values_list("pk", flat=True):
        draft = Draft(*snapshots.load(campaign))
        draft.act(play.recommit)
        draft.save()
