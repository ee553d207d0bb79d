"""Searching history, and what is made from it."""

from dataclasses import dataclass

from django.http import HttpResponse, StreamingHttpResponse
from ninja import Query, Router

from campaigns.history.charts import Charts
from campaigns.history.pastes import Pastes
from campaigns.history.recap import Recap
from campaigns.history.search import Filters, Scope
from campaigns.views.api.base import SeatRequest, SeatToken, reply
from campaigns.views.history import sharing
from campaigns.views.history.reading import Found, Reader, Search
from campaigns.views.pages import download
from checks.values import Id

router = Router(tags=["history"], auth=SeatToken())
_CSV: dict[str, object] = {"responses": {200: {"content": {"text/csv": {}}}}}


@dataclass
class PastedRecap(Recap):
    pastes: Pastes


@router.get("/campaigns/{campaign}/checks", response=Found)
async def search_checks(request: SeatRequest, campaign: str, asked: Query[Search]) -> HttpResponse:
    """Newest first. Pass `next` as `before` for the page after."""
    return reply(await (await Reader.of(request.auth)).page(asked))


@router.get("/campaigns/{campaign}/history.csv", openapi_extra=_CSV)
async def export_checks(request: SeatRequest, campaign: str, filters: Query[Filters]) -> StreamingHttpResponse:
    """Every check that matches, oldest first."""
    reader = await Reader.of(request.auth)
    chunks, viewer = await reader.csv(filters), reader.viewer
    title = f"{viewer.table.name} {viewer.session(filters.session).name if filters.session else 'history'}"
    return download(chunks, title, "csv", "text/csv")


@router.get("/campaigns/{campaign}/charts", response=Charts)
async def read_charts(request: SeatRequest, campaign: str, scope: Query[Scope]) -> HttpResponse:
    return reply(await (await Reader.of(request.auth)).charts(scope))


@router.get("/campaigns/{campaign}/sessions/{id}", response=PastedRecap)
async def read_recap(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    """The recap is as this seat may see it, and its pastes as every player may."""
    recap = await (await Reader.of(request.auth)).recap(id)
    return reply(PastedRecap(**vars(recap), pastes=await sharing.recap_pastes(request, request.auth, id)))


@router.get("/campaigns/{campaign}/checks/{id}/share", response=sharing.Sharing)
async def read_sharing(request: SeatRequest, campaign: str, id: Id) -> HttpResponse:
    """A check ready to paste, and its public link if the `share` command has opened one."""
    return reply(await sharing.sharing(request, request.auth, id))
