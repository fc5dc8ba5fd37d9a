"""Fixtures for tests in real Chromium."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# If any page ran this, the fixture below would see its dialog.
MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


@pytest.fixture
def page(monkeypatch):
    """A tab that fails its test on a script error, a dialog, or a request to another host."""
    chromium = os.environ.get("TEST_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not on PATH, and TEST_CHROMIUM is not set")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop.
    expect.set_options(timeout=30_000)
    faults = []

    def refuse(route):
        faults.append(f"requested {route.request.url}")
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        tab = browser.new_page(locale="en-US", viewport={"width": 1100, "height": 800})
        tab.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", "localhost"), refuse)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield tab
        browser.close()
    assert faults == []


def log_in(page, admin_url, user, password):
    page.goto(admin_url)
    page.fill("#id_username", user)
    page.fill("#id_password", password)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#user-tools")).to_be_visible()
