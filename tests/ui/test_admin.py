import json

import pytest
from django.contrib.admin import AdminSite
from django.contrib.admin.models import LogEntry
from django.test import Client

from summarizer_plugin import MAX_TEXT_CHARS
from summarizer_plugin.django.admin import SummarizerAdminMixin
from summarizer_plugin.django.admin.panel import REQUESTS_A_MINUTE
from summarizer_plugin.django.admin.preview import MOST_CHARS
from summarizer_plugin.django.admin.tagging import NEW
from summarizer_plugin.django.models import Entry
from tests.host.helpers import BEES, TIDES, manage, post
from tests.host.models import Article, Memo, Page, Tag
from tests.pages import queries_of, select, texts

LIST = "/desk/host/article/"
PREVIEW, STATE, REGENERATE = (f"{LIST}summarizer/{n}/" for n in ("preview", "state", "regenerate"))


def edit(article):
    return f"{LIST}{article.pk}/change/"


def test_the_list_shows_each_state(admin_client):
    for text in (BEES, "RAISE"):
        Page.objects.create(code=text[:4], text=text)
    Page.objects.bulk_create([Page(code="Bulk", text=BEES)])
    assert sorted(
        texts(admin_client.get("/desk/host/page/"), ".field-summary_state div:first-child")
    ) == [
        "Failed: The post could not be read, or its summary could not be stored.",
        "Not summarised yet",
        "Up to date",
    ]


def test_the_list_needs_a_constant_number_of_queries(admin_client):
    post()
    few = queries_of(lambda: admin_client.get(LIST))
    for _ in range(5):
        post()
    assert queries_of(lambda: admin_client.get(LIST)) == few


def regenerate_all(client):
    chosen = list(Article.objects.values_list("pk", flat=True))
    return client.post(LIST, {"action": "regenerate_summaries", "_selected_action": chosen})


def test_regenerating_many_keeps_what_authors_typed(admin_client):
    post(), post(summary="Mine.")
    Article.objects.update(body=TIDES)
    regenerate_all(admin_client)
    assert [each.summary for each in Article.objects.order_by("pk")] == [TIDES, "Mine."]


def test_regenerating_one(admin_client):
    article = post()
    Article.objects.update(body=TIDES)
    answer = admin_client.post(REGENERATE, {"_summarizer_object": article.pk}).json()
    assert (answer["state"], answer["values"]["summary"]) == ("Up to date", TIDES)
    assert Article.objects.get().summary == TIDES
    assert admin_client.post(REGENERATE).json() == {"error": "Save the post first."}


@pytest.mark.parametrize(("permission", "title"), [("view", "Open"), ("change", "Locked")])
def test_regenerating_needs_permission_for_every_post(staff, permission, title):
    post(), post(title=title)
    Article.objects.update(body=TIDES)
    regenerate_all(staff(f"{permission}_article"))
    assert {each.summary for each in Article.objects.all()} == {BEES}


def test_the_preview_is_of_unsaved_text_and_saves_nothing(admin_client):
    article = post()
    form = {"_summarizer_object": article.pk, "body": TIDES, "_summarizer_length": 50}
    answer = admin_client.post(PREVIEW, form).json()
    assert " ".join(each["text"] for each in answer["sentences"]) == TIDES
    assert [each["text"] for each in answer["sentences"] if each["chosen"]] == [answer["summary"]]
    assert len(answer["summary"]) <= answer["max_chars"] == 50
    assert Article.objects.get().body == Entry.objects.get().summary == BEES


@pytest.mark.parametrize("length", ["", 70])
def test_the_preview_matches_what_saving_writes(admin_client, length):
    post(), post(TIDES)
    body = " ".join(f"{BEES[:-1]} in year {n}. {TIDES[:-1]} at pier {n}." for n in range(5))
    form = {"title": "Bees", "body": body, "_summarizer_length": length}
    answer = admin_client.post(PREVIEW, form).json()
    admin_client.post(f"{LIST}add/", form)
    article = Article.objects.get(title="Bees")
    assert (answer["summary"], answer["keywords"]) == (article.summary, article.keywords)
    article.body = TIDES * 3
    article.save()
    assert len(Article.objects.get(title="Bees").summary) <= (length or 300)


