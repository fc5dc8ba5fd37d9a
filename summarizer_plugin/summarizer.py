"""The engine's front door: options in, a `Result` out."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import numpy as np

from .errors import check_choice, check_count, check_text
from .keywords.scoring import extract_keywords
from .learning import Learnt
from .methods import Context, Method, load_method
from .ranking.selection import Limits, choose, join
from .readers.front_matter import find_front_matter, parse_fields
from .result import Result, Sentence
from .statistics import Frequencies, Statistics
from .text import FORMATS, Document
from .text.document import analyze
from .text.markup import clean
from .text.segmenters import DEFAULT_SEGMENTER
from .text.tokens import Tokenizer


class Summarizer:
    """Options held for reuse. One instance can serve many threads.

    With no `max_chars`, `max_sentences` or `ratio`, a summary has at most 120 characters of
    Chinese or 300 of English. `statistics` says how common each term is on the site, and
    `learnt` is what `learn` returned, perhaps in another process.
    """

    def __init__(
        self,
        *,
        format: str = "auto",
        max_chars: int | None = None,
        max_sentences: int | None = None,
        ratio: float | None = None,
        keywords: int = 5,
        method: str | Method = "bm25",
        stop_words: Iterable[str] = (),
        dictionary: Iterable[str] = (),
        segmenter: str = DEFAULT_SEGMENTER,
        statistics: Statistics | None = None,
        learnt: Learnt | None = None,
    ) -> None:
        check_choice("format", format, FORMATS)
        check_count("keywords", keywords, least=0)
        if statistics is not None and not hasattr(statistics, "frequencies"):
            raise ValueError(f"statistics must have a frequencies() method, not {statistics!r}")
        if not isinstance(learnt, Learnt | None):
            raise ValueError(f"learnt must be a Learnt, not {learnt!r:.60}")
        self.format = format
        self.limits = Limits(max_chars, max_sentences, ratio)
        self.keywords = keywords
        self.method = load_method(method)
        self.statistics = statistics
        self.learnt = learnt or Learnt()
        self._tokenizer = Tokenizer(segmenter, stop_words, dictionary)

    def learn(self, examples: Iterable[Any]) -> Learnt:
        """Learn from a site's posts, with their authors' `summary` and `tags` where they have them.

        The result replaces `self.learnt`.
        """
        from .learning.examples import Post, sample
        from .learning.studying import study
        from .methods.bm25 import BM25

        def read(post: Post, site: Frequencies) -> Context:
            document = self.analyze(
                post.body,
                title=post.title,
                format=None if post.format == "auto" else post.format,
                category=post.category,
            )
            return Context(document, site, self.terms, cut=self.cut)

        limits = self.limits if isinstance(self.method, BM25) else None
        self.learnt = learnt = study(sample(examples), read, limits)
        return learnt

    def summarize(
        self,
        text: str,
        title: str = "",
        *,
        format: str | None = None,
        category: str | None = None,
        max_chars: int | None = None,
        max_sentences: int | None = None,
        ratio: float | None = None,
        keywords: int | None = None,
    ) -> Result:
        """Summarise one text. An option given here overrides the summarizer's own."""
        return self.summarize_document(
            self.analyze(text, title=title, format=format, category=category),
            max_chars=max_chars,
            max_sentences=max_sentences,
            ratio=ratio,
            keywords=keywords,
        )

    def analyze(
        self, text: str, *, title: str = "", format: str | None = None, category: str | None = None
    ) -> Document:
        """Read the markup, split sentences and segment words, once."""
        format = self.format if format is None else format
        check_choice("format", format, FORMATS)
        check_text("text", text)
        check_text("title", title)
        if format != "text" and (body := _body(text)) != text:
            text, format = body, "markdown" if format == "auto" else format
        return analyze(text, title, format, category, self._tokenizer)

    def summarize_document(
        self,
        document: Document,
        *,
        statistics: Statistics | None = None,
        learnt: Learnt | None = None,
        max_chars: int | None = None,
        max_sentences: int | None = None,
        ratio: float | None = None,
        keywords: int | None = None,
    ) -> Result:
        """Summarise what `analyze` returned."""
        limits = Limits(
            self.limits.max_chars if max_chars is None else max_chars,
            self.limits.max_sentences if max_sentences is None else max_sentences,
            self.limits.ratio if ratio is None else ratio,
        )
        keywords = self.keywords if keywords is None else keywords
        check_count("keywords", keywords, least=0)
        learnt = learnt or self.learnt
        source = next(s for s in (statistics, self.statistics, learnt.statistics) if s is not None)
        frequencies = source.frequencies(document.vocabulary)
        context = Context(document, frequencies, self.terms, learnt.tunings, self._tokenizer.cut)
        found = extract_keywords(document, context, keywords) if keywords else []
        tagger = partial(learnt.tagger.suggest, document, tuple(found), learnt.statistics)
        if not document.sentences:
            return Result("", found, [], _tagger=tagger)

        ranking = self.method.rank(document, context)
        units = document.sentences if ranking.units is None else ranking.units
        scores = np.asarray(ranking.scores, np.float64)
        if scores.shape != (len(units),):
            name = type(self.method).__name__
            raise ValueError(f"{name} gave {scores.size} scores for {len(units)} sentences")
        chosen = choose(units, ranking, limits, document.language)
        flags = np.zeros(len(units), bool)
        flags[chosen] = True
        return Result(
            summary=join(
                [units[index] for index in chosen], limits.characters(document.language), self.cut
            ),
            keywords=found,
            sentences=list(map(Sentence, units, scores.tolist(), flags.tolist())),
            reasons=ranking.reasons,
            _objection=ranking.objection,
            _tagger=tagger,
        )

    def terms(self, text: str) -> list[str]:
        """The ranking terms of a short plain text, spelt as in `Document.vocabulary`."""
        return self._tokenizer.terms(clean(text))

    def cut(self, folded: str) -> list[str]:
        """Cut folded text into words, with this summarizer's segmenter and dictionary."""
        return self._tokenizer.cut(folded)

    def budget(self, document: Document) -> int | None:
        """The character limit for this document; None if only sentences or a ratio limit it."""
        return self.limits.characters(document.language)


def summarize(
    text: str,
    title: str = "",
    format: str = "auto",
    max_chars: int | None = None,
    max_sentences: int | None = None,
    ratio: float | None = None,
    keywords: int = 5,
    method: str | Method = "bm25",
) -> Result:
    """Summarise a Chinese or English text in Markdown, HTML or plain text.

    >>> summarize("Bees make honey.").summary
    'Bees make honey.'
    """
    summarizer = _shared(method) if isinstance(method, str) else Summarizer(method=method)
    return summarizer.summarize(
        text,
        title,
        format=format,
        max_chars=max_chars,
        max_sentences=max_sentences,
        ratio=ratio,
        keywords=keywords,
    )


def _body(text: str) -> str:
    """Less any front matter. With no fences, "Date: 3 May" may be prose, so it needs a title."""
    with suppress(ValueError):
        if (found := find_front_matter(text)) and found.syntax != "json":
            if found.syntax != "lines":
                return text[found.body :]
            names = {name.lower() for name in parse_fields(text[found.start : found.end], "lines")}
            return text[found.body :] if names > {"title"} else text
    return text


@lru_cache(maxsize=8)
def _shared(method: str) -> Summarizer:
    """Reusing a summarizer keeps its word cache, and any model, loaded."""
    return Summarizer(method=method)
