"""A guard in front of the HTML parser."""

import re
from collections import Counter

from ..errors import TextTooLong

_WHOLE_TAG = re.compile(r"""<[a-zA-Z](?![a-z\d]*+>)(?:[^>=]++|="[^"]*+"|='[^']*+'|=)*+""")
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:="[^"]*+"|='[^']*+')?""")
_NEVER_NESTED = "area|br|col|hr|img|input|link|meta|source|wbr|p|li|dd|dt|td|th|tr|option|h[1-6]"
_TAG = re.compile(rf"<(/?+)(?!(?:{_NEVER_NESTED})[\s/>])([a-zA-Z][^\s/<>]*+)", re.I)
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
    cost = work = counted = 0
    for match in _TAG.finditer(html + "<end>"):
        work += cost * html.count("<", counted, counted := match.end())
        if work > 50_000_000:
            raise TextTooLong("the markup is nested too deeply, or leaves too many tags unclosed")
        closes, name = match[1], match[2].lower()
        if unclosed[name] or not closes:
            step = -1 if closes else 1
            unclosed[name] += step
            cost += step * (50 if name in _REOPENED else 1)
