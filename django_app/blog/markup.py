"""A post's body as HTML that is safe to show, and the language to typeset it in."""

import operator
import posixpath
import re
from collections.abc import Container
from urllib.parse import unquote

import nh3
import opencc
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from summarizer_plugin import TextTooLong
from summarizer_plugin.text import visible_html

ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "div": {"id"}}
CLASSES = {"div": {"math", "footnote-definition"}, "span": {"math"}}
TO_SIMPLIFIED = opencc.OpenCC("t2s")
HAN = re.compile("[\u3400-\u9fff]")


def render(body: str, format: str, images: Container[str] = ()) -> SafeString:
    """`images` are the names of the post's own pictures, which are served below its address."""

    def own_address(tag: str, attribute: str, value: str) -> str:
        if (
            tag == "img"
            and attribute == "src"
            and value.startswith("/")
            and image_name(value) in images
        ):
            return f".{value}"
        if tag == "a" and attribute == "href" and value.startswith("#"):
            return f"#note-{value[1:]}"
        return value

    try:
        html = visible_html(body, format)
    except TextTooLong:  # Not shown as it is, since it may hold text that is meant to be hidden.
        return format_html("<p>{}</p>", _("This post is too long or too deeply nested to show."))
    cleaned = nh3.clean(
        html,
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        id_prefix="note-",
        attribute_filter=own_address,
    )
    return SafeString(cleaned)


def image_name(source: str) -> str:
    """Return the name under which a post keeps the picture at this address."""
    return posixpath.normpath(unquote(re.split("[?#]", source)[0])).lstrip("/")


def language_of(text: str) -> str:
    """Return the tag by which browsers choose glyphs and place punctuation."""
    han = "".join(HAN.findall(text))
    if len(han) * 10 <= len(text):
        return "en"
    traditional = sum(map(operator.ne, han, TO_SIMPLIFIED.convert(han)))
    return "zh-Hant" if traditional * 10 > len(han) else "zh-Hans"
