"""Guards in front of the HTML parser."""

import re
from collections import Counter, defaultdict

from ..errors import TextTooLong

_WHOLE_TAG = re.compile(r"""<[a-zA-Z](?![a-z\d]*+>)(?:[^>=]++|="[^"]*+"|='[^']*+'|=)*+""")
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:="[^"]*+"|='[^']*+')?""")
_NEVER_NESTED = "a|area|br|col|hr|img|input|link|meta|source|wbr|p|li|dd|dt|td|th|tr|option|h[1-6]"
_TAG = re.compile(
    rf"<(/?+)(?!(?:{_NEVER_NESTED})[\s/>])([a-zA-Z][^\s/<>]*+)"
    r"""((?:[^<>"']++|"[^<>"]*+"|'[^<>']*+')*+>)?""",
    re.I,
)
_REOPENED = "b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u"
_is_reopened = re.compile(_REOPENED).fullmatch
_REOPENED_WITH_ATTRIBUTES = re.compile(rf"<(?:{_REOPENED})[\s/]", re.I)
_COPY_COST, _MOST_COPIES = 200, 3  # the parser forgets a fourth tag that is just the same


def check_nesting(html: str) -> None:
    """Refuse markup on which an HTML5 parser needs quadratic time or memory.

    At each tag it searches the open elements, and copies the unclosed formatting ones. At each
    attribute it searches the earlier ones.
    """
    if len(html) > 20_000:
        for tag in _WHOLE_TAG.findall(html):
            if len(tag) > 5000 and len(_ATTRIBUTE.findall(tag)) > 5000:
                raise TextTooLong("a tag has too many attributes, or is never closed")
    tags = html.count("<")
    if tags < 300 or (tags < 1500 and len(_REOPENED_WITH_ATTRIBUTES.findall(html)) < 30):
        return
    unclosed: dict[str, list[tuple[object, int]]] = defaultdict(list)
    copies = Counter[object]()
    cost = counted = 0
    work_left = 3_000_000 + 200 * len(html)
    for match in _TAG.finditer(html + "<end>"):
        work_left -= cost * html.count("<", counted, counted := match.end())
        if work_left < 0:
            raise TextTooLong("the markup is nested too deeply, or leaves too many tags unclosed")
        name = match[2].lower()
        if not match[1]:
            spelling: object = (name, match[3] or counted)
            copies[spelling] += 1
            weight = _COPY_COST if copies[spelling] <= _MOST_COPIES and _is_reopened(name) else 1
            unclosed[name].append((spelling, weight))
            cost += weight
        elif unclosed[name]:
            spelling, weight = unclosed[name].pop()
            copies[spelling] -= 1
            cost -= weight


def check_cells(markdown: str, html: str) -> None:
    """Short rows are padded with empty cells, so a small text can stand for a huge table."""
    if len(html) > 100_000 and html.count("<td") > 10_000 + sum(map(markdown.count, "|\n<")):
        raise TextTooLong("a table's rows are far shorter than its heading")
