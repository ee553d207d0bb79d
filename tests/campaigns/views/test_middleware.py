import zlib

from django.conf import settings


def test_a_stream_of_many_chunks_is_one_gzip_member_since_browsers_read_no_more(http):
    path = "vendor/idiomorph.min.js"
    with http.stream("GET", settings.STATIC_URL + path, headers={"Accept-Encoding": "gzip"}) as response:
        sent = b"".join(response.iter_raw())
    first_member = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(sent)
    assert first_member == (settings.BASE_DIR / "campaigns/static" / path).read_bytes()
