"""A filled site, built by the real Hugo and Jekyll."""

import json
import subprocess

import pytest

from summarizer_plugin.readers import read_corpus
from summarizer_plugin.readers.publication import is_public
from tests.sites import POST, run, write

pytestmark = pytest.mark.services

TEXT = """She said: "it's C:\\hives, #1" --- +++ ;;; and 蜂箱 🐝 stay dry."""
HUGO = {
    "hugo.toml": "disableKinds = ['home', 'section', 'taxonomy', 'term', 'sitemap', 'RSS']",
    "layouts/_default/single.html": "{{ slice .Description .Keywords | jsonify }}",
    "content/yaml.md": f"\ufeff---\r\ntitle: A # note\r\ndescription:\r\n---\r\n{TEXT}\r\n",
    "content/toml/index.md": f"+++\ntitle = 'B'\n[params]\na = 1\n+++\n{TEXT}\n",
    "content/json.md": f'{{\n  "title": "C"\n}}\n{TEXT}\n',
    "content/bare.md": TEXT,
    "content/soon/_index.md": "---\ncascade:\n  draft: true\n---\n",
    "content/soon/a.md": POST,
    "content/later.md": f"---\npublishDate: 2999-01-01\n---\n{TEXT}",
    "content/part.md": f"---\n_build: {{render: never}}\n---\n{TEXT}",
}
JEKYLL = {
    "_config.yml": """permalink: /:title/
defaults:
- {scope: {path: ""}, values: {layout: post}}
- {scope: {path: _posts/soon}, values: {published: false}}
""",
    "_layouts/post.html": "[{{ page.description | jsonify }}, {{ page.keywords | jsonify }}]",
    "_posts/2020-01-01-yaml.md": f"---\r\ntitle: A # note\r\nkeywords: []\r\n---\r\n{TEXT}\r\n",
    "_posts/2020-01-02-bare.md": TEXT,
    "_posts/undated.md": POST,
    "_posts/soon/2020-01-01-a.md": POST,
    "_drafts/b.md": POST,
}


@pytest.mark.parametrize(
    ("files", "command", "output"),
    [(HUGO, ["hugo", "--quiet"], "public"), (JEKYLL, ["jekyll", "build", "--quiet"], "_site")],
)
def test_the_generator_reads_what_was_written_and_agrees_on_drafts(
    tmp_path, files, command, output
):
    run("fill", write(tmp_path, files))
    subprocess.run(command, cwd=tmp_path, check=True)
    pages = [json.loads(page.read_text()) for page in (tmp_path / output).rglob("index.html")]
    assert len(pages) == sum(map(is_public, read_corpus(tmp_path))) > 1
    assert all(description == TEXT and keywords for description, keywords in pages)
    run("fill", tmp_path, "--check")
