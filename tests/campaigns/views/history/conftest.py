import pytest


@pytest.fixture
def aiko(party):
    return party.player.create("Doji Aiko")


@pytest.fixture
def botan(party):
    return party.friend.create("Hida Botan")
