"""Markdown or HTML to the page that its readers see."""

import re
from urllib.parse import quote

import pyromark
from selectolax.lexbor import LexborHTMLParser

from .nesting import check_cells, check_nesting
from .templates import FOLD, UNKNOWN_WORDS, expand

_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
# CommonMark leaves emphasis unparsed between Chinese punctuation and a letter.
_UNPARSED = re.compile(
    r"<(?:pre|code)[ >](?s:.*?)(?:</(?:pre|code)>|\Z)"
    r"|\*\*(?![\s*/])(?<![A-Za-z\d*/]\*\*)([^*\n]{1,500}+)\*\*"
    r"|~~(?![\s~])([^~\n]{1,500}+)~~"
    r"|\*\*(?:(?<=[^\x00-\x7f]\*\*)|(?=[^\x00-\x7f]))"  # one that has lost its partner
)
_PARAGRAPH_TAG = re.compile(r"<p[\s>]", re.I)
_BLANK_LINE = re.compile(r"(<(?:pre|code)[ >](?s:.*?)(?:</(?:pre|code)>|\Z))|\n\n+")
_UNSEEN_TAGS = ["head", "script", "style", "template", "noscript", "title"]
_UNSEEN_CLASSES = frozenset(
    "hidden hide d-none is-hidden invisible sr-only visually-hidden screen-reader-text".split()  # noqa: SIM905
)
_UNSEEN_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|mso-list\s*:\s*ignore", re.I
)


def visible_tree(source: str, *, markdown: bool) -> LexborHTMLParser:
    """Its text may hold `FOLD` and `UNKNOWN_WORDS`."""
    html = expand(source, markdown=markdown)
    if markdown:
        html = _MARKDOWN.html(html)
        check_cells(source, html)
        if "**" in html or "~~" in html:
            html = _UNPARSED.sub(_emphasis, html)
    elif not _PARAGRAPH_TAG.search(html):  # WordPress stores paragraphs as blank lines
        html = _BLANK_LINE.sub(lambda found: found[1] or "<p>", html)
    check_nesting(html)
    tree = LexborHTMLParser(html)
    tree.strip_tags(_UNSEEN_TAGS)
    for node in reversed(tree.css("[class], [style], [hidden]")):  # children first
        attributes = node.attributes
        if (
            "hidden" in attributes
            or not _UNSEEN_CLASSES.isdisjoint((attributes.get("class") or "").split())
            or _UNSEEN_STYLE.search(attributes.get("style") or "")
        ) and node.tag != "html":
            node.decompose(recursive=False)
    return tree


def page_html(tree: LexborHTMLParser) -> str:
    body = tree.css_first("body")
    html = (body.inner_html or "") if body else ""
    for mark in (FOLD, UNKNOWN_WORDS, quote(UNKNOWN_WORDS), "<p></p>"):
        html = html.replace(mark, "")
    return html.strip()


def _emphasis(found: re.Match[str]) -> str:
    if found[1]:
        return f"<strong>{found[1]}</strong>"
    return f"<del>{found[2]}</del>" if found[2] else found[0].removeprefix("**")
