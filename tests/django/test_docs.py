"""The manual's examples run, and it names every setting, option and command."""

import inspect
import re
from pathlib import Path

import pytest
from django.core import checks
from django.core.management import load_command_class
from django.db.models import Q

import summarizer_plugin.django as plugin
from summarizer_plugin.django.conf import DEFAULTS
from summarizer_plugin.django.content import registry
from tests.host.helpers import post, registered
from tests.host.models import Article

ROOT = Path(__file__).parents[2]
PAGES = {
    path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
MANUAL = "\n".join(PAGES.values())


def examples(*pages):
    return [
        code for page in pages for code in re.findall(r"```python\n(.*?)```", PAGES[page], re.S)
    ]


def printed_by(code):
    """What the manual shows under an example, or nothing."""
    shown = re.search(re.escape(code) + r"```\s+```text\n(.*?)```", MANUAL, re.S)
    return shown[1] if shown else ""


@pytest.mark.parametrize("code", examples("site.md", "search.md"), ids=lambda code: code[-40:])
def test_examples_print_what_the_manual_shows(site, code, capsys):
    names = {
        "Article": Article,
        "article": post("Bees turn nectar into honey.", title="Honey"),
        "Q": Q,
        "register": plugin.register,
    }
    with registered():
        if "register(" in code:
            registry.unregister(Article)
        exec(code, names)
        assert checks.run_checks() == []
    assert capsys.readouterr().out == printed_by(code)


def test_the_example_settings_pass_the_checks(settings):
    names = {}
    exec(*examples("settings.md"), names)
    settings.SUMMARIZER = names["SUMMARIZER"]
    assert names["SUMMARIZER"].keys() == DEFAULTS.keys()
    assert checks.run_checks(tags=["summarizer"]) == []


def test_the_readmes_library_example(capsys):
    (code,) = (each for each in examples("README.md") if "import summarize\n" in each)
    exec(code, {})
    assert capsys.readouterr().out == printed_by(code)


def test_everything_public_is_in_the_manual():
    options = set(inspect.signature(plugin.register).parameters) - {"model", "options"}
    assert [name for name in options if f"`{name}`" not in PAGES["site.md"]] == []
    assert [name for name in plugin.__all__ if name not in MANUAL] == []
    parser = load_command_class("summarizer_plugin.django", "summarizer").create_parser("", "")
    (actions,) = (each.choices for each in parser._actions if each.dest == "action")
    assert [name for name in actions if not re.search(f"(`|summarizer ){name}", MANUAL)] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)(?:#[\w-]+)?\)", text):
            assert (folder / target).exists(), (name, target)
