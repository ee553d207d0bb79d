"""The `saikoro` command: Django's management commands, with ours among them."""

import asyncio
import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class


def main() -> None:
    if sys.argv[1:2] == ["verify"]:
        # With no settings of ours, which would make a data folder and keys on a player's computer.
        settings.configure()
        load_command_class("campaigns", "verify").run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.platform != "win32":
        import uvloop

        # Daphne makes its loop as it is imported, so this must come first.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    execute_from_command_line()
