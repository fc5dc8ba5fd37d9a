"""HTML to blocks."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..errors import TextTooLong
from .blocks import Block, Role, unwrap
from .scripts import WIDE, has_cjk

# Unicode noncharacters, which `read_blocks` has removed from the text, mark where blocks part.
_MARK = "\ufdd0"
_BREAK, _CLOSE, _MORE = "b", "c", "m"
_CODES = {str(number): role for number, role in enumerate(Role)}
_OPEN = {role: _MARK + code for code, role in _CODES.items()}

_UNSEEN = (
    "head, script, style, pre, template, noscript, iframe, object, svg, math, video, audio, nav,"
    "button, select, textarea, rt, rp, [hidden], [style*='display:none'], [style*='display: none'],"
    ".highlight:not(span, mark, p), .footnote-ref, .footnote-reference, .headerlink, sup > a"
)
_ROLES = {
    Role.HEADING: "h1, h2, h3, h4, h5, h6, summary, dt",
    Role.OTHER: "table, figure, figcaption, center, footer, address, [class*=caption],"
    "[class*=footnote]",
    Role.NOTE: "aside, .note, .alert, .admonition, .callout",
    Role.QUOTE: "blockquote",
    Role.ITEM: "li, dd",
}
_BREAKS = "p, div, br, hr, tr, td, th, section, article, header, main, details"
# When one of these is all that its paragraph holds, it says what the paragraph is for.
_SOLE = "p > :is(em, i, strong, b, a, code, small):only-child, li > a:only-child, p > img + em"
_SOLE_ROLES = {"em": Role.NOTE, "i": Role.NOTE, "strong": Role.HEADING, "b": Role.HEADING}
_MORE_COMMENT = re.compile(r"<!-- ?(?:more|truncate|excerpt) ?-->", re.I)
_GAP = re.compile(rf"\n(?<=[{WIDE}]\n)\s*+(?=[{WIDE}])")


def html_blocks(html: str, *, keep_lines: bool) -> list[Block]:
    """With `keep_lines`, a line end in Chinese text may be a break, as its author saw it."""
    check_nesting(html)
    tree = LexborHTMLParser(_MORE_COMMENT.sub(_MARK + _MORE, html, count=1))
    for node in reversed(tree.css(_UNSEEN)):  # children first, while they still exist
        if node.tag == "pre":
            node.insert_before(_MARK + _BREAK)
        node.decompose(recursive=False)
    for node in tree.css(_SOLE):
        _mark_sole_child(node)
    for node in tree.css("p > a, li > a"):
        if _is_labelled_link(node):
            _enclose(node, Role.OTHER)
    for role, selector in _ROLES.items():
        for node in tree.css(selector):
            _enclose(node, role)
    for node in tree.css(_BREAKS):
        node.insert_before(_MARK + _BREAK)
        if node.tag != "br":
            node.insert_after(_MARK + _BREAK)
    return _split_marked(tree.root.text() if tree.root else "", keep_lines)


def _enclose(node: LexborNode, role: Role) -> None:
    node.insert_before(_OPEN[role])
    node.insert_after(_MARK + _CLOSE)


def _mark_sole_child(node: LexborNode) -> None:
    text = node.text().strip()
    if node.parent is None or text != node.parent.text().strip():
        return
    role = _SOLE_ROLES.get(node.tag or "", Role.OTHER)
    if role == Role.HEADING and (len(text) > 80 or text.endswith(tuple(".。!！"))):
        return  # a sentence in bold
    is_caption = node.parent.css_first("img") is not None
    _enclose(node, Role.OTHER if is_caption else role)


def _is_labelled_link(link: LexborNode) -> bool:
    """Does the link end a line such as "Download: …"?"""
    before, after = link.prev, link.next
    colon = (before.text_content or "").rstrip()[-1:] if before else ""
    if colon not in (":", "："):
        return False
    if after is None or after.tag == "br":
        return True
    return colon == "：" and (after.text_content or "").startswith("\n")


def _split_marked(text: str, keep_lines: bool) -> list[Block]:
    blocks: list[Block] = []
    roles = [Role.PARAGRAPH]
    for piece in (_BREAK + text).split(_MARK):
        code, content = piece[:1], piece[1:].strip()
        if code in _CODES:
            roles.append(Role.OTHER if roles[-1] == Role.OTHER else _CODES[code])
        elif code == _CLOSE and len(roles) > 1:
            roles.pop()
        elif code == _MORE:
            blocks = [block._replace(teaser=True) for block in blocks]
        if not content:
            continue
        if "\n" in content and has_cjk(content):
            lines = unwrap(content) if keep_lines else [" ".join(_GAP.sub("", content).split())]
            blocks += [Block(line, roles[-1]) for line in lines]
        else:
            blocks.append(Block(" ".join(content.split()), roles[-1]))
    return blocks


_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)")
_NEVER_NESTED = frozenset(
    "area br col hr img input link meta source wbr p li dd dt td th tr option".split()  # noqa: SIM905
)
_REOPENED = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905


def check_nesting(html: str) -> None:
    """Refuse markup on which an HTML5 parser needs quadratic time or memory.

    At each tag it searches the open elements, and copies the unclosed formatting ones.
    """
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
