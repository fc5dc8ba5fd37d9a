"""One click takes a suggested tag, whichever widget the host's form has."""

import pytest
from playwright.sync_api import expect

from tests.browser import log_in
from tests.host.models import Article, Page, Tag

pytestmark = pytest.mark.browser


@pytest.fixture
def take(live_server, admin_user, page):
    def take_tags(site, model, fields):
        log_in(page, f"{live_server}/{site}/", "admin", "password")
        page.goto(f"{live_server}/{site}/host/{model}/add/")
        for name, value in fields.items():
            page.fill(f"#id_{name}", value)
        for name in ("honey", "wax"):
            button = page.locator(".summarizer-tag", has_text=name)
            button.click()
            expect(page.locator("[data-part=message]")).to_contain_text("Copied")
            page.get_by_role("button", name="Refresh").click()
            expect(page.locator("[data-part=message]")).to_be_empty()
            expect(button).to_be_disabled()
        page.locator("[name=_save]").click()
        expect(page.locator(".messagelist .success")).to_be_visible()

    return take_tags


TEXT = "The honey and the wax are in the hive."


@pytest.mark.parametrize("admin_site", ["desk", "two-lists", "checkboxes"])
def test_a_relation(take, admin_site):
    Tag.objects.create(name="honey")
    take(admin_site, "article", {"title": "Hive", "body": TEXT})
    assert sorted(tag.name for tag in Article.objects.get().tags.all()) == ["honey", "wax"]


def test_a_json_field(take):
    take("no-tags", "article", {"title": "Hive", "body": TEXT})
    assert Article.objects.get().keywords == ["honey", "wax"]


def test_a_text_field(take):
    take("desk", "page", {"code": "hive", "text": TEXT})
    assert Page.objects.get().topics == "honey, wax"
