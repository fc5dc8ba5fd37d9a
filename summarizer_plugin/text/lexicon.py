"""All that is known of a word, packed in one integer, so that a token costs one look-up."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from .boundaries import Ints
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


_SHIFTS = np.array([[0], [4], [8], [12], [28]])
_MASKS = np.array([[0xF], [0xF], [0xF], [0xFFFF], [0xFFFFFFFF]])


class Lexicon(dict[str, int]):
    """Learns each word when it is first looked up. `describe` gives its term and kind."""

    def __init__(self, describe: Callable[[str], tuple[str, int]]) -> None:
        self.describe, self.listed = describe, _listed()
        self.keys_of: dict[str, int] = defaultdict(count(1).__next__)
        self.terms: dict[int, str] = {}  # by key

    def __missing__(self, word: str) -> int:
        if len(word) > MAX_TERM_CHARS:
            return 0
        term, kind = self.describe(word)
        key = self.keys_of[term or " " + word]
        self.terms[key] = term
        self[word] = entry = key << 28 | self.listed.get(word, _UNLISTED) << 4 | kind
        return entry

    def look_up(self, words: list[str]) -> Entries:
        packed = np.fromiter(map(self.__getitem__, words), np.int64, len(words))
        return Entries(*(packed >> _SHIFTS & _MASKS))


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
