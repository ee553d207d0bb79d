import gc
import logging
import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse

from campaigns.history import summaries
from campaigns.live.regions import Painter
from campaigns.log import backup, deletion, snapshots
from campaigns.management.storage import reaching_the_database
from campaigns.models import Installation
from campaigns.table.state import Table
from config.data import derived_key
from config.server import TableServer

EVERYWHERE = ("0.0.0.0", "::")
OPEN_FILES = 10_240
logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Set up the database if need be, and serve the table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to phones on your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-migrate", action="store_true", help="leave upgrading to `saikoro migrate`")
        parser.add_argument("--new-key", action="store_true", help="accept another secret key, which voids all links")

    def handle(self, *args: Any, host: str, port: int, no_migrate: bool, new_key: bool, **options: Any) -> None:
        with reaching_the_database():
            if not no_migrate:
                call_command("migrate", verbosity=0)
            elif backup.applied_migrations() != backup.known_migrations():
                raise CommandError("The database does not match this release. Run `saikoro migrate` first.")
            _require_the_same_key(new_key)
            deletion.finish_all()
        connection.close()
        server = TableServer(host, port, ready=lambda bound: self.announce(host, bound))
        _warm_up()
        _tune_process()
        server.run()
        if server.abort_start:
            raise CommandError(
                f"Cannot listen on {host}, port {port}. If the port is taken, choose another with --port."
            )
        logger.info("Stopped")

    def announce(self, host: str, port: int) -> None:
        delivery = "Redis" if settings.CHANNEL_LAYERS else "no Redis"
        logger.info(
            "Saikoro %s on %s port %s: %s, %s", version("saikoro"), host, port, connection.display_name, delivery
        )
        where = f"Its data is in {settings.DATA_DIR}" if connection.vendor == "sqlite" else "Its data is in PostgreSQL."
        self.stdout.write(f"Saikoro is running. {where}\n\n")
        self.stdout.write("Open the host's link, and keep it to yourself:\n\n")
        self.stdout.write("".join(f"    {link}\n" for link in host_links(host, port)) + "\n")
        if host in ("127.0.0.1", "::1", "localhost") and not settings.DOMAIN:
            self.stdout.write("Only this computer can reach it. To let phones on your network join, start it with")
            self.stdout.write("`saikoro serve --host 0.0.0.0`, or `make serve HOST=0.0.0.0`.")
        self.stdout.flush()


def host_links(host: str, port: int) -> list[str]:
    if settings.DOMAIN:
        # A server's output is kept as its log, and whoever set the key has no need to be told it.
        key = "(your SAIKORO_HOST_KEY)" if os.environ.get("SAIKORO_HOST_KEY") else settings.HOST_KEY
        return [f"https://{settings.DOMAIN}{reverse('host')}#{key}"]
    addresses = (lan_addresses() or ["127.0.0.1"]) if host in EVERYWHERE else [host]
    names = (f"[{address}]" if ":" in address else address for address in addresses)
    return [f"http://{name}:{port}{reverse('host')}#{settings.HOST_KEY}" for name in names]


def lan_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return [each for each in addresses if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]


def _require_the_same_key(new_key: bool) -> None:
    """Processes with different keys would turn away each other's invites."""
    mine = {"key_digest": derived_key(settings.SECRET_KEY, "installation")}
    keep = Installation.objects.update_or_create if new_key else Installation.objects.get_or_create
    if keep(pk=1, defaults=mine)[0].key_digest != mine["key_digest"]:
        raise CommandError(
            "This database's links were signed with another secret key. Give every process the same "
            f"SAIKORO_SECRET_KEY, or the same {settings.SECRET_KEY_FILE}. If that key is lost, start once with "
            "--new-key: seats go on working, but invites and other links must be sent again."
        )


def _warm_up() -> None:
    """Or the first player after a restart would wait for these."""
    snapshots.layout()
    summaries.layout()
    Painter(Table(""))


def _tune_process() -> None:
    # What start-up made lives for good, so the collector need not walk it again.
    gc.freeze()
    # Every table waits for a collection. These make the middling ones shorter, and the full ones rarer.
    gc.set_threshold(200, 1, 500)
    # While a thread works on odds or an export, the event loop waits this long after each read or write.
    sys.setswitchinterval(0.0002)
    if sys.platform != "win32":
        import resource

        # Each socket is an open file, and macOS starts a process with room for 256.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, hard) if hard > 0 else OPEN_FILES, hard))
