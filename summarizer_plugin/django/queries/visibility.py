"""What a reader may see. The database decides that, never the index."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db import connections
from django.db.models import QuerySet

from summarizer_plugin.search.scope import Current, Labels, Scope

from ..conf import setting
from ..content.audience import PublicRows, Target, public_rows
from ..content.lookups import keyed
from ..content.posts import Post, read_public_posts
from ..indexes import get_index
from ..models import Entry, now
from ..upkeep.readiness import require_filled
from ..upkeep.sweep import catch_up
from ..worker.indexing import describes, record_of, site_time
from ..worker.jobs import make_jobs


class RowScope(Scope):
    """The published rows of one source."""

    def __init__(self, public: PublicRows) -> None:
        self.origin, self.rows, tier = public
        self.registration = self.origin.registration
        index, summarizer = get_index(patient=False), self.registration.summarizer
        super().__init__(index, self.origin.name, summarizer, setting("SYNONYMS"), tier)

    def catch_up(self) -> None:
        # Nearly always nothing is due, and the ORM would take ten times as long to say so.
        with connections[self.origin.entry_database].cursor() as cursor:
            sql = f"SELECT MIN(due_at) FROM {Entry._meta.db_table} WHERE label = %s"
            cursor.execute(sql, [self.origin.label])
            (due_at,) = cursor.fetchone()
        if due_at is not None and due_at <= now():
            catch_up(self.origin, self.index)

    def require_filled(self, again: bool = False) -> None:
        require_filled(self.origin, self.index, again=again)

    def identify(self, key: str) -> object:
        return self.registration.model, self.origin.database, key

    def visible(self, keys: Sequence[str]) -> Collection[str]:
        pk = self.registration.model._meta.pk.attname
        return set(map(str, self._having(keys).values_list(pk, flat=True)))

    def labels(self, keys: Sequence[str]) -> Mapping[str, Labels]:
        registration = self.registration
        paths = [registration.category, registration.tags, registration.date]
        rows = self._having(keys)
        if registration.category or registration.tags:
            # A subquery, since a condition on a post's tags would hide its other tags.
            rows = registration.model._base_manager.using(rows.db).filter(pk__in=rows.values("pk"))
        pk = registration.model._meta.pk.attname
        found: dict[str, list[list]] = defaultdict(lambda: [[], [], [None]])
        given = [number for number, path in enumerate(paths) if path]
        with registration.version.active():
            values_by_key = list(rows.order_by().values_list(pk, *filter(None, paths)))
        for key, *values in values_by_key:
            lists = found[str(key)]
            for number, value in zip(given, values, strict=True):
                lists[number] += value if isinstance(value, list) else [value]  # A JSON field.
        return {
            key: Labels(_names(categories), _names(tags), site_time(dates[-1]))
            for key, (categories, tags, dates) in found.items()
        }

    def current(self, keys: Sequence[str]) -> Mapping[str, Current]:
        return self.describe(read_public_posts(self.origin, self._having(keys).defer(None)))

    def describe(self, posts: Mapping[str, Post]) -> dict[str, Current]:
        """Take each post's record from the index, or make it anew if the row has changed."""
        records = self.index.texts(self.source, list(posts))
        found = {
            key: Current(records[key], post.article)
            for key, post in posts.items()
            if key in records and not post.error and describes(records[key], post)
        }
        changed = {key: post for key, post in posts.items() if key not in found}
        if not changed:
            return found
        entries = {key: Entry(key=key, typed={}) for key in changed}
        entries |= {entry.key: entry for entry in self.origin.entries(changed)}
        for job in make_jobs(self.origin, entries.values(), changed):
            key = job.entry.key
            job.analyze()
            if job.document:
                job.summarize(self.index)
                shown = {"summary": "", "keywords": []} if job.error else job.shown
                record = record_of(posts[key], job.document, shown)
                found[key] = Current(record, posts[key].article, changed=True)
        return found

    def _having(self, keys: Sequence[str]) -> QuerySet:
        return keyed(self.rows, self.registration.model, keys).order_by()


def scopes_of(target: Target) -> list[RowScope]:
    return list(map(RowScope, public_rows(target)))


def _names(values: list[object]) -> set[str]:
    return {str(value) for value in values if value}
