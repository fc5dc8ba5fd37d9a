"""docs/methods.md works as written, and leaves nothing out."""

import inspect
import re
import shlex
import shutil
from pathlib import Path
from pkgutil import resolve_name

import pytest

from summarizer_plugin.evaluation.marking import MEASURES
from summarizer_plugin.methods import METHODS
from tests.methods.samples import CHINESE, ENGLISH, FIXTURES, run, write_corpus

PAGE = (Path(__file__).parents[2] / "docs/methods.md").read_text("utf-8")
COMMANDS = [
    pytest.param(line, marks=[pytest.mark.model] if "bert" in line else [])
    for line in re.findall(r"^summarizer (.*)", PAGE, re.M)
]


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", PAGE, re.S), ids=lambda code: code.split()[-1]
)
def test_the_examples(example):
    assert "assert" in example
    exec(example, {})


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "flaky-tests.md", "post.md")
    records = [{"id": n, "body": t, "summary": t[:30]} for n, t in enumerate([CHINESE, ENGLISH])]
    write_corpus(tmp_path, records)
    result = run(*shlex.split(command))
    assert result.exit_code == 0
    assert result.stdout or Path("graph.svg").read_text().startswith("<svg")


def test_every_method_option_and_measure_is_described():
    options = {
        name
        for path in METHODS.values()
        for name in inspect.signature(resolve_name(path)).parameters
    }
    named = {word for code in re.findall("`([^`\n]+)`", PAGE) for word in re.split("[,=]", code)}
    assert {*METHODS, *MEASURES, *options} - named == {"weights"}  # only for refitting bm25
