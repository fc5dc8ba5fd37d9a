import pytest
from django.test import Client

from tests.browser import MARKUP
from tests.host.helpers import BEES, post
from tests.host.models import Page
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
    assert "RuntimeError: no such block" in texts(page, "td")
    (link,) = select(page, ".summarizer-status a")
    assert admin_client.get(link.attributes["href"]).context["original"].code == "a_1/b"
    Page.objects.update(text=BEES)
    page = admin_client.post(STATUS, follow=True)
    assert texts(page, ".messagelist li") == ["Posts tried again: 1.", "Everything is working."]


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
    assert not select(viewer.get(STATUS), ".summarizer-status form")
    assert viewer.post(STATUS).status_code == 403
    assert staff("change_entry").post(STATUS).status_code == 302
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(admin_user)
    assert strict.post(STATUS).status_code == 403
