from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.urls import reverse

from campaigns.live import keys
from campaigns.log.importing import import_campaign
from campaigns.management.exports import opened


class Command(BaseCommand):
    help = "Bring in a campaign from a GM's export, and print its owner's link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a GM's export of the whole campaign")
        address = f"https://{settings.DOMAIN}" if settings.DOMAIN else "http://127.0.0.1:8000"
        parser.add_argument("--url", default=address, help="this server's address, for the link")

    def handle(self, *args: Any, file: Path, url: str, **options: Any) -> None:
        try:
            with opened(file) as (header, lines):
                call_command("migrate", verbosity=0)
                table = import_campaign(header, lines)
        except DatabaseError as error:
            raise CommandError(f"Nothing was imported, since the database failed: {error}") from None
        link = f"{url.rstrip('/')}{reverse('claim', args=[table.id])}#{keys.seat(table, table.owner)}"
        self.stdout.write(f"Imported {header.seq:,} events. The owner's link works once:\n\n    {link}\n\n")
        self.stdout.write("Every other seat needs a new link too, which the owner can give out.")
        # The server would do this too, but while the first visitor waited.
        call_command("rebuild", table.id, stdout=self.stdout)
