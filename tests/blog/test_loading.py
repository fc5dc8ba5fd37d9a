import json
from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest
from django.core.management import CommandError

from django_app.blog.models import Image, Post, Tag, is_public
from summarizer_plugin.django import search
from tests.pages import select, texts

BODY = "Bees gather nectar from clover."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "posts").mkdir()
    return tmp_path / "posts"


def write(folder, front_matter="", name="bees.md", body=BODY):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(f"---\ntitle: Bees\n{front_matter}\n---\n{body}", "utf-8")


def corpus(folder, *lines):
    path = folder / "corpus.jsonl"
    path.write_text("\n".join(x if isinstance(x, str) else json.dumps(x) for x in lines))
    return path


def test_loaded_posts_are_summarised_and_searchable(load, folder):
    write(folder, "categories: [Farm]")
    assert load(folder)[0].startswith("Posts: 1 added. Drafts among them: 0.")
    (hit,) = search(Post, "nectar", category="Farm")
    assert (hit.object.title, hit.object.slug, hit.object.summary) == ("Bees", "bees", BODY)


def test_loading_again_applies_a_files_changes(load, folder):
    write(folder, "tags: [Wax]")
    load(folder)
    assert "1 unchanged" in load(folder)[0]
    write(folder, "tags: [wax, Moon]", body="Tides follow the moon.")
    assert "1 updated" in load(folder)[0]
    post = Post.objects.get()
    assert (post.summary, [str(t) for t in post.tags.all()]) == (
        "Tides follow the moon.",
        ["Moon", "Wax"],
    )
    write(folder, "draft: true")
    assert "Drafts among them: 1." in load(folder)[0]
    assert not search(Post, "bees")


def test_loading_again_keeps_edits_but_still_withdraws(load, folder):
    write(folder)
    load(folder)
    Post.objects.update(title="Edited")
    write(folder, "draft: true", body="Other.")
    output, errors = load(folder)
    assert "1 kept as edited in the admin" in output
    assert "bees.md: edited in the admin" in errors
    assert Post.objects.values_list("title", "body", "status").get() == ("Edited", BODY, "draft")


def test_a_summary_typed_in_the_admin_outlasts_a_change_to_the_file(load, folder, admin_client):
    write(folder)
    load(folder)
    form = {"title": "Bees", "slug": "bees", "body": BODY, "format": "markdown", "summary": "Mine."}
    form |= {"status": "published", "published_at_0": "2020-01-01", "published_at_1": "09:00"}
    form |= {"image_set-TOTAL_FORMS": 0, "image_set-INITIAL_FORMS": 0}
    admin_client.post(f"/admin/blog/post/{Post.objects.get().pk}/change/", form)
    write(folder, body="Other.")
    load(folder)
    assert Post.objects.get().summary == "Mine."


@pytest.mark.parametrize("body", [BODY, "Rewritten too."])
def test_a_renamed_post_is_not_doubled_nor_a_deleted_one_revived(load, folder, body):
    write(folder, "date: 2020-01-01")
    load(folder)
    (folder / "bees.md").unlink()
    write(folder, "date: 2020-01-01", name="hive.md", body=body)
    load(folder)
    assert Post.objects.values_list("slug", "body").get() == ("hive", body)
    Post.objects.get().delete()
    assert "1 left deleted" in load(folder)[0]
    assert not Post.objects.exists()


def test_a_file_moved_to_drafts_withdraws_its_post_until_it_is_back(load, folder):
    for name in ("_posts/2020-01-02-bees.md", "_posts/2020-01-03-wax.md", "_drafts/new.md"):
        write(folder, name=name, body=name)
    load(folder)
    (folder / "_posts/2020-01-02-bees.md").rename(folder / "_drafts/bees.md")
    assert "moved to _drafts" in load(folder)[1]
    assert Post.objects.filter(is_public()).get().slug == "2020-01-03-wax"
    (folder / "_drafts/bees.md").rename(folder / "_posts/2020-01-02-bees.md")
    load(folder)
    assert Post.objects.filter(is_public()).count() == 2


def test_a_jekyll_site(load, folder, client):
    (folder / "_config.yml").write_text("title: Hive")
    (folder / "images").mkdir()
    (folder / "images/a.png").write_bytes(b"data")
    head = "layout: post\ntags: Python bees\ndescription: On **bees**."
    body = "* x\n{:toc}\n\n{% comment %}Secret{% endcomment %}**「蜂」**很忙。![a](/images/a.png)"
    write(folder, head, "_posts/2019-05-06-bees.md", body)
    write(folder, "tags: [python]", "_posts/2018-01-02-wax.md")
    write(folder, name="_posts/2999-01-01-later.md")
    write(folder, name="_posts/about.md", body="About us.")
    load(folder / "_posts")
    post = Post.objects.get(slug="2019-05-06-bees")
    assert (str(post.published_at.date()), post.summary) == ("2019-05-06", "On bees.")
    assert [str(tag) for tag in Tag.objects.order_by("pk")] == ["python", "bees"]
    assert Post.objects.filter(is_public()).first() == post
    page = client.get(post.get_absolute_url())
    assert texts(page, ".prose") == ["「蜂」很忙。"]
    source = select(page, ".prose img")[0].attributes["src"]
    assert client.get(urljoin(post.get_absolute_url(), source)).getvalue() == b"data"


