"""The export's format: JSON Lines, a header and then one event a line. It needs no database."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from typing import Annotated, BinaryIO, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from campaigns.log.chain import Head

# Far above the largest event, and small enough that a file of another kind is never read whole.
LINE_BYTES = 4 * 1024 * 1024

Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Salt = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32,}$")]
CampaignId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")]


class Fault(Exception):
    """The first thing that does not fit. `seq` is the event's position, if it is about one."""

    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message if seq is None else f"Event {seq}: {message}")
        self.seq = seq


class Header(BaseModel):
    """The file runs from the event after `after`, whose hash is `previous`, to event `seq`, whose hash is `hash`."""

    format: Literal[1] = 1
    campaign: CampaignId
    name: str = ""
    session: str | None = None
    after: Annotated[int, Field(ge=0)] = 0
    previous: Hash | None = None
    seq: Annotated[int, Field(ge=1)]
    hash: Hash

    @property
    def start(self) -> Head:
        return Head(self.after, self.previous or self.campaign)

    @property
    def end(self) -> Head:
        return Head(self.seq, self.hash)

    @model_validator(mode="after")
    def _starts_somewhere(self) -> Self:
        if bool(self.after) != bool(self.previous):
            raise ValueError("`after` and `previous` go together")
        return self


class Line(BaseModel):
    """One event. A sealed one has no salt and no body."""

    seq: int
    digest: Hash
    hash: Hash
    salt: Salt | None = None
    body: str | None = None


def read(file: BinaryIO) -> tuple[Header, Iterator[Line]]:
    texts = (
        text for raw in iter(partial(file.readline, LINE_BYTES), b"") if (text := raw.removeprefix(BOM_UTF8).strip())
    )
    header = _header(next(texts, b""))
    return header, (_line(text, seq) for seq, text in enumerate(texts, header.after + 1))


def _header(text: bytes) -> Header:
    try:
        return Header.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("format",):
            raise Fault("This export is in a format that this version cannot read. Upgrade Saikoro.") from None
        raise Fault("The first line is not the header of a Saikoro export, which is JSON Lines in UTF-8.") from None


def _line(text: bytes, seq: int) -> Line:
    try:
        return Line.model_validate_json(text)
    except ValidationError:
        raise Fault("its line is damaged or cut short.", seq) from None
