"""Exporting, auditing and deleting a campaign."""

from django.http import HttpResponse, StreamingHttpResponse
from ninja import Router

from campaigns.log.verify import Report
from campaigns.views import records
from campaigns.views.api.base import SeatRequest, SeatToken, reply

router = Router(tags=["records"], auth=SeatToken())
_JSON_LINES: dict[str, object] = {"responses": {200: {"content": {"application/jsonl": {}}}}}


@router.get("/campaigns/{campaign}/export", openapi_extra=_JSON_LINES)
async def export_campaign(request: SeatRequest, campaign: str, session: str | None = None) -> StreamingHttpResponse:
    """JSON Lines: a header, then each event of the campaign or of one session, as this seat may see it."""
    return await records.export(request.auth, session)


@router.get("/campaigns/{campaign}/audit", response=Report)
async def audit_campaign(request: SeatRequest, campaign: str, contains: str | None = None) -> HttpResponse:
    """For a GM: checks the stored chain, dice and totals, and looks for a hash that was noted earlier."""
    return reply(await records.audit(request.auth, contains))


@router.delete("/campaigns/{campaign}", response={204: None})
async def delete_campaign(request: SeatRequest, campaign: str) -> HttpResponse:
    """For the owner. It cannot be undone."""
    await records.delete(request.auth)
    return HttpResponse(status=204)
