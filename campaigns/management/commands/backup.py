import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaigns.log import backup
from campaigns.management.storage import reaching_the_database


class Command(BaseCommand):
    help = "Write every campaign, with its seats and keys, to one file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as saikoro.jsonl.gz, or - for standard output")

    @reaching_the_database()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not backup.applied_migrations():
            raise CommandError(f"There is nothing to back up in {connection.settings_dict['NAME']}.")
        if file == Path("-"):
            backup.write(sys.stdout.buffer)
            return
        try:
            backup.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}. It holds every secret and key, so keep it private.")
