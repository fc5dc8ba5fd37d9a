"""Short hashes that are the same in every process."""

import dataclasses
import hashlib
import json
from collections.abc import Set
from pathlib import PurePath


def short_hash(*values: object, text: str = "") -> str:
    """Hash some small values, and a long text that is not worth turning into JSON."""
    hasher = hashlib.sha256(json.dumps(values, sort_keys=True, default=_describe).encode())
    hasher.update(text.encode("utf-16-le", "surrogatepass"))
    return hasher.hexdigest()[:16]


def _describe(value: object) -> object:
    """Describe an option without its address in memory."""
    if isinstance(value, Set):
        return sorted(map(str, value))
    if isinstance(value, PurePath):
        return str(value)
    if hasattr(value, "__qualname__"):
        return f"{value.__module__}.{value.__qualname__}"
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = [name for name in getattr(value, "__dict__", ()) if not name.startswith("_")]
    options = {name: getattr(value, name) for name in names}
    plain = (str, int, float, PurePath, tuple)
    return [type(value).__qualname__, {k: v for k, v in options.items() if isinstance(v, plain)}]
