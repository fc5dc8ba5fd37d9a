"""The edit page in a browser, as an editor uses it."""

import pytest
from playwright.sync_api import expect

from tests.browser import log_in
from tests.host.helpers import BEES, TIDES, post
from tests.host.models import Article, Tag

pytestmark = pytest.mark.browser

FIRST, SECOND = BEES.replace(". ", ".|").split("|")


@pytest.fixture
def edit(live_server, admin_user, page):
    def open_post(article, site="desk"):
        log_in(page, f"{live_server}/{site}/", "admin", "password")
        page.goto(f"{live_server}/{site}/host/article/{article.pk}/change/")

    return open_post


def part(page, name):
    return page.locator(f"[data-part={name}]")


def owner(page, name="summary"):
    return page.locator(f".field-{name} .summarizer-owner")


def save(page):
    page.locator("[name=_continue]").click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    return Article.objects.get()


def test_each_field_says_whose_it_is_and_one_click_hands_it_back(page, edit):
    edit(post())
    expect(owner(page)).to_have_text("Generated")
    page.fill("#id_summary", BEES.replace("gather", "collect"))
    expect(owner(page)).to_have_text("The author’s")
    expect(owner(page, "keywords")).to_have_text("Generated")
    save(page)
    page.fill("#id_body", TIDES)
    expect(owner(page)).to_have_text("The author’s; the text has changed since")
    expect(part(page, "summary")).to_contain_text("collect")
    page.get_by_role("button", name="Generate it instead").click()
    expect(part(page, "summary")).to_have_text(TIDES)
    assert save(page).summary == TIDES


def test_the_panel_is_beside_the_body_or_directly_under_it(page, edit):
    edit(post())
    expect(part(page, "summary")).to_have_text(BEES)
    for width, is_beside in ((1400, True), (768, False), (375, False)):
        page.set_viewport_size({"width": width, "height": 900})
        body, panel = (page.locator(name).bounding_box() for name in ("#id_body", "#summarizer"))
        assert body["height"] > 200
        assert (panel["x"] >= body["x"] + body["width"]) == is_beside
        assert panel["y"] < body["y"] + (0 if is_beside else body["height"] + 40)


def test_what_is_previewed_is_what_is_saved(page, edit):
    edit(post())
    page.get_by_label("Most characters").fill("60")
    expect(part(page, "summary")).to_have_text(FIRST)
    keywords = part(page, "keywords").inner_text().split(" · ")
    saved = save(page)
    assert (saved.summary, saved.keywords) == (FIRST, keywords)
    expect(owner(page)).to_have_text("Generated")
    expect(part(page, "shown-length")).to_have_text("60")


def test_sentences_go_in_and_out_and_typed_text_comes_back(page, edit):
    edit(post(summary="Mine."))
    page.get_by_role("button", name="Use this summary").click()
    expect(page.locator("#id_summary")).to_have_value(BEES)
    expect(part(page, "sentences").locator("mark")).to_have_count(2)
    page.get_by_role("button", name=FIRST).click()
    expect(page.locator("#id_summary")).to_have_value(SECOND)
    for _ in range(2):
        page.locator("[data-action=undo]:visible").click()
    expect(part(page, "summary")).to_have_text("Mine.")
    part(page, "sentences").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#id_summary")).to_have_value(f"Mine. {FIRST}")
    assert save(page).summary == f"Mine. {FIRST}"


def test_tinymce_is_read_as_it_is_typed_in(page, edit):
    edit(post(), "rich")
    expect(part(page, "summary")).to_have_text(BEES)
    page.frame_locator("#id_body_ifr").locator("body").fill(TIDES)
    expect(part(page, "summary")).to_have_text(TIDES)
    page.get_by_role("button", name="Use this summary").click()
    assert save(page).summary == TIDES


def test_an_editor_that_cannot_be_read_offers_nothing(page, edit):
    edit(post(), "unknown-editor")
    expect(part(page, "message")).to_contain_text("cannot read this editor")
    expect(part(page, "result")).to_be_hidden()


def test_a_tag_can_be_taken_again_and_is_made_only_with_its_post(page, edit):
    edit(post())
    button = page.locator(".summarizer-tag.new").first
    button.click()
    expect(button).to_be_disabled()
    page.select_option("#id_tags", [])
    expect(button).to_be_enabled()
    button.click()
    assert not Tag.objects.exists()
    page.fill("#id_title", "")
    page.locator("[name=_continue]").click()
    expect(page.locator("#id_tags option:checked")).to_have_count(1)
    page.fill("#id_title", "Bees")
    assert save(page).tags.count() == 1


def test_a_post_too_big_to_send_stays_in_the_form(page, edit, site):
    site.DATA_UPLOAD_MAX_MEMORY_SIZE = 30_000
    edit(post())
    expect(part(page, "summary")).to_have_text(BEES)
    page.fill("#id_body", "好" * 10_000)
    expect(part(page, "result")).to_be_hidden()
    page.locator("[name=_continue]").click()
    expect(part(page, "message")).to_contain_text("larger than the site accepts")
    page.fill("#id_body", "好" * 9000)
    assert len(save(page).body) == 9000


def test_regenerate_renews_the_field_when_a_late_worker_has_done(page, edit, request):
    article = post()
    Article.objects.update(body=TIDES)
    queued = request.getfixturevalue("queued")
    edit(article)
    page.get_by_role("button", name="Regenerate").click()
    expect(part(page, "state")).to_have_text("Pending")
    expect(part(page, "summary")).to_have_text(TIDES)
    queued.pop().apply()
    expect(part(page, "state")).to_have_text("Up to date")
    expect(page.locator("#id_summary")).to_have_value(TIDES)
    page.fill("#id_body", BEES)
    save(page)
    queued.pop().apply()
    assert Article.objects.get().summary == BEES


def test_the_status_page_with_the_search_server_down(page, live_server, admin_user, stop_index):
    stop_index()
    post(title="Waiting")
    log_in(page, f"{live_server}/desk/", "admin", "password")
    page.goto(f"{live_server}/desk/summarizer/entry/")
    expect(page.locator(".summarizer-status tr", has_text="Waiting")).to_contain_text(
        "to be indexed"
    )
    page.get_by_role("button", name="Retry all").click()
    expect(page.locator(".messagelist .error").first).to_have_text("Posts that still fail: 1.")
    expect(page.locator(".messagelist .success")).to_have_count(0)
