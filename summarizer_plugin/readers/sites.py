"""Which generator built a site, and where it keeps its posts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from functools import cached_property
from pathlib import Path
from typing import Any

from .front_matter import parse_fields
from .records import decode, pick, table

_SYNTAXES = {".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}


@dataclass(frozen=True)
class Site:
    root: Path
    generator: str = ""  # empty for a plain folder
    content: tuple[Path, ...] = ()
    config: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def zone(self) -> tzinfo:
        """That of a date without one. Only Hugo falls back on UTC, and not on the machine's."""
        from dateutil import tz

        named = pick(self.config, "timezone")
        return (tz.gettz(str(named)) if named else None) or (
            UTC if self.generator == "hugo" else tz.tzlocal()
        )


def find_site(folder: Path) -> Site:
    """The site that `folder` is, or is part of. `folder` must be resolved."""
    for root in enclosing(folder):
        site = _site_at(root)
        if site and any(folder.is_relative_to(c) or c.is_relative_to(folder) for c in site.content):
            return site
    return Site(folder, content=(folder,))


def enclosing(folder: Path) -> Iterator[Path]:
    """The folder and those above it, as far as the root of its repository."""
    for each in (folder, *folder.parents):
        yield each
        if (each / ".git").exists():
            return


def _site_at(root: Path) -> Site | None:
    if any(root.glob("astro.config.*")):
        return _site(root, "astro", {}, "src/content", "src/data", "src/pages")
    if (root / "pelicanconf.py").is_file():
        return _site(root, "pelican", {}, "content")
    if (config := _config(root, "mkdocs")) is not None:
        return _site(root, "mkdocs", config, pick(config, "docs_dir") or "docs")
    if site := _hugo_at(root):
        return site
    if (config := _config(root, "_config")) is None:
        return None
    source = root / str(pick(config, "source_dir") or "source")
    if (source / "_posts").is_dir() and not pick(config, "source"):
        return _site(root, "hexo", config, source / "_posts")
    return _site(root, "jekyll", config, pick(config, "source") or ".")


def _hugo_at(root: Path) -> Site | None:
    split = root / "config/_default"
    config = _config(root, "hugo") or _config(split, "hugo")
    if config is None and (root / "content").is_dir():  # many other programs use this name
        config = _config(root, "config") or _config(split, "config")
    if config is None and not any(root.glob("hugo.*ml")):
        return None
    config = config or {}
    for name in ("languages", "permalinks"):
        config[name] = table(config, name) or _config(split, name) or {}
    config["cascade"] = pick(config, "cascade") or _config(split, "cascade")
    default = pick(config, "contentdir") or "content"
    languages = [each for each in config["languages"].values() if isinstance(each, dict)]
    folders = [pick(language, "contentdir") or default for language in languages]
    return _site(root, "hugo", config, *(folders or [default]))


def _site(root: Path, generator: str, config: dict[str, Any], *folders: object) -> Site | None:
    paths = dict.fromkeys((root / str(folder)).resolve() for folder in folders)
    content = tuple(path for path in paths if path.is_dir())
    return Site(root, generator, content, config) if content else None


def _config(folder: Path, name: str) -> dict[str, Any] | None:
    paths = (folder / (name + suffix) for suffix in _SYNTAXES)
    return next((read_settings(path) for path in paths if path.is_file()), None)


def read_settings(path: Path) -> dict[str, Any]:
    try:
        return parse_fields(decode(path.read_bytes()), _SYNTAXES[path.suffix])
    except ValueError as error:
        raise ValueError(f"{path}: {str(error).removeprefix('bad front matter: ')}") from None
