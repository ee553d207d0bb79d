import zlib

import pytest
from django.conf import settings


def test_a_stream_of_many_chunks_is_one_gzip_member_since_browsers_read_no_more(http):
    path = "vendor/idiomorph.min.js"
    with http.stream("GET", settings.STATIC_URL + path, headers={"Accept-Encoding": "gzip"}) as response:
        sent = b"".join(response.iter_raw())
    first_member = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(sent)
    assert first_member == (settings.BASE_DIR / "campaigns/static" / path).read_bytes()


@pytest.mark.parametrize("path", ["/", "/api/openapi.json", "/nowhere"])
def test_a_small_a_large_and_a_refused_response_all_pass_every_middleware(http, path):
    headers = http.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert headers["Content-Encoding"] == "gzip"


@pytest.mark.parametrize("sent", [{"data": {"key": "any"}}, {"files": {"file": b"any"}}], ids=["form", "upload"])
def test_a_post_without_the_forms_token_is_refused(http, sent):
    assert http.post("/host", **sent).status_code == 403


def test_a_wrong_method_is_explained_like_any_other_refusal(http):
    api, page = http.get("/api/campaigns"), http.get("/campaigns")
    assert [(each.status_code, each.headers["Allow"]) for each in (api, page)] == [(405, "POST")] * 2
    assert api.json()["error"]["code"] == "wrong_method"
    assert "cannot be opened that way" in page.text
