"""An evening with a secret of every kind in it, and all that each person can learn of it from the server."""

import json
from contextlib import ExitStack
from itertools import product
from urllib.parse import urlsplit

from campaigns.history.summary import FLAGS
from tests.party import Party, frames_until
from tests.routes import kind_of_id, routes

# Who else may know each one. A GM knows them all.
SECRETS = {
    "nobody": (
        *("hidden_tn", "corrected_tn", "shortfall", "hidden_reason", "request_tn", "request_ring_tn"),
        *("unknown_name", "unknown_intent", "unknown_narration"),
        *("npc_composure", "npc_focus", "npc_strife", "npc_trait", "npc_ability", "npc_reason"),
    ),
    "pat": (
        *("private_intent", "private_tn", "private_reason", "private_effect", "private_spend", "private_answer"),
        *("private_stored", "private_reserved", "private_narration", "private_plea", "private_withdrawal"),
        *("private_prompt", "private_request_tn"),
        *("closed_composure", "closed_honor", "closed_trait", "closed_ability", "closed_reason", "closed_unmasking"),
    ),
}
_NUMBERS = ("tn", "shortfall", "composure", "focus", "strife", "honor")
# It ends every text that anyone types, and would break out of an element or an attribute.
MARKUP = """ " onevil="1' onevil='1"></textarea><x-evil>"""


def markers(twist=0):
    """A word or a number for each secret. Another twist gives other ones."""
    names = [name for held in SECRETS.values() for name in held]
    marks = {
        name: 700_001 + 1000 * number + 7 * twist if name.endswith(_NUMBERS) else f"zq{name.replace('_', '')}{twist}"
        for number, name in enumerate(names)
    }
    return marks | {"shortfall": marks["corrected_tn"] - 2}


