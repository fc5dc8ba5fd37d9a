"""What a tag of Hugo, Liquid, Hexo or WordPress stands for, judged by its name."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .wordlists import word_list

#: Any opening or closing tag, up to its name.
TAG_START = re.compile(
    r"(?:\{\{[<%]-? *+(/ *+)?|\{%-? *+(end)?|\[(/)?|\{:(?::|(/)))([A-Za-z][\w-]{0,40}+)"
)
_LABEL = re.compile(r"""(?:post_link|asset_link) +\S+ +["']?(.+?)["']?(?: +(?:true|false))? *-?%""")
_NAMED_LABEL = re.compile(r'\b(?:text|label)="([^"]+)"')


class Purpose(Enum):
    HIDDEN = auto()  # a comment, or text for those who reply, pay or log in
    CODE = auto()
    FORMULA = auto()
    CALLOUT = auto()
    CAPTION = auto()
    WORDLESS = auto()  # a picture, a player, or a step of the template's own logic
    UNKNOWN = auto()


class Tag(NamedTuple):
    name: str
    closes: bool

    @classmethod
    def of(cls, start: re.Match[str]) -> "Tag":
        return cls(start[5].lower(), any(start.groups()[:4]))

    @property
    def purpose(self) -> Purpose:
        return _purpose(self.name)


@lru_cache(maxsize=1000)
def _purpose(name: str) -> Purpose:
    """A theme's own `theme_hide` or `hide-content` counts as `hide`."""
    parts = {name, *re.split("[_-]", name)}
    for purpose in list(Purpose)[:-1]:
        if not parts.isdisjoint(word_list("shortcodes", purpose.name.lower())):
            return purpose
    return Purpose.HIDDEN if name.endswith("hide") else Purpose.UNKNOWN


def label(tag: str) -> str | None:
    """The words that an inline tag prints, if the tag itself gives them."""
    found = _LABEL.search(tag) or _NAMED_LABEL.search(tag)
    return found[1] if found else None
