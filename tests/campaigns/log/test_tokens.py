from campaigns.log import tokens
from campaigns.models import Event, Token


def test_a_token_names_its_seat_in_its_own_campaign_only(party):
    assert tokens.identify(party.campaign, party.player.token).seat == party.player.seat
    assert tokens.identify("another", party.player.token) is None
    assert tokens.identify(party.campaign, "\0\ud800") is None


def test_no_token_is_stored_as_it_is(party):
    rows = [list(model.objects.filter(campaign_id=party.campaign).values()) for model in (Token, Event)]
    assert party.player.seat in str(rows[0])
    assert party.player.token not in str(rows)
