"""The one pass over a post that summary, keywords and index all share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .allowance import allowance
from .blocks import PROSE, Block, Role
from .boundaries import Ints, texts_of
from .folding import code_points, fold
from .markup import clean, read_markup
from .scripts import language_of
from .sentences import split_sentences
from .tokens import Tokenizer

__all__ = [
    "ELSEWHERE",
    "FINGERPRINT",
    "IN_HEADING",
    "IN_TITLE",
    "Document",
    "Ints",
    "Tokens",
    "analyze",
]

#: Values of `Tokens.sentence` for tokens that are in no sentence.
IN_TITLE, IN_HEADING, ELSEWHERE = -1, -2, -3

FINGERPRINT = "¶"  # what such a term starts with
_OPENING, _CLOSING = 6, 6  # how many sentences are fingerprinted
_LEAST_OWN_PROSE = 20  # characters
_has_word = re.compile(r"[^\W_]").search
_URL = re.compile(r"https?://[!-~]+")


@dataclass(frozen=True, eq=False)
class Tokens:
    """The title and text, token by token. The arrays have one entry a token."""

    source: str  # the title, then one sentence or other block a line
    folded: str  # the same, folded
    terms: list[str]  # distinct ranking terms, then the fingerprints, which no token has
    bounds: Ints  # where it starts in `source` and `folded`; one more entry says where they end
    initial: NDArray[np.uint32]  # its first character, as written
    term: Ints  # index into `terms`, or -1
    sentence: Ints  # index into `Document.sentences`, or a negative place
    # As in `Entries`:
    kind: Ints
    nounlike: Ints
    common: Ints
    cues: Ints
    key: Ints
    line_ends: Ints  # the tokens that end the lines of `source`

    def texts_at(self, tokens: Ints) -> list[str]:
        """These tokens, folded."""
        return texts_of(self.folded, self.bounds, tokens)

    @cached_property
    def texts(self) -> list[str]:
        return self.texts_at(np.arange(len(self.term)))

    @cached_property
    def words(self) -> list[str]:
        """The distinct `texts`."""
        return list(dict.fromkeys(self.texts))

    @cached_property
    def word(self) -> Ints:
        """Each token's index in `words`."""
        numbers = {word: number for number, word in enumerate(self.words)}
        return np.fromiter(map(numbers.__getitem__, self.texts), np.intp)

    @cached_property
    def term_counts(self) -> Ints:
        """How often the title and text use each of `terms`."""
        return np.bincount(self.term + 1, minlength=len(self.terms) + 1)[1:]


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
    sentence_blocks: list[int] = []
    most = allowance(source)
    for number, (text, role, _) in enumerate(blocks):
        if role in PROSE and len(sentences) < most:
            found = split_sentences(text, most)
            text = found.pop() if len(found) > most else ""
            for sentence in found:
                if sentence[0].isalnum() or _has_word(sentence):
                    places.append(len(sentences))
                    sentence_blocks.append(number)
                    sentences.append(sentence)
                    lines.append(sentence)
        if text:
            lines.append(text)
            places.append(IN_HEADING if role == Role.HEADING else ELSEWHERE)
    text = "\n".join([block.text for block in blocks])
    ends = [*range(len(sentences))[:_OPENING], *range(len(sentences))[-_CLOSING:]]
    fingerprints = {end: f"{FINGERPRINT}{crc32(sentences[end].encode()):x}" for end in ends}
    return Document(
        title=title,
        category=category,
        language=_language(title, blocks) if _may_have_cjk(text + title) else "en",
        text=text,
        code=code,
        blocks=blocks,
        sentences=sentences,
        sentence_blocks=np.array(sentence_blocks, np.intp),
        tokens=_tokenize(lines, places, tokenizer, fingerprints.values()),
        fingerprints=fingerprints,
    )


def _may_have_cjk(text: str) -> bool:
    """Quicker than a search: in UTF-8 these characters start with one of a few bytes."""
    return not text.isascii() and any(map(text.encode().__contains__, range(0xE3, 0xEA)))


def _language(title: str, blocks: list[Block]) -> str:
    """That of the author's own prose, whatever it quotes."""
    paragraph = Role.PARAGRAPH
    own = "".join([text for text, role, _ in blocks if role is paragraph])
    if len(own) < _LEAST_OWN_PROSE:
        own = "".join(
            [text for text, role, _ in blocks if role in PROSE] or [b.text for b in blocks]
        )
    # Quotations are not always marked, so a Chinese title lowers the bar.
    return language_of(own or title, 20 if language_of(title) == "zh" else 6)


def _tokenize(
    lines: list[str], places: list[int], tokenizer: Tokenizer, extra_terms: Iterable[str]
) -> Tokens:
    source = _URL.sub("§", "\n".join(lines)) + "\n"  # an address is not words
    folded = fold(source)
    bounds, lexicon = tokenizer.bounds(folded), tokenizer.lexicon()
    entries = lexicon.look_up(folded, bounds)
    at = entries.kind.nonzero()[0]
    term = np.full(len(entries.kind), -1)
    keys, term[at] = _number(entries.key[at])
    initial = code_points(source).take(bounds[:-1])
    line_ends = (initial == ord("\n")).nonzero()[0]
    return Tokens(
        source,
        folded,
        lexicon.terms(keys) + list(dict.fromkeys(extra_terms)),
        bounds,
        initial,
        term,
        np.array(places).repeat(line_ends - np.concatenate(([-1], line_ends[:-1]))),
        *entries,
        line_ends,
    )


def _number(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order of first use, and each key's index among them."""
    places = np.arange(len(keys))
    by_key = np.empty(keys.max(initial=0) + 1, np.intp)  # only these keys' cells are touched
    by_key[keys] = len(keys)
    np.minimum.at(by_key, keys, places)
    distinct = keys[by_key[keys] == places]
    by_key[distinct] = places[: len(distinct)]
    return distinct, by_key[keys]
