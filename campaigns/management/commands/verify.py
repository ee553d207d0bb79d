from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.log.verify import Audit, Report, noted_hash
from campaigns.management.exports import opened
from checks.refusals import Malformed


class Command(BaseCommand):
    help = "Check an export's chain, dice and totals. It needs no server and no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a GM's or a player's export")
        parser.add_argument("--contains", metavar="HASH", help="a hash noted earlier, which the file must hold")

    def handle(self, *args: Any, file: Path, contains: str | None, **options: Any) -> None:
        try:
            note = None if contains is None else noted_hash(contains)
        except Malformed as refusal:
            raise CommandError(refusal.message, returncode=2) from None
        with opened(file) as (header, lines):
            report = Audit(header.start, header.end, note).run(lines)
        self.describe(report, first=header.after + 1, note=note)
        if not report.intact or (note and not report.noted):
            raise SystemExit(1)

    def describe(self, report: Report, first: int, note: str | None) -> None:
        say = self.stdout.write
        if report.intact:
            say(f"Intact, from event {first} to event {report.head.seq}, whose hash is {report.head.hash}")
            for label, count in report.figures.items():
                say(f"{count:>10,}  {label}")
        else:
            say(f"NOT INTACT. {report.problem}")
        if report.noted:
            say(f"The noted hash is that of event {report.noted.seq}: {report.noted.hash}")
        elif note:
            say(f"The noted hash is NOT {'in this file' if report.intact else 'among the events before that one'}.")
