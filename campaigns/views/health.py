"""Whether this process can serve."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.log import database
from campaigns.models import Campaign
from checks.refusals import Unavailable


async def healthz(request: HttpRequest) -> HttpResponse:
    try:
        await database.quick(Campaign.objects.exists)
    except Unavailable as refusal:
        return JsonResponse({"error": refusal.as_error()}, status=refusal.status)
    return JsonResponse({"database": "ok"})
