"""From a site's posts to what was learnt: one pass for statistics, and one for the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from ..errors import TextTooLong
from ..keywords.scoring import extract_keywords
from ..methods.bm25 import profile
from ..ranking.base import Context
from ..ranking.selection import Limits
from ..statistics import Frequencies
from .examples import MOST_SUMMARIES, MOST_TAGGED, Post
from .learnt import Learnt, Report
from .mentions import tag_key
from .summaries import FEWEST_SUMMARIES, Lesson, refit
from .tagging import Reading, commonest_tags, learn_tags

MOST_TERMS = 20_000
TAG_KEYWORDS = 5

#: Analyses a post, and puts it beside some statistics.
Read = Callable[[Post, Frequencies], Context]


def study(posts: Sequence[Post], read: Read, limits: Limits | None) -> Learnt:
    """Without `limits`, the method has no weights to learn."""
    site = _statistics(posts, read)
    names = commonest_tags(name for post in posts for name in post.tags)
    lessons: dict[str, list[Lesson]] = defaultdict(list)
    tagged: list[tuple[Reading, set[str]]] = []
    for post, context in _contexts([p for p in posts if p.summary or p.tags], read, site):
        document = context.document
        has_room = sum(map(len, lessons.values())) < MOST_SUMMARIES
        if limits and post.summary and document.sentences and has_room:
            lessons[profile(document)].append(Lesson(context, post.summary, limits))
        if post.tags and len(tagged) < MOST_TAGGED:
            keywords = extract_keywords(document, context, TAG_KEYWORDS)
            tagged.append((Reading.of(document, keywords, names, site), {*map(tag_key, post.tags)}))

    trials = {
        kind: refit(kind, own) for kind, own in lessons.items() if len(own) >= FEWEST_SUMMARIES
    }
    tunings = {kind: trial.tuning for kind, trial in trials.items() if trial.tuning}
    # Where the weights of one language are kept, those of the other are not in use.
    learnt = [t.learnt if t.tuning or not tunings else t.shipped for t in trials.values()]
    report = Report(
        posts=site.documents,
        summaries=sum(map(len, lessons.values())),
        tagged_posts=len(tagged),
        tags=len(names),
        shipped_score=_percent([trial.shipped for trial in trials.values()]),
        learnt_score=_percent(learnt),
        weights_kept=bool(tunings),
    )
    return Learnt(report, site, tunings, learn_tags(names, tagged))


def _statistics(posts: Sequence[Post], read: Read) -> Frequencies:
    contexts = _contexts(posts, read, Frequencies())
    site = Frequencies.count(context.document.vocabulary for _, context in contexts)
    commonest = Counter(site.counts).most_common(MOST_TERMS)
    return Frequencies(site.documents, {term: count for term, count in commonest if count > 1})


def _contexts(
    posts: Sequence[Post], read: Read, site: Frequencies
) -> Iterator[tuple[Post, Context]]:
    for post in posts:
        with suppress(TextTooLong):  # it could not be summarised either
            yield post, read(post, site)


def _percent(scores: Sequence[np.ndarray]) -> float | None:
    return round(100 * float(np.concatenate(scores).mean()), 1) if scores else None
