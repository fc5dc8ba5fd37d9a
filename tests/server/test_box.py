"""The search box, on a page that comes from another origin."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser import MARKUP, page  # noqa: F401
from tests.sites import BODY, POST, write

pytestmark = pytest.mark.browser


def test_a_reader_finds_a_post_with_the_keyboard(page, serve, tmp_path):  # noqa: F811
    posts = {f"{n}.md": f"# Hive {n}\n\n{BODY}" for n in range(11)}
    posts["bees.md"] = POST
    posts["markup.md"] = f"---\ntitle: '{MARKUP} Zeppelin'\n---\nA zeppelin is `{MARKUP}`."
    url = serve(write(tmp_path / "posts", posts))
    script = f'<!doctype html><script src="{url}/search.js"></script><h1>Blog</h1>'
    write(tmp_path / "public", {"index.html": script, "bees/index.html": "<h1>Bees</h1>"})
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "public")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{site.server_port}/")
            box, links = page.get_by_role("searchbox"), page.get_by_role("link")
            for typed in ["zepp", "zeppelin"]:
                box.fill(typed)
                expect(links.first).to_contain_text(f"{MARKUP} Zeppelin")
                box.press("Escape")
                expect(links).to_have_count(0)
            box.fill("queen")
            page.get_by_role("button", name="More results").click()
            expect(links).to_have_count(12)
            box.fill("xylophone")
            expect(page.get_by_role("status")).to_have_text("Nothing matches.")
            box.fill('"bees in winter"')
            expect(links).to_have_count(1)
            page.keyboard.press("ArrowDown")
            page.keyboard.press("Enter")
            expect(page.locator("h1")).to_have_text("Bees")
        finally:
            site.shutdown()
