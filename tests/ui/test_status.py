from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from summarizer_plugin import MAX_TEXT_CHARS
from summarizer_plugin.django.models import Entry
from tests.browser import MARKUP
from tests.host.helpers import BEES, post
from tests.host.models import Article, Page
from tests.pages import select, texts

pytestmark = pytest.mark.django_db(transaction=True, databases="__all__")

STATUS = "/desk/summarizer/entry/"


def test_a_healthy_site(admin_client):
    post(), post(status="draft")
    assert select(admin_client.get("/desk/"), f'a[href="{STATUS}"]')
    page = admin_client.get(STATUS)
    assert texts(page, ".summarizer-status .messagelist") == ["Everything is working."]
    assert texts(page, ".summarizer-status td")[:5] == ["2", "1", "1", "0", "0"]


def test_a_failure_has_a_reason_a_link_and_a_retry(admin_client):
    Page.objects.create(code="a_1/b", text="RAISE")
    page = admin_client.get(STATUS)
    assert texts(page, "td code") == ["RuntimeError: no such block"]
    assert texts(admin_client.post(STATUS, follow=True), ".messagelist .error") == [
        "Posts that still fail: 1.",
        "Pages: Some posts failed.",
    ]
    (link,) = select(page, ".summarizer-status a")
    assert admin_client.get(link.attributes["href"]).context["original"].code == "a_1/b"
    Page.objects.update(text=BEES)
    page = admin_client.post(STATUS, follow=True)
    assert texts(page, ".messagelist li") == ["Posts tried again: 1.", "Everything is working."]


def test_a_failure_is_named_and_explained_in_the_editors_language(admin_client, staff):
    post("好" * (MAX_TEXT_CHARS + 1), title="长文")
    page = admin_client.get(STATUS, headers={"accept-language": "zh-hans"})
    assert texts(page, ".summarizer-status a") == ["长文"]
    assert "太长" in page.text
    assert "长文" not in staff("view_entry").get(STATUS).text


def test_a_scheduled_post_that_has_come_due_is_no_fault(admin_client):
    due = post(published_at=timezone.now() + timedelta(days=1))
    Article.objects.update(published_at=due.published_at - timedelta(days=2))
    Entry.objects.update(due_at=1)
    assert texts(admin_client.get(STATUS), ".messagelist") == ["Everything is working."]


def test_one_click_picks_up_what_sent_no_signal(admin_client):
    post()
    Article.objects.bulk_create([Article(body=BEES)])
    assert "not been picked up" in admin_client.get(STATUS).text
    assert "Everything is working." in admin_client.post(STATUS, {"check": 1}, follow=True).text


def test_a_missed_search_goes_once_it_finds_something(admin_client):
    admin_client.get("/search/", {"q": "clover"})
    assert "clover" in admin_client.get(STATUS).text
    post()
    assert "clover" not in admin_client.get(STATUS).text


def test_an_outage_is_shown_without_credentials(admin_client, stop_index):
    stop_index()
    post()
    page = admin_client.get(STATUS)
    assert texts(page, ".messagelist .error")[0].startswith("Index: ")
    assert texts(page, ".summarizer-status td")[:5] == ["1", "1", "?", "1", "0"]
    assert "hunter2" not in page.text


def test_missed_searches_are_listed_as_text_most_frequent_first(admin_client):
    for query in ("rare", MARKUP, MARKUP):
        admin_client.get("/search/", {"q": query})
    cells = texts(admin_client.get(STATUS), ".summarizer-status table:last-child td")
    assert cells[0::3] == [MARKUP, "rare"]
    assert cells[1::3] == ["2", "1"]


def test_permissions_and_csrf(client, staff, admin_user):
    Page.objects.create(code="a", text="RAISE")
    assert client.get(STATUS).status_code == 302
    assert staff("change_page").get(STATUS).status_code == 403
    viewer = staff("view_entry")
    assert not select(viewer.get(STATUS), ".summarizer-status [type=submit]")
    assert viewer.post(STATUS).status_code == 403
    assert staff("change_entry").post(STATUS).status_code == 302
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(admin_user)
    assert strict.post(STATUS).status_code == 403
