from datetime import timedelta
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from django_app.blog.markup import language_of
from django_app.blog.models import Category, Image, Post, Tag
from tests.browser import MARKUP
from tests.pages import queries_of, select, texts

from .processes import ROOT

pytestmark = pytest.mark.usefixtures("blog")

ATOM = "{http://www.w3.org/2005/Atom}"
BEES = "Bees gather nectar from clover and turn it into honey."


def publish(slug="bees", **fields):
    fields = {"title": "Bees", "body": BEES, "status": "published"} | fields
    return Post.objects.create(slug=slug, **fields)


def test_every_link_and_image_of_the_sample_blog_works(client, load):
    load(ROOT / "fixtures")
    seen, waiting = set(), {"/"}
    while waiting:
        seen.add(url := waiting.pop())
        response = client.get(url)
        assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            nodes = [node.attributes for node in select(response, "[href], [src]")]
            links = {urljoin(url, node.get("href") or node["src"]) for node in nodes}
            assert all(link.startswith("/") and not link.startswith("//") for link in links)
            if url.startswith("/search/"):  # Its filters combine without end.
                links = {link for link in links if not link.startswith("/search/")}
            waiting |= {link for link in links if "#" not in link} - seen - {"/admin/"}
    public = {post.get_absolute_url() for post in Post.objects.exclude(slug__regex="^draft|^sched")}
    assert {url for url in seen if url.startswith("/posts/") and url.endswith("/")} == public
    assert "/posts/cache-stampede/images/stampede.svg" in seen


def test_the_list_shows_summaries_in_a_constant_number_of_queries(client):
    def add(slug):
        post = publish(slug, category=Category.objects.create(name=slug))
        post.tags.create(name=slug)

    add("first")
    few = queries_of(lambda: client.get("/"))
    for number in range(5):
        add(f"more-{number}")
    assert queries_of(lambda: client.get("/")) == few
    assert texts(client.get("/"), ".summary") == [BEES] * 6


@pytest.mark.parametrize(
    "hidden", [{"status": "draft"}, {"published_at": timezone.now() + timedelta(days=1)}]
)
def test_drafts_and_scheduled_posts_are_for_editors_only(client, admin_client, hidden):
    publish()
    category = Category.objects.create(name="Secret")
    post = publish("plan", title="Secret bees", category=category, **hidden)
    post.tags.create(name="Secret")
    Image.objects.create(post=post, name="a.png", file=SimpleUploadedFile("a.png", b"png"))
    for url in ("/", "/feed/", "/posts/bees/", "/search/?q=bees", "/search/suggest/?q=bee"):
        assert "Secret" not in client.get(url).text
    for url in ("/posts/plan/", "/posts/plan/a.png", "/tags/Secret/", "/categories/Secret/"):
        assert client.get(url).status_code == 404
    page = admin_client.get("/posts/plan/")
    assert texts(page, ".notice") == ["Only editors can see this post."]
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("format", Post.Format.values)
def test_bodies_are_sanitised(client, format):
    links = '<a href="javascript:alert(3)">a</a> [b](javascript:alert(4))'
    publish(title=MARKUP, body=f"Fine.\n\n{MARKUP}<iframe></iframe>\n\n{links}", format=format)
    page = client.get("/posts/bees/")
    assert texts(page, "h1") == [MARKUP]
    assert texts(page, ".prose")[0].startswith("Fine.")
    assert not select(page, "main script, iframe, [onerror], [href^=javascript]")


def test_the_feed_has_summaries_as_text(client):
    publish(title="Bees\x0b & co", summary="1 <b> 2\x08")
    (entry,) = ElementTree.fromstring(client.get("/feed/").content).iter(f"{ATOM}entry")
    assert entry.findtext(f"{ATOM}title") == "Bees & co"
    assert entry.findtext(f"{ATOM}summary") == "1 &lt;b&gt; 2"


@pytest.mark.parametrize("name", ["CI/CD", "C#", "50% off?", "缓存"])
def test_any_tag_has_a_page(client, name):
    publish().tags.create(name=name)
    publish("other", title="Other")
    assert texts(client.get(Tag.objects.get().get_absolute_url()), "h1, h2") == [name, "Bees"]


def test_an_uploaded_image_is_served_with_scripts_disabled(admin_client, client):
    form = {
        "title": "Bees",
        "slug": "蜜蜂",
        "body": "![A hive](hive.svg)",
        "format": "markdown",
        "status": "published",
        "published_at_0": "2020-01-01",
        "published_at_1": "09:00",
        "image_set-TOTAL_FORMS": 1,
        "image_set-INITIAL_FORMS": 0,
        "image_set-0-file": SimpleUploadedFile("hive.svg", b"<svg/>"),
    }
    assert admin_client.post("/admin/blog/post/add/", form).status_code == 302
    response = client.get("/posts/蜜蜂/hive.svg")
    assert (response.getvalue(), response["Content-Type"]) == (b"<svg/>", "image/svg+xml")
    assert response["Content-Security-Policy"].startswith("sandbox;")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Celery 任务为什么发了两次", "zh-Hans"),
        ("沒有還原過的備份，不算備份", "zh-Hant"),
        ("What the character 茶 tells us about trade", "en"),
        ("", "en"),
    ],
)
def test_each_post_is_typeset_in_its_own_language(text, language):
    assert language_of(text) == language


def test_a_long_list_of_categories_is_folded_away(client):
    for number in range(13):
        assert not select(client.get("/"), "details")
        publish(f"post-{number}", category=Category.objects.create(name=f"Kind {number}"))
    assert len(select(client.get("/"), "details a")) == 13
