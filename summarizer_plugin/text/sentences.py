"""Cut a paragraph into sentences."""

import re
from itertools import islice

from .scripts import is_wide
from .wordlists import word_list

_CLOSERS = "\"'”’」』）)\\]】"
# Brackets and quotations are matched whole, so that the stops inside them are passed over.
# Their length is bounded because an unclosed one must not swallow the paragraph.
_MARK = re.compile(
    r"《[^《》]{0,80}+》|（[^（）]{0,120}+）|【[^【】]{0,80}+】|\([^()]{0,200}+\)"
    r"|“[^“”]{0,150}+”|「[^「」]{0,150}+」"
    # The commonest ends, which need no second look; the empty group says so.
    rf"|。()(?![.!?。！？{_CLOSERS}])|\.(?<=[a-z]{{4}}\.)(?<!ssrs\.)()(?= [A-Z])"
    + "".join(rf"|{re.escape(stop)}[.!?。！？]*+[{_CLOSERS}]*+" for stop in ".!?。！？｡।؟")
)
_LAST_WORD = re.compile(r"[\w.'’/@-]*")  # matched against reversed text
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_OPENER = re.compile(
    r" (?:The|This|That|These|It|We"
    r"|They|He|She|You|I|In|But|And|However|If|When|There|Then|Our|A)[ ,'’]"
)
_NEXT_WORD = re.compile(r"[A-Z][a-z]*+,? [a-z]")
# Abbreviations that are words too, or that often close a sentence.
_MAY_END = re.compile(
    r"etc|inc|ltd|co|corp|al|no|p|ch|sec|min|max|est|resp|incl|excl|esp|misc|avg|govt|hrs?|yrs?"
    r"|lbs?|oz|tb?sp|mar|apr|ver|ed|ref",
    re.I,
).fullmatch
_CONTINUES = frozenset("，、；：,;:的之")


def split_sentences(paragraph: str, most: int | None = None) -> list[str]:
    """Split one paragraph, in any mix of Chinese and English. Past `most` marks, the rest is one.

    >>> split_sentences("Dr. Lee runs Node.js 20.1. 它很快。")
    ['Dr. Lee runs Node.js 20.1.', '它很快。']
    """
    sentences, start = [], 0
    for mark in islice(_MARK.finditer(paragraph), most):
        end = mark.end()
        if end == len(paragraph):
            break
        if mark.lastindex or _ends_sentence(paragraph, start, mark.start(), end):
            sentences.append(paragraph[start:end].strip())
            start = end
    if rest := paragraph[start:].strip():
        sentences.append(rest)
    return sentences


def _ends_sentence(text: str, start: int, at: int, end: int) -> bool:
    """Does the sentence that began at `start` end with the mark `text[at:end]`?"""
    mark, following = text[at], text[end]
    if mark == "。":
        return True
    if following in _CONTINUES:
        return False
    if mark == ".":
        return _full_stop_ends(text, start, at, end)
    if mark in "!?":
        if following == " ":
            return not text[end + 1 : end + 2].islower()
        return bool(is_wide(following))
    if mark in "《（【(“「":
        return _enclosure_ends(text, start, at, end)
    return True


def _enclosure_ends(text: str, start: int, at: int, end: int) -> bool:
    stop = text[end - 2]
    if stop not in ".!?。！？" or text[at] in "《【" or text[end] in ".!?。！？":
        return False
    if text[at] in "(（":  # only a bracket that holds the whole sentence ends it
        return at - start <= 1 and not text[start:at].strip()
    if stop in "！？":  # reported speech, rather than a quoted name
        return text[at - 1 : at] in ("：", ":", "，")
    return stop == "。" or (text[end] == " " and not text[end + 1 : end + 2].islower())


def _full_stop_ends(text: str, start: int, at: int, end: int) -> bool:
    before = text[max(start, at - 24) : at]
    if is_wide(before[-1:]):
        return not (text[end].isascii() and text[end].isalpha()) and text[at + 1] != "."
    found = _LAST_WORD.match(before[::-1])
    word = found[0][::-1] if found else ""
    if word.isdigit() and before.strip() == word:  # the number of a list item
        return False
    if text[end] != " ":
        if is_wide(text[end]):
            return end == at + 1
        # A forgotten space, as opposed to a name in code such as fmt.Println.
        plain = len(word) > 3 and word.isalpha() and word.islower()
        glued = plain and _NEXT_WORD.match(text, end)
        return bool(glued and (word.endswith(("ed", "ly")) or _is_function_word(text, end)))
    following = text[end + 1 : end + 2]
    if word.lower() in word_list("abbreviations") or word in ("e.g", "i.e", "E.g", "v"):
        return False
    if _INITIALS.fullmatch(word):
        return bool(_OPENER.match(text, end))
    if following.islower():  # a name such as iOS or npm may open a sentence
        return len(word) > 1 and end == at + 1 and not _MAY_END(word)
    return not (following.isdigit() and _MAY_END(word))


def _is_function_word(text: str, at: int) -> bool:
    return text[at : at + 16].split()[0].lower().rstrip(",") in word_list("stop_words")
