import asyncio
import logging

from channels.layers import InMemoryChannelLayer

from campaigns.live import bell
from tests.services import eventually, run_async


class Reconnecting(InMemoryChannelLayer):
    """As channels_redis is, when its own reader is already waiting for a Redis that hangs."""

    collisions = 2

    async def group_add(self, group, channel):
        if self.collisions:
            self.collisions -= 1
            raise RuntimeError("readuntil() called while another coroutine is already waiting for incoming data")
        await super().group_add(group, channel)


def test_colliding_with_the_layer_s_own_reconnection_is_part_of_an_outage_and_no_error(monkeypatch, caplog):
    layer = Reconnecting()
    monkeypatch.setattr(bell, "get_channel_layer", lambda alias: layer)
    monkeypatch.setattr(bell, "BEAT_SECONDS", 0.01)

    async def connect():
        ringing = bell.Bell(heard=print)
        await asyncio.to_thread(eventually, lambda: ringing.state == "ok", seconds=10)

    run_async(connect())
    assert layer.collisions == 0
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
