"""docs/recipes.md, word for word, on an installed wheel."""

import json
import re

import pytest

from .newcomer import POST, ROOT

pytestmark = pytest.mark.packaging

BLOG_PAGE = """
from wagtail import blocks
from wagtail.fields import StreamField

class BlogPage(Page):
    body = StreamField([("paragraph", blocks.RichTextBlock())])
"""
PUBLISH = f"""
from django.test import Client
body = [("paragraph", "<p>{POST}</p>")]
HomePage.objects.get().add_child(instance=BlogPage(title="Cache", body=body))
(hit,) = Client(headers={{"host": "localhost"}}).get("/search/json/?q=热点").json()["results"]
print(BlogPage.objects.get().search_description, hit["url"])
"""
CALL = """
from django.db import transaction
from rest_framework.test import APIRequestFactory
from blog.api import ArticleViewSet
from blog.views import find

requests = APIRequestFactory()
with transaction.atomic():
    request = requests.post("/", {"title": "API", "body": "热点很多。"}, format="json")
    print(ArticleViewSet.as_view({"post": "create"})(request).data["summary"])
print(find(requests.get("/", {"q": "内存"})).content.decode())
"""


def follow(user, heading):
    section = (ROOT / "docs/recipes.md").read_text("utf-8").split(f"\n## {heading}\n")[1]
    for code in re.findall(r"```python\n(.*?)```", section.split("\n## ")[0], re.S):
        name = code.splitlines()[0].removeprefix("# ")
        user.append(
            name if (user.home / name).parent.is_dir() and "/" in name else f"mysite/{name}", code
        )


def test_wagtail(user, urls):
    user.install(urls["wheel"], "django")
    user.run("pip install wagtail && wagtail start mysite .")
    user.append("home/models.py", BLOG_PAGE)
    follow(user, "Wagtail")
    user.run("python manage.py makemigrations && python manage.py migrate")
    assert user.shell(PUBLISH) == f"{POST} /cache/\n"


def test_rest_framework_and_leaving_haystack(user, site_with):
    site_with("wheel", "django")
    user.run("pip install djangorestframework")
    follow(user, "Django REST framework")
    follow(user, "Leaving Haystack")
    summary, found = user.shell(CALL).splitlines()
    assert summary == "热点很多。"
    assert json.loads(found) == {"hits": [["Note", POST.replace("内存", "<mark>内存</mark>")]]}
