"""Do to a source what its site generator, blog engine or editor would have done."""

import re
from collections import defaultdict
from functools import cache, cached_property
from html import escape
from textwrap import dedent

from ..errors import TextTooLong
from .allowance import allowance
from .formulas import TEX, formula_html
from .shortcodes import TAG_START, Purpose, Tag, label

# Unicode noncharacters, which `clean` has removed from the text.
UNKNOWN_WORDS = "\ufdd0"  # a tag printed something here
FOLD = "\ufdd1"  # the author's <!-- more -->

# Every pattern starts with a literal character, which lets a search skip ahead.
_EVERYWHERE = (
    r"<(?i:pre|code|script|style)(?=[\s>])",
    r"<!--|\{/\*|\{#\s|\{\{-? ?/\*|\{\{!--",  # comments
    r"\{\{[^{}]{0,2000}+\}\}|\{%[^{}]{0,2000}+(?<=%)\}",
    r"\{(?::|#|\.[a-z]|(?:width|height|target)=)[^{}\n]{0,200}+\}",  # attribute lists
    r"\[/?[A-Za-z][\w-]{0,40}+(?:[ =][^\[\]]{0,1000}+)?\](?!\()",
    *TEX,
)
_IN_MARKDOWN = (
    r"```|~~~|`(?:`[^\n]{1,200}?``|[^`\n]{1,200}+`)",
    r"%%",
    r"==(?<![=\w]==)(?![\s=])[^=\n]{1,500}+(?<!\s)==(?!=)",
    r"==(?<=[^\x00-\x7f]==)(?![\s=])[^=\n]{1,500}+(?<!\s)==(?!=)",
    r":(?<![A-Za-z\d/]:)(?:[a-z][a-z\d_]{1,40}+|[+-]1|100):(?![A-Za-z\d](?![a-z\d_]{1,40}:))",
    r"\[\[[^\[\]\n]{1,200}+\]\]|\[![A-Za-z-]{3,12}+\](?!\()[+-]?[^\n]*+",
    r"!\[\[[^\[\]\n]{1,200}+\]\]",  # Obsidian's embedded files
    r"\^(?<=\s\^)[a-z\d-]{4,20}+(?=\n)",  # Obsidian's block ids
    r"\n(?::::[^\n]*+|(?:!!!|\?\?\?\+?) [a-z][^\n]*+|===\+? \"[^\n]*+"
    r"|(?:[*-]|1\.) [^\n]{0,80}+\n *\{: ?toc ?\}"
    r"|import (?:[{*'\"]|\w+(?:, \{| from ['\"]))|export (?:const|let|default|function|\{))",
)
_DIRECTIVES = {
    False: re.compile("|".join(_EVERYWHERE)),
    True: re.compile("|".join(_IN_MARKDOWN + _EVERYWHERE)),
}
_COMMENT_ENDS = {"<!--": "-->", "{/*": "*/}", "{#": "#}", "{{!--": "--}}"}
_MORE = re.compile(r"<!-- ?(?:more|truncate|excerpt) ?-->", re.I)
_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`\n]*+\n")
_LINE_START = re.compile(r"\n[ \t>]*+(?:(?:[-*+]|\d+\.) +)?\Z")
_RAW = re.compile(r"\{%-? ?(?:end)?raw ?-?%\}")
_INDENTED = re.compile(r"(?:\n(?:(?: {4}|\t)[^\n]*+|[ \t]*+(?=\n)))*+")
_STATEMENT = re.compile(r"(?:[^\n]++|\n(?!\n[^\s})\]]))*+")
_TAG_END = re.compile(r"[^\[\]{}]{0,2000}+(?:\]|\}\}?)")
_CLOSING_TAG = re.compile(r"\[/|\{(?:\{[<%]-? */|%-? *end|:/)")
_ATTRIBUTE = re.compile(r" [\w-]+=|/\]")
_DEEPEST = 3

Edit = tuple[str, int]  # what to write, and where to read on


def expand(source: str, *, markdown: bool) -> str:
    """The source without comments, hidden text and tags, and with formulas marked as HTML."""
    return _Expansion("\n" + source + "\n", markdown, 0).text()


def has_directives(source: str) -> bool:
    return expand(source, markdown=True) != f"\n{source}\n"


class _Expansion:
    def __init__(self, source: str, markdown: bool, depth: int) -> None:
        self.source, self.markdown, self.depth = source, markdown, depth
        self.absent: set[str] = set()  # closing marks that it is no use to look for again
        self.closings: dict[int, str] = {}  # what to write for the closing tag at a position

    def text(self) -> str:
        source, search = self.source, _DIRECTIVES[self.markdown].search
        parts: list[str] = []
        copied = at = 0
        for _ in range(2 * allowance(source)):
            if not (found := search(source, at)):
                return "".join([*parts, source[copied:]])
            at = found.end()
            if edit := self._edit(found[0], found.start(), at):
                parts += [source[copied : found.start()], edit[0]]
                copied = at = edit[1]
        raise TextTooLong("the text has too many template tags, formulas or pieces of code")

    def _edit(self, text: str, start: int, end: int) -> Edit | None:
        match text[0]:
            case "`" | "~":
                return self._fenced_code(start) if text in ("```", "~~~") else None
            case "<" if text != "<!--":
                return self._as_it_is(start, self._after(f"</{text[1:]}>", end) or end)
            case "$" | "\\":
                return self._formula(text, start, end)
            case "%":
                return self._obsidian_comment(start, end)
            case "=":
                return f"<mark>{self._nested(text[2:-2])}</mark>", end
            case ":":
                return _emoji().get(text, text), end
            case "^" | "!":
                return "", end
            case "\n":
                return self._line(text, end)
            case "[":
                return self._bracket(text, start, end)
        if text.endswith("}"):
            return self._tag(text, start, end)
        if more := _MORE.match(self.source, start):
            return FOLD, more.end()
        closing = _COMMENT_ENDS.get(text.rstrip(), "}}")
        return ("", after) if (after := self._after(closing, end)) else None

    def _fenced_code(self, start: int) -> Edit | None:
        """A tag shown in code is the post's subject, not markup."""
        source = self.source
        fence = _FENCE.match(source, start, start + 500)
        if not (fence and self._starts_line(start)):
            return None
        return self._as_it_is(start, self._after(fence[1], fence.end()) or fence.end())

    def _as_it_is(self, start: int, end: int) -> Edit:
        return _RAW.sub("", self.source[start:end]), end

    def _formula(self, text: str, start: int, end: int) -> Edit | None:
        if text.startswith("\\begin") and not (end := self._after("\\end" + text[6:], end)):
            return None
        alone = self.source[start - 1] == self.source[end] == "\n"
        is_block = alone and not text.lstrip("\\").startswith("(") and text.count("$") != 2
        return self._formula_html(self.source[start:end], is_block), end

    def _formula_html(self, tex: str, display: bool) -> str:
        if self.markdown:
            return formula_html(tex, display=display)
        return f'<span class="math">{tex}</span>'

    def _obsidian_comment(self, start: int, end: int) -> Edit | None:
        source, after = self.source, self._after("%%", end)
        line = source[max(0, start - 200) : start].rpartition("\n")[2]
        if not after:
            return None if line else ("", len(source))
        is_code = line.startswith("    ") and source.find("\n", end, after) >= 0
        return None if is_code else ("", after)

    def _line(self, text: str, end: int) -> Edit:
        """MDX statements, a table of contents, and the boxes of MkDocs and VuePress."""
        if text[1] in "ie":
            return "\n", _end(_STATEMENT, self.source, end)
        if text[1] not in "!?=":
            return "\n", end
        after = _end(_INDENTED, self.source, end)
        body = self._nested(dedent(self.source[end:after]))
        return (f"\n{body}\n" if text[1] == "=" else f"\n\n<aside>\n{body}\n\n</aside>\n"), after

    def _bracket(self, text: str, start: int, end: int) -> Edit | None:
        if text.lower() in ("[toc]", "[[toc]]"):
            return "", end
        if text[1] == "!":  # a call-out's first line, perhaps with a title
            title = self._nested(text.partition("]")[2].lstrip("+-").strip())
            return f"**{title}**\n>" if title else "", end
        if text[1] == "[":
            page, _, shown = text[2:-2].partition("|")
            return shown or page.partition("#^")[0].strip("#").replace("#", " > "), end
        return self._tag(text, start, end)

    def _tag(self, text: str, start: int, end: int) -> Edit | None:
        if start in self.closings:
            return self.closings[start], end
        if not (named := TAG_START.match(text)):
            return UNKNOWN_WORDS if text[1] in "{%" else "", end
        tag, source = Tag.of(named), self.source
        if closing := self._pairs.get(start):
            return self._paired(tag, start, end, *closing)
        alone = source[start - 1] in "\n]>" and source[end] in "\n[<"
        if text[0] == "[" and not (tag.closes or _ATTRIBUTE.search(text)):
            # Most words in brackets are just that, or links.
            if tag.name == "hide" and source[start - 1] == "\n":
                return "", len(source)
            is_known = alone and ("_" in tag.name or tag.purpose == Purpose.WORDLESS)
            return ("", end) if is_known and source[end] != "[" else None
        if tag.name == "comment" and text[1] in "%:" and not tag.closes:
            return "", len(source)
        if tag.closes or text[1] == ":" or tag.purpose != Purpose.UNKNOWN:
            return "", end
        return label(text) or UNKNOWN_WORDS, end

    def _paired(self, tag: Tag, start: int, end: int, closing: int, after: int) -> Edit:
        inner, purpose = slice(end, closing), tag.purpose
        is_block = self._starts_line(start)
        if purpose == Purpose.HIDDEN:
            return "\n\n" if is_block else "", after
        if purpose == Purpose.CODE:
            code = escape(_RAW.sub("", self.source[inner]).strip("\n"))
            inline = not is_block and "\n" not in code
            return f"<code>{code}</code>" if inline else f"\n\n<pre>{code}</pre>\n\n", after
        if purpose == Purpose.FORMULA:
            return self._formula_html(self.source[inner], "\n" in self.source[inner]), after
        if tag.name in ("raw", "verbatim"):
            return self.source[inner], after
        if purpose == Purpose.CAPTION or (purpose == Purpose.CALLOUT and is_block):
            element = "figure" if purpose == Purpose.CAPTION else "aside"
            self.closings[closing] = f"\n\n</{element}>\n\n"
            return f"\n\n<{element}>\n\n", end
        # Two columns or tabs must not run together.
        self.closings[closing] = "\n\n" if self.source[after] in "[{" else ""
        return "", end

    @cached_property
    def _pairs(self) -> dict[int, tuple[int, int]]:
        """For the position of each tag that is closed, the span of its closing tag."""
        source, pairs = self.source, {}
        if not _CLOSING_TAG.search(source):
            return {}
        unclosed: dict[str, list[int]] = defaultdict(list)
        for _, found in zip(range(4 * allowance(source)), TAG_START.finditer(source), strict=False):
            tag = Tag.of(found)
            if not tag.closes:
                unclosed[tag.name].append(found.start())
            elif unclosed[tag.name] and (rest := _TAG_END.match(source, found.end())):
                pairs[unclosed[tag.name].pop()] = found.start(), rest.end()
        return pairs

    def _after(self, mark: str, start: int) -> int:
        """Where the next `mark` ends, or 0."""
        if mark not in self.absent and len(self.absent) < 100:
            if (at := self.source.find(mark, start)) >= 0:
                return at + len(mark)
            self.absent.add(mark)
        return 0

    def _starts_line(self, at: int) -> bool:
        source = self.source
        return source[at - 1] == "\n" or bool(_LINE_START.search(source, max(0, at - 40), at))

    def _nested(self, source: str) -> str:
        if self.depth == _DEEPEST:
            raise TextTooLong("the markup is nested too deeply")
        return _Expansion(f" {source}\n", self.markdown, self.depth + 1).text()[1:-1]


def _end(pattern: re.Pattern[str], source: str, start: int) -> int:
    found = pattern.match(source, start)
    return found.end() if found else start


@cache
def _emoji() -> dict[str, str]:
    """By code, such as :tada:. `emojize` would search the whole list for each new code."""
    from emoji import EMOJI_DATA, STATUS

    usable = [item for item in EMOJI_DATA.items() if item[1]["status"] <= STATUS["fully_qualified"]]
    names = {data["en"]: emoji for emoji, data in usable}
    return names | {alias: emoji for emoji, data in usable for alias in data.get("alias", [])}
