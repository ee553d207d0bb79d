"""Every route, read from the URL conf, so that a test of them all cannot miss a new one."""

import re
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from django.urls import URLResolver, get_resolver

from campaigns.live.visit import cookie_name
from campaigns.views.api import api
from tests.party import bearer

_GROUP = re.compile(r"\(\?P<(\w+)>([^)]*)\)")
_CONVERTER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes():
    """As `(method, path)`, with parts in braces. A page counts once, as a GET."""
    described = api.get_openapi_schema()["paths"]
    paths = dict.fromkeys(_paths(get_resolver().url_patterns, "/"))
    return [(method.upper(), path) for path in paths for method in described.get(path, ["GET"])]


def _paths(patterns, prefix):
    for pattern in patterns:
        for path in _spelt_out(prefix + str(pattern.pattern).strip("^$")):
            yield from _paths(pattern.url_patterns, path) if isinstance(pattern, URLResolver) else [path]


def _spelt_out(path):
    """A group that lists its choices is a route for each."""
    group = _GROUP.search(path)
    if group is None:
        return [_CONVERTER.sub(r"{\1}", path)]
    choices = group[2].split("|") if "|" in group[2] else [f"{{{group[1]}}}"]
    return [each for choice in choices for each in _spelt_out(path.replace(group[0], choice))]


def kind_of_id(path):
    """What a route's `{id}` or `{seat}` stands for, by the part before it: `checks`, say."""
    found = re.search(r"([-\w]+)/\{(?:id|seat)\}", path)
    return found and found[1]


class Caller:
    """Reaches any route as anyone: the API by token, and pages by cookie. It remembers nothing."""

    CSRF = "x" * 32

    def __init__(self, server):
        forgetful = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx.Client(base_url=server, cookies=forgetful, timeout=30, trust_env=False, verify=False)

    def __call__(self, person, method, url, **request):
        if url.startswith("/api/"):
            headers = bearer(person.token)
        else:
            # The screen's key goes in both, as someone who had it could put it.
            names = {cookie_name(person.campaign), cookie_name(person.campaign, screen=person.seat is None)}
            cookies = [f"csrftoken={self.CSRF}", *(f"{name}={person.token}" for name in names)]
            headers = {"Cookie": "; ".join(cookies), "X-CSRFToken": self.CSRF}
        return self.http.request(method, url, headers=headers, **request)
