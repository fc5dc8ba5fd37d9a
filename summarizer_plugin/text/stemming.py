"""English stems."""

import threading

import Stemmer


class _PerThread(threading.local):
    """A Snowball stemmer keeps state between calls, so threads cannot share one."""

    def __init__(self) -> None:
        self.stemmer = Stemmer.Stemmer("english", 0)  # its cache is slower than stemming


_local = _PerThread()


def stem_word(word: str) -> str:
    return _local.stemmer.stemWord(word)


def stem_words(words: list[str]) -> list[str]:
    """Stem folded words. Words of other scripts come back as they are."""
    return _local.stemmer.stemWords(words)
