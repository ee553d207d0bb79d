"""What every API route is built from."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja.security.http import HttpAuthBase
from ninja.utils import check_csrf
from pydantic import TypeAdapter
from pydantic_core import to_json

from campaigns.live.visit import Visit, bearer, cookie_name
from campaigns.table.parsing import parse
from campaigns.views import doors
from campaigns.views.errors import CROSS_SITE
from checks.refusals import Forbidden, TooLarge

T = TypeVar("T")


class SeatRequest(HttpRequest):
    auth: Visit


class SeatToken(HttpAuthBase):
    openapi_scheme = "bearer"

    async def __call__(self, request: HttpRequest) -> Visit:
        assert request.resolver_match
        campaign = request.resolver_match.kwargs["campaign"]
        if token := bearer(request.headers.get("Authorization", "")):
            return await Visit.begin(campaign, token)
        visit = await Visit.begin(campaign, request.COOKIES.get(cookie_name(campaign, "screen" in request.GET)))
        if check_csrf(request):
            raise Forbidden(CROSS_SITE)
        return visit


class HostKey(HttpAuthBase):
    openapi_scheme = "bearer"

    async def __call__(self, request: HttpRequest) -> bool:
        doors.require_host(request, bearer(request.headers.get("Authorization", "")))
        return True


def reply(value: object) -> HttpResponse:
    """Views hold only what may be seen, so they go out as they are."""
    return _json(to_json(value))


def events_reply(events: Iterable[str]) -> HttpResponse:
    return _json(f'{{"events":[{",".join(events)}]}}')


def _json(content: str | bytes) -> HttpResponse:
    return HttpResponse(content, content_type="application/json", headers={"Cache-Control": "no-store"})


def raw_body(request: HttpRequest) -> bytes:
    try:
        return request.body
    except RequestDataTooBig:
        raise TooLarge("That message is far too large.") from None


def body(request: HttpRequest, shape: TypeAdapter[T]) -> T:
    return parse(shape, raw_body(request))


def takes(shape: TypeAdapter[Any]) -> dict[str, Any]:
    """Describes a body that the route reads itself, with the strictness and the limits of a command."""
    schema = shape.json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inlined(definitions[node["$ref"].rpartition("/")[2]])
        return {key: inlined(value) for key, value in node.items() if key != "discriminator"}

    return {"requestBody": {"required": True, "content": {"application/json": {"schema": inlined(schema)}}}}
