"""What the engine refuses, and how it says so."""

from collections.abc import Collection
from importlib.util import find_spec

MAX_TEXT_CHARS = 2_000_000


class TextTooLong(ValueError):
    """The text is too long, or its markup too deeply nested, to analyse."""


class MissingExtra(ValueError, ImportError):
    """An option needs a package that is not installed."""


def require_extra(module: str, extra: str) -> None:
    """Check that `module` is installed, without paying for its import."""
    if find_spec(module) is None:
        raise MissingExtra(f'{module} is not installed: pip install "summarizer-plugin[{extra}]"')


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_count(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_ratio(value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 1:
        raise ValueError(f"ratio must be above 0 and at most 1, not {value!r}")


def check_text(name: str, value: object) -> None:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be a string, not {type(value).__name__}")
    if len(value) > MAX_TEXT_CHARS:
        raise TextTooLong(f"{name} has {len(value):,} characters; the limit is {MAX_TEXT_CHARS:,}")
