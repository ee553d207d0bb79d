"""The compose file's own commands and variables, and the Caddyfile, run on loopback in place of containers."""

import json
import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from campaigns.live.audience import RETRY
from tests.caddy import Caddy
from tests.party import HOST_KEY, Party, command
from tests.services import ROOT, Postgres, Redis, Saikoro, environment, eventually, program, saikoro
from tests.sockets import ask, close_code, next_frame

DOTENV = {
    "SAIKORO_DOMAIN": "dice.example.org",
    "SAIKORO_HOST_KEY": HOST_KEY,
    "SAIKORO_SECRET_KEY": "0123456789abcdef" * 4,
    "POSTGRES_PASSWORD": "the-password",
}


def compose(**dotenv):
    arguments = [program("docker-compose"), "--file", ROOT / "docker-compose.yml", "config"]
    return subprocess.run(arguments, env=environment(**dotenv), capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    result = compose(**DOTENV)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


@pytest.fixture(scope="module")
def caddy(services, tmp_path_factory):
    with ExitStack() as stack:
        postgres, redis, caddy = stack.enter_context(Postgres()), stack.enter_context(Redis()), Caddy()
        here = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url, "SAIKORO_DOMAIN": caddy.domain}
        variables = services["app"]["environment"] | here
        migrated = saikoro(*services["migrate"]["command"], SAIKORO_DATA=tmp_path_factory.mktemp("data"), **variables)
        assert migrated.returncode == 0, migrated.stderr
        _, *options = (part.replace("0.0.0.0", "127.0.0.1") for part in services["app"]["command"])
        caddy.upstreams = [stack.enter_context(Saikoro(*options, **variables)) for _ in range(2)]
        yield stack.enter_context(caddy)


@pytest.fixture
def browser(caddy):
    with caddy.client() as client:
        yield client


def open_socket(caddy, person, origin):
    url, cookie = f"wss://{caddy.domain}/ws/campaigns/{person.campaign}", f"seat-{person.campaign}={person.token}"
    return connect(url, ssl=caddy.trust, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)


def test_only_the_proxy_is_published(services):
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


@pytest.mark.parametrize("missing", ["SAIKORO_HOST_KEY", "SAIKORO_SECRET_KEY", "POSTGRES_PASSWORD"])
def test_no_key_or_password_has_a_default(missing):
    result = compose(**DOTENV | {missing: ""})
    assert result.returncode != 0
    assert "set it in .env" in result.stderr


def test_the_deployment_check_is_clean(services, tmp_path):
    variables = services["app"]["environment"] | {"DATABASE_URL": "", "SAIKORO_DATA": tmp_path}
    result = saikoro("check", "--deploy", "--fail-level", "WARNING", **variables)
    assert result.returncode == 0, result.stderr


def test_the_image_s_health_check_passes_only_while_it_serves(caddy):
    [_, *arguments] = json.loads(
        re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", (ROOT / "Dockerfile").read_text(), re.S)[1]
    )

    def passes(port):
        check = [sys.executable, *(each.replace("8000", str(port)) for each in arguments)]
        return subprocess.run(check, env={}, capture_output=True).returncode == 0

    assert passes(caddy.upstreams[0].port)
    assert not passes(Caddy().port)


def test_a_player_joins_over_https_with_secure_cookies(caddy, browser):
    party = Party(browser)
    page = browser.get(path := f"/c/{party.campaign}/join")
    assert "max-age=" in page.headers["Strict-Transport-Security"]
    assert page.headers["Referrer-Policy"] == "same-origin"
    form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "key": party.invite, "name": "Pat"}
    assert browser.post(path, data=form, headers={"Origin": "https://other.example"}).status_code == 403
    assert browser.post(path, data=form, headers={"Origin": caddy.url}).status_code == 302
    assert {each.name: each.secure for each in browser.cookies.jar} == {
        "csrftoken": True,
        f"seat-{party.campaign}": True,
    }


def test_a_socket_s_origin_must_be_the_https_one(caddy, browser):
    party = Party(browser)
    with pytest.raises(InvalidStatus, match="403"), open_socket(caddy, party.gm, f"http://{caddy.domain}"):
        pass


def test_a_request_that_goes_round_the_proxy_is_sent_to_it(caddy):
    assert caddy.upstreams[0].http.get("/host").headers["Location"] == f"{caddy.url}/host"


def test_sockets_and_requests_move_on_when_a_process_ends(caddy, browser):
    party = Party(browser)
    with open_socket(caddy, party.gm, caddy.url) as socket:
        next_frame(socket, "ready")
        [serving] = [each for each in caddy.upstreams if f"{party.campaign} opened" in each.log]
        with serving.stopped(signal.SIGTERM), open_socket(caddy, party.gm, caddy.url) as again:
            assert close_code(socket) == RETRY
            assert ask(again, command("start_session", name="One"))["type"] == "ack"
            assert [party.gm.get("table").status_code for _ in range(4)] == [200] * 4
            # Caddy 2.6 loses the body of a request that it retries, and answers 502.
            sent = command("end_session")
            eventually(lambda: party.gm.request("POST", "commands", json=sent).is_success)


def test_requests_are_logged_and_keys_are_not(caddy, browser):
    party = Party(browser)
    logs = "".join(each.log for each in (caddy, *caddy.upstreams))
    assert "127.0.0.1 POST /api/invites/*** 200" in logs
    for secret in (party.invite.rpartition(".")[2], party.gm.token, HOST_KEY, DOTENV["SAIKORO_SECRET_KEY"]):
        assert secret not in logs
