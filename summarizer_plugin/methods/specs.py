"""A method and its options in one string, for command lines and settings."""

import json
from typing import Any


def parse_spec(spec: str) -> tuple[str, dict[str, Any]]:
    """
    >>> parse_spec("cooccurrence,vectors=site.bin,train=true,lead=0")
    ('cooccurrence', {'vectors': 'site.bin', 'train': True, 'lead': 0})
    """
    name, *pairs = spec.split(",")
    options = {}
    for pair in pairs:
        key, equals, value = map(str.strip, pair.partition("="))
        if not equals:
            raise ValueError(f"an option of method {name!r} must be NAME=VALUE, not {pair!r}")
        try:
            options[key] = json.loads(value.lower())
        except ValueError:
            options[key] = value
    return name.strip(), options
