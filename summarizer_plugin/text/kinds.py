"""A rough part of speech for each word: enough to filter terms and to shape keywords."""

import re
from collections.abc import Callable
from enum import IntEnum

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
    if not word[:1].isalnum() or word in word_list("stop_words"):
        return Kind.NONE
    if _is_han(word):
        return _chinese_kind(word, segmenter())
    if _NUMBER.fullmatch(word) or "\u3041" <= word[0] <= "\u309f":  # hiragana spells grammar
        return Kind.NONE
    if len(word) == 1:
        return Kind.WORD if word in "cr" else Kind.NONE  # two letters name languages
    return _english_kind(word)


def _english_kind(word: str) -> Kind:
    bases = {word, word.removesuffix("s"), word.removesuffix("es"), word.replace("ies", "y")}
    if not bases.isdisjoint(word_list("general_nouns")):
        return Kind.GENERAL
    if word in word_list("adjectives"):
        return Kind.ADJECTIVE
    if word.endswith(("ed", "ing")) and not word.endswith("learning"):
        root = word[: -2 if word.endswith("ed") else -3]
        bases = {root, root + "e", root[:-1], root[:-1] + "y"}
    if not bases.isdisjoint(word_list("verbs")):
        return Kind.VERB
    if len(word) > 5:
        if word.endswith("ly") and not word.endswith(("mbly", "mily", "pply", "maly", "poly")):
            return Kind.WEAK
        if word.endswith("ing"):
            return Kind.ACTION
        if word.endswith(_ADJECTIVE_ENDINGS):
            return Kind.DERIVED
    return Kind.WORD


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
        stray = any(kind_of(character, lambda: segmenter) == Kind.NONE for character in word)
        return Kind.WEAK if stray else Kind.DERIVED
    is_general = segmenter.frequency(word) > _GENERAL_FREQUENCY
    if tag.startswith(("nr", "ns", "nt", "nz", "j")):
        return Kind.NAME
    if tag.startswith(("n", "vn", "an", "l")):
        return Kind.GENERAL if is_general else Kind.NOUN
    if tag[0] == "v":
        return Kind.VERB if is_general else Kind.ACTION
    return Kind.ADJECTIVE if tag[0] in "ai" else Kind.WEAK
