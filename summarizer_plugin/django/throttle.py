"""Counts each client's requests a minute, in the site's default cache."""

import logging
import time

from django.core.cache import cache
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60


def over_limit(client: str, most: int | None) -> bool:
    if most is None:
        return False
    # Hashed, so that the cache holds no addresses.
    name = salted_hmac("summarizer.throttle", client, algorithm="sha256").hexdigest()
    key = f"summarizer:rate:{name}:{current_window()}"
    try:
        return (1 if cache.add(key, 1, WINDOW_SECONDS) else cache.incr(key)) > most
    except Exception as error:  # Each cache has errors of its own, and none should stop search.
        logger.warning("A request was not counted: %s", type(error).__name__)
        return False


def current_window() -> int:
    return int(time.time()) // WINDOW_SECONDS