@pytest.mark.parametrize(
    "line", ["publishDate: 2999-01-01", "expiryDate: 2020-01-01", "password: x", "draft：true"]
)
def test_a_hidden_post_is_loaded_and_stays_hidden(load, folder, client, line):
    write(folder, line)
    load(folder)
    assert client.get(Post.objects.get().get_absolute_url()).status_code == 404
    assert not search(Post, "bees")


def test_a_translation_is_a_post_of_its_own(load, folder):
    for name in ("hive/index.md", "hive/index.zh.md"):
        write(folder, "slug: hive\ncategories: [[Farm, Bees]]", name)
    load(folder)
    assert {(p.slug, str(p.category)) for p in Post.objects.all()} == {
        ("hive", "Farm"),
        ("hive-zh", "Farm"),
    }


@pytest.mark.parametrize(
    ("written", "hour"),
    [
        ("2026-03-04", 0),
        ("2026-3-4", 0),
        ("2026/03/04 09:00", 9),
        ("2026年3月4日", 0),
        ("March 4, 2026", 0),
        ("4 Mar 2026", 0),
        ("2026-03-04 09:00:00 +0800", 1),
        ("2026-03-04T09:00:00Z", 9),
    ],
)
def test_dates_as_people_write_them(load, folder, written, hour):
    write(folder, f"date: {written}")
    load(folder)
    assert Post.objects.get().published_at == datetime(2026, 3, 4, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    "tags", ["[蜂蜜, 2026]", "蜂蜜, 2026", "蜂蜜，2026、蜂蜜", "\n- 蜂蜜\n- 2026\n-"]
)
def test_tags_as_people_write_them(load, folder, tags):
    write(folder, f"tags: {tags}")
    load(folder)
    assert [tag.name for tag in Post.objects.get().tags.all()] == ["2026", "蜂蜜"]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("draft: true", "draft"),
        ('Draft: "Yes"', "draft"),
        ("published: false", "draft"),
        ("status: private", "draft"),
        ("draft: false", "published"),
        ("published: true", "published"),
    ],
)
def test_drafts_stay_drafts(load, folder, line, status):
    write(folder, line)
    load(folder)
    assert Post.objects.get().status == status


def test_a_site_generators_layout(load, folder):
    for name in ("hive/index.md", "_posts/wax.md", "_drafts/a.md", ".git/b.md", "_index.md"):
        write(folder, name=name)
    load(folder)
    assert {post.slug for post in Post.objects.all()} == {"hive", "wax"}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("date: 01/02/2026", "cannot read the date '01/02/2026'"),
        ("draft: perhaps", "draft must be true or false"),
        ("slug: bees", "its slug 'bees' is taken by"),
        (f"tags: [{'x' * 101}]", "name: Ensure this value has at most 100"),
        ("tags: [", "bad front matter"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_load(load, folder, line, reason):
    write(folder)
    write(folder, line, name="wrong.md")
    output, errors = load(folder)
    assert f"wrong.md: {reason}" in errors
    assert "1 added, 1 refused" in output


def test_a_bad_line_is_numbered_and_the_rest_load(load, folder):
    bad_date = {"id": 2, "body": BODY, "published": "soon"}
    path = corpus(folder, "{", bad_date, {"id": 3, "body": BODY}, {"id": 4, "body": "a\ud800\0"})
    _, errors = load(path)
    assert "line 1: not JSON" in errors
    assert "line 2: cannot read the date 'soon'" in errors
    assert sorted(Post.objects.values_list("slug", "body")) == [("3", BODY), ("4", "a")]


@pytest.mark.parametrize(("flags", "summary"), [([], BODY), (["--references"], "Theirs.")])
def test_a_corpus_summary_is_the_authors_only_on_request(load, folder, flags, summary):
    load(corpus(folder, {"id": 1, "body": BODY, "summary": "Theirs.", "keywords": ["k"]}), *flags)
    post = Post.objects.get()
    assert post.summary == summary
    assert (post.keywords == "k") == bool(flags)


def test_only_images_beside_the_post_are_copied(load, folder):
    for path in (folder / "a b.png", folder / "notes.key", folder.parent / "outside.png"):
        path.write_bytes(b"data")
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    names = ["./a%20b.png", "notes.key", "../outside.png", "link.png", "gone.png", "%00.png"]
    write(folder, body=" ".join(f"![x]({name})" for name in names))
    load(folder)
    assert [image.name for image in Image.objects.all()] == ["a b.png"]


def test_a_wrong_path_is_explained(load, folder):
    with pytest.raises(CommandError, match="holds no posts"):
        load(folder)
    with pytest.raises(CommandError, match="does not exist"):
        load(folder / "missing")
    write(folder)
    with pytest.raises(CommandError, match="neither a folder nor"):
        load(folder / "bees.md")


def test_an_empty_file_is_not_published(load, folder):
    write(folder)
    (folder / "empty.md").write_text("\n")
    assert "empty.md: body: This field cannot be blank." in load(folder)[1]
    assert Post.objects.get().slug == "bees"
