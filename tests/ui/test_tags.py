from django.template import RequestContext, Template
from django.test import RequestFactory

from tests.browser import MARKUP
from tests.host.helpers import BEES, TIDES, post
from tests.host.models import Article, Memo
from tests.pages import queries_of, select, texts


def render(source, **context):
    template = Template("{% load summarizer %}" + source)
    return template.render(RequestContext(RequestFactory().get("/"), context))


def test_summary_and_keywords_are_escaped():
    article = post(summary="<b>Bold</b>", keywords=["a&b", "<i>"])
    assert render("{% summary a %}", a=article) == "&lt;b&gt;Bold&lt;/b&gt;"
    assert render("{% keywords a ' / ' %}", a=article) == "a&amp;b / &lt;i&gt;"
    assert render("{% keyword_list a as words %}{{ words.1 }}", a=article) == "&lt;i&gt;"


def test_a_post_with_no_result_yet_shows_nothing():
    assert render("{% summary a %}{% keywords a %}", a=Article(body=BEES)) == ""


def test_meta_description_and_open_graph():
    article = post(title=f'"{MARKUP}', summary='Say "hi"', keywords=["bees"])
    tags = [node.attributes for node in select(render("{% summary_meta a %}", a=article), "meta")]
    assert {tag.get("name") or tag["property"]: tag["content"] for tag in tags} == {
        "description": 'Say "hi"',
        "og:description": 'Say "hi"',
        "og:title": f'"{MARKUP}',
        "og:type": "article",
        "og:url": f"http://testserver{article.get_absolute_url()}",
        "article:tag": "bees",
    }


def test_a_list_costs_two_queries_whatever_its_length():
    for _ in range(6):
        Memo.objects.create(title="Memo", text=BEES)
    source = "{% for m in memos|with_summaries %}<p>{% summary m %}</p>{% keywords m %}{% endfor %}"
    assert texts(render(source, memos=Memo.objects.all()), "p") == [BEES] * 6
    assert queries_of(lambda: render(source, memos=Memo.objects.all())) == 2


def test_related_posts_leave_out_drafts():
    for number in range(4):
        post(TIDES, title=f"Tides {number}")
    article = post(title="Bees and honey")
    post(title="More bees and honey")
    post(title="Draft bees and honey", status="draft")
    assert texts(render("{% related_posts a %}", a=article), "a") == ["More bees and honey"]


def test_related_posts_vanish_while_the_index_is_down(stop_index):
    article, _ = post(), post()
    stop_index()
    assert render("{% related_posts a %}", a=article).strip() == ""


def test_the_search_form_points_at_the_included_views():
    form = render("{% search_form %}")
    assert select(form, "form")[0].attributes["action"] == "/search/"
    assert select(form, "input")[0].attributes["data-suggest"] == "/search/suggest/"
