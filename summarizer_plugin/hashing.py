"""Short hashes that are the same in every process."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping, Set
from pathlib import PurePath

_SETTINGS = (str, int, float, PurePath, tuple, list, Set, Mapping)
_DEEPEST = 6


def short_hash(*values: object, text: str = "") -> str:
    """Hash some small values, and a long text that is not worth turning into JSON."""
    hasher = hashlib.sha256(json.dumps(values, sort_keys=True, default=_describe).encode())
    hasher.update(text.encode("utf-16-le", "surrogatepass"))
    return hasher.hexdigest()[:16]


def _describe(value: object, depth: int = 0) -> object:
    """Describe an option as JSON, without its address in memory."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, PurePath):
        return str(value)
    if hasattr(value, "__qualname__"):
        return f"{value.__module__}.{value.__qualname__}"
    if depth > _DEEPEST:
        return type(value).__qualname__
    if isinstance(value, Set):
        return sorted(map(str, value))
    if isinstance(value, Mapping):
        return {str(key): _describe(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_describe(item, depth + 1) for item in value]
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = [name for name in getattr(value, "__dict__", ()) if not name.startswith("_")]
    # Not other objects, such as a client or a loaded model, whose state differs between processes.
    options = {name: getattr(value, name) for name in names}
    settings = {name: each for name, each in options.items() if isinstance(each, _SETTINGS)}
    return [type(value).__qualname__, _describe(settings, depth + 1)]
