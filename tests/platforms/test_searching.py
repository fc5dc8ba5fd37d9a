import json
from datetime import UTC, datetime, timedelta

import pytest

from summarizer_plugin import Summarizer
from summarizer_plugin.platforms import searching
from summarizer_plugin.platforms.searching import FolderSearch
from tests.sites import BODY, POST, contents, run, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(searching, "user_cache_path", lambda name: tmp_path / "cache")
    return write(tmp_path / "site", {"a.md": POST, "b.md": "# 缓存\n\n缓存把热点数据放在内存里。"})


def ids(site, query="queen"):
    return sorted(hit.object.id for hit in site.search(query))


def test_the_command_shows_marked_snippets_and_leaves_the_folder_alone(folder):
    before = contents(folder)
    assert run("search", folder, "热点").stdout == (
        f"缓存\n{folder / 'b.md'}\n缓存把**热点**数据放在内存里。\n\n"
    )
    hit = json.loads(run("search", folder, "beekeeper", "hive", "--json").stdout)
    assert (hit["id"], hit["url"], hit["title"]) == ("a.md", "/a/", "Bees in winter")
    assert "Showing results for: beekeeper" in run("search", folder, "beekeper").stderr
    assert "Nothing matches" in run("search", folder, "ducks", status=1).stderr
    run("search", folder, "x" * 5000, status=2)
    assert contents(folder) == before


def test_only_what_has_changed_is_indexed_again(folder, monkeypatch):
    FolderSearch(folder)
    read, analyze = [], Summarizer.analyze
    monkeypatch.setattr(
        Summarizer, "analyze", lambda s, text, **o: read.append(text) or analyze(s, text, **o)
    )
    (folder / "a.md").unlink()
    site = FolderSearch(write(folder, {"c.md": "The queen lays eggs."}))
    assert (read, ids(site), ids(site, "热点")) == (["The queen lays eggs."], ["c.md"], ["b.md"])
    assert site.index.count("folder") == 2


@pytest.mark.parametrize(
    "head", ["draft: true", "password: x", "date: 2999-01-01", "expiryDate: 2001-01-01", "draft: ["]
)
def test_a_withdrawn_post_is_gone_at_once_and_can_come_back(folder, head):
    errors = []
    site = FolderSearch(folder, on_error=errors.append)
    write(folder, {"a.md": f"---\n{head}\n---\n{BODY}"})
    assert ids(site) == []
    for _ in range(2):
        site.refresh()
        assert (ids(site), site.search("beekeper").corrected) == ([], None)
    assert len(errors) == (head == "draft: [")
    write(folder, {"a.md": POST})
    site.refresh()
    assert ids(site) == ["a.md"]


def test_a_section_that_becomes_a_draft_takes_its_posts_along(folder):
    site = FolderSearch(folder)
    write(folder, {"_index.md": "---\ncascade: {draft: true}\n---\n"})
    site.refresh()
    assert ids(site) == []


def test_a_post_expires_without_its_file_changing(folder, monkeypatch):
    write(folder, {"a.md": f"---\nexpiryDate: 2999-01-01\n---\n{BODY}"})
    FolderSearch(folder)
    site = FolderSearch(folder)
    assert ids(site) == ["a.md"]

    class Later(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + timedelta(days=365_000)

    monkeypatch.setattr(searching, "datetime", Later)
    assert ids(site) == []


def test_a_damaged_or_outdated_cache_is_made_again(folder):
    FolderSearch(folder).index.path.write_bytes(b"SQLite format 3\0" + b"x" * 5000)
    assert ids(FolderSearch(folder)) == ["a.md"]
    assert ids(FolderSearch(folder, dictionary=["热点数据"])) == ["a.md"]


@pytest.mark.parametrize(
    ("files", "name", "pattern", "url"),
    [
        (
            {"_config.yml": "url: https://a.example/b"},
            "source/_posts/Hi.md",
            "",
            "/b/2020/03/04/Hi/",
        ),
        ({"mkdocs.yml": "site_name: A"}, "docs/guide/index.md", "", "/guide/"),
        ({"mkdocs.yml": "use_directory_urls: false"}, "docs/a b.md", "", "/a%20b.html"),
        ({"astro.config.mjs": ""}, "src/content/blog/My Post.mdx", "", "/blog/my-post/"),
        ({}, "x/hi.md", "/:year/:slug-:abbrlink.html", "/2020/hi-77.html"),
    ],
)
def test_a_hit_has_its_posts_address(folder, tmp_path, files, name, pattern, url):
    post = f"---\ndate: 2020-03-04\nabbrlink: 77\n---\n{BODY}"
    site = FolderSearch(write(tmp_path / "other", files | {name: post}), url_pattern=pattern)
    assert site.search("queen")[0].object.url == url
