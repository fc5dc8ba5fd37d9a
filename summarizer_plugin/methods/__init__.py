"""Ranking methods, each imported only when it is asked for."""

import json
from pkgutil import resolve_name
from typing import Any

from ..ranking.base import Context, Method, Ranking

__all__ = ["METHODS", "Context", "Method", "Ranking", "load_method"]

METHODS = {
    "bm25": "summarizer_plugin.methods.bm25.BM25",
    "classic": "summarizer_plugin.methods.classic.Classic",
    "cooccurrence": "summarizer_plugin.methods.cooccurrence.Cooccurrence",
    "density": "summarizer_plugin.methods.density.Density",
    "bert": "summarizer_plugin.methods.bert.Bert",
    "digest": "summarizer_plugin.methods.digest.Digest",
}


def load_method(method: str | Method | type[Method]) -> Method:
    """Accept a name in `METHODS`, a dotted path, a class, or an instance with its own options.

    Options may follow a name or a path: "bert,pooling=cls".
    """
    method, options = parse_spec(method) if isinstance(method, str) else (method, {})
    found: object = method
    if isinstance(method, str) and (method in METHODS or "." in method or ":" in method):
        try:
            found = resolve_name(METHODS.get(method, method))
        except (ImportError, AttributeError, ValueError) as error:
            raise ValueError(f"method {method!r} cannot be loaded: {error}") from error
    if isinstance(found, type) and issubclass(found, Method):
        try:
            found = found(**options)
        except TypeError as error:
            raise ValueError(f"method {method!r} has other options: {error}") from error
    elif options and isinstance(found, Method):
        raise ValueError(f"method {method!r} is not a class, so it takes no options")
    if not isinstance(found, Method):
        raise ValueError(
            f"method must be one of {', '.join(METHODS)}, or an object with a rank() method,"
            f" or the dotted path of one, not {method!r}"
        )
    return found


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
