"""People at a table, as a client of the API sees them."""

import json
import uuid

import httpx
from websockets.sync.client import connect

from checks.skills import RINGS

HOST_KEY = "the-host-key-of-the-tests"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def command(type, **fields):
    return {"id": str(uuid.uuid4()), "type": type, **fields}


class Person:
    def __init__(self, http, admission):
        self.http = http
        self.campaign, self.seat, self.token = admission["campaign"], admission.get("seat"), admission["token"]

    def request(self, method, path, **request):
        return self.http.request(
            method, f"/api/campaigns/{self.campaign}/{path}", headers=bearer(self.token), **request
        )

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def read(self, path, **params):
        return self.get(path, **params).raise_for_status().json()

    def page(self, path="", **params):
        """A page, as their browser would get it."""
        cookie = {"Cookie": f"seat-{self.campaign}={self.token}"}
        return httpx.get(
            self.http.base_url.join(f"/c/{self.campaign}/{path}"),
            params=params or None,
            headers=cookie,
            trust_env=False,
            verify=False,
        )

    def attempt(self, type, **fields):
        return self.request("POST", "commands", json=command(type, **fields))

    def send(self, type, **fields):
        reply = self.attempt(type, **fields)
        assert reply.is_success, f"{type} {fields}: {reply.text}"
        return reply.json()

    def create(self, name="Aiko", **fields):
        """A character's id. Each ring is 2 unless it is named."""
        rings = {ring: fields.pop(ring, 2) for ring in RINGS}
        return self.send("create_character", name=name, rings=rings, **fields)["character"]

    def declare(self, character, skill="courtesy", ring="air", **fields):
        return self.send("declare", character=character, skill=skill, ring=ring, **fields)["check"]

    def finish(self, check, faces="r5 r4", keep=(1, 2)):
        self.send("roll", check=check, faces=faces.split())
        self.send("keep", check=check, dice=list(keep))
        self.send("resolve", check=check)
        return check

    def events(self):
        events = []
        while more := self.read("events", after=len(events))["events"]:
            events += more
        return events

    def socket(self, **params):
        url = self.http.base_url.copy_with(scheme="ws", path=f"/ws/campaigns/{self.campaign}", params=params)
        return connect(str(url), additional_headers=bearer(self.token), proxy=None)


class Party:
    def __init__(self, http, entered_dice=True, name="Winter Court"):
        self.http = http
        founding = {"name": name, "gm_name": "Gen", "entered_dice": entered_dice}
        founded = http.post("/api/campaigns", json=founding, headers=bearer(HOST_KEY)).raise_for_status().json()
        self.campaign, self.invite = founded["campaign"], founded["invite"]
        self.gm = Person(http, founded)
        self.player = self.join("Pat")
        self.friend = self.join("Fern")

    def join(self, name):
        return Person(
            self.http, self.http.post(f"/api/invites/{self.invite}", json={"name": name}).raise_for_status().json()
        )

    def spectator(self):
        self.gm.send("share_screen")
        return Person(self.http, {"campaign": self.campaign, "token": self.gm.read("links")["screen"]})


def frames_until(socket, seq):
    """Every frame up to the one that carries event `seq`."""
    frames = []
    while not frames or not any(event["seq"] >= seq for event in frames[-1].get("events", ())):
        frames.append(json.loads(socket.recv(timeout=10)))
    return frames
