"""What goes out over a socket. Frames are joined from parts that were encoded once."""

from collections.abc import Iterable, Iterator

from pydantic_core import to_json

# In characters, of up to 4 bytes each. Daphne closes a socket on a frame over 1 MiB, even its own.
FRAME_LENGTH = 60_000


def encode(value: object) -> str:
    return to_json(value).decode()


def frame(type: str, **fields: object) -> str:
    return encode({"type": type, **fields})


def updates(events: Iterable[str], regions: Iterable[str] = ()) -> list[str]:
    """Events, then the regions of the page that they changed, in as few frames as fit."""
    *earlier_events, last_events = _runs(events)
    first_regions, *later_regions = _runs(regions)
    parts = (
        [(run, "") for run in earlier_events] + [(last_events, first_regions)] + [("", run) for run in later_regions]
    )
    return [
        f'{{"type":"events","events":[{events}],"html":{{{html}}}}}'
        if html
        else f'{{"type":"events","events":[{events}]}}'
        for events, html in parts
        if events or html
    ]


def _runs(parts: Iterable[str]) -> Iterator[str]:
    run: list[str] = []
    length = 0
    for part in parts:
        if run and length + len(part) > FRAME_LENGTH:
            yield ",".join(run)
            run, length = [], 0
        run.append(part)
        length += len(part)
    yield ",".join(run)
