"""Every name that the manual shows can be imported."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = "\n".join(p.read_text("utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
IMPORTED = {
    f"{module}.{name}"
    for module, names in re.findall(r"from (summarizer_plugin[\w.]*) import (.+)", MANUAL)
    for name in names.split(", ")
}
MENTIONED = set(re.findall(r"summarizer_plugin(?:\.\w+)+", MANUAL))
# Named in prose, beside the module that has them.
IN_PROSE = {
    "summarizer_plugin.readers.read_file",
    "summarizer_plugin.readers.read_corpus",
    "summarizer_plugin.django.admin.add_status_page",
    "summarizer_plugin.django.views.SearchJSONView",
    "summarizer_plugin.django.views.SuggestView",
    "summarizer_plugin.index.Index",
    *(f"summarizer_plugin.{name}" for name in ("MAX_TEXT_CHARS", "MissingExtra", "TextTooLong")),
    *(f"summarizer_plugin.django.{name}" for name in ("QueryError", "SearchUnavailable")),
}


@pytest.mark.parametrize("name", sorted(IMPORTED | MENTIONED | IN_PROSE))
def test_a_documented_name_imports(name):
    assert resolve_name(name) is not None


def test_the_files_that_the_manual_names_exist():
    paths = set(re.findall(r"`([\w/]+/\w+\.(?:py|json|txt))`", MANUAL))
    bases = [ROOT, ROOT / "summarizer_plugin", ROOT / "summarizer_plugin/django"]
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []
