"""Decides what a query means on this site: which words are slips, short forms or options."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..index.posts import IN_TITLE, WRITTEN
from ..index.query import Query, Word
from ..index.tokens import FLAG, RUN, SPELT, is_unspaced, pairs, stem, terms_of_phrase, tokens
from ..statistics import Frequencies
from ..text import fold
from . import spelling
from .listing import first
from .parsing import MAX_QUERY_CHARS, Parsed, Typed, parse
from .planning import (
    FEW_POSTS,
    RELATIVE,
    SHORT_QUERY,
    Plan,
    Wanted,
    lexicon_entries,
    plan,
    wanted_of,
)
from .scope import Scope

MOST_DOUBTS = 4  # Each costs a few requests to the index.
LONGEST_RUN = 12
SLIPS = 3  # A spelling in more posts is the site's own.
SLIP_WEIGHT = 0.02  # Being rare, a slip would otherwise outrank what was meant.


class Change(NamedTuple):
    start: int
    end: int
    text: str


class Reader:
    """Nothing is taken from the index's words until a visible post is seen to have it."""

    def __init__(self, scopes: Sequence[Scope]) -> None:
        self.scopes = scopes
        self.index, self.cut = scopes[0].index, scopes[0].summarizer.cut

    def read(self, parsed: Parsed, literal: bool = False) -> Plan:
        """Return a plan for the query, or unless it is `literal`, for its correction."""
        known = self.index.frequencies(lexicon_entries(parsed))
        parsed = parsed.with_flags(list(self._flags(parsed, known)), self.cut)
        wanted = wanted_of(parsed, known, self.scopes[0].synonyms)
        words = [each for each in wanted if not each.quoted]
        doubts = sorted(filter(_is_doubted, words), key=lambda each: each.posts)[:MOST_DOUBTS]
        unknown = [each for each in doubts if not each.posts and not self._indexed(each.word)]
        for each in list(doubts):
            text = each.typed.folded
            may_be_short = len(text) >= 6 and len(words) <= SHORT_QUERY
            if may_be_short or (each in unknown and len(text) >= 3):
                longer = spelling.longer_forms(self.index, text)
                for form in longer:
                    each.add(form, RELATIVE if each.posts else 1)
                if longer and len(text) > 4:
                    doubts.remove(each)  # A short form, and no slip.
        if not literal:
            changes = self._pinyin(parsed, unknown) or [
                *self._slips(doubts, unknown),
                *self._wrong_characters(parsed, words),
            ]
            if changes:
                return self._corrected(parsed, changes, words)
        return plan(parsed, wanted, self.cut)

    def _corrected(self, parsed: Parsed, changes: list[Change], words: list[Wanted]) -> Plan:
        text = parsed.text
        for start, end, better in sorted(changes, reverse=True):
            text = text[:start] + better + text[end:]
        corrected = self.read(parse(text[:MAX_QUERY_CHARS], self.cut), literal=True)
        # The post whose author made the same slip is still a hit.
        slips = {each.typed.start: each.typed.folded for each in words if 0 < each.posts <= SLIPS}
        meant = {change.text: slips[change.start] for change in changes if change.start in slips}
        for each in corrected.wanted:
            if each.typed.text in meant:
                each.add(meant[each.typed.text], SLIP_WEIGHT)
        return plan(corrected.parsed, corrected.wanted, self.cut)

    def _flags(self, parsed: Parsed, known: Frequencies) -> Iterator[Typed]:
        """Yield the exclusions that the site's posts write as options of the word before."""
        checks = 0
        for each in parsed.excluded:
            before = [word for word in parsed.words if word.start < each.start and not word.small]
            is_bare = parsed.text[each.start - 1] == FLAG
            if not (before and is_bare and (before[-1].text + each.text).isascii()):
                continue
            if len(each.text) == 1:
                yield each
            elif WRITTEN + FLAG + each.folded in known.counts and checks < MOST_DOUBTS:
                checks += 1
                if self._shown(*before[-1].phrase, FLAG + each.folded):
                    yield each

    def _slips(self, doubts: list[Wanted], unknown: list[Wanted]) -> Iterator[Change]:
        for each in doubts:
            word = each.typed.folded
            if each in unknown:
                if len(word) < 4:
                    continue
            elif not 0 < each.posts <= SLIPS or len(word) < spelling.LONG_WORD:
                continue
            if spelling.is_real_word(word):
                continue
            guesses = spelling.respellings(self.index, word, each.posts)
            if each.posts and guesses and self._is_in_a_title(word):
                continue
            for guess in guesses:
                if self._shown(guess if stem(guess) == guess else SPELT + guess):
                    yield Change(each.typed.start, each.typed.end, guess)
                    break

    def _pinyin(self, parsed: Parsed, unknown: list[Wanted]) -> list[Change]:
        """Try the whole query, which may have spaces between its syllables, and then each word."""
        spans = [(each.typed.start, each.typed.end) for each in unknown]
        if spans and len(parsed.words) > 1 and parsed.text.replace(" ", "").isalpha():
            spans.insert(0, (0, len(parsed.text)))
        changes = []
        for start, end in spans:
            typed = fold(parsed.text[start:end]).replace(" ", "")
            if chinese := self._first_shown(spelling.from_pinyin(self.index, typed)):
                changes.append(Change(start, end, chinese))
                if end - start == len(parsed.text):
                    break
        return changes

    def _wrong_characters(self, parsed: Parsed, words: list[Wanted]) -> Iterator[Change]:
        """Where next to no post has some characters in a row, try others that sound the same."""
        if len(words) > SHORT_QUERY:
            return  # The other words will find the post, and more guesses would be wrong.
        text = list(" " * len(parsed.text))
        for each in words:
            text[each.typed.start : each.typed.end] = each.typed.folded
        for run in RUN.finditer("".join(text)):
            inside = [each for each in words if run.start() <= each.typed.start < run.end()]
            is_sure = len(inside) == 1 and (inside[0].posts > 1 or len(inside[0].spellings) > 1)
            if 1 < len(run[0]) <= LONGEST_RUN and not is_sure:
                yield from islice(self._same_sounds(run[0], run.start(), inside), 1)

    def _same_sounds(self, run: str, offset: int, words: list[Wanted]) -> Iterator[Change]:
        made_too = self._count(run, SLIPS + 1)  # An author or two may have made the same slip.
        if made_too > SLIPS or (made_too and self._is_in_a_title(run)):
            return
        enough = spelling.COMMONER * made_too**2
        gaps = self._gaps(run) or range(len(run) - 1)
        for guess in spelling.same_sounds(
            self.index, run, sorted({*gaps, *(at + 1 for at in gaps)})
        ):
            first_changed, *more = (offset + at for at in range(len(run)) if guess[at] != run[at])
            last_changed = max(more, default=first_changed)
            hit = [
                w for w in words if w.typed.start <= last_changed and first_changed < w.typed.end
            ]
            start, end = hit[0].typed.start - offset, hit[-1].typed.end - offset
            typed, meant = run[start:end], guess[start:end]
            is_real = any(spelling.is_real_word(each.typed.folded) for each in hit)
            if not is_real and len(typed) > 1 and not self._count(typed, 1):
                evidence = meant
            elif typed != run or (made_too and not is_real):
                evidence = guess  # Only its neighbours show that a word is wrong: 分布式事物.
            else:
                continue
            is_commoner = not made_too or self._count(guess, enough) == enough
            if is_commoner and self._first_shown([evidence]):
                yield Change(offset + start, offset + end, meant)

    def _is_in_a_title(self, text: str) -> bool:
        """What stands in a title was looked at twice, and is no slip."""
        return self._indexed(
            Word((tuple(IN_TITLE + term for term in terms_of_phrase(tokens(text))),))
        )

    def _count(self, run: str, most: int) -> int:
        query = Query(words=(Word((terms_of_phrase(tuple(run)),)),))
        return min(most, sum(len(self.index.search(s.source, query, most)) for s in self.scopes))

    def _gaps(self, run: str) -> list[int]:
        """Return where the pairs start that no post has."""
        found = pairs(tuple(run))
        had = self.index.having(found)
        return [at for at, pair in enumerate(found) if pair not in had]

    def _first_shown(self, guesses: Iterable[str]) -> str | None:
        return next((each for each in guesses if self._shown(*terms_of_phrase(tokens(each)))), None)

    def _shown(self, *terms: str) -> bool:
        return bool(first(self.scopes, Query(words=(Word((terms,)),)), 1))

    def _indexed(self, word: Word) -> bool:
        query = Query(words=(word,))
        return any(self.index.search(scope.source, query, 1) for scope in self.scopes)


def _is_doubted(word: Wanted) -> bool:
    text = word.typed.text
    return word.posts < FEW_POSTS and text.isalpha() and len(text) <= 30 and not is_unspaced(text)
