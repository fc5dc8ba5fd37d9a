"""The editor's and the reader's paths through the running demo."""

import pytest
from playwright.sync_api import expect

from tests.browser import MARKUP, log_in

from .processes import demo, environment, manage

pytestmark = pytest.mark.browser

TITLE = f"苔藓 {MARKUP}"
BODY = f"""苔藓喜欢背阴而潮湿的石墙，在阳台的角落里也能生长。

养苔藓最要紧的是保持湿润，每天早晚各喷一次水。番茄需要的阳光，对苔藓来说太强了。

标签上写着 `{MARKUP}` 的那一盆长得最好。

{MARKUP}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with demo(environment(tmp_path_factory.mktemp("demo"))) as running:
        yield running


def test_an_editor_publishes_and_a_reader_finds_it(page, server):
    log_in(page, f"{server.url}admin/", "admin", server.password)
    page.goto(f"{server.url}admin/blog/post/add/")
    page.fill("#id_title", TITLE)
    page.fill("#id_slug", "moss")
    page.fill("#id_body", BODY)
    expect(page.locator("[data-part=sentences]")).to_contain_text(MARKUP)

    page.get_by_label("Most characters").fill("40")
    expect(page.locator("#summarizer mark")).to_have_count(1)
    page.get_by_role("button", name="Use this summary").click()
    summary = page.input_value("#id_summary")
    assert 0 < len(summary) <= 40
    assert "".join(page.locator("#summarizer mark").all_inner_texts()).startswith(summary[:10])

    expect(page.locator(".summarizer-tag").first).to_have_text("番茄")  # The blog has this tag.
    page.locator(".summarizer-tag").first.click()
    page.locator(".summarizer-tag.new", has_text="苔藓").first.click()
    expect(page.locator(".select2-selection__choice")).to_contain_text(["番茄", "苔藓"])
    page.select_option("#id_status", "published")
    page.locator("[name=_continue]").click()

    page.get_by_role("button", name="Regenerate").click()
    expect(page.locator("[data-part=state]")).to_have_text("Up to date")
    page.reload()
    expect(page.locator("#id_summary")).to_have_value(summary)

    page.context.clear_cookies()
    page.goto(server.url)
    entry = page.locator(".entry", has_text=TITLE)
    expect(entry.locator(".summary")).to_have_text(summary)
    expect(entry.locator(".tag")).to_contain_text(["番茄", "苔藓"])

    page.locator("[name=q]").fill("苔藓")
    expect(page.locator(".summarizer-suggestions a")).to_have_text([TITLE])
    page.locator("[name=q]").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".summarizer-hit p")).to_contain_text(MARKUP)
    expect(page.locator("[name=q]")).to_have_value(MARKUP)
    page.locator(".summarizer-hit a").click()
    expect(page.locator("h1")).to_have_text(TITLE)
    expect(page.locator(".prose code")).to_have_text(MARKUP)


def test_a_reader_needs_no_mouse(page, server):
    page.goto(server.url)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_in_viewport()
    for _ in range(page.locator(".masthead a").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.type("sqli")
    expect(page.locator(".summarizer-suggestions a").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".summarizer-suggestions")).to_be_hidden()
    page.keyboard.type("te")
    expect(page.locator(".summarizer-suggestions a").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("A year of running a blog on SQLite")


def test_a_misspelling_is_searched_as_what_was_meant(page, server):
    page.goto(f"{server.url}search/?q=safron")
    expect(page.locator("main")).to_contain_text("Showing results for “saffron”")
    expect(page.locator(".summarizer-hit h2")).to_have_text(["BM25 in plain words"])


def test_pages_fit_a_phone_and_follow_dark_mode(page, server):
    page.set_viewport_size({"width": 320, "height": 640})
    for path in ("", "posts/composite-index/", "posts/bm25-explained/", "search/?q=的&order=date"):
        page.goto(server.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 24, 23)")


@pytest.mark.parametrize("verb", ["change", "view"])
def test_no_link_or_box_refuses_a_user_who_has_only_post_permissions(page, server, verb):
    script = f"""
user = User.objects.create_user("{verb}", password="password", is_staff=True)
user.user_permissions.set(Permission.objects.filter(codename__in=["{verb}_post", "view_image"]))
print(Image.objects.first().post_id)
"""
    key = manage(server.env, "shell", "-v", "0", "-c", script).stdout.strip()
    log_in(page, f"{server.url}admin/", verb, "password")
    page.set_viewport_size({"width": 768, "height": 900})
    page.goto(f"{server.url}admin/blog/post/{key}/change/")
    links = page.locator("#content a[href^='/']").evaluate_all("all => all.map(a => a.href)")
    assert {page.request.get(link).status for link in links if "__fk__" not in link} == {200}
    if verb == "change":
        page.locator(".field-tags .select2-search__field").fill("番")
        expect(page.locator(".select2-results__option")).to_have_text(["番茄"])
        assert page.evaluate("document.documentElement.scrollWidth") == 768


def test_a_long_chinese_post_is_saved(page, server):
    log_in(page, f"{server.url}admin/", "admin", server.password)
    page.goto(f"{server.url}admin/blog/post/add/")
    page.fill("#id_title", "Long")
    page.evaluate("id_body.value = '蜜蜂从三叶草上采集花蜜。\\n'.repeat(75000)")
    expect(page.locator("[data-part=message]")).to_contain_text("at most 200,000")
    page.locator("[name=_save]").click()
    expect(page.locator(".messagelist .success")).to_be_visible()
