"""The SUMMARIZER setting and its defaults, read afresh so that test overrides apply."""

from typing import Any

from django.conf import settings

DEFAULTS: dict[str, Any] = {
    "QUEUE": "inline",
    "INDEX": {},
    "SYNONYMS": [],
    "SWEEP_SECONDS": 30,
}
QUEUES = ("inline", "celery")
BATCH = 200


def setting(name: str) -> Any:
    given = getattr(settings, "SUMMARIZER", {})
    # A system check reports a setting that is not a dict.
    return given.get(name, DEFAULTS[name]) if isinstance(given, dict) else DEFAULTS[name]


def is_inline() -> bool:
    return bool(setting("QUEUE") != "celery")
