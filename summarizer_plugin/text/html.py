"""HTML to blocks."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .blocks import Block, Role, runs_on, unwrap
from .nesting import check_nesting
from .scripts import WIDE, has_cjk

# Unicode noncharacters, which `read_blocks` has removed from the text, mark where blocks part.
_MARK = "\ufdd0"
_BREAK, _LINE, _CLOSE, _MORE = "b", "l", "c", "m"
_MARKS = re.compile(_MARK + ".")
_CODES = {str(number): role for number, role in enumerate(Role)}
_OPEN = {role: _MARK + code for code, role in _CODES.items()}

_UNSEEN = (
    "head, script, style, template, noscript, iframe, object, svg, math, video, audio, nav,"
    "button, select, textarea, rt, rp, sup > a, [hidden], [style*='display:none'],"
    "[style*='display: none'], .footnote-ref, .headerlink, .gutter, .lnt, .ln, .lineno"
)
_CODE = "pre, .highlight:not(span, mark, p)"
_ROLES = {
    Role.HEADING: "h1, h2, h3, h4, h5, h6, summary, dt",
    Role.OTHER: "table, figure, figcaption, center, header, footer, address,"
    "[class*=caption], [class*=footnote]",
    Role.NOTE: "aside, .note, .alert, .admonition, .callout",
    Role.QUOTE: "blockquote",
    Role.ITEM: "li, dd",
}
_BREAKS = "p, div, hr, td, th, section, article, main, details"
# When one of these is all that its paragraph holds, it says what the paragraph is for.
_SOLE = "p > :is(em, i, strong, b, a, code, small):only-child, li > a:only-child, p > img + em"
_SOLE_ROLES = {"em": Role.NOTE, "i": Role.NOTE, "strong": Role.HEADING, "b": Role.HEADING}
_MORE_COMMENT = re.compile(r"<!-- ?(?:more|truncate|excerpt) ?-->", re.I)
_GAP = re.compile(rf"\n(?<=[{WIDE}]\n)\s*+(?=[{WIDE}])")


def html_blocks(html: str, *, keep_lines: bool) -> tuple[list[Block], str]:
    """The blocks, and the text of the code blocks.

    With `keep_lines`, a line end in Chinese text may be a break, as its author saw it.
    """
    check_nesting(html)
    tree = LexborHTMLParser(_MORE_COMMENT.sub(_MARK + _MORE, html, count=1))
    for node in reversed(tree.css(_UNSEEN)):  # children first, while they still exist
        node.decompose(recursive=False)
    for node in tree.css("br"):
        node.insert_before(_MARK + _LINE)
    code = []
    for node in reversed(tree.css(_CODE)):
        code.append(_MARKS.sub("\n", node.text()).strip("\n"))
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
        node.insert_after(_MARK + _BREAK)
    blocks = _split_marked(tree.root.text() if tree.root else "", keep_lines)
    return blocks, "\n".join(filter(str.strip, reversed(code)))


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
        if code == _LINE and content[0].islower() and blocks and runs_on(blocks[-1].text):
            content = f"{blocks.pop().text} {content}"
        if "\n" in content and not content.isascii() and has_cjk(content):
            lines = unwrap(content) if keep_lines else [_one_line(_GAP.sub("", content))]
            blocks += [Block(line, roles[-1]) for line in lines]
        else:
            blocks.append(Block(_one_line(content), roles[-1]))
    return blocks


def _one_line(text: str) -> str:
    text = text.replace("\n", " ")
    # Splitting is slow, and is needed only for runs of spaces or unusual ones.
    return text if "  " not in text and text.isprintable() else " ".join(text.split())
