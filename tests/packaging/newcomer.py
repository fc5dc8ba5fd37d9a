"""Someone with a new virtual environment, a new Django project and the README."""

import json
import os
import re
import shlex
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
POST = "缓存把热点数据放在内存里。"

MODELS = """
from django.db import models

class Article(models.Model):
    title = models.CharField(max_length=200)
    body = models.TextField()
    status = models.CharField(max_length=10, default="published")
    summary = models.TextField(blank=True)
    keywords = models.JSONField(default=list, blank=True)
"""
ADMIN = """
from django.contrib import admin
from summarizer_plugin.django.admin import SummarizerAdminMixin
from .models import Article

@admin.register(Article)
class ArticleAdmin(SummarizerAdminMixin, admin.ModelAdmin):
    pass
"""
VISIT = """
import json, re
from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from django.test import Client
from blog.models import Article

client = Client(headers={"host": "localhost"})
client.force_login(User.objects.get_or_create(username="a", is_staff=True, is_superuser=True)[0])
urls = ["/search/?q=热点", "/admin/blog/article/add/", "/admin/summarizer/entry/"]
pages = [client.get(url).text for url in urls]
assets = set(re.findall('"/static/(summarizer/[^"]+)', "".join(pages)))
print(json.dumps({
    "summaries": [article.summary for article in Article.objects.all()],
    "pages": pages,
    "assets": {name: bool(finders.find(name)) for name in assets},
}))
"""


def readme_blocks():
    """The language and code of each block in the README's section for Django sites."""
    section = (ROOT / "README.md").read_text("utf-8").split("## Add it to a Django site")[1]
    return re.findall(r"```(\w+)\n(.*?)```", section.split("\n## ")[0], re.S)


class Newcomer:
    def __init__(self, home):
        self.home = home
        venv.create(home / "venv", with_pip=True)
        ours = ("PYTHON", "DJANGO_", "VIRTUAL_ENV")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["PATH"] = f"{home / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"
        self.env["PIP_NO_COMPILE"] = "0"  # pip reads this as compile=0, which halves an install.

    def run(self, command, folder=None):
        done = subprocess.run(
            ["sh", "-ec", command],
            cwd=folder or self.home,
            env=self.env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
        return done.stdout

    def install(self, url, extras=""):
        self.run(f"pip install {shlex.quote(f'summarizer-plugin[{extras}] @ {url}')}")

    def packages(self):
        return {each["name"].lower() for each in json.loads(self.run("pip list --format json"))}

    def append(self, name, text):
        with (self.home / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    def shell(self, code):
        return self.run(f"python manage.py shell -v 0 -c {shlex.quote(code)}")

    def save_post(self, body=POST):
        self.shell(f"Article.objects.create(title='Note', body={body!r})")

    def start_site(self):
        """A blog with one post, from before it had the plugin."""
        self.run("django-admin startproject mysite . && python manage.py startapp blog")
        self.append("mysite/settings.py", 'INSTALLED_APPS += ["blog"]')
        self.append("blog/models.py", MODELS)
        self.run("python manage.py makemigrations && python manage.py migrate")
        self.save_post()

    def follow_readme(self):
        """Do each step after the install, word for word. A block's first line names its file."""
        for language, code in readme_blocks()[1:]:
            if language == "sh":
                self.run(code)
            else:
                name = code.splitlines()[0].removeprefix("# ")
                self.append(name if "/" in name else f"mysite/{name}", code)
        self.append("blog/admin.py", ADMIN)

    def visit(self):
        return json.loads(self.shell(VISIT))
