"""A guard in front of the HTML parser."""

import re
from collections import Counter

from ..errors import TextTooLong

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
_WHOLE_TAG = re.compile(r"""<[a-zA-Z](?:[^>=]++|="[^"]*+"|='[^']*+'|=)*+""")
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:="[^"]*+"|='[^']*+')?""")
_NEVER_NESTED = frozenset(
    "area br col hr img input link meta source wbr p li dd dt td th tr option".split()  # noqa: SIM905
)
_REOPENED = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905


def check_nesting(html: str) -> None:
    """Refuse markup on which an HTML5 parser needs quadratic time or memory.

    At each tag it searches the open elements, and copies the unclosed formatting ones. At each
    attribute it searches the earlier ones.
    """
    if len(html) > 20_000:
        for tag in _WHOLE_TAG.findall(html):
            if len(tag) > 5000 and len(_ATTRIBUTE.findall(tag)) > 5000:
                raise TextTooLong("a tag has too many attributes, or is never closed")
    if html.count("<") < 1500:
        return
    unclosed = Counter[str]()
    cost = work = 0
    for match in _TAG.finditer(html):
        name = match[2].lower()
        if name not in _NEVER_NESTED and (unclosed[name] or not match[1]):
            step = -1 if match[1] else 1
            unclosed[name] += step
            cost += step * (50 if name in _REOPENED else 1)
        work += cost
        if work > 50_000_000:
            raise TextTooLong("the markup is nested too deeply, or leaves too many tags unclosed")
