"""All that is known of a word, packed in one integer, and looked up for a whole text at once."""

import os
import threading
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from .allowance import word_allowance
from .boundaries import Ints, Mask, texts_of
from .folding import code_points
from .kinds import inflections
from .wordlists import FOLDER, sections

MAX_TERM_CHARS = 100
USAGE = FOLDER / "usage.txt"
_UNLISTED = 0x05  # rare, and as likely a noun as not


class Cue:
    """What a single word can signal, as bits. Plain integers, which NumPy takes quickly."""

    THIS, PIECE, ITSELF, PURPOSE, ANNOUNCES, WRITER, READER, DEFINES = (1 << n for n in range(8))
    STOP, QUESTION, COLON, BEFORE_VERB, AFTER_VERB, BEFORE_NOUN = (1 << n for n in range(8, 14))


class Entries(NamedTuple):
    """One value a token."""

    kind: Ints  # a `Kind`, which is 0 if the token has no term
    nounlike: Ints  # from 0 (only ever a verb or a modifier) to 9
    common: Ints  # from 0 (rare) to 9 (most posts of most sites have it)
    cues: Ints  # `Cue` bits
    key: Ints  # equal for two tokens if their terms are, or if they have none and are one word


_SLOT_BITS = 17
# Random, so that nobody can write two words with one hash. Results do not depend on them.
_MULTIPLIERS = np.frombuffer(os.urandom(8 * (MAX_TERM_CHARS + 1)), np.int64) | 1


class Lexicon(dict[str, int]):
    """Learns each word when it is first looked up. `describe` gives its term and kind.

    Making a string of each token would take most of the time. So recent words are also kept in a
    table by their hashes, which NumPy can work out and look up.
    """

    def __init__(self, describe: Callable[[str], tuple[str, int]]) -> None:
        self.describe, self.listed = describe, _listed()
        self.keys_of: dict[str, int] = {}
        self._terms = np.empty(1024, object)  # by key
        self._recent = np.zeros((1 << _SLOT_BITS, 2), np.int64)  # a hash and an entry
        self._lock = threading.Lock()

    def __missing__(self, word: str) -> int:
        if len(word) > MAX_TERM_CHARS:
            return 0
        term, kind = self.describe(word)
        key = self.keys_of.setdefault(term or " " + word, len(self.keys_of) + 1)
        if key >= len(self._terms):
            self._terms = self._terms.take(np.arange(2 * key), mode="clip")
        self._terms[key] = term
        self[word] = entry = key << 28 | self.listed.get(word, _UNLISTED) << 4 | kind
        return entry

    def terms(self, keys: Ints) -> list[str]:
        with self._lock:
            return self._terms[keys].tolist()

    def look_up(self, folded: str, bounds: Ints) -> Entries:
        hashes = _hashes(folded, bounds)
        is_allowed = _among_first(hashes, word_allowance(folded))
        slots = hashes >> (64 - _SLOT_BITS) & (1 << _SLOT_BITS) - 1
        with self._lock:
            rows = self._recent.take(slots, axis=0)
            missed = ((rows[:, 0] != hashes) & is_allowed).nonzero()[0]
            rows[:, 0] = hashes
            rows[missed, 1] = list(map(self.__getitem__, texts_of(folded, bounds, missed)))
            self._recent[slots[missed]] = rows[missed]
        bits = rows[:, 1] * is_allowed
        return Entries(bits & 15, bits >> 4 & 15, bits >> 8 & 15, bits >> 12 & 0xFFFF, bits >> 28)


def _hashes(folded: str, bounds: Ints) -> Ints:
    """Σ character × the multiplier of its place in the token, where a space counts 0."""
    start = bounds[:-1]
    places = np.arange(bounds[0], bounds[-1]) - start.repeat(bounds[1:] - start)
    parts = _MULTIPLIERS.take(places, mode="clip")
    parts *= code_points(folded)[bounds[0] :] ^ ord(" ")
    return np.add.reduceat(parts, start - bounds[0])


def _among_first(values: Ints, most: int) -> Mask | bool:
    """Is each value one of the first `most` distinct ones?"""
    if len(values) <= most or np.count_nonzero(np.diff(np.sort(values))) < most:
        return True
    _, first, number = np.unique(values, return_index=True, return_inverse=True)
    return first[number] <= np.sort(first)[most - 1]


@cache
def _listed() -> dict[str, int]:
    """For each word in `data/`, the bits of its cues, how common it is and how like a noun."""
    listed: dict[str, int] = {}
    for line in sections(USAGE)[""]:
        digits, *words = line.split()
        listed |= dict.fromkeys(words, int(digits, 16))
    for name, lines in sections(FOLDER / "cue_words.txt").items():
        words = " ".join(lines).split()
        if name in ("purpose", "announces"):
            words += [form for word in words if word.isascii() for form in inflections(word)]
        for word in words:
            cue = getattr(Cue, name.upper().replace(" ", "_"))
            listed[word] = listed.get(word, _UNLISTED) | cue << 8
    return listed
