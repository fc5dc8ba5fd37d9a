"""The examples in pages.md and admin.md work as written."""

import json
import re
from pathlib import Path
from types import ModuleType

from django.contrib import admin
from django.template import Context, Template

from summarizer_plugin.django.templatetags.summarizer import register
from tests.host.helpers import BEES, post
from tests.host.models import Article, Category
from tests.pages import texts

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("pages.md", "admin.md"))


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.S)


def test_the_urls_and_the_admin(site, client):
    urls = ModuleType("urls")
    vars(urls).update(urlpatterns=[], Article=Article)
    exec("\n".join(blocks("python")), vars(urls))
    admin.site.unregister(Article)  # Raises unless the example registered it.
    site.ROOT_URLCONF = urls
    post(title="Other")
    post(title="Latest", category=Category.objects.create(name="News"))
    assert len(texts(client.get("/search/?q=honey"), "h2")) == 2
    assert texts(client.get("/news/search/?q=honey"), "h2") == ["Latest"]


def test_the_template_and_the_list_of_tags():
    article = post(keywords=["bees", "honey"])
    context = Context({"article": article, "articles": [article]})
    assert texts(Template(*blocks("django")).render(context), "p") == [BEES, "bees · honey"]
    assert [name for name in register.tags | register.filters if f"`{name}`" not in PAGE] == []


def test_the_json_has_these_keys(client):
    post()
    shown, real = json.loads(*blocks("json")), client.get("/search/json/?q=honey").json()
    assert (shown.keys(), shown["results"][0].keys()) == (real.keys(), real["results"][0].keys())
