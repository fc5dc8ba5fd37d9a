"""Search in a folder of posts. The index is kept elsewhere, and follows the files."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from ..hashing import short_hash
from ..index import Index, IndexedPost, IndexOutdated
from ..index.sqlite import SQLiteIndex
from ..readers.addresses import address_of
from ..readers.collections import print_error
from ..readers.folders import Folder, PostFile
from ..readers.publication import publication
from ..search import Filters, Results
from ..summarizer import Summarizer
from .catalog import Analysed, Catalog, CatalogScope, index_options, new_revision

BATCH = 200
# Beside each post is a marker named for the state of its file, with the revision read from that.
STATES = "~states"


class _Shown(NamedTuple):
    path: Path
    state: object
    expires: datetime | None = None


class FolderSearch:
    """The public posts of a folder. The options are `Summarizer`'s.

    A bad post is named to `on_error`, once, and is left out.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        index: Index | None = None,
        url_pattern: str = "",
        on_error: Callable[[str], object] = print_error,
        progress: Callable[[list[PostFile]], Iterable[PostFile]] = iter,
        **options: Any,
    ) -> None:
        self.path = Path(folder)
        self.site = Folder(self.path).site
        self.url_pattern, self.on_error, self.progress = url_pattern, on_error, progress
        self.index = index or SQLiteIndex(
            index_file(user_cache_path("summarizer"), self.path), **index_options(options)
        )
        self.catalog = Catalog(self.index, "folder", Summarizer(**options))
        self._settings = short_hash(options, url_pattern)
        self._shown: dict[str, _Shown] = {}
        self._reported: set[object] = set()
        if index is None:
            with suppress(IndexOutdated):
                if self.index.is_current():
                    self.refresh()
                    return
            self.index.promote(self.index.stage())  # It is only a cache.
        self.refresh()

    def search(self, query: str, *, order: str = "relevance", **filters: Any) -> Results:
        """The filters are `category`, `tag`, `since` and `until`."""
        return Results([self.scope()], query, Filters(**filters), order)

    def scope(self, without: str | None = None) -> "FolderScope":
        index, source, summarizer = self.index, self.catalog.source, self.catalog.summarizer
        return FolderScope(index, source, summarizer, without=without, shown=self._shown)

    def file_of(self, key: str) -> Path:
        return self._shown[key].path

    def refresh(self) -> None:
        """Index the files that have changed. If the site cannot be read, nothing is shown."""
        try:
            folder = Folder(self.path)
        except (ValueError, OSError):
            self._shown = {}
            raise
        self.site, revision = folder.site, new_revision()
        settings = short_hash(self._settings, text=repr(folder.site.config))
        states = {file.name: _state(file.path) for file in folder.posts}
        stamps = {
            f.name: f"{settings} {states[f.name]} {f.defaults} {f.problem}" for f in folder.posts
        }
        indexed = self._indexed(stamps)
        shown = {f.name: _Shown(f.path, states[f.name]) for f in folder.posts if f.name in indexed}
        batch: list[Analysed] = []
        for file in self.progress([file for file in folder.posts if file.name not in indexed]):
            try:
                record = file.read()
                published = publication(record, folder.site.zone)
                if not published.is_public():
                    continue
                if published.expires:  # It must be read every time, so it gets another stamp.
                    stamps[file.name] += " expires"
                if not (published.expires and self._indexed({file.name: stamps[file.name]})):
                    url = address_of(
                        folder.site, file.inner, record, published.date, self.url_pattern
                    )
                    batch.append(self.catalog.analyse(file.name, record, url, published.date))
                shown[file.name] = _Shown(file.path, states[file.name], published.expires)
            except (ValueError, OSError) as error:
                if (file.name, stamps[file.name]) not in self._reported:
                    self._reported.add((file.name, stamps[file.name]))
                    self.on_error(f"{file.path}: {error}")
            if len(batch) == BATCH:
                self._put(batch, stamps, revision)
                batch = []
        self._put(batch, stamps, revision)
        self._shown = shown
        if self.index.count(self.catalog.source) > len(shown):
            self.catalog.delete([key for key in self._keys() if key not in shown], revision)

    def _put(self, batch: list[Analysed], stamps: dict[str, str], revision: int) -> None:
        if batch:
            keys = [post.key for post in self.catalog.put(batch, revision)]
            self.index.write(STATES, [IndexedPost(_marker(k, stamps[k]), revision) for k in keys])

    def _indexed(self, stamps: dict[str, str]) -> set[str]:
        markers = {name: _marker(name, stamp) for name, stamp in stamps.items()}
        posts = self.index.revisions(self.catalog.source, list(markers))
        states = self.index.revisions(STATES, list(markers.values()))
        return {name for name, revision in posts.items() if states.get(markers[name]) == revision}

    def _keys(self) -> list[str]:
        keys: list[str] = []
        while page := self.index.keys(self.catalog.source, keys[-1] if keys else None, 1000):
            keys += page
        return keys


@dataclass(eq=False)
class FolderScope(CatalogScope):
    """A file that has changed since it was indexed is hidden: it may have become a draft."""

    shown: dict[str, _Shown] = field(default_factory=dict)

    def visible(self, keys: Sequence[str]) -> Collection[str]:
        now = datetime.now(UTC)
        files = (
            (key, self.shown[key]) for key in keys if key in self.shown and key != self.without
        )
        return [
            key
            for key, file in files
            if file.state == _state(file.path) and not (file.expires and file.expires <= now)
        ]


def index_file(directory: Path, folder: Path) -> Path:
    directory.mkdir(0o700, parents=True, exist_ok=True)
    return directory / f"{short_hash(folder.resolve())}.sqlite3"


def _state(path: Path) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _marker(name: str, stamp: str) -> str:
    return short_hash(text=f"{name} {stamp}")
