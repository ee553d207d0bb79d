"""Every command and every route, held against every kind of person. A new one fails until it has a row here."""

from collections import ChainMap

import pytest
from websockets.exceptions import InvalidStatus

from campaigns.views import doors
from tests.campaigns.importers.files import EXPORT
from tests.court import CALM, Court
from tests.party import command
from tests.random_play import SHAPES
from tests.routes import routes
from tests.sockets import ask, next_frame

PEOPLE = ("owner", "co_gm", "controller", "other", "spectator", "removed", "outsider")
OK = 200
# fmt: off
#                owner co-GM controller other spectator removed outsider
ANYONE =        (OK,   OK,   OK,        OK,   OK,       OK,     OK)
WATCHERS =      (OK,   OK,   OK,        OK,   OK,       401,    401)
SEATS =         (OK,   OK,   OK,        OK,   403,      401,    401)
CONTROLLER =    (OK,   OK,   OK,        403,  403,      401,    401)
IN_PRIVATE =    (OK,   OK,   OK,        404,  404,      401,    401)
GMS =           (OK,   OK,   403,       403,  403,      401,    401)
GMS_IN_SECRET = (OK,   OK,   404,       404,  404,      401,    401)
OWNER =         (OK,   403,  403,       403,  403,      401,    401)
HOST =          (401,  401,  401,       401,  401,      401,    401)
# The owner passes the door, and the rules then say no.
NOBODY =        (409,  403,  403,       403,  403,      401,    401)
# fmt: on

RINGS = dict.fromkeys(("air", "earth", "fire", "water", "void"), 2)
CHECK, AIKO, SOURCE = {"check": "{check}"}, {"character": "{aiko}"}, {"source": "A technique"}
DECLARE = {"skill": "courtesy", "ring": "air", "tn": 1}

