"""Finds what a reader may have meant. Every guess comes from the site's own words."""

import math
import re
import string
from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from functools import cache

from ..index import Index
from ..index.posts import HEADLINE, SOUND, WRITTEN
from ..index.sounds import pinyin
from ..index.tokens import is_unspaced

GUESSES = 3
COMMONER = 4  # Times the square of the posts that have a slip: so many must have what was meant.
MOST_SOUNDS = 30
READINGS = 25  # Of unfinished pinyin. Only some of them will be in a title.
LONG_WORD = 7  # Long enough to be recognised after two slips.
SIMILARITY = 0.8
_SYLLABLES = re.compile("(?:(?:[zcs]h|[b-df-hj-np-tw-z])?+[aeiouv]{1,3}+(?:ng?|r)?)+").fullmatch


def is_real_word(word: str) -> bool:
    """Tell whether a dictionary has the word. If so, the site may simply not use it."""
    if is_unspaced(word):
        import rjieba

        return len(word) > 1 and len(rjieba.cut(word, False)) == 1
    return word in _english()


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def respellings(index: Index, word: str, posts: int = 0) -> list[str]:
    """Return the site's likeliest words for a slip. `posts` have the slip too."""
    counts = index.frequencies({WRITTEN + edit for edit in _edits(word)}).counts
    found = {entry[1:]: count for entry, count in counts.items() if count >= COMMONER * posts**2}
    if posts:  # A rare name is not a slip for its own plural.
        found = {each: n for each, n in found.items() if each[: len(word) - 1] != word[:-1]}
    elif not found and len(word) >= LONG_WORD:
        return _alike(index, word)
    in_titles = index.frequencies([HEADLINE + each for each in found]).counts if found else {}

    def likelihood(other: str) -> tuple[float, str]:
        # There are few ways to drop or swap letters, and many to hit a wrong one.
        is_easy = len(other) > len(word) or sorted(other) == sorted(word)
        signs = is_easy + (other[0] == word[0]) + (HEADLINE + other in in_titles)
        return math.sqrt(found[other]) * 3**signs, other

    return sorted(found, key=likelihood, reverse=True)[:GUESSES]


def longer_forms(index: Index, word: str) -> list[str]:
    """Return the commonest words that start with this one."""
    return [entry[1:] for entry in index.completions([WRITTEN + word], 5) if entry[1:] != word]


def same_sounds(index: Index, run: str, doubted: list[int]) -> list[str]:
    """Return a run of Chinese with one word changed for another of its sound, likeliest first.

    Only a word that has one of the `doubted` positions is changed.
    """
    windows = {
        (start, start + size)
        for at in doubted
        for size in (2, 3, 4)
        for start in range(max(0, at - size + 1), min(at, len(run) - size) + 1)
    }
    sounds = [
        (start, end, f"{SOUND}{sound}:")
        for start, end in sorted(windows)
        for sound in pinyin(run[start:end])
    ]
    entries = index.completions({sound for *_, sound in sounds[:MOST_SOUNDS]}, 50)
    guesses = {}
    for entry, count in entries.items():
        word = entry.partition(":")[2]
        for start, end, sound in sounds:
            if entry.startswith(sound) and len(word) == end - start and word != run[start:end]:
                kept = sum(a == b for a, b in zip(word, run[start:end], strict=True))
                guesses[run[:start] + word + run[end:]] = kept, count
    return sorted(guesses, key=guesses.__getitem__, reverse=True)[:GUESSES]


def from_pinyin(index: Index, typed: str, unfinished: bool = False) -> list[str]:
    """Return the Chinese that some pinyin may spell, in the fewest and commonest words."""
    typed = typed.replace("ve", "ue")
    if not 2 <= len(typed) <= 40 or not (unfinished or _SYLLABLES(typed)):
        return []
    readings: dict[int, list[tuple[float, str]]] = {0: [(0.0, "")]}
    for start in range(len(typed)):
        if start not in readings:
            continue
        ends = range(start + 1, min(start + 24, len(typed)) + 1)
        whole = [typed[start:end] for end in ends if _SYLLABLES(typed[start:end])]
        prefixes = [f"{SOUND}{sound}:" for sound in whole]
        prefixes += [SOUND + typed[start:]] if unfinished else []
        for entry, count in index.completions(prefixes, 60).items():
            sound, _, word = entry[1:].partition(":")
            cost = 1 + (len(word) == 1) / 2 + 1 / (3 + count)
            longer = [(so_far + cost, text + word) for so_far, text in readings[start]]
            end = min(start + len(sound), len(typed))
            readings[end] = sorted(readings.get(end, []) + longer)[
                : READINGS if unfinished else 2 * GUESSES
            ]
    return [text for _, text in readings.get(len(typed), []) if len(text) > 1]


def _edits(word: str) -> Iterator[str]:
    letters = {*string.ascii_lowercase, *word}
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield from (head + letter + tail for letter in letters)
        if tail:
            yield head + tail[1:]
            yield from (head + letter + tail[1:] for letter in letters - {tail[0]})
        if tail[1:] and tail[0] != tail[1]:
            yield head + tail[1] + tail[0] + tail[2:]


def _alike(index: Index, word: str) -> list[str]:
    """Two slips are looked for only after the first three letters."""
    matcher, scored = SequenceMatcher(b=word), []
    for entry, count in index.completions([WRITTEN + word[:3]], 200).items():
        matcher.set_seq1(entry[1:])
        near = abs(len(entry[1:]) - len(word)) <= 1 and matcher.quick_ratio() >= SIMILARITY
        if near and matcher.ratio() >= SIMILARITY:
            scored.append((matcher.ratio(), count, entry[1:]))
    return [each for *_, each in sorted(scored, reverse=True)[:GUESSES]]
