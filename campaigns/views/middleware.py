"""Django's middleware, run on the event loop. As it comes, each hook goes to a thread and back, which takes longer
than most of our views do."""

import asyncio
import zlib
from collections.abc import AsyncIterable, AsyncIterator, Callable
from functools import partial
from typing import Any, TypeVar, cast

from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.gzip import GZipMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils.deprecation import MiddlewareMixin

from campaigns.views.errors import wrong_method

T = TypeVar("T")
# Compressing more than this would hold up the tables for over a millisecond.
SMALL_BYTES = 40_000


async def _run(hook: Callable[[], T], lengthy: bool) -> T:
    return await asyncio.to_thread(hook) if lengthy else hook()


class OnTheLoop:
    async def __acall__(self: Any, request: HttpRequest) -> Any:
        early = self.process_request(request) if hasattr(self, "process_request") else None
        return self.process_response(request, early or await self.get_response(request))


class Security(OnTheLoop, SecurityMiddleware):
    pass


class ContentSecurityPolicy(OnTheLoop, CSPMiddleware):
    pass


class FrameOptions(OnTheLoop, XFrameOptionsMiddleware):
    pass


class Csrf(OnTheLoop, CsrfViewMiddleware):
    async def process_view(self, request: HttpRequest, *view: Any) -> Any:  # type: ignore[override]
        uploading = request.content_type == "multipart/form-data"
        return await _run(partial(super().process_view, request, *view), lengthy=uploading)


class ExplainWrongMethod(OnTheLoop, MiddlewareMixin):
    """Django has no handler for a 405, and sends a blank page."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return wrong_method(request, response["Allow"]) if response.status_code == 405 else response


class Compress(GZipMiddleware):
    """Daphne leaves compression to us, and phones on a slow link need it."""

    async def __acall__(self: Any, request: HttpRequest) -> Any:
        response = await self.get_response(request)
        large = not response.streaming and len(response.content) > SMALL_BYTES
        return await _run(partial(self.process_response, request, response), lengthy=large)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """Django gzips each chunk of an async stream by itself, and Chromium silently stops after the first."""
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
