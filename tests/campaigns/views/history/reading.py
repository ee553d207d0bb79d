"""Short ways to make history and to read it."""

import csv
import io

SUCCESS, FAILURE = "r5 r4", "r1 r3"


def play(person, character, faces=SUCCESS, tn=1, **declaration):
    return person.finish(person.declare(character, tn=tn, **declaration), faces)


def found(person, **filters):
    return [check["id"] for check in person.read("checks", **filters)["checks"]]


def flags(person, id):
    return next(check["flags"] for check in person.read("checks")["checks"] if check["id"] == id)


def sheet(person, **filters):
    text = person.get("history.csv", **filters).raise_for_status().content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))
