"""The host's summary and keywords fields: what fits in them, and how they read."""

import html
import re
from abc import ABC, abstractmethod
from typing import Any

from django.db.models import Field, JSONField
from django.utils.html import strip_tags

from summarizer_plugin.ownership import Value, mark_of
from summarizer_plugin.readers.keywords import split_keywords
from summarizer_plugin.text import shorten
from summarizer_plugin.text.segmenters import Cut

# The rich-text fields of Wagtail, CKEditor, TinyMCE and their like.
HTML_FIELD = re.compile(r"RichText|HTML|Html|CKEditor|Summernote|ProseEditor|Froala|Bleach|Nh3")
# What a rich-text editor wraps around text that nobody edited.
EDITOR_WRAPPING = re.compile(r"</?(?:p|div|br)\b[^<>]*>")


class OutputField(ABC):
    def __init__(self, field: Field) -> None:
        self.field = field
        self.name = field.name
        self.max_length = field.max_length

    @abstractmethod
    def dump(self, result: Any) -> Any:
        """Return a result as the field stores it, cut to fit."""

    @abstractmethod
    def load(self, stored: Any) -> Any:
        """Return a stored value as readers see it."""

    @abstractmethod
    def essence(self, stored: Any) -> Value:
        """Return a stored value without what a trip through a form may change."""

    def blank(self) -> Any:
        return self.dump(self.load(None))

    def mark(self, stored: Any) -> str:
        return mark_of(self.essence(stored))


class SummaryField(OutputField):
    def __init__(self, field: Field, holds_html: bool | None, cut: Cut) -> None:
        super().__init__(field)
        self.cut = cut
        known = any(HTML_FIELD.search(kind.__name__) for kind in type(self.field).__mro__)
        self.holds_html = known if holds_html is None else holds_html

    def dump(self, result: str) -> str:
        stored = html.escape(result) if self.holds_html else result
        if not self.max_length or len(stored) <= self.max_length:
            return stored
        room = len(result) * self.max_length // len(stored)
        return self.dump(shorten(result, room, self.cut)) if room else ""

    def load(self, stored: Any) -> str:
        text = str(stored or "")
        if self.holds_html:
            return " ".join(html.unescape(strip_tags(EDITOR_WRAPPING.sub(" ", text))).split())
        return text

    def essence(self, stored: Any) -> str:
        text = str(stored or "")
        if self.holds_html:
            text = html.unescape(EDITOR_WRAPPING.sub(" ", text))
        return " ".join(text.split())


class KeywordsField(OutputField):
    def dump(self, result: list[str]) -> list[str] | str:
        if isinstance(self.field, JSONField):
            return list(result)
        kept: list[str] = []
        for keyword in result:
            if not self.max_length or len(", ".join([*kept, keyword])) <= self.max_length:
                kept.append(keyword)
        return ", ".join(kept)

    def load(self, stored: Any) -> list[str]:
        return split_keywords(stored)

    def essence(self, stored: Any) -> list[str]:
        return self.load(stored)
