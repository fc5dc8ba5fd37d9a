"""Turns what a reader typed into a query that any back end can run. No input is a syntax error."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence

from ..index.query import Condition, Phrase, Query
from ..index.tokens import exact_title_term, tokens
from ..text import CJK, WORD, fold
from ..text.markup import clean
from ..text.scripts import has_cjk
from ..text.segmenters import Cut, default_cut

MAX_QUERY_CHARS = 300
# With its fields and bonuses, a query then stays under Elasticsearch's 1,024 clauses.
MAX_PHRASES = 100

# Bonuses put hits in tiers, the same on every back end. BM25 orders a tier, and is far smaller.
EXACT_TITLE, WHOLE_WORDS, IN_TITLE, IN_KEYWORDS, SIDE_BY_SIDE = 16_000, 8000, 4000, 2000, 1000

PART = re.compile(r'((?<!\S)-(?=[\w"“「]))?(?:"([^"]*)"|“([^”]*)”|「([^」]*)」|([^\s"“「]+))')
RUN_OR_WORD = re.compile(rf"([{CJK}]+)|({WORD.pattern})")
# Words of a question that its answer need not contain.
FILLERS = frozenset(
    {"a", "an", "and", "are", "do", "does", "how", "is", "of", "or", "the", "to", "what", "why"}
    | {"的", "了", "和", "与", "及", "是", "吗", "呢", "如何", "怎么", "怎样", "什么", "为什么"}
)


class QueryError(ValueError):
    """The query is over a limit."""


def parse(
    text: str,
    terms: Callable[[str], list[str]],
    synonyms: Iterable[Sequence[str]] = (),
    cut: Cut = default_cut,
) -> Query:
    """Read words (all required), "quoted phrases" and -exclusions.

    `terms` gives the whole words of a text, as they were indexed.
    """
    text = readable(text)
    wanted, excluded = _parts(text)
    groups = _with_synonyms(_required(wanted, cut), synonyms)
    if sum(map(len, groups)) + len(excluded) > MAX_PHRASES:
        raise QueryError(f"The query has more than {MAX_PHRASES} words, with its synonyms.")
    if not groups:
        return Query()
    plain = " ".join(part for part, _ in wanted)
    bonuses = [
        (Condition.of_terms([exact_title_term(text)]), EXACT_TITLE),
        (Condition(groups, ("title",)), IN_TITLE),
        (Condition(groups, ("keywords",)), IN_KEYWORDS),
    ]
    if whole_words := sorted(set(filter(has_cjk, terms(plain)))):
        bonuses.append((Condition.of_terms(whole_words), WHOLE_WORDS))
    if len(groups) > 1:
        bonuses.append((Condition(((Phrase(tokens(plain)),),)), SIDE_BY_SIDE))
    return Query(Condition(groups), tuple(excluded), tuple(bonuses))


def parse_unfinished(text: str, cut: Cut) -> Query:
    """Read a query that is still being typed, to match titles and keywords."""
    words = words_of(readable(text), cut)[:MAX_PHRASES]
    if not words:
        return Query()
    *finished, last = words
    endings = [Phrase(tokens(last))]
    if not has_cjk(last):
        # Stems are indexed, and "cachin" has run past its stem.
        shorter = [Phrase((last[:-cut],)) for cut in (1, 2, 3, 4) if len(last) - cut > 3]
        endings += [Phrase((last,), prefix=True), *shorter]
    groups = (*((Phrase(tokens(word)),) for word in finished), tuple(endings))
    in_title = (Condition(groups, ("title",)), IN_TITLE)
    return Query(Condition(groups, ("title", "keywords")), bonuses=(in_title,))


def readable(text: str) -> str:
    if len(text) > MAX_QUERY_CHARS:
        raise QueryError(f"The query has {len(text)} characters; the limit is {MAX_QUERY_CHARS}.")
    return printable(clean(text))


def printable(text: str) -> str:
    """Replace each control or invisible character with a space."""
    return "".join(each if each.isprintable() else " " for each in text)


def words_of(text: str, cut: Cut) -> list[str]:
    """Split unquoted text into the folded words that a post must each contain."""
    words: list[str] = []
    for run, word in RUN_OR_WORD.findall(fold(text)):
        words += _split_run(run, cut) if run else [word]
    return words


def _split_run(run: str, cut: Cut) -> list[str]:
    """Split Chinese between words, but leave no character alone: it would match nearly anything."""
    pieces = []
    for is_filler, group in itertools.groupby(cut(run), FILLERS.__contains__):
        joined: list[str] = []
        for word in group:
            if joined and not is_filler and 1 in (len(word), len(joined[-1])):
                joined[-1] += word
            else:
                joined.append(word)
        pieces += joined
    return pieces if all(len(piece) > 1 or piece in FILLERS for piece in pieces) else [run]


def _parts(text: str) -> tuple[list[tuple[str, bool]], list[Phrase]]:
    """Return what is wanted, each with whether it was quoted, and what is excluded."""
    wanted, excluded = [], []
    for minus, *quoted, bare in PART.findall(text):
        part = bare or "".join(quoted)
        if not minus:
            wanted.append((part, not bare))
        elif tokens(part):
            excluded.append(Phrase(tokens(part)))
    return wanted, excluded


def _required(wanted: list[tuple[str, bool]], cut: Cut) -> list[tuple[str, ...]]:
    words = [
        (tokens(word), not quoted and word in FILLERS)
        for part, quoted in wanted
        for word in ([part] if quoted else words_of(part, cut))
    ]
    content = [found for found, is_filler in words if found and not is_filler]
    return content or [found for found, _ in words if found]


def _with_synonyms(
    words: list[tuple[str, ...]], synonyms: Iterable[Sequence[str]]
) -> tuple[tuple[Phrase, ...], ...]:
    """Let a synonym stand in for each word of the run of words that it is a synonym of."""
    alternatives: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for group in synonyms:
        spellings = list(filter(None, map(tokens, group)))
        for spelling in spellings:
            alternatives.setdefault(spelling, []).extend(o for o in spellings if o != spelling)
    groups = [[word] for word in words]
    for start in range(len(words) if alternatives else 0):
        for end, run in enumerate(itertools.accumulate(words[start:]), start + 1):
            for each in groups[start:end] if run in alternatives else ():
                each.extend(alternatives[run])
    return tuple(dict.fromkeys(tuple(map(Phrase, dict.fromkeys(each))) for each in groups))
