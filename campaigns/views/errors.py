"""Refusals as responses: JSON for the API, and a page that says what to do for everything else."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from checks.refusals import Forbidden, Malformed, NotFound, Refusal


class Broken(Refusal):
    status, code = 500, "server_error"


class WrongMethod(Refusal):
    status, code = 405, "wrong_method"


CROSS_SITE = "That form is out of date, or came from another site. Go back, reload the page, and try again."


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": refusal.as_error()}, status=refusal.status)
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = refused(request, WrongMethod(f"This address cannot be opened that way. It takes {allowed}."))
    response["Allow"] = allowed
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Malformed("That request could not be read. Check it, and try again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, NotFound("There is nothing at this address. Check that the link is whole."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refused(request, Forbidden(CROSS_SITE))


def server_error(request: HttpRequest) -> HttpResponse:
    return refused(request, Broken("Something went wrong on the server. Try again, and tell the host if it lasts."))
