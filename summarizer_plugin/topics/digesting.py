"""Group articles into topics, and summarise each."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..methods import Context
from ..methods.digest import Digest, find_recap
from ..ranking.reports import Report
from ..ranking.selection import Limits, join, select
from ..statistics import Frequencies
from ..summarizer import Summarizer
from ..text.segmenters import Cut
from .articles import Article
from .heat import heat
from .naming import name_topic
from .stories import find_stories

MOST_ARTICLES_READ = 200  # of one topic, the newest; this bounds the memory that it takes
BOILERPLATE_TOPICS = 3
_MOST_DRAFTS = 4


@dataclass(frozen=True)
class Topic:
    id: str | int
    summary: str
    articles: list[str | int]  # by date, then in the order given
    title: str = field(default="", compare=False)  # what they share, as plain text


def digest(
    articles: Iterable[Article],
    *,
    max_chars: int | None = None,
    max_sentences: int | None = None,
    ratio: float | None = None,
    summarizer: Summarizer | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> list[Topic]:
    """The topics of these articles, hottest first. Each article is in exactly one.

    With no limit given, a summary may be twice as long as a single post's. `summarizer` supplies
    stop words, dictionary and segmenter, and its method's options if that method is `digest`.
    With `on_error`, an article that cannot be analysed is reported to it and left out.
    """
    limits, summarizer = Limits(max_chars, max_sentences, ratio), summarizer or Summarizer()
    method = summarizer.method if isinstance(summarizer.method, Digest) else Digest()
    ids, reports, comments, clusters = [], [], [], []
    for article in articles:
        try:
            document = summarizer.analyze(article.body, title=article.title, format=article.format)
        except ValueError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        context = Context(document, Frequencies(), summarizer.terms, cut=summarizer.cut)
        reports.append(Report.of(context, article.day))
        ids.append(article.id)
        comments.append(article.comments)
        clusters.append(article.cluster)
    if not reports:
        return []
    groups = _group(reports, comments, clusters)
    topics_with = Counter[str]()
    for members in groups:
        topics_with.update({sentence for index in members for sentence in reports[index].sentences})
    boilerplate = {text for text, count in topics_with.items() if count >= BOILERPLATE_TOPICS}
    taken = set(clusters)
    names = (name for n in itertools.count(1) if (name := f"topic-{n}") not in taken)
    return [
        Topic(
            next(names) if (given := clusters[members[0]]) is None else given,
            _summarize(
                [reports[index] for index in members], method, limits, boilerplate, summarizer.cut
            ),
            [ids[index] for index in members],
            name_topic([reports[index] for index in members], summarizer),
        )
        for members in groups
    ]


def _group(
    reports: Sequence[Report], comments: Sequence[int], clusters: Sequence[str | int | None]
) -> list[list[int]]:
    """Each topic's articles by date, with the hottest topic first."""
    labels: list[object] = list(clusters)
    if unnamed := [index for index, name in enumerate(clusters) if name is None]:
        found = find_stories([reports[i] for i in unnamed], [comments[i] for i in unnamed])
        for index, label in zip(unnamed, found.tolist(), strict=True):
            labels[index] = ("found", label)
    days = [report.day for report in reports]
    groups = defaultdict(list)
    for index in np.argsort([-np.inf if day is None else day for day in days], kind="stable"):
        groups[labels[index]].append(int(index))
    hot = heat(labels, days, comments)
    return sorted(groups.values(), key=lambda members: -hot[members].sum())


def _summarize(
    reports: Sequence[Report], method: Digest, limits: Limits, boilerplate: set[str], cut: Cut
) -> str:
    reports = [report for report in reports if report.sentences][-MOST_ARTICLES_READ:]
    if not reports:
        return ""
    units = [sentence for report in reports for sentence in report.sentences]
    allowed = np.array([unit not in boilerplate for unit in units])
    budget = limits.characters(Counter(r.language for r in reports).most_common(1)[0][0])
    if budget and not limits.max_chars:
        budget *= 2
    for _ in range(_MOST_DRAFTS):
        ranking = method.rank_topic(reports, limits.ratio or 1.0, allowed)
        chosen = select(units, ranking, budget, limits.sentences(len(units)))
        # A recap scores well and is chosen early, before the sentences that tell it in full.
        if (recap := find_recap(reports, chosen)) is None:
            break
        allowed[recap] = False
    return join([units[index] for index in chosen], budget, cut)
