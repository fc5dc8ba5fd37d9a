import pytest

from django_app.blog.models import Post
from tests.pages import select, texts

from .processes import ROOT

pytestmark = pytest.mark.usefixtures("blog")


def test_the_digest_shows_topics_with_links_to_their_posts(client, load):
    load(ROOT / "fixtures")
    response = client.get("/digest/")
    topics = [[a.attributes["href"] for a in each.css("a")] for each in select(response, ".entry")]
    assert ["/posts/ferry-goes-electric/", "/posts/ferry-charger-fault/"] in topics
    assert any("夜间开放" in summary for summary in texts(response, ".summary"))
    assert not [link for links in topics for link in links if "draft" in link or "sched" in link]
    assert select(client.get("/"), 'nav a[href="/digest/"]')


def test_what_authors_wrote_stays_text(client):
    assert texts(client.get("/digest/"), "main p") == ["Nothing has been published yet."]
    text = "Type <script>alert(1)</script> & wait."
    Post.objects.create(slug="x", title="<i>Hi</i>", body=text, format="text", status="published")
    response = client.get("/digest/")
    assert texts(response, ".summary") == [text]
    assert texts(response, ".entry h2") == texts(response, ".entry a") == ["<i>Hi</i>"]