class Intrigue:
    """Pat has secrets, Fern and the screen have none. With a twist, only what is secret from Fern differs."""

    def __init__(self, http, twist=0):
        self.party = party = Party(http)
        self.gm, self.pat, self.fern, self.screen = party.gm, party.player, party.friend, party.spectator()
        self.markers, self.twist = markers(twist), twist
        self.mark = {name: mark + MARKUP if isinstance(mark, str) else mark for name, mark in self.markers.items()}
        self.characters, self.checks, self.requests, self.unseen = [], [], [], []
        with ExitStack() as sockets:
            people = self.gm, self.pat, self.fern, self.screen
            live = {each: sockets.enter_context(each.socket(view="html")) for each in people}
            self._live, self.frames = live, {each: [] for each in people}
            acts = self._names, self._cast, self._hidden_tns, self._sheets, self._private_play, self._requests
            for act in (*acts, self._fight):
                act()
                self._listen()

    def _listen(self):
        self.seq = self.gm.read("table")["seq"]
        for person, socket in self._live.items():
            self.frames[person] += frames_until(socket, self.seq)

    def _create(self, person, name, **sheet):
        self.characters.append(person.create(name, **sheet))
        return self.characters[-1]

    def _declare(self, person, character, **fields):
        self.checks.append(person.declare(character, **fields))
        if self.gm.read(f"checks/{self.checks[-1]}")["private"]:
            self.unseen.append(self.checks[-1])
        return self.checks[-1]

    def _request(self, **terms):
        self.requests.append(self.gm.send("request_check", skills=["courtesy"], **terms)["request"])
        return self.requests[-1]

    def _names(self):
        gm = self.gm
        self.session = gm.send("start_session", name=f"One{MARKUP}")["session"]
        gm.send("set_campaign", name=f"Winter{MARKUP}")
        gm.send("add_option", ability={"name": f"Hum{MARKUP}", "cost": {"opportunities": 1}}, text=MARKUP)
        for person in (gm, self.pat, self.fern):
            person.send("rename_seat", seat=person.seat, name=f"Someone{MARKUP}")

    def _cast(self):
        gm, mark, twist = self.gm, self.mark, self.twist
        self.aiko = self._create(
            self.pat, f"Aiko{MARKUP}", traits=[{"name": f"Keen ear{MARKUP}", "kind": "distinction"}]
        )
        self.botan = self._create(self.fern, f"Botan{MARKUP}")
        self.shy = self._create(
            self.pat,
            f"Shy{MARKUP}",
            closed=True,
            water=2 + twist,
            composure=mark["closed_composure"],
            honor=mark["closed_honor"],
            traits=[{"name": mark["closed_trait"], "kind": "passion"}],
        )
        self.guard = self._create(
            gm,
            f"Guard{MARKUP}",
            kind="adversary",
            shown=True,
            composure=mark["npc_composure"],
            focus=mark["npc_focus"],
            strife=mark["npc_strife"],
            traits=[{"name": mark["npc_trait"], "kind": "anxiety"}],
        )
        self.ninja = self._create(gm, mark["unknown_name"], kind=("adversary", "minion")[twist], focus=1 + 9 * twist)
        self.unseen += [self.ninja, gm.send("clone_character", character=self.ninja)["character"]]

    def _hidden_tns(self):
        gm, fern, mark = self.gm, self.fern, self.mark
        for margin_by_twist in (False, True):
            check = self._declare(gm, self.botan, tn=mark["hidden_tn"], hidden_tn=True, action="attack")
            fern.finish(check)
            tn = 1 + self.twist if margin_by_twist else mark["corrected_tn"]
            gm.send("set_tn", check=check, tn=tn, reason=mark["hidden_reason"])
            gm.send("share", check=check)
        # With the twist, the dice that are kept so far meet the TN.
        unresolved = self._declare(gm, self.botan, tn=3 - 2 * self.twist, hidden_tn=True)
        fern.send("roll", check=unresolved, faces=["r5", "r3"])
        fern.send("keep", check=unresolved, dice=[1, 2])
        self._declare(gm, self.botan, tn=2 + self.twist, hidden_tn=True)

    def _sheets(self):
        mark = self.mark
        for person, id, whose in ((self.pat, self.shy, "closed"), (self.gm, self.guard, "npc")):
            person.send("save_ability", character=id, ability={"name": mark[f"{whose}_ability"]})
            person.send("set_condition", character=id, condition=("bleeding", "prone")[self.twist], active=True)
            person.send("adjust_character", character=id, fatigue=1 + self.twist, reason=mark[f"{whose}_reason"])
            check = self._declare(person, id, tn=1, intent=MARKUP)
            person.send("apply_trait", check=check, character=id, trait=mark[f"{whose}_trait"])
            person.send("share", check=person.finish(check, "r5 r3"))
            person.send("narrate", check=check, text=MARKUP)
            self._declare(person, id, tn=2)
        self.pat.send("adjust_character", character=self.shy, strife=10**6, reason="")
        self.pat.send("unmask", character=self.shy, text=mark["closed_unmasking"])

    def _private_play(self):
        gm, pat, mark = self.gm, self.pat, self.mark
        check = self._declare(pat, self.aiko, ring="void", tn=1, private=True, intent=mark["private_intent"])
        gm.send("set_tn", check=check, tn=mark["private_tn"], reason=mark["private_reason"])
        gm.send("assist", check=check, character=self.guard)
        pat.send("roll", check=check, faces=["r3", "r3", ("r1", "r5")[self.twist]])
        pat.send("add_die", check=check, face="s3", kept=False, source=mark["private_effect"])
        pat.send("reserve_dice", check=check, dice=[3], source=mark["private_reserved"])
        pat.send("keep", check=check, dice=[1, 2, 4])
        pat.send("spend", check=check, amount=1, text=mark["private_spend"], ask_gm=True)
        gm.send("answer_spend", check=check, spend=1, text=mark["private_answer"])
        stored = {"name": mark["private_stored"], "later": True, "effects": [{"kind": "tn", "amount": 1 + self.twist}]}
        pat.send("use_ability", check=check, ability=stored)
        pat.send("resolve", check=check)
        pat.send("narrate", check=check, text=mark["private_narration"])
        pat.send("plead", check=check, reason=mark["private_plea"])
        mistake = self._declare(pat, self.aiko, skill=("games", "melee")[self.twist], private=True)
        pat.send("withdraw", check=mistake, reason=mark["private_withdrawal"])
        # An open check, which the stored effect is waiting for.
        self._declare(pat, self.aiko, tn=1)

        lurking = self._declare(gm, self.ninja, tn=1, private=True, target=self.botan, intent=mark["unknown_intent"])
        gm.send("narrate", check=gm.finish(lurking), text=mark["unknown_narration"])

    def _requests(self):
        gm, mark = self.gm, self.mark
        tns = {"tn": mark["request_tn"], "ring_tns": {"fire": mark["request_ring_tn"]}, "hidden_tn": True}
        self._request(characters=[self.aiko, self.botan, self.ninja], **tns)
        # With the twist, the other one of them wins.
        tns = {"tn": 1, "ring_tns": {("fire", "air")[self.twist]: 2}, "hidden_tn": True}
        contest = self._request(characters=[self.shy, self.guard], **tns)
        gm.finish(self._declare(gm, self.shy, ring="fire", request=contest), "r5 r5")
        gm.finish(self._declare(gm, self.guard, ring="air", request=contest), "r5 r5")
        gm.send("close_request", request=contest)

        terms = {"private": True, "prompt": mark["private_prompt"], "tn": mark["private_request_tn"]}
        self.unseen.append(alone := self._request(characters=[self.aiko], **terms))
        self._declare(self.pat, self.aiko, request=alone)
        traits = [{"character": self.aiko, "trait": f"Keen ear{MARKUP}"}][: self.twist]
        self._request(characters=[self.aiko, self.botan], private=True, tn=2, traits=traits)

    def _fight(self):
        gm, cast = self.gm, [self.botan, self.guard, self.ninja]
        self.scene = scene = gm.send("open_scene", name=f"The roof{MARKUP}", characters=cast)["scene"]
        self.requests.append(call := gm.send("start_conflict", scene=scene, kind="skirmish")["request"])
        gm.send("promise_help", character=self.ninja, roller=self.guard)
        # With the twist, the one whom nobody has seen rolls initiative, and without it, something else.
        answer = {"request": call} if self.twist else {"tn": 1}
        self._declare(gm, self.ninja, skill="tactics", private=True, **answer)

    def everything(self, call, person):
        """All that the server tells them, by where it does."""
        with person.socket(view="html", after=0) as socket:
            caught_up = frames_until(socket, self.seq)
            while caught_up[-1]["type"] != "ready":
                caught_up.append(json.loads(socket.recv(timeout=10)))
        live = [frame for frame in self.frames[person] if frame["type"] != "presence"]
        told = {"live frames": _text(live), "frames on catching up": _text(caught_up)}
        for url, query in self._reads(person):
            reply = call(person, "GET", url, params=query)
            assert reply.status_code in (200, 302, 403, 404, 405, 409), url
            told[f"{url} {query}"] = f"{reply.status_code} {reply.headers.get('Location')} {reply.text}"
        return told

    def _reads(self, person):
        ids = {
            "checks": self.checks,
            "characters": self.characters,
            "sessions": [self.session],
            "requests": self.requests,
            "seats": [self.gm.seat, self.pat.seat, self.fern.seat],
            None: [None],
        }
        for method, path in routes():
            if path == "/public/{key}":
                yield from ((link, {}) for link in self._public_links())
            elif method == "GET" and ("{campaign}" in path or path == "/"):
                for id, query in product(ids[kind_of_id(path)], self._queries(path.partition("{campaign}")[2])):
                    yield path.format(campaign=person.campaign, id=id, seat=id), query
            else:
                assert (method, path) in _TELL_NOTHING_OF_A_TABLE, "Say here how to read this route."

    def _public_links(self):
        links = (self.gm.read(f"checks/{id}/share")["public_link"] for id in self.checks)
        return [urlsplit(link).path for link in links if link]

    def _queries(self, path):
        if path == "/gm/combatants":
            return [{"scene": self.scene}]
        if path in ("/characters/{id}/odds", "/characters/{id}/declare"):
            return [{"skill": "courtesy", "tn": 2}, *({"skill": "courtesy", "request": id} for id in self.requests)]
        if path == "/checks/{id}":
            return [{"at": version} for version in (1, 3)] + [{}]
        if path == "/checks/{id}/faces":
            return [{"command": '{"type":"roll"}'}]
        if path in ("/charts", "/history"):
            return [{}, *({"character": id} for id in self.characters)]
        if path == "/checks":
            outcomes = ("success", "failure", "open", "withdrawn")
            # Every secret word begins so, and a page would repeat a whole one.
            words = ("zqh", "zqu", "zqn", "zqp", "zqc")
            asked = {"flag": FLAGS, "outcome": outcomes, "q": words, "skill": ["melee"], "before": self.checks}
            return [{}, *({name: value} for name, values in asked.items() for value in values)]
        return [{}, {"session": self.session}] if path == "/export" else [{}]


def _text(frames):
    return json.dumps(frames, ensure_ascii=False)


# They answer from no campaign, or with an admission, or they are tried with the refusals.
_TELL_NOTHING_OF_A_TABLE = {
    *(("GET", path) for path in ("/host", "/campaigns", "/healthz")),
    *(("GET", f"/api/{path}") for path in ("", "docs", "openapi.json", "odds", "invites/{invite}")),
    *(("POST", f"/api/{path}") for path in ("campaigns", "invites/{invite}", "claims/{key}")),
    *(("POST", f"/api/campaigns/{{campaign}}/{path}") for path in ("commands", "recovery", "characters/import")),
    ("DELETE", "/api/campaigns/{campaign}"),
}
