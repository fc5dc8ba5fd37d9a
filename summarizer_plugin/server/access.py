"""Who may ask what, from where, and how often."""

import hmac
import threading
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_network
from time import monotonic
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, TooManyRequests, Unauthorized

MAX_BODY_BYTES = 16 * 1024 * 1024  # room for the longest text, with every character escaped
MAX_ANONYMOUS_BYTES = 256 * 1024
BYTES_A_REQUEST = 16 * 1024  # a longer body counts as several requests
SHORTEST_TOKEN = 16
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def check_token(token: str) -> None:
    if token and not (len(token) >= SHORTEST_TOKEN and token.isascii()):
        raise ValueError(f"SUMMARIZER_TOKEN must have at least {SHORTEST_TOKEN} ASCII characters")


def origin_of(url: str) -> str:
    """As a browser would send it, or "" if `url` is not a web address."""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        if parts.scheme in ("http", "https") and parts.hostname:
            usual_port = ":80" if parts.scheme == "http" else ":443"
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
    return ""


class Access:
    """A server that `is_local` answers only to names that it knows. Any web page could otherwise
    reach it, by pointing a name of its own at this machine.
    """

    def __init__(
        self, token: str = "", origins: Collection[str] = (), rate: int = 600, is_local: bool = True
    ) -> None:
        self.token, self.origins, self.rate, self.is_local = token, origins, rate, is_local
        self._hosts = {*_LOOPBACK, *map(_host_of, origins)} - {None}
        self._lock = threading.Lock()
        self._minute, self._counts = 0, Counter[str]()

    def check(self) -> None:
        host = _host_of(f"//{request.host}")
        if self.is_local and host not in self._hosts and "*" not in self.origins:
            raise Forbidden(f"To be served under this name, add --allow-origin https://{host}")
        if self._has_token():
            return
        size = request.content_length or 0
        self._count(1 + min(size, MAX_ANONYMOUS_BYTES) // BYTES_A_REQUEST)
        if request.method in ("PUT", "DELETE") and request.url_rule:
            if not self.token:
                raise Forbidden("Writing is off. Start the server with SUMMARIZER_TOKEN set.")
            challenge = WWWAuthenticate("bearer")
            raise Unauthorized("Send the token as Authorization: Bearer TOKEN", None, challenge)
        if size > MAX_ANONYMOUS_BYTES:
            raise RequestEntityTooLarge(f"Over {MAX_ANONYMOUS_BYTES:,} bytes needs the token.")

    def add_headers(self, response: Response) -> Response:
        origin = request.origin or ""
        if origin in self.origins or "*" in self.origins or _host_of(origin) in _LOOPBACK:
            response.access_control_allow_origin = origin or "*"
            # Not Authorization: a token in a page would be anybody's.
            response.headers["Access-Control-Allow-Headers"] = "Content-Type"
        response.vary.add("Origin")
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _has_token(self) -> bool:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        is_same = hmac.compare_digest(given.strip().encode(), self.token.encode())
        return bool(self.token) and scheme.lower() == "bearer" and is_same

    def _count(self, cost: int) -> None:
        client = request.remote_addr or ""
        with suppress(ValueError):  # One reader has a whole /64.
            is_v6 = ":" in client and "." not in client
            client = str(ip_network(f"{client}/64", strict=False)) if is_v6 else client
        minute, second = divmod(int(monotonic()), 60)
        with self._lock:
            if minute != self._minute:
                self._minute, self._counts = minute, Counter()
            used = self._counts[client]
            self._counts[client] += cost
        if used >= self.rate:
            raise TooManyRequests(f"Over {self.rate} requests a minute.", retry_after=60 - second)


def _host_of(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
