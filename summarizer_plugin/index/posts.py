"""A post as the index holds it, and the terms that every back end makes of it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from ..hashing import short_hash
from ..text import Document, fold
from .sounds import pinyin
from .tokens import RUN, count_terms, has_phrase, tokens

# A label is a term that a post has or lacks, however long the post is.
LABEL = "@"
IN_TITLE, IN_KEYWORDS, WHOLE_WORD = "@t:", "@k:", "@w:"
# The lexicon counts posts by word. An entry without one of these marks is `Document.vocabulary`'s.
WRITTEN, HEADLINE, SOUND = "=", "!", "~"
# How many times a word counts in the title, in keywords, tags and categories, and in the summary.
TITLE_REPEATS, KEYWORD_REPEATS, SUMMARY_REPEATS = 2, 3, 3
CODE_SHARE = 3  # Three uses in code count as one in prose.
STORED = ("title", "text", "summary", "keywords", "code", "tags", "categories", "stamp")
_HAN_WORD = re.compile("[\u3400-\u9fff]{2,6}").fullmatch


class Terms(NamedTuple):
    counts: Counter[str]  # for ranking and matching
    labels: set[str]
    lexicon: set[str]  # for corrections, completions and document frequencies


@dataclass(frozen=True)
class IndexedPost:
    """One revision of a post.

    A record that is not `live` is a marker with no text. It stands for a draft or a deleted post,
    so that a late write of an older revision cannot bring the post back. `stamp` is the
    platform's, to tell later whether the post has changed.
    """

    key: str
    revision: int
    live: bool = False
    title: str = ""
    text: str = ""
    summary: str = ""
    keywords: Sequence[str] = ()
    vocabulary: Collection[str] = ()
    code: str = ""
    tags: Sequence[str] = ()
    categories: Sequence[str] = ()
    date: datetime | None = None
    stamp: str = ""

    @classmethod
    def of(cls, key: str, document: Document, revision: int = 1, **more: Any) -> Self:
        """Make the live record of an analysed post."""
        texts: dict[str, Any] = {"text": document.text, "code": document.code}
        texts |= {"title": document.title, "vocabulary": document.vocabulary}
        return cls(key, revision, live=True, **texts, **more)

    @classmethod
    def load(cls, key: str, revision: int, stored: dict[str, Any]) -> Self:
        date = stored["date"] and datetime.fromisoformat(stored["date"])
        fields: dict[str, Any] = stored | {"date": date}
        return cls(key, revision, True, **fields)

    def dump(self) -> dict[str, Any]:
        """Return what `load` takes, as JSON can hold it. The vocabulary is left out."""
        date = self.date and self.date.isoformat()
        return {name: getattr(self, name) for name in STORED} | {"date": date}

    @property
    def names(self) -> str:
        return "\n".join([*self.keywords, *self.tags, *self.categories])

    @property
    def whole_text(self) -> str:
        return "\n".join([self.title, self.names, self.summary, self.text, self.code])

    def has_phrase(self, phrase: tuple[str, ...]) -> bool:
        return has_phrase(self.whole_text, phrase)

    def make_terms(self) -> Terms:
        counts, written = count_terms(f"{self.summary}\n" * SUMMARY_REPEATS + self.text)
        in_code, written_in_code = count_terms(self.code)
        counts.update({term: -(-count // CODE_SHARE) for term, count in in_code.items()})
        in_title, headline = count_terms(self.title)
        in_names, named = count_terms(self.names)
        counts.update(dict.fromkeys(in_title, TITLE_REPEATS))
        counts.update(dict.fromkeys(in_names, KEYWORD_REPEATS))
        chinese = list(filter(_HAN_WORD, self.vocabulary))
        labels = {
            title_label(self.title),
            *(name_label("category", name) for name in self.categories),
            *(name_label("tag", name) for name in self.tags),
            *_marked(IN_TITLE, in_title),
            *_marked(IN_KEYWORDS, in_names),
            *_marked(WHOLE_WORD, (word for word in chinese if len(word) == 2)),
        }
        # Pinyin may stand for any stretch of a title, so its single characters have sounds too.
        runs = RUN.findall(fold(f"{self.title}\n{self.names}"))
        sounded = {*chinese, *filter(_HAN_WORD, runs), *"".join(runs)}
        lexicon = {
            *self.vocabulary,
            *_marked(WRITTEN, filter(_is_spelling, written | written_in_code | headline | named)),
            *_marked(HEADLINE, headline | named),
            *chain.from_iterable(map(_sound_entries, sounded)),
        }
        return Terms(counts, labels, lexicon)


def title_label(title: str) -> str:
    """Return a label that stands for a whole title, whatever its spacing and punctuation."""
    return "@title:" + short_hash("".join(token for token in tokens(title) if token[0].isalnum()))


def name_label(kind: str, name: str) -> str:
    return f"@{kind}:{short_hash(same_name(name))}"


def same_name(name: str) -> str:
    """Return one spelling for names that differ only in case or spacing."""
    return " ".join(name.casefold().split())


@lru_cache(maxsize=100_000)
def _sound_entries(word: str) -> list[str]:
    sounds = pinyin(word) if "\u3400" <= word < "\ua000" else ()
    return [f"{SOUND}{sound}:{word}" for sound in sounds]


def _marked(mark: str, terms: Iterable[str]) -> list[str]:
    return [mark + term for term in terms]


def _is_spelling(word: str) -> bool:
    return len(word) <= 30 and not word[0].isdigit()
