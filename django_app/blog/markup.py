"""A post's body as HTML that is safe to show, and the language to typeset it in."""

import operator
import re

import nh3
import opencc
import pyromark
from django.utils.html import linebreaks
from django.utils.safestring import SafeString

MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
)
TO_SIMPLIFIED = opencc.OpenCC("t2s")
HAN = re.compile("[\u3400-\u9fff]")


def render(body: str, format: str) -> SafeString:
    if format == "text":
        return SafeString(linebreaks(body, autoescape=True))
    return SafeString(nh3.clean(body if format == "html" else MARKDOWN.html(body)))


def language_of(text: str) -> str:
    """Return the tag by which browsers choose glyphs and place punctuation."""
    han = "".join(HAN.findall(text))
    if len(han) * 10 <= len(text):
        return "en"
    traditional = sum(map(operator.ne, han, TO_SIMPLIFIED.convert(han)))
    return "zh-Hant" if traditional * 10 > len(han) else "zh-Hans"
