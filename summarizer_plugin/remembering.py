"""For work in two passes, such as statistics and then summaries."""

import math
from typing import Any

from .summarizer import Summarizer
from .text import Document

_KEPT_CHARS, _LEAST_CHARS = 6_000_000, 300  # in UTF-8; they take about 200 MB


class Remembering(Summarizer):
    """Keeps the first pass's documents for the second, as far as a fixed amount of memory goes."""

    def __init__(self, most_posts: float = math.inf, **options: Any) -> None:
        super().__init__(**options)
        self._kept: dict[object, Document] = {}
        self._most_posts, self._room = most_posts, _KEPT_CHARS

    def analyze(
        self, text: str, *, title: str = "", format: str | None = None, category: str | None = None
    ) -> Document:
        key = (text, title, format or self.format, category or None)
        if (document := self._kept.get(key)) is None:
            document = super().analyze(text, title=title, format=format, category=category)
            self._room -= _LEAST_CHARS + len(document.text.encode(errors="replace"))
            if self._room > 0 and len(self._kept) < self._most_posts:
                self._kept[key] = document
        return document
