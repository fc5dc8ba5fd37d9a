"""How the site's summaries and index stand, for `status` and the status page."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q
from django.utils.translation import gettext as _

from summarizer_plugin.index import SearchUnavailable

from ..content.sources import Source, sources
from ..indexes import get_index, index_settings
from ..models import SECOND, Entry, now

OVERDUE_SECONDS = 300
FAILURES_SHOWN = 50


@dataclass
class SourceHealth:
    source: Source
    posts: int
    published: int
    pending: int
    failed: int
    indexed: int | None  # None when the index cannot say.
    # The latest entries with an error: failed, or waiting for the index.
    failures: list[Entry]


@dataclass
class Health:
    backend: str
    index_error: str
    sources: list[SourceHealth]
    problems: list[str]

    @property
    def ok(self) -> bool:
        return not self.problems


def health() -> Health:
    report = Health(index_settings()["BACKEND"], "", [], [])
    every, counts = sources(), {}
    try:
        index = get_index(patient=False)
        counts = {source: index.count(source.name) for source in every}
        if not index.is_current():
            report.index_error = _("It was built with other settings, and needs a rebuild.")
    except SearchUnavailable as error:
        report.index_error = str(error)
    if report.index_error:
        report.problems.append(_("Index: %(reason)s") % {"reason": report.index_error})
    for source in every:
        _add_source(report, source, counts.get(source))
    return report


def _add_source(report: Health, source: Source, indexed: int | None) -> None:
    is_pending = Q(state=Entry.State.PENDING)
    entries = source.entries().aggregate(
        known=Count("pk"),
        pending=Count("pk", filter=is_pending),
        failed=Count("pk", filter=Q(state=Entry.State.FAILED)),
        oldest=Min("marked_at", filter=is_pending),
    )
    failures = source.entries().exclude(error="").order_by("-marked_at")[:FAILURES_SHOWN]
    row = SourceHealth(
        source,
        posts=source.articles().count(),
        published=source.published().count(),
        pending=entries["pending"],
        failed=entries["failed"],
        indexed=indexed,
        failures=list(failures),
    )
    report.sources.append(row)
    problems = []
    if row.failed:
        problems.append(_("Some posts failed."))
    if entries["oldest"] and now() - entries["oldest"] > OVERDUE_SECONDS * SECOND:
        problems.append(_("Posts have been pending for over five minutes. Is a worker running?"))
    unexplained = indexed is not None and abs(indexed - row.published) > row.pending + row.failed
    if unexplained or entries["known"] < row.posts:
        problems.append(_("Some changes have not been picked up yet. Run sync."))
    report.problems += [f"{source.name}: {problem}" for problem in problems]
