"""Every interface string has compiled Simplified Chinese. Run `make messages` if one lacks it."""

import ast
import gettext
import re
from pathlib import Path

import pytest
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
CALL = re.compile(r"\bn?gettext\((u?'(?:[^'\\]|\\.)*'|u?\"(?:[^\"\\]|\\.)*\")")


def strings_in(app):
    for path in app.rglob("*.html"):
        yield from map(ast.literal_eval, CALL.findall(templatize(path.read_text("utf-8"))))
    for path in app.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="_"), args=[ast.Constant(value=text)]):
                    yield text


@pytest.mark.parametrize("app", ["summarizer_plugin/django", "django_app/blog"])
def test_nothing_is_left_untranslated(app):
    chinese = gettext.translation("django", ROOT / app / "locale", ["zh_Hans"])
    strings = set(strings_in(ROOT / app))
    assert len(strings) > 20
    assert sorted(text for text in strings if chinese.gettext(text) == text) == []
