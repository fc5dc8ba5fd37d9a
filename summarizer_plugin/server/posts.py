"""The posts that a server searches: those that were put, and those in its folder."""

import logging
import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ..errors import require_extra
from ..index import Index, IndexedPost, IndexOutdated, open_index
from ..platforms.catalog import Catalog, index_options, new_revision
from ..platforms.searching import FolderSearch, index_file
from ..readers.addresses import home_of
from ..readers.publication import publication
from ..readers.records import Record
from ..search import Scope
from ..summarizer import Summarizer

logger = logging.getLogger(__name__)

PUT = "put"  # the source of the posts that were
DEFAULT_FILE = "summarizer-index.sqlite3"


def open_posts_index(
    place: str | None, backend: str | None, folder: Path | None, options: Mapping[str, Any]
) -> Index:
    """An outdated index is emptied only if a folder can fill it again."""
    is_url = "://" in (place or "")
    backend = backend or ("elasticsearch" if is_url else "sqlite")
    if is_url == (backend == "sqlite"):
        raise ValueError(
            f"--backend {backend} needs {'a file' if is_url else 'an address'} as --index"
        )
    if is_url:
        settings = _server_settings(str(place), backend)
    else:
        usual = index_file(user_data_path("summarizer"), folder) if folder else DEFAULT_FILE
        settings = {"PATH": Path(place or usual).resolve()}
    index = open_index({"BACKEND": backend, **settings}, **index_options(options))
    try:
        if index.is_current():
            return index
        if index.count(PUT):
            logger.warning("%s was made with other options. Put its posts again.", index)
            return index
    except IndexOutdated:
        if not folder:
            raise IndexOutdated(
                f"{index} cannot be used. Delete it and put its posts again."
            ) from None
        logger.warning("%s cannot be used, so it starts afresh from the folder.", index)
    index.promote(index.stage())
    return index


def _server_settings(url: str, backend: str) -> dict[str, Any]:
    require_extra("opensearchpy" if backend == "opensearch" else backend, backend)
    server, _, name = url.rstrip("/").rpartition("/")
    if "@" in url or server.endswith("/"):
        raise ValueError("--index must be a host and an index; credentials go in the environment")
    options: dict[str, Any] = {}
    if url.startswith("https:") and (authority := os.environ.get("REQUESTS_CA_BUNDLE")):
        options["ca_certs"] = authority
    if key := os.environ.get("ELASTICSEARCH_API_KEY"):
        options["headers"] = {"Authorization": f"ApiKey {key.strip()}"}
    elif user := os.environ.get("ELASTICSEARCH_USER"):
        argument = "http_auth" if backend == "opensearch" else "basic_auth"
        options[argument] = (user, os.environ.get("ELASTICSEARCH_PASSWORD", ""))
    return {"URL": server, "NAME": name, "OPTIONS": options}


class Posts:
    """The options are `FolderSearch`'s."""

    def __init__(
        self,
        index: Index,
        folder: Path | None = None,
        *,
        url_pattern: str = "",
        progress: Any = iter,
        **options: Any,
    ) -> None:
        self.index, self.summarizer = index, Summarizer(**options)
        self.catalog = Catalog(index, PUT, self.summarizer)
        self.folder, self.home = None, ""
        if folder:
            options |= {"url_pattern": url_pattern, "progress": progress}
            self.folder = FolderSearch(folder, index=index, on_error=logger.warning, **options)
            self.folder.progress, self.home = iter, home_of(self.folder.site)

    def scopes(self, without: str | None = None) -> list[Scope]:
        if self.folder and not self.index.count(PUT):
            return [self.folder.scope(without)]
        return [each.scope(without) for each in (self.folder, self.catalog) if each]

    def get(self, key: str) -> IndexedPost | None:
        found = (each for scope in self.scopes() for each in scope.current([key]).values())
        return next((each.post for each in found), None)

    def put(self, key: str, record: Record, url: str) -> IndexedPost | None:
        """A draft or a protected post is not stored, and takes any earlier version with it."""
        revision, published = new_revision(), publication(record)
        if published.expires:
            raise ValueError("a post that is put cannot expire; delete it when its time comes")
        if published.draft or published.protected:
            self.catalog.delete([key], revision)
            return None
        return self.catalog.put(
            [self.catalog.analyse(key, record, url, published.starts)], revision
        )[0]

    def delete(self, key: str) -> None:
        self.catalog.delete([key], new_revision())

    @contextmanager
    def following(self) -> Iterator[None]:
        """Keep up with the folder meanwhile."""
        stopped = threading.Event()
        if self.folder:
            threading.Thread(target=_follow, args=(self.folder, stopped), daemon=True).start()
        try:
            yield
        finally:
            stopped.set()


def _follow(folder: FolderSearch, stopped: threading.Event) -> None:
    pause, reported = 1.0, ""
    while not stopped.wait(pause):
        start = time.monotonic()
        try:
            folder.refresh()
            reported = ""
        except Exception as error:  # The site may be half way through an edit or a checkout.
            if str(error) != reported:
                logger.warning("The folder cannot be read: %s", error)
            reported = str(error)
        # Looking takes no more than a tenth of the time, however large the site.
        pause = min(max(1.0, 10 * (time.monotonic() - start)), 30.0)
