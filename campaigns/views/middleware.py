"""Compression, which Daphne leaves to us, and which phones on a slow link need."""

import zlib
from collections.abc import AsyncIterable, AsyncIterator
from typing import cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware


class Compress(GZipMiddleware):
    """Django gzips each chunk of an async stream by itself, and Chromium silently stops after the first."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (isinstance(response, StreamingHttpResponse) and response.is_async):
            return super().process_response(request, response)
        plain = cast(AsyncIterable[bytes], response.streaming_content)
        if response.status_code == 200 and not response.has_header("Content-Encoding"):
            super().process_response(request, response)
            if response.has_header("Content-Encoding"):
                response.streaming_content = _gzipped(plain)
        return response


async def _gzipped(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    gzip = zlib.compressobj(3, wbits=16 + zlib.MAX_WBITS)
    async for chunk in chunks:
        yield gzip.compress(chunk)
    yield gzip.flush()
