"""Front matter, in the forms that Hugo, Jekyll, Hexo, Pelican, MkDocs and Astro read."""

import json
import re
import tomllib
from functools import cache
from typing import Any, NamedTuple

MAX_FRONT_MATTER_CHARS = 100_000

# No prose opens with one of these and a colon.
_SURE_KEYS = "title|date|draft|status|published|publishdate|expirydate|password|layout|slug"
_SURE_LINE = re.compile(rf"""^[ \t{{]*["']?(?:{_SURE_KEYS})["']?[ \t]*[:：=]""", re.I | re.M)
_KEY_LINE = re.compile(r"""["']?([\w.-]+)["']?[ \t]*[:：=][ \t]*(.*)""")
_PREAMBLE = re.compile(r"\ufeff?\s*+(?:<!--.*?-->\s*+)*+", re.S)
_OPENING = re.compile(r"(-{3,}+|\+\+\+|;;;)[ \t]*(yaml|toml|json|)[ \t]*\r?\n")
_CLOSINGS = {
    fence[0]: re.compile(rf"^(?:{pattern})[ \t]*\r?$", re.M)
    for fence, pattern in {"---": r"-{3,}|\.\.\.", "+++": r"\+\+\+", ";;;": ";;;"}.items()
}
_SYNTAXES = {"-": "yaml", "+": "toml", ";": "json"}
_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n|\Z")
_JSON_OPENING = re.compile(r'\{\s*"')
# `draft:true` and `draft：true`, which YAML would take for a string.
_MISTYPED_COLON = re.compile(r"^([A-Za-z_][\w-]*)[ \t]*(?:：|:(?=[^\s/]))", re.M)


class FrontMatter(NamedTuple):
    """Where it stands in a text."""

    syntax: str  # "yaml", "toml", "json", or "lines" for Pelican's `Key: value`
    start: int  # after any opening fence
    end: int  # before any closing fence
    body: int


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The fields and the body. Front matter that cannot be read raises ValueError."""
    found = find_front_matter(text)
    if found is None:
        return {}, text
    return parse_fields(text[found.start : found.end], found.syntax), text[found.body :].strip()


def find_front_matter(text: str) -> FrontMatter | None:
    start = _after_preamble(text)
    return _fenced(text, start) or _json_object(text, start) or _unfenced(text, start)


def parse_fields(head: str, syntax: str) -> dict[str, Any]:
    if len(head) > MAX_FRONT_MATTER_CHARS:
        raise ValueError(f"bad front matter: it has over {MAX_FRONT_MATTER_CHARS:,} characters")
    try:
        fields = _PARSERS[syntax](head)
    except RecursionError:
        raise ValueError("bad front matter: it is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"bad front matter: {' '.join(str(error).split())}") from None
    if not isinstance(fields, dict | None):
        raise ValueError("bad front matter: expected lines such as title: My post")
    return fields or {}


def _after_preamble(text: str) -> int:
    """Editors and licences put blank lines and comments first."""
    preamble = _PREAMBLE.match(text)
    return preamble.end() if preamble else 0


def _fenced(text: str, start: int) -> FrontMatter | None:
    opening = _OPENING.match(text, start)
    if not opening:
        return None
    fence = opening[1]
    closing = _CLOSINGS[fence[0]].search(text, opening.end())
    if not closing:
        if _holds_fields(_paragraph(text, opening.end())):
            raise ValueError(f"bad front matter: its opening {fence} is never closed")
        return None
    if (
        fence[0] == "-"
        and not opening[2]
        and not _holds_fields(text[opening.end() : closing.start()])
    ):
        return None  # Two rules, with prose between them.
    syntax = opening[2] or _SYNTAXES[fence[0]]
    return FrontMatter(syntax, opening.end(), closing.start(), closing.end())


def _holds_fields(head: str) -> bool:
    if _SURE_LINE.search(head):
        return True
    lines = [line.strip() for line in head.splitlines() if line.strip()[:1] not in ("", "#")]
    if not lines:
        return True
    first = _KEY_LINE.fullmatch(lines[0])
    if not first:
        return False
    is_sentence = first[2].endswith(tuple(".!?。！？"))  # "Note: this post is old."
    return (first[1].isascii() and first[1][0].islower()) or not is_sentence


def _json_object(text: str, start: int) -> FrontMatter | None:
    if not _JSON_OPENING.match(text, start):
        return None
    try:
        _, end = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"bad front matter: {error}") from None
    return FrontMatter("json", start, end, end)


def _unfenced(text: str, start: int) -> FrontMatter | None:
    """Hexo needs only a closing fence, and Pelican and MkDocs only a blank line."""
    paragraph = _paragraph(text, start)
    if not (_KEY_LINE.match(paragraph) and _SURE_LINE.search(paragraph)):
        return None
    end = start + len(paragraph)
    for fence in "-;":
        closing = _CLOSINGS[fence].search(text, start)
        if closing and all(map(_is_field_line, text[start : closing.start()].splitlines())):
            return FrontMatter(_SYNTAXES[fence], start, closing.start(), closing.end())
    return FrontMatter("lines", start, end, end)


def _paragraph(text: str, start: int) -> str:
    end = _BLANK_LINE.search(text, start)
    return text[start : end.start() if end else None]


def _is_field_line(line: str) -> bool:
    return line[:1] in ("", " ", "\t", "-") or bool(_KEY_LINE.match(line))


def _parse_yaml(head: str) -> Any:
    import yaml

    head = _MISTYPED_COLON.sub(r"\1: ", head)
    # The loader in C is ten times as fast, but has no limit on nesting.
    loader = _yaml_loader(in_c=len(head) < 5000)
    try:
        if "&" in head and "*" in head:
            _check_aliases(yaml.compose(head, loader))
        return yaml.load(head, loader)
    except (yaml.YAMLError, LookupError, AttributeError) as error:  # the last two: `!!int ""`
        raise ValueError(str(error).replace('in "<unicode string>",', "at its")) from None


def _check_aliases(root: Any) -> None:
    """Aliases of aliases let a few lines stand for gigabytes."""
    waiting, size = [root], 0
    while waiting:
        node = waiting.pop()
        value = node if isinstance(node, tuple) else getattr(node, "value", "")
        size += len(value) + 1
        if size > 10 * MAX_FRONT_MATTER_CHARS:
            raise ValueError("its aliases repeat too much")
        if not isinstance(value, str):
            waiting += value


@cache
def _yaml_loader(in_c: bool) -> Any:
    """A safe loader that passes over a generator's own tags, such as MkDocs's `!ENV`."""
    import yaml

    base = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if in_c else yaml.SafeLoader
    loader: Any = type("Loader", (base,), {})
    loader.add_constructor(None, lambda _, node: node.value if isinstance(node.value, str) else "?")
    return loader


def _parse_json(head: str) -> Any:
    return json.loads(head if head.lstrip().startswith("{") else f"{{{head}}}")  # as Hexo has it


def _parse_lines(head: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    name = ""
    for line in head.splitlines():
        if field := _KEY_LINE.match(line):
            name = field[1]
            fields[name] = field[2].strip()
        elif line[:1] in " \t-":  # one more value of the field above
            earlier = fields[name] if isinstance(fields[name], list) else [fields[name]]
            fields[name] = [*filter(None, earlier), line.strip().removeprefix("- ")]
        else:
            raise ValueError(f"leave a blank line between its fields and {line[:40]!r}")
    return fields


_PARSERS: dict[str, Any] = {
    "yaml": _parse_yaml,
    "toml": tomllib.loads,
    "json": _parse_json,
    "lines": _parse_lines,
}
