"""docs/library.md is true, and complete."""

import inspect
import re
from pathlib import Path

import pytest

from summarizer_plugin import Summarizer
from summarizer_plugin.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "output"),
    re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", PAGE, re.S),
    ids=["summarize", "Summarizer", "learn"],
)
def test_examples_print_what_the_page_shows(code, output, capsys):
    exec(code, {})
    assert capsys.readouterr().out == output


def test_every_option_is_described():
    flags = [each.opts[0] for name in ("summarize", "batch") for each in main.commands[name].params]
    names = [*inspect.signature(Summarizer).parameters, *(f for f in flags if f.startswith("--"))]
    assert [name for name in names if f"`{name}`" not in PAGE] == []