def test_the_list_says_whose_each_field_is(admin_client):
    article = post(summary="Mine.")
    lines = ".field-summary_state div"
    assert texts(admin_client.get(LIST), lines)[1:] == [
        "Summary: The author’s",
        "Keywords: Generated",
    ]
    article.body = TIDES
    article.save()
    assert texts(admin_client.get(LIST), lines)[1].endswith("the text has changed since")


@pytest.mark.parametrize(
    ("typed", "index", "expected"),
    [
        ("Two hums.", 0, "One buzzes. Two hums."),
        ("One buzzes. Two hums.", 0, "Two hums."),
        ("My words.", 1, "My words. Two hums."),
        ("My words. Two hums.", 1, "My words."),
    ],
)
def test_a_sentence_goes_in_or_out_and_typed_words_stay(admin_client, typed, index, expected):
    form = {"body": "One buzzes. Two hums.", "summary": typed, "_summarizer_toggle": index}
    assert admin_client.post(PREVIEW, form).json() == {"stored": expected}


def test_the_preview_follows_a_body_function_and_the_fields_length(admin_client):
    form = {"text": f"{BEES} PAYWALL {TIDES}", "_summarizer_length": 500}
    answer = admin_client.post("/desk/host/page/summarizer/preview/", form).json()
    assert " ".join(each["text"] for each in answer["sentences"]) == BEES
    assert answer["max_chars"] == 40


def test_a_failing_body_function_is_a_message(admin_client):
    response = admin_client.post("/desk/host/page/summarizer/preview/", {"text": "RAISE"})
    assert response.status_code == 400
    assert "RuntimeError" in response.json()["error"]


def test_a_summary_is_escaped_for_a_field_that_holds_html(admin_client):
    answer = admin_client.post("/desk/host/story/summarizer/preview/", {"text": "Use <b> well."})
    assert answer.json()["stored"] == "Use &lt;b&gt; well."


def test_the_preview_works_with_the_index_down(admin_client, stop_index):
    stop_index()
    assert admin_client.post(PREVIEW, {"body": BEES}).json()["summary"] == BEES


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"body": "x" * (MOST_CHARS + 1)}, "at most 200,000 characters"),
        ({"body": "x" * (MAX_TEXT_CHARS + 1)}, "The limit is 2,000,000"),
        ({"body": BEES, "_summarizer_length": "0"}, "greater than or equal to 1"),
        ({"body": BEES, "_summarizer_length": "long"}, "whole number"),
    ],
)
def test_a_bad_preview_is_told_why(admin_client, form, message):
    response = admin_client.post(PREVIEW, form)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_previews_are_limited_in_rate(admin_client):
    codes = [admin_client.post(PREVIEW).status_code for _ in range(REQUESTS_A_MINUTE + 1)]
    assert codes == [200] * REQUESTS_A_MINUTE + [429]


def test_the_sites_own_tags_come_first(admin_client):
    for name in ("hives", "蜂蜜", "love", "ocean"):
        Tag.objects.create(name=name)
    tags = admin_client.post(PREVIEW, {"body": f"{BEES}\n\n蜂蜜很甜。"}).json()["tags"]
    assert {tag["name"] for tag in tags[:2]} == {"hives", "蜂蜜"}  # "love" is only in "clover".
    assert [tag["existing"] for tag in tags] == [True, True] + [False] * (len(tags) - 2)
    assert len(tags) > 2
    assert "hive" not in [tag["name"] for tag in tags]


def add_with(client, *tags, title="T"):
    return client.post(
        f"{LIST}add/", {"title": title, "body": BEES, "tags": [NEW + t for t in tags]}
    )


