"""What every page is built from."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import BaseModel, ValidationError

from campaigns.live.regions import compiled
from campaigns.live.visit import Visit, cookie_name
from campaigns.log.pace import giving_way
from campaigns.table import permissions
from campaigns.table.parsing import malformed
from campaigns.table.viewer import Viewer
from campaigns.views.errors import refused
from checks.refusals import Refusal

Page = Callable[..., Coroutine[Any, Any, HttpResponseBase]]
M = TypeVar("M", bound=BaseModel)

# The longest that browsers allow. Each visit renews it.
COOKIE_SECONDS = 400 * 24 * 60 * 60


def page(view: Callable[..., Awaitable[HttpResponseBase]]) -> Page:
    """Turns a refusal into a page that explains it."""

    @wraps(view)
    async def served(request: HttpRequest, **parts: str) -> HttpResponseBase:
        try:
            response = await view(request, **parts)
        except Refusal as refusal:
            response = refused(request, refusal)
        add_never_cache_headers(response)
        return response

    return served


def at_table(view: Callable[..., Awaitable[HttpResponseBase]]) -> Page:
    """For pages that need a seat. The view is given the visit in place of the campaign's id."""

    @page
    @wraps(view)
    async def seated(request: HttpRequest, campaign: str, **parts: str) -> HttpResponseBase:
        response = await view(request, await sitting(request, campaign), **parts)
        renew(request, response, cookie_name(campaign))
        return response

    return seated


async def sitting(request: HttpRequest, campaign: str) -> Visit:
    visit = await Visit.begin(campaign, request.COOKIES.get(cookie_name(campaign)))
    permissions.require_seat(visit.viewer)
    return visit


def renew(request: HttpRequest, response: HttpResponseBase, name: str) -> None:
    if name not in response.cookies:
        remember(request, response, name, request.COOKIES[name])


def remember(request: HttpRequest, response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(name, value, COOKIE_SECONDS, httponly=True, secure=request.is_secure(), samesite="Lax")


def show(
    request: HttpRequest, visit: Visit, template: str, viewer: Viewer | None = None, **context: object
) -> HttpResponse:
    """Renders a page that extends `campaign.html`. Pass `viewer` if it has recalled any checks."""
    return render(request, template, _setting(visit, viewer) | context)


async def show_long(request: HttpRequest, visit: Visit, template: str, **context: object) -> HttpResponse:
    """For a page so long that every table would notice the event loop rendering it."""
    pieces = compiled(template).generate(_setting(visit) | context, request=request)
    return HttpResponse(await asyncio.to_thread("".join, giving_way(pieces)))


def _setting(visit: Visit, viewer: Viewer | None = None) -> dict[str, object]:
    return {"viewer": viewer or visit.viewer, "campaign": visit.room.id, "head": visit.room.head}


def download(chunks: AsyncIterator[str], title: str, extension: str, media_type: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{slugify(title, True) or 'campaign'}.{extension}"),
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(chunks, content_type=f"{media_type}; charset=utf-8", headers=headers)


def fields(shape: type[M], data: QueryDict) -> M:
    """Reads a form or a query, in which an empty field is one that was left out."""
    try:
        return shape.model_validate({name: data[name] for name in shape.model_fields if data.get(name)})
    except ValidationError as error:
        raise malformed(error.errors()) from None
