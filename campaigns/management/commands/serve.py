import gc
import sys
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from config.server import TableServer

EVERYWHERE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Set up the database if need be, and serve the table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to phones on your network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        connections.close_all()
        server = TableServer(host, port, ready=lambda bound: self.announce(host, bound))
        # What start-up made lives for good, so the collector need not walk it again.
        gc.freeze()
        # A thread that computes odds or an export holds up the tables for no longer than this.
        sys.setswitchinterval(0.001)
        server.run()
        if server.abort_start:
            raise CommandError(
                f"Cannot listen on {host}, port {port}. If the port is taken, choose another with --port."
            )

    def announce(self, host: str, port: int) -> None:
        def link(address: str) -> str:
            name = f"[{address}]" if ":" in address else address
            return f"http://{name}:{port}{reverse('host')}#{settings.HOST_KEY}"

        addresses = (lan_addresses() or ["127.0.0.1"]) if host in EVERYWHERE else [host]
        self.stdout.write(f"Saikoro is running. Its data is in {settings.DATA_DIR}\n\n")
        self.stdout.write("Open the host's link, and keep it to yourself:\n\n")
        self.stdout.write("".join(f"    {link(address)}\n" for address in addresses) + "\n")
        if host in ("127.0.0.1", "::1", "localhost"):
            self.stdout.write("Only this computer can reach it. To let phones on your network join, start it with")
            self.stdout.write("`saikoro serve --host 0.0.0.0`, or `make serve HOST=0.0.0.0`.")
        self.stdout.flush()


def lan_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return [each for each in addresses if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