# `{aiko}` is the controller's character, `{check}` is hers, and `{others}` is an NPC's. Court has the rest.
# OK means let through: the rules may still refuse a command, and their own tests cover that.
COMMANDS = [
    (CONTROLLER, "declare", AIKO | DECLARE),
    (GMS, "declare", AIKO | DECLARE | {"hidden_tn": True}),
    (GMS, "declare", {"character": "{guard}"} | DECLARE),
    (GMS_IN_SECRET, "declare", {"character": "{ninja}", "private": True} | DECLARE),
    (GMS_IN_SECRET, "declare", AIKO | DECLARE | {"target": "{ninja}", "private": True}),
    (IN_PRIVATE, "declare", AIKO | DECLARE | {"request": "{private_request}"}),
    (CONTROLLER, "assist", {"check": "{others}"} | AIKO),
    (CONTROLLER, "absorb", {"check": "{others}", "willing": True} | AIKO),
    (CONTROLLER, "apply_trait", {"check": "{others}", "trait": "Keen"} | AIKO),
    (CONTROLLER, "stop_assisting", {"check": "{others}"} | AIKO),
    (CONTROLLER, "stop_assisting", CHECK | {"character": "{guard}"}),
    (GMS, "assist", CHECK | {"character": "{guard}"}),
    (GMS, "absorb", CHECK | {"character": "{guard}", "willing": True}),
    (GMS, "apply_trait", CHECK | AIKO | {"trait": "Keen", "inverted": True}),
    (GMS, "allow_trait", CHECK | AIKO | {"allowed": True}),
    (CONTROLLER, "recall_dice", CHECK | {"stored": ["none"]}),
    (CONTROLLER, "roll", CHECK),
    (IN_PRIVATE, "roll", {"check": "{private}"}),
    (GMS, "roll", {"check": "{others}"}),
    (CONTROLLER, "reroll", CHECK | SOURCE | {"dice": [1]}),
    (CONTROLLER, "add_die", CHECK | SOURCE | {"face": "r5", "kept": False}),
    (CONTROLLER, "alter_die", CHECK | SOURCE | {"die": 1, "face": "r5"}),
    (CONTROLLER, "cancel_die", CHECK | SOURCE | {"die": 2}),
    (CONTROLLER, "reserve_dice", CHECK | SOURCE | {"dice": [3]}),
    (CONTROLLER, "use_ability", CHECK | {"ability": CALM}),
    (CONTROLLER, "keep", CHECK | {"dice": [1]}),
    (CONTROLLER, "explode", CHECK),
    (CONTROLLER, "spend", CHECK | {"amount": 1, "text": "A rumour"}),
    (GMS, "answer_spend", CHECK | {"spend": 1}),
    (CONTROLLER, "resolve", CHECK),
    (CONTROLLER, "narrate", CHECK | {"text": "She bows."}),
    (CONTROLLER, "deal_fatigue", CHECK | {"target": "{guard}", "amount": 1}),
    (GMS, "set_tn", CHECK | {"tn": 2, "reason": ""}),
    (GMS, "reveal", CHECK),
    (CONTROLLER, "share", CHECK),
    (CONTROLLER, "plead", CHECK | {"reason": ""}),
    (GMS, "decline_plea", CHECK),
    (CONTROLLER, "withdraw", CHECK | {"reason": ""}),
    (GMS, "withdraw", {"check": "{rolled}", "reason": ""}),
    (GMS, "withdraw", {"check": "{by_proxy}", "reason": ""}),
    (CONTROLLER, "promise_help", AIKO | {"roller": "{guard}"}),
    (SEATS, "create_character", {"name": "New", "rings": RINGS}),
    (GMS, "create_character", {"name": "New", "rings": RINGS, "kind": "minion"}),
    (CONTROLLER, "edit_character", AIKO | {"sheet": {"name": "Aiko", "rings": RINGS}}),
    (CONTROLLER, "adjust_character", AIKO | {"strife": 1, "reason": ""}),
    (CONTROLLER, "set_stance", AIKO | {"stance": None}),
    (CONTROLLER, "set_condition", AIKO | {"condition": "prone", "active": True}),
    (CONTROLLER, "unmask", AIKO),
    (CONTROLLER, "close_sheet", AIKO | {"closed": False}),
    (CONTROLLER, "save_ability", AIKO | {"ability": CALM}),
    (CONTROLLER, "forget_ability", {"character": "{adept}", "name": "Calm"}),
    (CONTROLLER, "discard_stored", {"character": "{adept}", "stored": "{stored}"}),
    (CONTROLLER, "retire_character", AIKO | {"retired": False}),
    (GMS, "show_character", AIKO),
    (GMS, "clone_character", {"character": "{guard}"}),
    (GMS, "hand_character", AIKO | {"seat": "{controller_seat}"}),
    (GMS, "set_campaign", {"name": "Winter Court"}),
    (GMS, "add_option", {"ability": CALM | {"name": "Hum", "cost": {"opportunities": 1}}}),
    (GMS, "remove_option", {"option": "{option}"}),
    (GMS, "replace_invite", {}),
    (GMS, "share_screen", {}),
    (CONTROLLER, "rename_seat", {"seat": "{controller_seat}", "name": "Pat"}),
    (OWNER, "rename_seat", {"seat": "{owner_seat}", "name": "Gen"}),
    (GMS, "set_role", {"seat": "{controller_seat}", "role": "player"}),
    (NOBODY, "set_role", {"seat": "{owner_seat}", "role": "player"}),
    (GMS, "remove_seat", {"seat": "{spare_seat}"}),
    (NOBODY, "remove_seat", {"seat": "{owner_seat}"}),
    (GMS, "reissue_seat", {"seat": "{spare_seat}"}),
    (NOBODY, "reissue_seat", {"seat": "{owner_seat}"}),
    (GMS, "start_session", {"name": "Two"}),
    (GMS, "end_session", {}),
    (GMS, "open_scene", {"name": "The roof"}),
    (GMS, "set_cast", {"characters": []}),
    (GMS, "request_check", {}),
    (GMS, "reveal_request", {"request": "{request}"}),
    (GMS, "close_request", {"request": "{request}"}),
    (GMS, "start_conflict", {"kind": "duel"}),
    (GMS, "set_combatant", AIKO),
    (GMS, "move_combatant", AIKO | {"scene": "{duel}", "place": 1}),
    (CONTROLLER, "next_turn", {"scene": "{duel}"}),
    (GMS, "next_turn", {}),
    (GMS, "end_conflict", {}),
    (GMS, "end_scene", {}),
]

API, PAGE = "/api/campaigns/{campaign}", "/c/{campaign}"
UPLOAD = {"files": {"file": ("shota.xml", EXPORT)}}


