"""Every measure of one result against one reference."""

from collections.abc import Callable, Sequence

from ..text import Document, split_sentences
from . import metrics
from .examples import Example

#: Each measure's name in JSON, and its heading in a table.
MEASURES = {
    "rouge_1": "R-1",
    "rouge_2": "R-2",
    "rouge_l": "R-L",
    "title_words": "title",
    "title_pairs": "pairs",
    "cosine_reference": "cos ref",
    "cosine_title_keywords": "cos t+k",
    "sentence_precision": "sent P",
    "sentence_recall": "sent R",
    "sentence_f1": "sent F1",
    "keyword_f1": "kw F1",
}


class Marker:
    def __init__(
        self, example: Example, document: Document, terms: Callable[[str], list[str]]
    ) -> None:
        self.example, self.document, self.terms = example, document, terms
        self.sources = metrics.Sources(document.sentences)
        self.wanted = self.sources.of(_sentences(example.summary))

    def mark(
        self, summary: str, blind_summary: str, keywords: Sequence[str] | None
    ) -> dict[str, float]:
        """`blind_summary` was made without the title. A measure with no reference is left out."""
        example, title = self.example, self.document.title
        marks: dict[str, float] = {}
        if example.summary:
            given, wanted = metrics.tokens(summary), metrics.tokens(example.summary)
            chosen = self.sources.of(_sentences(summary))
            hits = len(chosen & self.wanted)
            marks |= {
                "rouge_1": metrics.rouge_n(given, wanted, 1),
                "rouge_2": metrics.rouge_n(given, wanted, 2),
                "rouge_l": metrics.rouge_l(given, wanted),
                "cosine_reference": self._cosine(summary, example.summary),
                "sentence_precision": metrics.coverage(self.wanted, chosen),
                "sentence_recall": metrics.coverage(chosen, self.wanted),
                "sentence_f1": metrics.f1(hits, len(chosen), len(self.wanted)),
            }
        if headline := title or example.summary:  # in some corpora the headline is the reference
            marks["title_words"] = metrics.coverage(self.terms(blind_summary), self.terms(headline))
            pairs = (metrics.grams(metrics.tokens(text), 2) for text in (blind_summary, headline))
            marks["title_pairs"] = metrics.coverage(*pairs)
        if title or example.keywords:
            labels = "\n".join([title, *example.keywords])
            marks["cosine_title_keywords"] = self._cosine(summary, labels)
        if keywords is not None:
            text = f"{title}\n{self.document.text}"
            if (found := metrics.keyword_f1(keywords, example.keywords, text)) is not None:
                marks["keyword_f1"] = found
        return marks

    def _cosine(self, one: str, other: str) -> float:
        return metrics.cosine(self.terms(one), self.terms(other))


def _sentences(text: str) -> list[str]:
    return [sentence for line in text.splitlines() for sentence in split_sentences(line)]
