"""A rough part of speech for each word: enough to filter terms and to shape keywords."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache

from .scripts import HAN, NAME_DOTS
from .segmenters import UNKNOWN_TAG, Segmenter
from .wordlists import word_list

# HanLP's filter: numerals, distinguishers, conjunctions, interjections, onomatopoeia,
# prepositions, classifiers, particles, modals, descriptives, pronouns and punctuation.
_DROPPED_TAGS = tuple("mbceopquyzrw")
_GENERAL_FREQUENCY = 4000  # about the commonest 2,000 words of the dictionary
_NUMBER = re.compile(r"v?[\d._-]+(?:st|nd|rd|th|s|k|m|x|am|pm|ms|[kmgt]b)?")
_ADJECTIVE_ENDINGS = ("ed", "ical", "ional", "ous", "ful", "less", "able", "ible", "ive")
_is_han = re.compile(f"[{HAN}]").match


class Kind(IntEnum):
    NONE = 0  # punctuation, numbers and function words, which have no term
    WEAK = 1  # adverbs, idioms, accidents of segmentation
    CHARACTER = 2  # a single Chinese character, such as 云 in 云原生
    ADJECTIVE = 3
    VERB = 4
    GENERAL = 5  # a word that any post might use
    DERIVED = 6  # English words with an adjective's ending; Chinese words in no dictionary
    ACTION = 7  # English -ing forms; Chinese verbs that can name a topic, such as 缓存
    NOUN = 8
    NAME = 9
    WORD = 10  # any other word that is not Chinese
    USER = 11  # from the site's dictionary


def kind_of(word: str, segmenter: Callable[[], Segmenter]) -> Kind:
    """Classify a folded word. The segmenter is loaded only if the word is Chinese."""
    if (listed := _listed().get(word)) is not None:
        return listed
    if word.isascii() and word.isalpha():
        return _english_kind(word)
    if not word[:1].isalnum():
        return Kind.NONE
    if _is_han(word):
        return _chinese_kind(word, segmenter())
    if _NUMBER.fullmatch(word) or "\u3041" <= word[0] <= "\u309f":  # hiragana spells grammar
        return Kind.NONE
    if "/" in word and len(word) > 3 and word_list("stop_words").issuperset(word.split("/")):
        return Kind.NONE  # and/or
    return _english_kind(word)


@cache
def _listed() -> dict[str, Kind]:
    kinds = {form: Kind.VERB for verb in word_list("verbs") for form in inflections(verb)}
    kinds |= dict.fromkeys(word_list("adjectives"), Kind.ADJECTIVE)
    kinds |= dict.fromkeys(word_list("participles"), Kind.DERIVED)
    for noun in word_list("general_nouns"):
        kinds |= dict.fromkeys(inflections(noun)[:2], Kind.GENERAL)
    kinds |= dict.fromkeys("cr", Kind.WORD)  # two letters name languages
    kinds["号"] = Kind.CHARACTER  # a numeral by its tag, but it ends 公众号
    return kinds | dict.fromkeys(word_list("stop_words"), Kind.NONE)


def inflections(word: str) -> list[str]:
    """The word, its -s form, and its likely -ed and -ing forms."""
    stem = word[:-1] + "i" if word[-1] == "y" and word[-2] not in "aeiou" else word
    plural = stem + ("es" if stem != word or word.endswith(("s", "sh", "ch", "x")) else "s")
    roots = [word.removesuffix("e"), word + word[-1]]
    return [word, plural, stem + "ed", *(root + end for root in roots for end in ("ed", "ing"))]


def _english_kind(word: str) -> Kind:
    if len(word) > 5:
        if word.endswith("ly") and not word.endswith(("mbly", "mily", "pply", "maly", "poly")):
            return Kind.WEAK
        if word.endswith("ing"):
            return Kind.ACTION
        if word.endswith(_ADJECTIVE_ENDINGS):
            return Kind.DERIVED
    return Kind.WORD if len(word) > 1 else Kind.NONE


def _chinese_kind(word: str, segmenter: Segmenter) -> Kind:
    if not word.isalpha() and any(dot in word for dot in NAME_DOTS):
        return Kind.NAME
    tag = segmenter.tag(word)
    if tag.startswith(_DROPPED_TAGS):
        return Kind.NONE
    if len(word) == 1:
        return Kind.CHARACTER if tag[0] in "nakgj" else Kind.WEAK
    if tag == UNKNOWN_TAG:
        # The segmenter invents words from stray characters, such as 我用 and 中的.
        stray = any(_is_function_word(character, segmenter) for character in word)
        return Kind.WEAK if stray else Kind.DERIVED
    if tag.startswith(("nr", "ns", "nt", "nz", "j")):
        return Kind.NAME
    if tag.startswith(("n", "vn", "an", "l")):
        return Kind.GENERAL if segmenter.frequency(word) > _GENERAL_FREQUENCY else Kind.NOUN
    if tag[0] == "v":
        return Kind.VERB if segmenter.frequency(word) > _GENERAL_FREQUENCY else Kind.ACTION
    return Kind.ADJECTIVE if tag[0] in "aist" else Kind.WEAK


@lru_cache(maxsize=20_000)
def _is_function_word(character: str, segmenter: Segmenter) -> bool:
    return kind_of(character, lambda: segmenter) is Kind.NONE
