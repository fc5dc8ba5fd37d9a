"""The one pass over a post that summary, keywords and index all share."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .blocks import PROSE, Block, Role
from .folding import fold
from .markup import clean, read_markup
from .scripts import language_of
from .sentences import split_sentences
from .tokens import Tokenizer

Ints = NDArray[np.intp]

#: Values of `Tokens.sentence` for tokens that are in no sentence.
IN_TITLE, IN_HEADING, ELSEWHERE = -1, -2, -3

FINGERPRINT = "¶"  # what such a term starts with
_OPENING, _CLOSING = 6, 3  # how many sentences are fingerprinted
_has_word = re.compile(r"[^\W_]").search
_URL = re.compile(r"https?://[!-~]+")


@dataclass(frozen=True, eq=False)
class Tokens:
    """The title and text, token by token. The arrays have one entry a token."""

    source: str  # the title, then one sentence or other block a line
    folded: str  # the same, folded
    words: list[str]  # distinct folded words
    terms: list[str]  # distinct ranking terms, then the fingerprints, which no token has
    word: Ints  # index into `words`
    term: Ints  # index into `terms`, or -1
    kind: Ints  # a `Kind`
    sentence: Ints  # index into `Document.sentences`, or a negative place


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """An analysed post. `Summarizer.analyze` makes one."""

    title: str
    category: str | None
    language: str  # "zh" or "en": whose defaults apply
    text: str  # all that a reader sees, one block a line, but for code blocks
    code: str  # the text of those, for search
    blocks: list[Block]
    sentences: list[str]  # the prose, in reading order
    sentence_blocks: Ints  # each sentence's index in `blocks`
    tokens: Tokens
    #: For the sentences at either end, by index, a term that stands for the whole sentence.
    #: A site's statistics then show which of them are boilerplate.
    fingerprints: dict[int, str]

    @property
    def vocabulary(self) -> list[str]:
        """The distinct terms whose document frequencies the ranking may ask for."""
        return self.tokens.terms

    @cached_property
    def sentence_terms(self) -> list[list[str]]:
        """Each sentence's ranking terms, in order."""
        tokens = self.tokens
        terms: list[list[str]] = [[] for _ in self.sentences]
        kept = (tokens.term >= 0) & (tokens.sentence >= 0)
        for row, term in zip(
            tokens.sentence[kept].tolist(), tokens.term[kept].tolist(), strict=True
        ):
            terms[row].append(tokens.terms[term])
        return terms

    @property
    def title_terms(self) -> list[str]:
        tokens = self.tokens
        return [
            tokens.terms[term] for term in tokens.term[tokens.sentence == IN_TITLE] if term >= 0
        ]


def analyze(
    source: str, title: str, format: str, category: str | None, tokenizer: Tokenizer
) -> Document:
    title = " ".join(clean(title).split())
    blocks, code = read_markup(source, format)
    lines, places = [title], [IN_TITLE]
    sentences: list[str] = []
    sentence_blocks = []
    for number, block in enumerate(blocks):
        if block.role not in PROSE:
            lines.append(block.text)
            places.append(IN_HEADING if block.role == Role.HEADING else ELSEWHERE)
            continue
        for sentence in filter(_has_word, split_sentences(block.text)):
            lines.append(sentence)
            places.append(len(sentences))
            sentences.append(sentence)
            sentence_blocks.append(number)
    text = "\n".join([block.text for block in blocks])
    ends = [*range(len(sentences))[:_OPENING], *range(len(sentences))[-_CLOSING:]]
    fingerprints = {end: f"{FINGERPRINT}{crc32(sentences[end].encode()):x}" for end in ends}
    return Document(
        title=title,
        category=category,
        language=language_of("".join(sentences) or text or title),
        text=text,
        code=code,
        blocks=blocks,
        sentences=sentences,
        sentence_blocks=np.array(sentence_blocks, np.intp),
        tokens=_tokenize(lines, places, tokenizer, fingerprints.values()),
        fingerprints=fingerprints,
    )


def _tokenize(
    lines: list[str], places: list[int], tokenizer: Tokenizer, extra_terms: Iterable[str]
) -> Tokens:
    source = _URL.sub("§", "\n".join(lines)) + "\n"  # an address is not words
    folded = fold(source)
    words, word = _numbered(tokenizer.words(folded))
    word_terms, word_kinds = zip(*tokenizer.describe(words), strict=True)
    terms, term = _numbered(["", *word_terms, *extra_terms])
    ends = word == word[-1]
    return Tokens(
        source=source,
        folded=folded,
        words=words,
        terms=terms[1:],
        word=word,
        term=(term[1:] - 1)[word],
        kind=np.frombuffer(bytes(word_kinds), np.uint8).astype(np.intp)[word],
        sentence=np.array(places, np.intp)[ends.cumsum() - ends],
    )


def _numbered(items: list[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of first use, and each item's index among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    indexes = np.fromiter(map(numbers.__getitem__, items), np.intp, len(items))
    return list(numbers), indexes
