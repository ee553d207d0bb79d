import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log import deletion, snapshots
from campaigns.models import Campaign
from tests.party import Party
from tests.services import Saikoro


def rows_of(campaign):
    models = [model for model in apps.get_app_config("campaigns").get_models() if hasattr(model, "campaign")]
    return sum(model.objects.filter(campaign_id=campaign).count() for model in models)


@pytest.fixture
def leaving(party):
    party.player.finish(party.player.declare(party.player.create(), tn=1))
    party.gm.read("checks")
    snapshots.rebuild(party.campaign)
    deletion.begin(Campaign.objects.filter(id=party.campaign))
    yield party
    deletion.finish_all()


def test_a_campaign_is_gone_for_its_readers_before_its_first_row_is(leaving, http):
    assert rows_of(leaving.campaign) > 20
    assert leaving.gm.get("table").status_code == 401
    assert http.post(f"/api/invites/{leaving.invite}", json={"name": "Late"}).status_code == 404
    assert leaving.campaign not in snapshots.names()


def test_no_step_deletes_more_than_a_few_rows(leaving, monkeypatch):
    monkeypatch.setattr(deletion, "ROWS_A_STEP", 5)
    left = rows_of(leaving.campaign)
    while not deletion.step(leaving.campaign):
        assert 0 < left - (left := rows_of(leaving.campaign)) <= 5
    # Three tokens, the snapshot and the bookmark go with the campaign itself.
    assert (left, rows_of(leaving.campaign)) == (5, 0)


def test_a_step_names_only_its_own_rows_so_that_postgresql_skips_those_already_deleted(leaving):
    with CaptureQueriesContext(connection) as queries:
        deletion.step(leaving.campaign)
    [delete] = [query["sql"] for query in queries if query["sql"].startswith("DELETE")]
    assert '"seq" BETWEEN 1 AND ' in delete


def test_a_campaign_that_is_not_leaving_loses_nothing(party):
    before = rows_of(party.campaign)
    deletion.finish_all()
    assert deletion.step(party.campaign)
    assert rows_of(party.campaign) == before


def test_a_deletion_that_was_cut_short_is_finished_at_the_next_start(tmp_path):
    with Saikoro(SAIKORO_DATA=tmp_path) as server, closing(sqlite3.connect(tmp_path / "saikoro.sqlite3")) as database:
        doomed, spared = Party(server.http), Party(server.http)
        with server.stopped(), database:
            database.execute("UPDATE campaigns_campaign SET moving = 'leaving' WHERE id = ?", [doomed.campaign])
        assert database.execute("SELECT DISTINCT campaign_id FROM campaigns_event").fetchall() == [(spared.campaign,)]
