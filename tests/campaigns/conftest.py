import pytest

from tests.intrigue import Intrigue


@pytest.fixture(scope="session")
def game(http):
    return Intrigue(http)


@pytest.fixture(scope="session")
def told(game, call):
    """By person, then by place."""
    return {name: game.everything(call, getattr(game, name)) for name in ("gm", "pat", "fern", "screen")}
