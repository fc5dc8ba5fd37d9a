"""How the site's summaries and index stand, for `status` and the status page."""

import math
from dataclasses import dataclass

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count, Min, Q
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from summarizer_plugin import Learnt
from summarizer_plugin.index import SearchUnavailable

from ..content.sources import Source, sources
from ..indexes import DAMAGED, REBUILDING, get_index, index_settings, report_damage
from ..models import SECOND, Entry, now
from ..worker.learning import learnt_for
from .readiness import is_filled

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
    learnt: Learnt | None

    @property
    def name(self) -> str:
        """As an editor knows it: "Posts", or "Posts (zh-hans, archive)"."""
        source, registration = self.source, self.source.registration
        name = str(capfirst(registration.model._meta.verbose_name_plural))
        database = "" if source.database == DEFAULT_DB_ALIAS else source.database
        details = ", ".join(filter(None, [registration.version.language, database]))
        return f"{name} ({details})" if details else name


@dataclass
class Health:
    backend: str
    index_error: str
    sources: list[SourceHealth]
    problems: list[str]
    is_behind: bool = False  # A sync would help.

    @property
    def ok(self) -> bool:
        return not self.problems


def health(most_verified: float = math.inf) -> Health:
    """An index of up to `most_verified` posts is read through, to find any damage."""
    report = Health(index_settings()["BACKEND"], "", [], [])
    every, counts = sources(), {}
    try:
        index = get_index(patient=False)
        counts = {source: index.count(source.name) for source in every}
        if sum(counts.values()) <= most_verified:
            index.verify()
        if REBUILDING.read()[0] == DAMAGED:
            raise SearchUnavailable(_("It is damaged, and is being rebuilt."))
        if not index.is_current():
            report.index_error = _("It was built with other settings, and needs a rebuild.")
        elif not all(is_filled(source, index) for source in every):
            report.index_error = _("It lacks posts, and needs a rebuild.")
    except SearchUnavailable as error:
        report_damage(error)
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
        # A scheduled post that has come due is simply next in line.
        pending=Count("pk", filter=is_pending | Q(state=Entry.State.DONE, due_at__lte=now())),
        failed=Count("pk", filter=Q(state=Entry.State.FAILED)),
        oldest=Min("marked_at", filter=is_pending),
    )
    failures = source.entries().exclude(error="").order_by("-marked_at")[:FAILURES_SHOWN]
    learnt = learnt_for(source.registration)
    row = SourceHealth(
        source,
        posts=source.articles().count(),
        published=source.published().count(),
        pending=entries["pending"],
        failed=entries["failed"],
        indexed=indexed,
        failures=list(failures),
        learnt=learnt if learnt and learnt.report.posts else None,
    )
    report.sources.append(row)
    problems = []
    if row.failed:
        problems.append(_("Some posts failed."))
    elif row.failures:
        problems.append(_("Some posts are waiting to be tried again."))
    if entries["oldest"] and now() - entries["oldest"] > OVERDUE_SECONDS * SECOND:
        problems.append(_("Posts have been pending for over five minutes. Is a worker running?"))
    unexplained = indexed is not None and abs(indexed - row.published) > row.pending + row.failed
    if unexplained or entries["known"] < row.posts:
        report.is_behind = True
        problems.append(_("Some changes have not been picked up yet."))
    report.problems += [f"{row.name}: {problem}" for problem in problems]