def test_a_new_tag_needs_permission_to_add_tags(staff):
    client = staff("add_article")
    assert client.post(PREVIEW, {"body": BEES}).json()["tags"] == []
    assert texts(add_with(client, "honey"), ".errorlist") == ["You may not add tags."]
    assert not Tag.objects.exists()


def test_a_new_tag_is_validated_logged_and_made_once_with_its_post(staff):
    client = staff("add_article", "add_tag")
    assert "at most 50" in add_with(client, "x" * 51).text
    assert f"{NEW}honey" in add_with(client, "honey", title="").text
    assert not Tag.objects.exists()
    add_with(client, "honey"), add_with(client, "Honey")
    assert Tag.objects.get().article_set.count() == 2
    assert LogEntry.objects.filter(object_repr="honey").count() == 1


@pytest.mark.parametrize(("accepted", "expected"), [("summary", BEES), ("", TIDES)])
def test_only_a_summary_that_was_taken_survives_an_edit(admin_client, accepted, expected):
    article = post()
    form = {"title": "T", "body": TIDES, "summary": BEES, "_summarizer_accept": accepted}
    assert admin_client.post(edit(article), form).status_code == 302
    assert Article.objects.get().summary == expected


@pytest.mark.parametrize("url", [PREVIEW, STATE, REGENERATE])
def test_every_view_checks_login_permission_method_and_csrf(client, staff, admin_user, url):
    article, locked = post(), post(title="Locked")
    assert client.post(url).url.startswith("/desk/login/")
    for permissions, key in [
        (["view_article"], article.pk),
        (["add_article"], article.pk),
        (["change_article"], ""),
        (["change_article"], locked.pk),
        (["change_memo", "add_memo"], article.pk),
    ]:
        response = staff("add_tag", *permissions).post(url, {"_summarizer_object": key})
        assert response.status_code == 403
    assert staff("change_article").post(url, {"_summarizer_object": "none"}).status_code == 404
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(admin_user)
    assert strict.get(url).status_code == 405
    assert strict.post(url, {"_summarizer_object": article.pk}).status_code == 403


def test_the_panel_is_for_those_who_may_edit(staff):
    article = post()
    assert not select(staff("view_article").get(edit(article)), "#summarizer")
    (options,) = texts(staff("change_article").get(edit(article)), "#summarizer-options")
    assert json.loads(options)["urls"]["preview"] == PREVIEW


def test_a_model_with_no_summary_field_has_a_preview_but_nothing_to_take(admin_client):
    memo = Memo.objects.create(title="Memo", text=BEES)
    page = admin_client.get(f"/desk/host/memo/{memo.pk}/change/")
    assert select(page, "[data-part=summary]")
    assert not select(page, "[data-part=take]")


def test_the_hosts_own_template_is_kept(admin_client, templates):
    (templates / "themed.html").write_text(
        '{% extends "admin/change_form.html" %}'
        "{% block after_field_sets %}<aside>House style</aside>{% endblock %}"
    )
    page = admin_client.get("/themed/host/article/add/")
    assert texts(page, "form aside, #summarizer h2") == ["House style", "What will be published"]


def test_a_check_names_a_model_that_is_not_registered():
    site = AdminSite(name="checked")
    assert SummarizerAdminMixin(Article, site).check() == []
    (error,) = SummarizerAdminMixin(Tag, site).check()
    assert error.msg.startswith("host.Tag is not registered")


def test_the_tags_that_like_posts_were_given_are_suggested_first(admin_client):
    apiary, ocean = Tag.objects.create(name="Apiary"), Tag.objects.create(name="Ocean")
    for number in range(4):
        post(f"{BEES} Hive {number} is calm.").tags.add(apiary)
        post(f"{TIDES} Pier {number} is wet.").tags.add(ocean)
    manage("learn")
    tags = admin_client.post(PREVIEW, {"body": "Clover gives bees their nectar."}).json()["tags"]
    assert [tag["name"] for tag in tags if tag["existing"]] == ["Apiary"]
    assert "Tagged posts: 8. Tags: 2." in admin_client.get("/desk/summarizer/entry/").text
