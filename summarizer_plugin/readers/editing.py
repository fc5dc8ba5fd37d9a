"""Sets fields in front matter, and leaves every other character of the file as it is.

Each syntax proposes edits. The first that reads back as it should is kept, so a form that nobody
foresaw is refused and never damaged.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..ownership import Value
from .front_matter import find_front_matter, parse_fields

_MOST_PROPOSALS = 20
# JSON allows these in a string, but YAML or TOML does not, or takes them for line ends.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_TOML_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+\''''
_TOML_VALUE = rf"{_TOML_STRING}|\[(?:{_TOML_STRING}|#[^\n]*|[\s,])*+\]"
_JSON_KEY = re.compile(r'(\s*)("(?:\\.|[^"\\])*+")\s*:\s*')
_LONE_CR = re.compile(r"\r(?!\n)")
_FENCE = re.compile(r"\ufeff?\s*(?:---|\+\+\+|;;;)")
_COMMA = re.compile(r"\s*,")


class _Edit(NamedTuple):
    name: str
    value: Value
    is_new: bool
    newline: str


def set_fields(text: str, values: Mapping[str, Value]) -> str:
    r"""A blank value removes its field. Raises ValueError if the edit cannot be made safely.

    >>> set_fields("---\ntitle: Bees # draft\n---\nText", {"keywords": ["wax"]})
    '---\ntitle: Bees # draft\nkeywords: ["wax"]\n---\nText'
    """
    if "\n" not in text and "\r" in text:
        return set_fields(text.replace("\r", "\n"), values).replace("\n", "\r")
    newline = "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"
    found = find_front_matter(_LONE_CR.sub("\n", text))
    if found and (stray := _LONE_CR.search(text)) and stray.start() <= found.body:
        raise ValueError("its front matter mixes CR line ends with others; save it with one kind")
    if found is None and _FENCE.match(text):
        raise ValueError(
            "cannot tell whether its opening --- starts front matter; add a title there"
        )
    if found is None:
        mark = "\ufeff" * text.startswith("\ufeff")
        return set_fields(f"{mark}---{newline}---{newline}{text.removeprefix(mark)}", values)
    head = text[found.start : found.end]
    fields = parse_fields(head, found.syntax)
    for wanted, value in values.items():
        names = [key for key in fields if str(key).lower() == wanted.lower()]
        name = next(
            (key for key in names if fields[key] not in (None, "", [])), [*names, wanted][0]
        )
        if names or value:
            edit = _Edit(name, value, not names, newline)
            head, fields = _apply(edit, head, found.syntax, fields)
    edited = text[: found.start] + head + text[found.end :]
    grown = len(edited) - len(text)
    if find_front_matter(edited) != found._replace(end=found.end + grown, body=found.body + grown):
        raise ValueError("cannot edit its front matter without changing where it ends")
    return edited


def _apply(edit: _Edit, head: str, syntax: str, fields: dict[str, Any]) -> tuple[str, Any]:
    value = _joined(edit.value) if syntax == "lines" else edit.value
    others = _others(fields, edit.name)
    for proposal in islice(_PROPOSERS[syntax](head, edit), _MOST_PROPOSALS):
        with suppress(ValueError):
            found = parse_fields(proposal, syntax)
            if found.get(edit.name) == (value or None) and _others(found, edit.name) == others:
                return proposal, found
    raise ValueError(f"cannot set {edit.name} in its front matter without changing something else")


def _others(fields: Mapping[str, Any], name: str) -> object:
    """As text, in which a NaN equals itself and 1 is not True."""
    return repr([(key, value) for key, value in fields.items() if key != name])


def _yaml(head: str, edit: _Edit) -> Iterator[str]:
    first = re.search(r"^( *)[^\s#]", head, re.M)
    indent = first[1] if first else ""
    if first and first[0].endswith("{"):
        yield from _json(head, edit)
        before, brace, after = head.rpartition("}")
        for comma in (", ", " "):
            yield f"{before}{comma}{edit.name}: {_quoted(edit.value)}{brace}{after}"
        return
    if edit.is_new:
        yield f"{head}{indent}{edit.name}: {_quoted(edit.value)}{edit.newline}"
        return
    key = rf"""^{indent}["']?{re.escape(edit.name)}["']?[ \t]*[:：]"""
    more = rf"(?:\n(?:{indent}[ \t#-].*|[ \t\r]*$))*"
    for entry in re.finditer(rf"{key}(.*{more})", head, re.M):
        end = entry.start(1) + _yaml_length(entry[1], indent)
        yield _replaced(head, entry.start(), entry.start(1), end, edit, " ")


def _yaml_length(rest: str, indent: str) -> int:
    """How much of what follows a key's colon is its value, and not comments or blank lines."""
    import yaml

    key, end = f"{indent}k: ", 0
    with suppress(yaml.YAMLError):
        for token in yaml.scan(key + rest):
            if (
                token.start_mark
                and token.end_mark
                and token.end_mark.index > token.start_mark.index
            ):
                end = token.end_mark.index
    return len(rest[: max(end - len(key), 0)].rstrip())


def _toml(head: str, edit: _Edit) -> Iterator[str]:
    if not edit.is_new:
        key = rf"""^[ \t]*["']?{re.escape(edit.name)}["']?[ \t]*=[ \t]*"""
        for entry in re.finditer(rf"{key}({_TOML_VALUE})", head, re.M | re.S):
            yield _replaced(head, entry.start(), entry.start(1), entry.end(), edit)
        return
    # Above the first table and the comments on it, or the field would belong to that table.
    line = f"{edit.name} = {_quoted(edit.value)}{edit.newline}"
    for table in re.finditer(r"^[ \t]*\[", head, re.M):
        above = head[: table.start()].split("\n")[:-1]
        while above and above[-1].strip()[:1] in ("", "#"):
            above.pop()
        position = sum(len(each) + 1 for each in above)
        yield head[:position] + line + head[position:]
    yield head + line


def _json(head: str, edit: _Edit) -> Iterator[str]:
    start = head.index("{") + 1 if head.lstrip().startswith("{") else 0
    position, end, space = start, start, ""
    while key := _JSON_KEY.match(head, position):
        previous, space = end, key[1]
        try:
            name, (_, end) = json.loads(key[2]), json.JSONDecoder().raw_decode(head, key.end())
        except ValueError:  # YAML between braces
            return
        comma = _COMMA.match(head, end)
        position = comma.end() if comma else end
        if name == edit.name and edit.value:
            yield head[: key.end()] + _quoted(edit.value) + head[end:]
        elif name == edit.name:
            yield head[:previous] + head[position if previous == start else end :]
    if edit.is_new:
        member = f"{_quoted(edit.name)}: {_quoted(edit.value)}"
        gap = f",{space or (' ' if start else edit.newline)}" if end > start else ""
        yield head[:end] + gap + member + head[end:]
        yield head + member + edit.newline


def _lines(head: str, edit: _Edit) -> Iterator[str]:
    text = _joined(edit.value)
    if edit.is_new:
        fields = head.rstrip("\r\n")
        yield f"{fields}{edit.newline}{edit.name}: {text}{head[len(fields) :]}"
    for entry in re.finditer(rf"(\r?\n|\A)({re.escape(edit.name)}[ \t]*[:：=])[^\r\n]*", head):
        line = f"{entry[1]}{entry[2]} {text}" if text else ""
        yield (head[: entry.start()] + line + head[entry.end() :]).lstrip("\r\n")


def _replaced(head: str, line: int, start: int, end: int, edit: _Edit, gap: str = "") -> str:
    """`head` with a new value from `start` to `end`, or without the entry that starts at `line`."""
    if edit.value:
        return head[:start] + gap + _quoted(edit.value) + head[end:]
    rest, newline, after = head[end:].partition("\n")
    return head[:line] + (rest.lstrip(" \t") + newline if rest.strip() else "") + after


def _quoted(value: Value) -> str:
    """On one line, and with the same meaning in YAML, TOML and JSON."""
    text = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda character: f"\\u{ord(character[0]):04x}", text)


def _joined(value: Value) -> str:
    return " ".join((value if isinstance(value, str) else ", ".join(value)).split())


_PROPOSERS: dict[str, Callable[[str, _Edit], Iterator[str]]] = {
    "yaml": _yaml,
    "toml": _toml,
    "json": _json,
    "lines": _lines,
}
