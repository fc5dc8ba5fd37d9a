"""What a site says of a post outside the post's own file, such as that its section is a draft."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from .files import SUFFIXES, read_file
from .records import pick, table
from .sites import Site, read_settings

# Only what decides who may read a post is handed down.
_HANDED_DOWN = {"draft", "published", "hidden", "private", "password", "headless", "build"}
_HANDED_DOWN |= {"_build", "publishdate", "expirydate"}
_DATED_NAME = re.compile(r"\d{2,4}-\d\d?-\d\d?-")


class Defaults:
    """The fields that each post of a site has unless it sets them itself."""

    def __init__(self, site: Site) -> None:
        self.site = site
        encrypted = _listed(table(site.config, "encrypt").get("tags"))
        #: With hexo-blog-encrypt, a post that has one of these is behind a password.
        self.locked_tags = frozenset(str(tag.get("name")).casefold() for tag in encrypted)
        self._rules: dict[Path, list[Mapping[str, Any]]] = {}

    def of(self, name: str, content: Path) -> dict[str, Any]:
        """`name` is a post's path in `content`. Raises ValueError if a file above is unreadable."""
        fields: dict[str, Any] = {}
        for rule in self._rules_in(content / name.rpartition("/")[0], content):
            if _is_aimed_at(rule, name):
                fields |= {str(key).lower(): value for key, value in rule.items()}
                fields |= table(rule, "params")
        if self.site.generator == "jekyll":
            for values in self._jekyll_defaults(name):
                fields |= values
        if self._is_left_out(name):
            fields["hidden"] = True
        return {key: value for key, value in fields.items() if key in _HANDED_DOWN}

    def _rules_in(self, folder: Path, content: Path) -> list[Mapping[str, Any]]:
        """Hugo's `cascade` and Material's `.meta.yml`, the nearest last."""
        if folder not in self._rules:
            if folder == content:
                rules = _listed(pick(self.site.config, "cascade"))
            else:
                rules = list(self._rules_in(folder.parent, content))
            for section in sorted(folder.glob("_index.*")):
                if section.suffix in SUFFIXES:
                    rules += _cascade_of(section)
            if (folder / ".meta.yml").is_file():
                rules.append(read_settings(folder / ".meta.yml"))
            self._rules[folder] = rules
        return self._rules[folder]

    def _jekyll_defaults(self, name: str) -> Iterator[Mapping[str, Any]]:
        scoped = [
            (str(scope.get("path") or "").strip("/"), table(rule, "values"))
            for rule in _listed(self.site.config.get("defaults"))
            for scope in _listed(rule.get("scope") or {"path": ""})
            if scope.get("type") is None or f"_{scope['type']}/" in name
        ]
        for prefix, values in sorted(scoped, key=lambda each: len(each[0])):
            if fnmatch(name, f"{prefix}*"):
                yield values

    def _is_left_out(self, name: str) -> bool:
        config, generator = self.site.config, self.site.generator
        folders, _, file = f"/{name}".rpartition("/")
        if "_drafts" in folders.split("/"):
            return True
        if generator == "hugo":
            return any(
                re.search(each, f"/content/{name}") for each in _lines(config, "ignorefiles")
            )
        if generator == "jekyll" and "/_posts" in folders and not _DATED_NAME.match(file):
            return True
        if not generator:
            return bool({"draft", "drafts", "草稿"} & set(folders.lower().split("/")))
        patterns = _lines(config, "exclude", "exclude_docs") + _lines(config, "draft_docs")
        return any(_ignores(pattern, name) for pattern in patterns)


def _cascade_of(section: Path) -> list[Mapping[str, Any]]:
    try:
        return _listed(pick(read_file(section).fields, "cascade"))
    except ValueError as error:
        raise ValueError(f"cannot tell whether it is public, as {section} has {error}") from None


def _is_aimed_at(rule: Mapping[str, Any], name: str) -> bool:
    target = pick(rule, "target", "_target")
    if not isinstance(target, dict):
        return True
    page = "/" + name.lower().rpartition(".")[0].removesuffix("/index")
    pattern, kind = str(pick(target, "path") or "*").lower(), str(pick(target, "kind") or "*")
    choices = re.fullmatch(r"(.*)\{(.*)\}(.*)", pattern)
    patterns = (
        [choices[1] + c + choices[3] for c in choices[2].split(",")] if choices else [pattern]
    )
    return ("page" in kind or "*" in kind) and any(fnmatch(page, each) for each in patterns)


def _ignores(pattern: str, name: str) -> bool:
    """As a line of .gitignore would, though more widely where they differ."""
    pattern = pattern.partition(" #")[0].strip().rstrip("/").replace("**/", "*")
    pattern = pattern if pattern.startswith("/") else f"*/{pattern}"
    return fnmatch(f"/{name}/", f"{pattern}/*")


def _lines(config: Mapping[str, Any], *names: str) -> list[str]:
    value = pick(config, *names) or []
    lines = value if isinstance(value, list) else str(value).splitlines()
    return [str(line) for line in lines if str(line).strip()]


def _listed(value: object) -> list[Mapping[str, Any]]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    ]
