"""A plain HTTP client, since httpx would add a millisecond of its own to each request."""

import time
from http.client import HTTPConnection


class Client:
    def __init__(self, server, campaign, token):
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
        self._places = {"page": f"/c/{campaign.id}", "api": f"/api/campaigns/{campaign.id}"}
        self._headers = {"Cookie": f"seat-{campaign.id}={token}", "Authorization": f"Bearer {token}"}

    def open(self, path, method="GET", body=None, **headers):
        self._connection.request(method, path.format(**self._places), body, self._headers | headers)
        response = self._connection.getresponse()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response.status} {response.read()[:300]}")
        return response

    def seconds(self, path, method="GET", body=None, **headers):
        """Until the last byte, compressed as a browser would have it."""
        start = time.perf_counter()
        response = self.open(path, method, body, **{"Accept-Encoding": "gzip"}, **headers)
        while response.read(2**16):
            pass
        return time.perf_counter() - start
