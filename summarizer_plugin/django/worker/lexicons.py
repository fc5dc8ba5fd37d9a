"""Category lexicons for the `cooccurrence` method, kept where every process can read them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from summarizer_plugin import Document

from ..content.published import published_batches
from ..content.registry import Registration, registrations
from ..content.sources import sources
from ..models import SECOND, now
from ..shared import Blob

MOST_POSTS = 5000  # The newest, of each database.
FRESH_SECONDS = 24 * 3600
CHECK_SECONDS = 3600


def build_lexicons(*, force: bool = False) -> dict[str, dict[str, dict[str, str]]]:
    """Build those that are missing or a day old, and return them by model label.

    Stored summaries stay as they are. The next one made uses the new lexicons.
    """
    built = {}
    for registration in filter(_has_lexicons, registrations()):
        stored = _blob(registration).read()
        is_fresh = stored.get("lexicons") and abs(now() - stored["at"]) < FRESH_SECONDS * SECOND
        if force or not is_fresh:
            method: Any = registration.summarizer.method
            method.learn(_documents(registration))
            built[registration.label] = method.lexicons
            _blob(registration).write({"at": now(), "lexicons": method.lexicons})
    return built


def load_lexicons(registration: Registration) -> None:
    """Give the model's method the stored lexicons, if it uses any."""
    if _has_lexicons(registration):
        method: Any = registration.summarizer.method
        method.lexicons = _blob(registration).read().get("lexicons", {})


def _has_lexicons(registration: Registration) -> bool:
    # Not isinstance: importing that method would cost every other site its start-up time.
    return hasattr(registration.summarizer.method, "lexicons")


def _blob(registration: Registration) -> Blob:
    return Blob(f"lexicons:{registration.label}")


def _documents(registration: Registration) -> Iterator[Document]:
    for source in sources():
        if source.registration is registration:
            for post in chain.from_iterable(published_batches(source, MOST_POSTS)):
                with suppress(ValueError):  # Recorded when the post's own turn comes.
                    yield post.analyze()
