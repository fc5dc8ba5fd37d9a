"""Counts each reader's requests a minute, in the site's default cache."""

import logging
import time
from ipaddress import ip_address, ip_network

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
RELAYED = 10  # An address that speaks for others has this many readers' allowances.
_INTERNAL = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 ::1/128 fc00::/7"
INTERNAL = [ip_network(each) for each in _INTERNAL.split()]


def client_of(request: HttpRequest) -> str:
    """Return the reader's address, or "" if a proxy hides it.

    The site's own proxies have internal addresses, and what they add to X-Forwarded-For is
    believed. The nearest other address may be a CDN's or a liar's, so an address that it passes
    on is returned as "READER via ADDRESS".
    """
    forwarded = request.headers.get("X-Forwarded-For") or request.headers.get("X-Real-IP", "")
    hops = [_host(hop) for hop in [*forwarded.split(","), request.META.get("REMOTE_ADDR") or ""]]
    hops = list(filter(None, hops))
    while len(hops) > 1 and _is_internal(hops[-1]):
        hops.pop()
    if not hops or (_is_internal(hops[-1]) and not forwarded):
        return ""
    return " via ".join(hops[-2:])


def over_limit(client: str, most: int | None) -> bool:
    if most is None:
        return False
    _, _, relay = client.partition(" via ")
    # A refused request is not counted against the relay, so no reader can use up its allowance.
    return _count(client) > most or (bool(relay) and _count(f"via {relay}") > RELAYED * most)


def current_window() -> int:
    return int(time.time()) // WINDOW_SECONDS


def _count(client: str) -> int:
    # Hashed, so that the cache holds no addresses.
    name = salted_hmac("summarizer.throttle", client, algorithm="sha256").hexdigest()
    key = f"summarizer:rate:{name}:{current_window()}"
    try:
        return 1 if cache.add(key, 1, WINDOW_SECONDS) else cache.incr(key)
    except Exception as error:  # Each cache has errors of its own, and none should stop search.
        logger.warning("A request was not counted: %s", type(error).__name__)
        return 0


def _host(hop: str) -> str:
    """Drop the port that some proxies add, and the prefix of an IPv4 address in IPv6."""
    hop = hop.strip().removeprefix("::ffff:")
    return hop.rpartition(":")[0].strip("[]") if hop.count(":") == 1 or "]:" in hop else hop


def _is_internal(host: str) -> bool:
    try:
        return any(ip_address(host) in network for network in INTERNAL)
    except ValueError:
        return True  # A socket's name.
