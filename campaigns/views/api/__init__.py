"""The JSON API. docs/api.md describes it, and /api/docs lists every field."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from campaigns.table.parsing import malformed
from campaigns.views.api import characters, doors, history, play, records
from campaigns.views.errors import bad_request, refused
from checks.refusals import Refusal

api = NinjaAPI(
    title="Saikoro", version="1", description="Refusals are `{error: {code, message}}`.", urls_namespace="api"
)
api.add_router("", doors.router)
api.add_router("", play.router)
api.add_router("", characters.router)
api.add_router("", records.router)
api.add_router("", history.router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refused(request, refusal)


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return refused(request, malformed(error.errors))  # type: ignore[arg-type]


api.add_exception_handler(HttpError, bad_request)  # type: ignore[arg-type]
