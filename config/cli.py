"""The `saikoro` command: Django's management commands, with ours among them."""

import asyncio
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.platform != "win32":
        import uvloop

        # Daphne makes its loop as it is imported, so this must come first.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    execute_from_command_line()