def pages(statuses):
    """The shared screen has one page of its own, and is turned away from the others."""
    return (*statuses[:4], 403, *statuses[5:])


# The last of a row says what its parts in braces stand for, and what else the request carries.
ROUTES = [
    *((ANYONE, "GET", path, {}) for path in ("/", "/host", "/healthz", "/api/docs", "/api/openapi.json")),
    ((404,) * 7, "GET", "/api/", {}),
    (ANYONE, "GET", "/api/odds", {"params": {"ring": 2, "tn": 1}}),
    # Whoever holds a link may use it, and a seat's token is no link.
    (ANYONE, "GET", "/public/{key}", {"key": "{public_key}"}),
    (ANYONE, "GET", "/api/invites/{invite}", {}),
    (ANYONE, "POST", "/api/invites/{invite}", {"json": {"name": "Newcomer"}}),
    (ANYONE, "POST", "/api/claims/{key}", {"key": "{spare_key}"}),
    *((ANYONE, "GET", f"{PAGE}/{door}", {}) for door in ("join", "claim", "screen")),
    ((404,) * 7, "POST", f"{PAGE}/claim", {"data": {"key": "none"}}),
    ((OK, OK, OK, OK, 404, 404, 404), "POST", f"{PAGE}/join", {"data": {"key": "none", "name": "Newcomer"}}),
    ((404, 404, 404, 404, OK, 404, 404), "POST", f"{PAGE}/screen", {"data": {"key": "none"}}),
    (HOST, "POST", "/host", {"data": {"key": "none"}}),
    (HOST, "POST", "/campaigns", {"data": {"name": "Mine", "gm_name": "Me"}}),
    (HOST, "POST", "/api/campaigns", {"json": {"name": "Mine", "gm_name": "Me"}}),
    (HOST, "POST", f"{PAGE}/recover", {}),
    (HOST, "POST", f"{API}/recovery", {}),
    *((WATCHERS, "GET", f"{API}/{path}", {}) for path in ("table", "events", "export", "checks", "history.csv")),
    (WATCHERS, "GET", f"{API}/charts", {}),
    (WATCHERS, "GET", API + "/sessions/{id}", {"id": "{session}"}),
    *(
        (statuses, "GET", API + "/checks/{id}" + path, {"id": id})
        for path in ("", "/events", "/odds", "/share")
        for statuses, id in ((WATCHERS, "{check}"), (IN_PRIVATE, "{private}"))
    ),
    *(
        (statuses, "GET", API + "/characters/{id}" + path, {"id": id})
        for path in ("", "/changes", "/odds")
        for statuses, id in ((WATCHERS, "{aiko}"), (GMS_IN_SECRET, "{ninja}"))
    ),
    *(
        row
        for statuses, id in ((WATCHERS, "{request}"), (IN_PRIVATE, "{private_request}"))
        for row in (
            (statuses, "GET", API + "/requests/{id}", {"id": id}),
            (pages(statuses), "GET", PAGE + "/requests/{id}", {"id": id}),
        )
    ),
    (GMS, "GET", f"{API}/links", {}),
    (GMS, "GET", f"{API}/audit", {}),
    *(
        (statuses, "GET", path, {"seat": seat, "id": seat})
        for path in (API + "/seats/{seat}/key", PAGE + "/seats/{id}")
        for statuses, seat in (
            (OWNER, "{owner_seat}"),
            ((409, 409, OK, 403, 403, 401, 401), "{controller_seat}"),
            (GMS, "{vacant_seat}"),
        )
    ),
    (SEATS, "POST", f"{API}/characters/import", UPLOAD),
    (CONTROLLER, "POST", f"{API}/characters/import", UPLOAD | {"data": {"character": "{adept}"}}),
    *(
        (SEATS, "GET", f"{PAGE}/{path}", {})
        for path in ("", "settings", "history", "charts", "sessions", "requests", "characters", "characters/new")
    ),
    (GMS, "GET", f"{PAGE}/characters/new", {"params": {"npc": "1"}}),
    (SEATS, "POST", f"{PAGE}/characters/import", UPLOAD),
    (CONTROLLER, "POST", f"{PAGE}/characters/import", UPLOAD | {"params": {"character": "{aiko}"}}),
    (SEATS, "GET", PAGE + "/sessions/{id}", {"id": "{session}"}),
    *(
        (pages(statuses), "GET", PAGE + "/characters/{id}" + path, {"id": id})
        for path, who in (("", SEATS), ("/panel", SEATS), ("/edit", CONTROLLER), ("/declare", CONTROLLER))
        for statuses, id in ((who, "{aiko}"), (GMS_IN_SECRET, "{ninja}"))
    ),
    *(
        (pages(statuses), "GET", PAGE + "/checks/{id}" + path, {"id": id, "params": {"command": '{{"type":"roll"}}'}})
        for path in ("", "/share", "/faces", "/act", "/narrate", "/spend", "/tools")
        for statuses, id in ((SEATS if path in ("", "/share") else CONTROLLER, "{check}"), (IN_PRIVATE, "{private}"))
    ),
    *(
        (GMS, "GET", f"{PAGE}/gm/{panel}", {"params": {"scene": "{duel}"}})
        for panel in ("combatants", "conflict", "invite", "request", "scenes", "share-screen")
    ),
    (GMS, "GET", f"{PAGE}/audit", {}),
    (OWNER, "GET", f"{PAGE}/delete", {}),
    (OWNER, "POST", f"{PAGE}/delete", {"data": {"name": "Winter Court"}}),
    (OWNER, "DELETE", API, {}),
]


