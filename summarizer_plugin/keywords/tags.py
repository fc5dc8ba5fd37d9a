"""Tags to suggest for a post: the site's own first, then new ones."""

import re
from collections.abc import Callable, Iterable

from ..text import Document, fold


def suggest_tags(
    document: Document,
    keywords: Iterable[str],
    known: Iterable[str],
    terms: Callable[[str], list[str]],
) -> list[str]:
    text = fold(f"{document.title}\n{document.text}")
    vocabulary = set(document.vocabulary)
    # By terms, so that the keyword "Caches" gives way to the site's tag "cache".
    new = {tuple(terms(word)) or fold(word): word for word in keywords}
    ranked = []
    for name in known:
        key = tuple(terms(name))
        is_keyword = bool(new.pop(key or fold(name), None))
        mentions = _mentions(fold(name), text)
        if is_keyword or mentions or (len(key) == 1 and key[0] in vocabulary):
            ranked.append((not is_keyword, -mentions, name))
    return [name for *_, name in sorted(ranked)] + list(new.values())


def _mentions(name: str, text: str) -> int:
    """Count whole words: "go" is not in "good", but 缓存 is in 缓存层."""
    if len(name) < 2 or name not in text:
        return 0
    pattern = rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])" if name.isascii() else re.escape(name)
    return len(re.findall(pattern, text))
