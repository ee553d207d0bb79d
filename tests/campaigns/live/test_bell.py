import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from channels.layers import InMemoryChannelLayer

from campaigns.live import bell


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
        async with asyncio.timeout(10):
            while ringing.state != "ok":  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, connect()).result()
    assert layer.collisions == 0
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