@pytest.fixture(scope="module")
def shared_court(http):
    return Court(http)


def test_the_table_has_every_command_and_every_route():
    assert {type for _, type, _ in COMMANDS} == set(SHAPES)
    # A page is listed if either of its methods is.
    listed = {(method if path.startswith("/api/") else "GET", path) for _, method, path, _ in ROUTES}
    assert listed | {("POST", f"{API}/commands")} == set(routes())


def tried(expected, court, attempt):
    """Each person's status. The owner goes last, since they can end the campaign."""
    statuses = {}
    for name in reversed(PEOPLE):
        doors.misses.cache_clear()
        statuses[name] = attempt(court[name])
    assert statuses == dict(zip(PEOPLE, expected, strict=True))


@pytest.mark.parametrize(("expected", "type", "fields"), COMMANDS, ids=[type for _, type, _ in COMMANDS])
def test_who_may_send(shared_court, expected, type, fields):
    court = shared_court

    def attempt(person):
        sent, seq = court.filled(fields), court.table.seq
        status = person.attempt(type, **sent).status_code
        assert (court.table.seq > seq) == (status == OK)
        if status == OK:
            court.tidy()
        return OK if status == 409 and expected is not NOBODY else status

    tried(expected, court, attempt)


@pytest.mark.parametrize(("expected", "method", "path", "extra"), ROUTES, ids=[" ".join(row[1:3]) for row in ROUTES])
def test_who_may_reach(http, call, shared_court, expected, method, path, extra):
    court = Court(http) if expected is OWNER and method != "GET" else shared_court

    def attempt(person):
        request = court.filled(extra)
        parts = {name: request.pop(name) for name in ("id", "seat", "key") if name in request}
        status = call(person, method, path.format_map(ChainMap(parts, court)), **request).status_code
        return OK if status < 400 else status

    tried(expected, court, attempt)


@pytest.mark.parametrize("view", ["events", "html"])
def test_who_may_open_a_socket(shared_court, view):
    def attempt(person):
        try:
            with person.socket(view=view) as socket:
                return next_frame(socket, "ready") and OK
        except InvalidStatus as refused:
            # A handshake has only the one way to refuse.
            return {403: 401}[refused.response.status_code]

    tried(WATCHERS, shared_court, attempt)


@pytest.mark.parametrize(("expected", "type", "fields"), [COMMANDS[0], COMMANDS[1], COMMANDS[3]])
def test_a_socket_takes_commands_from_the_same_people(shared_court, expected, type, fields):
    codes = {OK: None, 403: "forbidden", 404: "not_found"}
    for name, status in zip(PEOPLE[:5], expected, strict=False):
        with shared_court[name].socket() as socket:
            answer = ask(socket, command(type, **shared_court.filled(fields)))
            assert answer.get("error", {}).get("code") == codes[status]
