"""A filled site, built by the real Hugo and Jekyll."""

import json
import subprocess

import pytest

from summarizer_plugin.index.sqlite import SQLiteIndex
from summarizer_plugin.platforms.searching import FolderSearch
from summarizer_plugin.readers import read_corpus
from summarizer_plugin.readers.publication import is_public
from tests.sites import BODY, POST, run, write

pytestmark = pytest.mark.services

BUILD_HUGO = ["hugo", "--quiet"], "public"
BUILD_JEKYLL = ["jekyll", "build", "--quiet"], "_site"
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
    [(HUGO, *BUILD_HUGO), (JEKYLL, *BUILD_JEKYLL)],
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


HUGO_ADDRESSES = {
    "hugo.toml": HUGO["hugo.toml"]
    + """
baseURL = 'https://example.com/blog/'
permalinks = {news = '/:year/:month/:title/'}
languages = {en = {weight = 1}, zh = {weight = 2}}""",
    "layouts/_default/single.html": "{{ .RelPermalink }}",
    **dict.fromkeys(["content/Posts/My Post.md", "content/posts/缓存.md", "content/a.md"], POST),
    **dict.fromkeys(["content/posts/b/index.md", "content/posts/b/index.zh.md"], POST),
    "content/posts/2020/c.md": f"---\nslug: Other\n---\n{BODY}",
    "content/posts/d.md": f"---\nurl: /Own/d.html\n---\n{BODY}",
    "content/news/e.md": "---\ntitle: Who's in, v1.2?\ndate: 2020-03-01T01:00:00+08:00\n---\n"
    + BODY,
}
JEKYLL_ADDRESSES = {
    "_config.yml": """baseurl: /blog
timezone: Asia/Shanghai
collections: {notes: {output: true}}
defaults: [{scope: {path: ""}, values: {layout: post}}]
""",
    "_layouts/post.html": "{{ page.url | relative_url }}",
    **dict.fromkeys(["_posts/2020-1-2-My Post.md", "_posts/x/2020-01-02-缓存.md"], POST),
    **dict.fromkeys(["farm/_posts/2020-01-02-a.md", "_notes/x/b.md"], POST),
    "_posts/2020-01-02-c.md": f"---\ncategories: Bees wax\nslug: other\n---\n{BODY}",
    "_posts/2020-01-02-d.md": f"---\npermalink: /own/\n---\n{BODY}",
    "_posts/2020-01-02-e.md": f"---\ndate: 2020-03-01 23:00:00 -0500\n---\n{BODY}",
}


@pytest.mark.parametrize(
    ("files", "command", "output"),
    [(HUGO_ADDRESSES, *BUILD_HUGO), (JEKYLL_ADDRESSES, *BUILD_JEKYLL)],
)
def test_a_hit_links_to_where_the_generator_puts_its_post(tmp_path, files, command, output):
    site = write(tmp_path / "site", files)
    subprocess.run(command, cwd=site, check=True)
    pages = [page.read_text() for page in (site / output).rglob("*.html")]
    hits = FolderSearch(site, index=SQLiteIndex(tmp_path / "index")).search("queen")
    assert {hit.object.url for hit in hits} == {page for page in pages if page.startswith("/")}
