"""Exports to check, and the means to forge them. The hashes are worked out here afresh, from docs/audit.md."""

import io
import json
from hashlib import sha256

from campaigns.log import export
from campaigns.log.chain import Head, chained
from campaigns.log.verify import Audit

CAMPAIGN = "00000000-0000-4000-8000-000000000000"


def exported(top, person=None):
    """A table in memory, as the lines of an export: the header, so that event `n` is at index `n`."""
    viewer = (person or top.gm).viewer
    events = [json.loads(entry.as_json(viewer)) for entry in chained(Head(0, CAMPAIGN), top.events)]
    return [{"format": 1, "campaign": CAMPAIGN, "seq": len(events), "hash": events[-1]["hash"]}, *events]


def as_bytes(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def audited(lines, note=None):
    header, events = export.read(io.BytesIO(lines if isinstance(lines, bytes) else as_bytes(lines)))
    return Audit(header.start, header.end, note).run(events)


def body(line):
    return json.loads(line.get("body", "{}"))


def position(lines, type):
    return next(line["seq"] for line in lines if body(line).get("type") == type)


def edit(lines, seq, **fields):
    lines[seq]["body"] = json.dumps(body(lines[seq]) | fields)
    return lines


def rehash(lines):
    """What a forger with the whole log does: every number, digest and hash is made to fit again."""
    header, *events = lines
    previous = header["campaign"]
    for seq, event in enumerate(events, 1):
        if "body" in event:
            event["digest"] = sha256(f"body:{event['salt']}:{event['body']}".encode()).hexdigest()
        previous = sha256(f"link:{previous}:{seq}:{event['digest']}".encode()).hexdigest()
        event |= {"seq": seq, "hash": previous}
    header |= {"seq": len(events), "hash": previous}
    return lines
