import pytest

from summarizer_plugin.readers import read_corpus, read_file
from summarizer_plugin.readers.publication import publication
from tests.sites import POST, write

DRAFTS = "---\ncascade:\n  draft: true\n---\n"
CLUTTER = ["README.md", "LICENSE.txt", "robots.txt", "node_modules/a/b.md", ".git/a.md"]
CLUTTER += ["themes/t/exampleSite/content/a.md", "layouts/index.html", "public/a/index.html"]


def found(folder):
    """Whether each post is public, by its id."""
    return {post.id: publication(post).is_public() for post in read_corpus(folder, pytest.fail)}


@pytest.mark.parametrize(
    ("config", "posts", "others"),
    [
        ({}, ["a.md", "2026/themes/b.txt"], ["_drafts/c.md", "README.zh-CN.md"]),
        (
            {"hugo.toml": ""},
            ["content/a.md", "content/themes/b/index.md"],
            ["archetypes/c.md", "content/_index.md", "content/themes/b/part.md", "notes.md"],
        ),
        (
            {"hugo.yaml": "languages: {en: {contentDir: en}, zh: {contentDir: zh}}"},
            ["en/a.md", "zh/b.md"],
            ["static/c.html"],
        ),
        (
            {"_config.yml": "collections: {notes: {output: true}, staff: {}}"},
            ["_posts/a.md", "_notes/b.md"],
            [
                "index.html",
                "_site/c.html",
                "_layouts/post.html",
                "_staff/d.md",
                "vendor/_posts/e.md",
            ],
        ),
        (
            {"_config.yml": "title: Hexo"},
            ["source/_posts/a.md", "source/_posts/b.md"],
            ["scaffolds/post.md", "source/_drafts/c.md", "source/tags/index.md"],
        ),
        (
            {"astro.config.mjs": ""},
            ["src/content/blog/a.mdx", "src/pages/b.md"],
            ["dist/c.html", "src/content/blog/_c.md", "src/components/d.md"],
        ),
        (
            {"mkdocs.yml": "x: !!python/name:a.b\ny: !ENV [A, b]\ndocs_dir: pages"},
            ["pages/a.md", "pages/guide/b.md"],
            ["site/index.html", "pages/overrides/main.html"],
        ),
    ],
)
def test_a_sites_root_gives_its_posts_alone(tmp_path, config, posts, others):
    write(tmp_path, dict.fromkeys(posts + others + CLUTTER, POST) | config)
    assert sorted(found(tmp_path)) == ["a", "b"]


def test_a_part_of_a_jekyll_site_can_be_asked_for_by_name(tmp_path):
    write(tmp_path, dict.fromkeys(["_posts/a.md", "docs/b.md", "_drafts/c.md"], POST))
    write(tmp_path, {"_config.yml": ""})
    assert (found(tmp_path / "docs"), found(tmp_path / "_drafts")) == ({"b": True}, {"c": False})


def test_translations_and_namesakes_have_ids_of_their_own(tmp_path):
    write(tmp_path, dict.fromkeys(["a/index.md", "a/index.zh.md", "x/b.md", "y/b.md"], POST))
    assert list(found(tmp_path)) == ["a", "a.zh", "b", "y/b"]


@pytest.mark.parametrize(
    ("files", "hidden", "shown"),
    [
        ({"hugo.toml": "", "content/x/_index.md": DRAFTS}, "content/x/y/a.md", "content/b.md"),
        ({"x/_index.md": DRAFTS}, "x/a.md", "b.md"),
        (
            {"hugo.toml": "[[cascade]]\ndraft = true\n[cascade._target]\npath = '{/x,/x/**}'"},
            "content/x/a.md",
            "content/y/b.md",
        ),
        ({"hugo.toml": "ignoreFiles = ['/x/']"}, "content/x/a.md", "content/b.md"),
        (
            {"_config.yml": "defaults: [{scope: {path: _posts/x}, values: {published: false}}]"},
            "_posts/x/2020-01-01-a.md",
            "_posts/2020-01-01-b.md",
        ),
        ({"_config.yml": ""}, "_posts/undated.md", "_posts/2020-01-01-b.md"),
        ({"mkdocs.yml": "draft_docs: |\n  x/  # soon\n"}, "docs/y/x/a.md", "docs/b.md"),
        ({"mkdocs.yml": "", "docs/x/.meta.yml": "draft: true"}, "docs/x/a.md", "docs/b.md"),
        ({}, "Drafts/a.md", "b.md"),
        (
            {
                "_config.yml": "encrypt: {tags: [{name: Diary, password: x}]}",
                "source/_posts/a.md": "---\ntags: [diary]\n---\nHi.",
            },
            "source/_posts/a.md",
            "source/_posts/b.md",
        ),
    ],
)
def test_a_site_can_withhold_a_post_from_outside_it(tmp_path, files, hidden, shown):
    write(tmp_path, {hidden: POST, shown: POST} | files)
    public = [post.path for post in read_corpus(tmp_path) if publication(post).is_public()]
    assert public == [tmp_path / shown]
    assert len(found(tmp_path)) == 2


def test_a_cascade_reaches_a_part_of_the_site_and_a_post_can_refuse_it(tmp_path):
    posts = {"content/x/a.md": POST, "content/x/b.md": "---\nDraft: false\n---\nHi."}
    write(tmp_path, {"hugo.toml": "", "content/_index.md": DRAFTS} | posts)
    assert found(tmp_path / "content/x") == {"a": False, "b": True}


def test_posts_under_an_unreadable_section_are_refused(tmp_path):
    write(tmp_path, {"x/_index.md": "---\ncascade: [\n---\n", "x/a.md": POST, "b.rst": "Hi."})
    errors = []
    assert list(read_corpus(tmp_path, errors.append)) == []
    assert "cannot read .rst files" in errors[0]
    assert "_index.md has bad front matter" in errors[1]


@pytest.mark.parametrize("name", ["export.xml", "export"])
def test_a_wordpress_export_gets_a_message(tmp_path, name):
    write(tmp_path, {name: '<?xml version="1.0"?>\n<rss><item>Hello there.</item></rss>'})
    with pytest.raises(ValueError, match="a post is Markdown, HTML or plain text"):
        read_file(tmp_path / name)


def test_mdx_loses_its_imports_but_not_those_in_code(tmp_path):
    write(tmp_path, {"a.mdx": "import A from './a'\n\nHi.\n\n```js\nimport b from 'b'\n```"})
    assert read_file(tmp_path / "a.mdx").body == "Hi.\n\n```js\nimport b from 'b'\n```"
