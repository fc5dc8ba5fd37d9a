"""The one walk over a folder: a site's root, a part of a site, or just posts."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .files import SUFFIXES, UNREAD_PROSE, parse_file
from .labels import tags_of
from .marks import MARKS_FILE, Marks
from .records import Record, pick
from .sites import Site, enclosing, find_site
from .withheld import Defaults

_NEVER_POSTS = {"node_modules", "bower_components", "__pycache__", "site-packages"}
# Further down, or among a site's content, these could be categories.
_BESIDE_POSTS = {"archetypes", "assets", "build", "dist", "layouts", "output", "public"}
_BESIDE_POSTS |= {"resources", "scaffolds", "static", "templates", "themes", "vendor", "venv"}
_ABOUT_THE_PROJECT = re.compile(
    r"(?i:readme|licen[cs]e)(?:[._-][a-zA-Z]{2}(?:[_-]\w+)?)?\.\w+"
    r"|(?:AGENTS|AUTHORS|CHANGELOG|CHANGES|CODE_OF_CONDUCT|CONTRIBUTING|COPYING)\.\w+"
    r"|(?:LICEN[CS]E.*|NOTICE|SECURITY|TODO)\.\w+|404\.html"
    r"|(?:robots|humans|ads|llms|security|requirements.*|CMakeLists)\.txt"
)
_UNDECODED = re.compile("[\udc80-\udcff]")
_INDEX = re.compile(r"index(\.[a-zA-Z]{2,3}(?:-\w+)?)?")


@dataclass(frozen=True)
class PostFile:
    """A post that has been found. It is small, so another process can be sent to read it."""

    path: Path  # starts as the folder was spelt
    name: str  # its path from the site's root
    inner: str  # and from the folder of content that it is in
    id: str
    defaults: Mapping[str, Any] = field(default_factory=dict)
    locked_tags: frozenset[str] = frozenset()
    problem: str = ""

    def read(self) -> Record:
        return self.parse(self.path.read_bytes())

    def parse(self, data: bytes) -> Record:
        if self.problem:
            raise ValueError(self.problem)
        record = parse_file(self.path, data, self.id)
        unset = {k: v for k, v in self.defaults.items() if pick(record.fields, k) is None}
        if self.locked_tags and self.locked_tags & {tag.casefold() for tag in tags_of(record)}:
            unset["password"] = True
        return replace(record, fields={**record.fields, **unset}) if unset else record


class Folder:
    """Raises ValueError if it has no posts, or its site's configuration cannot be read."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._real = self.path.resolve()
        self.site = find_site(self._real)
        above = [each / MARKS_FILE for each in (self._real, *self._real.parents)]
        self._marks_files = [each for each in above if each.is_file()]
        self.root = self.site.root if self.site.generator else _plain_root(self._real)
        self.posts = list(self._find())
        if not self.posts:
            raise ValueError(f"{path} holds no posts in Markdown, HTML or plain text")

    def marks(self) -> Marks:
        """What `fill` has generated here, even when it was given another part of the folder."""
        return Marks.read(*self._marks_files)

    def _find(self) -> Iterator[PostFile]:
        defaults, ids, names = Defaults(self.site), set[str](), set[str]()
        # One language's folder may be inside another's.
        for content in sorted(self.site.content, reverse=True):
            if content.is_relative_to(self._real):
                start = content
            elif self._real.is_relative_to(content) and not names:
                start = self._real
            else:
                continue
            aboves = [Path(os.path.relpath(start, top)).as_posix() for top in (self.root, content)]
            spelt = self.path / start.relative_to(self._real)
            for path in self._walk(start, content):
                rest = str(path)[len(str(start)) :].replace(os.sep, "/").lstrip("/")
                name, inner = (posixpath.normpath(f"{above}/{rest}") for above in aboves)
                if name in names:
                    continue
                names.add(name)
                id = _id_of(path)
                id = name.rpartition(".")[0] if id in ids else id
                ids.add(id)
                try:
                    if _UNDECODED.search(name):
                        raise ValueError("its name is not UTF-8")
                    fields = defaults.of(inner, content)
                    yield PostFile(spelt / rest, name, inner, id, fields, defaults.locked_tags)
                except (ValueError, OSError, re.error) as error:
                    yield PostFile(spelt / rest, name, inner, id, problem=str(error))

    def _walk(self, folder: Path, content: Path) -> Iterator[Path]:
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: entry.name)
        names = [entry.name for entry in entries]
        if MARKS_FILE in names and folder / MARKS_FILE not in self._marks_files:
            self._marks_files.append(folder / MARKS_FILE)
        # The other files of a Hugo page bundle are parts of that page.
        pages = [name for name in names if _is_index(name)] if self.site.generator == "hugo" else []
        is_bundle = bool(pages) and folder != content
        holds_posts = content in self._real.parents or _holds_posts(self.site, folder, content)
        for entry in entries:
            if is_bundle and entry.name not in pages:
                continue
            if entry.is_dir(follow_symlinks=False):
                if _may_hold_posts(self.site, entry.name, is_top=folder == content):
                    yield from self._walk(folder / entry.name, content)
            elif holds_posts and _is_post(self.site, entry.name) and entry.is_file():
                yield folder / entry.name


def _plain_root(folder: Path) -> Path:
    """A folder that was filled before, if this is part of one in the same repository."""
    return next((each for each in enclosing(folder) if (each / MARKS_FILE).is_file()), folder)


def _may_hold_posts(site: Site, name: str, is_top: bool) -> bool:
    if name.startswith("_"):  # _drafts, _layouts, _site
        return name == "_posts" or name[1:] in _collections(site)
    if is_top and site.generator in ("", "jekyll") and name in _BESIDE_POSTS:
        return False
    return not name.startswith(".") and name not in _NEVER_POSTS


def _holds_posts(site: Site, folder: Path, content: Path) -> bool:
    """In Jekyll, what is outside `_posts` and the collections is a page or a template."""
    if site.generator != "jekyll" or not (content / "_posts").is_dir():
        return True
    return any(part.startswith("_") for part in folder.relative_to(content).parts)


def _collections(site: Site) -> set[str]:
    declared = site.config.get("collections")
    pairs = declared.items() if isinstance(declared, dict) else ()
    published = {name for name, each in pairs if isinstance(each, dict) and each.get("output")}
    return published - {"tabs", "pages", "drafts"}


def _is_post(site: Site, name: str) -> bool:
    suffix = name[name.rfind(".") :].lower()
    if name.startswith((".", "_", "~")) or _ABOUT_THE_PROJECT.fullmatch(name):
        return False
    if site.generator and suffix == ".txt":
        return False
    if site.generator in ("astro", "mkdocs") and SUFFIXES.get(suffix) == "html":
        return False
    return suffix in SUFFIXES or suffix in UNREAD_PROSE


def _is_index(name: str) -> bool:
    stem, dot, suffix = name.rpartition(".")
    return bool(_INDEX.fullmatch(stem)) and dot + suffix in SUFFIXES


def _id_of(path: Path) -> str:
    """An `index.md` is named for its folder, and `index.zh.md` for that and its language."""
    index = _INDEX.fullmatch(path.stem)
    return path.parent.name + (index[1] or "") if index else path.stem
