"""Whether this process can serve. Play goes on without Redis, so that is reported but fails nothing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from campaigns.live.hub import hub
from campaigns.log import database
from campaigns.models import Campaign
from checks.refusals import Unavailable


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    storage = await _storage()
    return JsonResponse({"database": storage, "redis": hub().bell.state}, status=200 if storage == "ok" else 503)


async def _storage() -> str:
    try:
        await database.quick(Campaign.objects.exists)
    except Unavailable:
        return "down"
    # A full disk still answers reads.
    return "not writing" if hub().writer.failing else "ok"
