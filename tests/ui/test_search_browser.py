"""The search box and its filters, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.host.helpers import post
from tests.host.models import Category

pytestmark = pytest.mark.browser


def test_the_box_keeps_its_focus_and_choice_while_the_list_refreshes(page, live_server):
    post(title="Honey cake")
    post(title="Honey bees")
    page.goto(f"{live_server.url}/search/")
    box, listbox = page.get_by_role("combobox", name="Search"), page.get_by_role("listbox")
    options = listbox.get_by_role("option")
    box.fill("hon")
    expect(options).to_have_count(2)
    held = []
    page.route("**/suggest/?q=hone", lambda route: held.append(route), times=1)
    with page.expect_request("**/suggest/?q=hone"):
        box.press("e")
    box.press("ArrowDown")
    before = listbox.get_by_role("option", selected=True).element_handle()
    held[0].continue_()
    page.wait_for_function("option => !option.isConnected", arg=before)
    chosen = listbox.get_by_role("option", selected=True).get_attribute("id")
    expect(box).to_have_attribute("aria-activedescendant", chosen)
    expect(box).to_be_focused()
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    expect(box).to_have_value("hone")
    box.press("ArrowDown")
    expect(options).to_have_count(2)
    box.press("Tab")
    expect(options).to_have_count(0)


def test_after_back_the_form_shows_the_filters_of_its_results(page, live_server):
    post(category=Category.objects.create(name="Farm"))
    page.goto(f"{live_server.url}/search/?q=honey")
    page.get_by_text("Filters").click()
    page.get_by_label("Category").fill("Sea")
    page.get_by_label("Order").select_option("date")
    page.locator("[name=q]").fill("moon")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_text("with these filters")).to_be_visible()
    page.go_back()
    expect(page.locator(".summarizer-hit")).to_have_count(1)
    for name, value in {"q": "honey", "category": "", "order": "relevance"}.items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)
