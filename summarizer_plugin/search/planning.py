"""Chooses the terms of a query and their weights. This is the ranking, for every back end."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..index.posts import IN_KEYWORDS, IN_TITLE, WHOLE_WORD, WRITTEN, title_label
from ..index.query import Form, Query, Word
from ..index.tokens import (
    FLAG,
    NUMBERED,
    PART,
    SPELT,
    is_unspaced,
    joined,
    pairs,
    stem,
    terms_of_phrase,
    tokens,
)
from ..statistics import Frequencies
from .parsing import MAX_WORDS, Cut, Parsed, Typed, check_size, words_of
from .small_words import SMALL_WORDS

# Weights, beside 1 for a stem or for a pair of Chinese characters.
CHARACTER = 0.4
NEIGHBOURS = 0.3  # two words side by side, as in the query
CHINESE_NEIGHBOURS = 1.0
AS_SPELT = 0.2
WHOLE = 1.5  # two characters that are a word in the post, and not the ends of others
TITLE, KEYWORDS = 0.5, 0.1
SMALL = 0.1
OTHER_SPELLING, SYNONYM, RELATIVE = 0.8, 0.7, 0.3

FEW_POSTS = 10  # A word in fewer also finds its relatives.
SHORT_QUERY = 4
# These keep a query cheap, and under the 1,024 clauses that a server may allow.
MOST_WEIGHTS, MOST_CLAUSES = 120, 850


@dataclass
class Wanted:
    """A word or phrase that counts towards a full match, and the forms that it may take."""

    typed: Typed
    forms: dict[Form, float]
    quoted: bool = False
    rarity: float = 1.0
    posts: int = 0
    spellings: list[str] = field(default_factory=list)  # Folded, to find in a text.

    def add(self, text: str, weight: float) -> None:
        if form := terms_of_phrase(tokens(text)):
            self.forms.setdefault(form, weight)
            self.spellings.append(text)

    @property
    def word(self) -> Word:
        text = self.typed.text
        minor = (len(text) == 1 and bool(is_unspaced(text))) or (text.isdigit() and len(text) < 4)
        return Word(tuple(self.forms), minor and not self.quoted)


@dataclass(frozen=True)
class Plan:
    parsed: Parsed
    wanted: list[Wanted]  # In the order of `query.words`.
    query: Query


def lexicon_entries(parsed: Parsed) -> set[str]:
    """Return what `wanted_of` needs to know the frequency of."""
    entries = {WRITTEN + FLAG + each.folded for each in parsed.excluded}
    for typed in (*parsed.words, *parsed.excluded):
        word = joined(typed.folded)
        entries |= {word, stem(word), WRITTEN + word}
        if len(parsed.words) <= SHORT_QUERY:
            entries |= {WRITTEN + half for halves in _splits(word) for half in halves}
    return entries | {WRITTEN + joined(a.folded + b.folded) for a, b in _neighbours(parsed.words)}


def wanted_of(
    parsed: Parsed, known: Frequencies, synonyms: Iterable[Sequence[str]]
) -> list[Wanted]:
    is_short = len(parsed.words) <= SHORT_QUERY
    wanted = {each: _word(each, known, is_short) for each in parsed.words if not each.small}
    for left, right in _neighbours(parsed.words):
        whole = joined(left.folded + right.folded)
        if WRITTEN + whole in known.counts or (is_short and not (left.small or right.small)):
            for each in {left, right} & wanted.keys():
                wanted[each].add(whole, OTHER_SPELLING)
    synonym_count = 0
    for words, others in _synonyms(parsed.words, synonyms):
        synonym_count += len(others)
        for each in wanted.keys() & words:
            for other in others:
                wanted[each].add(other, SYNONYM)
    check_size(len(wanted) + synonym_count + len(parsed.phrases) + len(parsed.excluded))
    usual = math.log(2 + known.documents)
    phrases = [
        Wanted(each, {terms_of_phrase(each.phrase)[:1]: 0}, True, usual) for each in parsed.phrases
    ]
    return [*{each.typed.folded: each for each in wanted.values()}.values(), *phrases]


def plan(parsed: Parsed, wanted: list[Wanted], cut: Cut) -> Plan:
    weights: dict[str, float] = {}

    def weigh(term: str, weight: float) -> None:
        weights[term] = max(weight, weights.get(term, 0))

    def weigh_everywhere(term: str, weight: float) -> None:
        weigh(term, weight)
        weigh(IN_TITLE + term, weight * TITLE)
        weigh(IN_KEYWORDS + term, weight * KEYWORDS)

    known = {each.typed.folded for each in wanted if each.posts}
    quoted = [word for each in parsed.phrases for word in words_of(each.text, each.start, cut)]
    words = sorted([*parsed.words, *quoted], key=lambda word: word.start)
    for typed in words:
        if typed.small and wanted and not all(word.small for word in words):
            continue
        found, text = tokens(typed.text), typed.folded
        if not is_unspaced(text):
            for token in found:
                weigh_everywhere(token, 1)
            for pair in pairs(found):
                weigh(pair, NEIGHBOURS)
            if stem(joined(text)) != joined(text):
                weigh(SPELT + joined(text), AS_SPELT)
            if parsed.text[: typed.start].endswith(FLAG) and len(found) == 1:
                weigh(FLAG + text, NEIGHBOURS)
            continue
        # Characters cost the most to score, and help only with words that the site lacks.
        for character in found if text not in known or len(text) == 1 else ():
            weigh(character, CHARACTER)
        for pair in pairs(found) or found:
            weigh_everywhere(pair, 1 if len(found) > 1 else CHARACTER)
        if len(text) == 2:
            weigh(WHOLE_WORD + text, WHOLE)
    for left, right in pairwise(words):
        (pair,) = pairs([tokens(left.text)[-1], tokens(right.text)[0]])
        is_chinese = is_unspaced(left.folded) and is_unspaced(right.folded)
        if left.small or right.small:
            weigh(IN_TITLE + pair, SMALL)
        else:
            is_dotted = parsed.text[left.end : right.start] in (".", "::")
            weight = 1 if is_dotted else CHINESE_NEIGHBOURS if is_chinese else NEIGHBOURS
            weigh_everywhere(pair, weight)
    for each in wanted:
        for form, weight in each.forms.items():
            for term in form if weight and not weights.keys() >= {*form} else ():
                weigh_everywhere(term, weight / math.sqrt(len(form)))
    kept = dict(sorted(weights.items(), key=lambda pair: -pair[1])[:MOST_WEIGHTS])
    kept[title_label(parsed.text)] = 3 * sum(kept.values())
    query = Query(
        kept,
        tuple(each.word for each in wanted),
        phrases=tuple(each.phrase for each in parsed.phrases),
        excluded=tuple(each.phrase for each in parsed.excluded),
    )
    forms = sum(len(form) for word in query.words for form in word.forms)
    if 2 * forms + sum(map(len, query.phrases + query.excluded)) > MOST_CLAUSES:
        check_size(MAX_WORDS + 1)
    return Plan(parsed, wanted, query)


def _word(typed: Typed, known: Frequencies, is_short: bool) -> Wanted:
    text, counts = typed.folded, known.counts
    word = joined(text)
    posts = max(counts.get(entry, 0) for entry in (word, stem(word), WRITTEN + word))
    # The lexicon lacks numbers and some kinds of Chinese word, so these count as middling.
    guess = posts or known.documents / (3 if len(text) == 1 else 30)
    wanted = Wanted(typed, {}, rarity=math.log(1.2 + known.documents / (guess + 0.5)), posts=posts)
    wanted.add(text, 1)
    if is_unspaced(text):
        if len(text) > 3 and not posts:
            wanted.forms[tuple(text)] = 0  # A long name may be written with a word inside it.
        return wanted
    wanted.add(word, OTHER_SPELLING)
    if numbered := NUMBERED.fullmatch(word):
        name, number = numbered.groups()
        wanted.add(number if name == "v" else f"{name} {number}", OTHER_SPELLING)
        if name != "v" and not posts:
            wanted.add(name, RELATIVE)
    for halves in _splits(word) if is_short else ():
        are_words = all(WRITTEN + half in counts for half in halves)
        if are_words and (not posts or SMALL_WORDS.isdisjoint(halves)):
            wanted.add(" ".join(halves), OTHER_SPELLING)
    if posts < FEW_POSTS and is_short and word.isalpha():
        wanted.forms[(PART + stem(word),)] = RELATIVE
    return wanted


def _splits(word: str) -> list[tuple[str, str]]:
    if is_unspaced(word) or not word.isalpha() or len(word) > 20:
        return []
    return [(word[:at], word[at:]) for at in range(1 if word[0] in "ex" else 2, len(word) - 1)]


def _neighbours(words: Sequence[Typed]) -> Iterator[tuple[Typed, Typed]]:
    """Yield the words that stand a space apart, and that others may write as one."""
    for left, right in pairwise(words):
        if left.end + 1 == right.start and (left.text + right.text).isascii():
            yield left, right


def _synonyms(
    words: Sequence[Typed], synonyms: Iterable[Sequence[str]]
) -> Iterator[tuple[Sequence[Typed], list[str]]]:
    """Yield each run of words that has synonyms, with them."""
    others: Mapping[tuple[str, ...], list[str]] = _by_tokens(synonyms)
    longest = max(map(len, others), default=0)
    found = [word.phrase for word in words] if others else []
    for start in range(len(found)):
        run: tuple[str, ...] = ()
        for end in range(start, min(start + longest, len(found))):
            run += found[end]
            if run in others:
                yield words[start : end + 1], others[run]


def _by_tokens(synonyms: Iterable[Sequence[str]]) -> dict[tuple[str, ...], list[str]]:
    others: dict[tuple[str, ...], list[str]] = {}
    for group in synonyms:
        spellings = [Typed(name, 0) for name in group]
        for each in spellings:
            others.setdefault(each.phrase, []).extend(o.folded for o in spellings if o != each)
    return others
