"""A campaign with one of each kind of person, and whatever they need to try each command and route."""

from functools import cached_property
from urllib.parse import urlsplit

from campaigns.live import keys
from campaigns.live.hub import hub
from tests.party import Party, Person

CALM = {"name": "Calm", "effects": [{"kind": "strife", "amount": -1}]}


class Court:
    """What a row of the table names is made when it is first asked for."""

    def __init__(self, http):
        self.party = party = Party(http)
        self.campaign, self.owner, self.controller, self.other = party.campaign, party.gm, party.player, party.friend
        self.co_gm, self.removed = party.join("Co"), party.join("Gone")
        self.owner.send("share_screen")
        for person in (self.co_gm, self.removed):
            self.owner.send("set_role", seat=person.seat, role="gm")
        self.owner.send("remove_seat", seat=self.removed.seat)
        # The owner of another campaign.
        self.outsider = Person(http, {"campaign": party.campaign, "seat": "", "token": Party(http).gm.token})
        self.owner_seat, self.controller_seat = self.owner.seat, self.controller.seat
        self.aiko = self.controller.create(traits=[{"name": "Keen", "kind": "distinction"}])
        self.other.create("Botan")
        self.guard = self.owner.create("Guard", kind="adversary", shown=True)
        self.ninja = self.owner.create("Ninja", kind="adversary")
        self.session = self.owner.send("start_session", name="One")["session"]

    def __getitem__(self, name):
        return getattr(self, name)

    def filled(self, value):
        if isinstance(value, dict):
            return {name: self.filled(each) for name, each in value.items()}
        return value.format_map(self) if isinstance(value, str) else value

    @property
    def table(self):
        return hub().rooms[self.campaign].table

    @property
    def spectator(self):
        return Person(self.party.http, {"campaign": self.campaign, "token": keys.screen(self.table)})

    def tidy(self):
        """Forgets whatever the last one who was let through may have used up."""
        for name in ("check", "rolled", "by_proxy", "request", "adept", "stored", "option", "spare_seat"):
            vars(self).pop(name, None)

    check = cached_property(lambda self: self.controller.declare(self.aiko, tn=1))
    private = cached_property(lambda self: self.controller.declare(self.aiko, tn=1, private=True))
    by_proxy = cached_property(lambda self: self.owner.declare(self.aiko))
    others = cached_property(lambda self: self.owner.declare(self.guard))
    rolled = cached_property(lambda self: self.controller.finish(self.controller.declare(self.controller.create())))
    request = cached_property(lambda self: self.owner.send("request_check", characters=[self.aiko])["request"])
    invite = property(lambda self: self.owner.read("links")["invite"])
    spare_seat = cached_property(lambda self: self._newcomer().seat)

    def _newcomer(self):
        self.party.invite = self.invite
        return self.party.join("Spare")

    @property
    def spare_key(self):
        return (spare := self._newcomer()).read(f"seats/{spare.seat}/key")["key"]

    @cached_property
    def vacant_seat(self):
        self.owner.send("reissue_seat", seat=(seat := self._newcomer().seat))
        return seat

    @cached_property
    def private_request(self):
        return self.owner.send("request_check", characters=[self.aiko], private=True)["request"]

    @cached_property
    def public_key(self):
        self.owner.send("share", check=self.others)
        return urlsplit(self.owner.read(f"checks/{self.others}/share")["public_link"]).path.rpartition("/")[2]

    @cached_property
    def adept(self):
        self.controller.send("save_ability", character=(id := self.controller.create("Adept")), ability=CALM)
        return id

    @cached_property
    def stored(self):
        self.controller.send("use_ability", check=self.controller.declare(self.adept), ability=CALM | {"later": True})
        return self.controller.read(f"characters/{self.adept}")["stored"][0]["id"]

    @cached_property
    def option(self):
        return self.owner.send("add_option", ability={"name": f"No. {self.table.seq}", "cost": {"opportunities": 1}})[
            "option"
        ]

    @cached_property
    def duel(self):
        """A scene in which it is Aiko's turn."""
        scene = self.owner.send("open_scene", name="A duel", characters=[self.aiko])["scene"]
        self.owner.send("start_conflict", scene=scene, kind="duel")
        self.owner.send("next_turn", scene=scene)
        return scene
