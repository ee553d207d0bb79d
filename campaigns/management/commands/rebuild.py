from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from campaigns.history import summaries
from campaigns.log import pace, read, snapshots
from campaigns.models import Bookmark


class Command(BaseCommand):
    help = "Drop every snapshot and summary, and make them again from the log. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaigns", nargs="*", metavar="CAMPAIGN", help="ids; without any, every campaign")

    def handle(self, *args: Any, campaigns: list[str], **options: Any) -> None:
        call_command("migrate", verbosity=0)
        names = snapshots.names()
        if unknown := [id for id in campaigns if id not in names]:
            raise CommandError(f"There is no campaign {unknown[0]}. Its id is the part of its address after /c/.")
        for id, head in read.heads(campaigns or names).items():
            with tqdm(desc=names[id], total=head.seq, unit=" events", leave=False, disable=None) as progress:
                snapshots.rebuild(id)
                summaries.discard(id)
                pace.repeat(partial(_step, progress), id)
            self.stdout.write(f"Rebuilt {names[id]} from {head.seq:,} events.")
        if not names:
            self.stdout.write("There are no campaigns to rebuild.")


def _step(progress: "tqdm[Any]", campaign: str) -> bool:
    reached = Bookmark.objects.filter(pk=campaign, layout=summaries.layout()).values_list("seq", flat=True)
    progress.update((reached.first() or 0) - progress.n)
    return summaries.step(campaign)
