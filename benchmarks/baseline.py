"""The usual Channels build of the same table, for `daphne benchmarks.baseline:application`.

It has the product's rules, regions, templates, log and durability. A consumer per socket joins the campaign's group.
A command locks the table's row and reloads its check's events. Each socket then renders for itself, from state that
the group's message carries, so no socket reads the database to render.
"""

# ruff: noqa: E402  (the models need the apps to be loaded)
import json
import os
from dataclasses import replace
from hashlib import sha256

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.db import transaction
from django.urls import path
from django.utils import timezone
from pydantic import TypeAdapter

from campaigns.live import frames, keys
from campaigns.live.audience import Listener
from campaigns.live.changes import Changes
from campaigns.live.regions import Painter
from campaigns.live.visit import bearer
from campaigns.log import tokens
from campaigns.log.chain import Entry, Head, chained
from campaigns.log.chance import SystemChance
from campaigns.models import Event, Snapshot
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.events import read_body
from campaigns.table.parsing import parse
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from campaigns.table.viewer import Identity, Viewer
from checks.draw import commitment_to
from checks.evolve import replay

# As it comes, the layer drops messages past 100, refuses connections past 100, and times out while it waits.
REDIS = {"address": os.environ["REDIS_URL"], "socket_timeout": None, "max_connections": 1000}
settings.CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        "CONFIG": {"hosts": [REDIS], "capacity": 10_000},
    }
}
TABLE = TypeAdapter(Table)


@database_sync_to_async
def identify(campaign, token):
    screen = keys.unsign("screen", token)
    return Identity(None, int(screen[1])) if screen else tokens.identify(campaign, token)


@database_sync_to_async
@transaction.atomic
def carry_out(campaign, identity, text):
    """The reply, and the message for the group. The row holds seats and characters, but no check."""
    command, chance = parse(ANY_COMMAND, text.encode()), SystemChance()
    row = Snapshot.objects.select_for_update().get(pk=campaign)
    table = TABLE.validate_json(row.table)
    if id := getattr(command, "check", None):
        stream = Event.objects.filter(campaign_id=campaign, check_id=id).order_by("seq").values_list("body", "seed")
        table = replace(table, checks={id: replay(read_body(body) for body, _ in stream)})
        chance.seeds |= {commitment_to(seed): seed for _, seed in stream if seed}
    turn = Turn(Viewer.of(table, identity), timezone.now(), chance)
    decide(turn, command)

    entries = list(chained(Head(row.seq, row.hash), turn.events))
    reply = turn.reply | {"seq": entries[-1].seq}
    rows = [_row(campaign, entry, chance) for entry in entries]
    rows[-1].command_id, rows[-1].command_digest = str(command.id), sha256(text.encode()).hexdigest()
    rows[-1].reply = json.dumps(reply)
    Event.objects.bulk_create(rows)
    row.seq, row.hash = entries[-1].head
    row.table = TABLE.dump_json(replace(turn.table, checks={})).decode()
    row.save(update_fields=["seq", "hash", "table"])

    changes = Changes.between(table, turn.table)
    return {"id": command.id, **reply}, {
        "type": "table.changed",
        "table": TABLE.dump_json(turn.table),
        "entries": [[each.seq, each.salt, each.body, each.digest, each.hash] for each in entries],
        "changes": [each if isinstance(each, bool) else list(each) for each in changes],
    }


def _row(campaign, entry, chance):
    audience, seed = entry.event.audience, chance.seeds.get(getattr(entry.event, "commitment", ""))
    stored = {name: getattr(entry, name) for name in ("seq", "salt", "body", "digest", "hash")}
    return Event(campaign_id=campaign, check_id=audience.check, character_id=audience.sheet, seed=seed, **stored)


class Consumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.campaign = self.scope["url_route"]["kwargs"]["campaign"]
        self.identity = await identify(self.campaign, bearer(dict(self.scope["headers"])[b"authorization"].decode()))
        self.page = Listener(self.identity, html=True)
        await self.channel_layer.group_add(self.campaign, self.channel_name)
        await self.accept()
        await self.send(frames.frame("ready"))

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.campaign, self.channel_name)

    async def receive(self, text_data):
        reply, message = await carry_out(self.campaign, self.identity, text_data)
        await self.channel_layer.group_send(self.campaign, message)
        await self.send(frames.frame("ack", **reply))

    async def table_changed(self, message):
        table, changes = TABLE.validate_json(message["table"]), Changes(*message["changes"])
        viewer = Viewer.of(table, self.identity)
        events = [Entry(*stored).as_json(viewer) for stored in message["entries"]]
        for frame in frames.updates(events, self.page.news(Painter(table).repaint(viewer, changes))):
            await self.send(frame)


sockets = URLRouter([path("ws/campaigns/<campaign>", Consumer.as_asgi())])
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
