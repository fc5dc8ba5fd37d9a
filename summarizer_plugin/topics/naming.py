"""A title for a topic."""

from collections.abc import Sequence

from ..keywords.scoring import extract_keywords
from ..ranking.base import Context
from ..ranking.reports import Report
from ..statistics import Frequencies
from ..summarizer import Summarizer
from ..text import fold

_MOST_ARTICLES, _OPENING, _LONGEST_LINE = 12, 10, 1000
_CANDIDATES, _MOST_PARTS = 10, 2


def name_topic(reports: Sequence[Report], summarizer: Summarizer) -> str:
    """A lone article's title, or else the keywords that most of the titles and openings have."""
    if len(reports) == 1 and reports[0].headline:
        return reports[0].headline
    reports = reports[-_MOST_ARTICLES:]
    titles = [report.headline[:_LONGEST_LINE] for report in reports]
    openings = ["\n\n".join(s[:_LONGEST_LINE] for s in r.sentences[:_OPENING]) for r in reports]
    together = summarizer.analyze(
        "\n\n".join(openings), title=" | ".join(filter(None, titles)), format="text"
    )
    context = Context(together, Frequencies(), summarizer.terms)
    folded = [(fold(title), fold(text)) for title, text in zip(titles, openings, strict=True)]

    def sharing(keyword: str) -> tuple[int, int]:
        """How many articles have it, and how many titles."""
        key = fold(keyword)
        in_titles = [key in title for title, _ in folded]
        return sum(key in title or key in text for title, text in folded), sum(in_titles)

    keywords = sorted(extract_keywords(together, context, _CANDIDATES), key=sharing, reverse=True)
    shared = [word for word in keywords if sharing(word)[0] > len(reports) / 2] or keywords
    parts = sorted(shared[:_MOST_PARTS], key=lambda word: together.tokens.folded.find(fold(word)))
    name = ("、" if together.language == "zh" else ", ").join(parts)
    return name[0].upper() + name[1:] if name[:1].isalpha() and parts[0].islower() else name
