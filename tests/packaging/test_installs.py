"""Each way to install, and each extra, in a clean environment outside the checkout."""

import json
import subprocess
import tarfile
import zipfile

import pytest

from tests.pages import texts
from tests.services import Elasticsearch, OpenSearch, Redis
from tests.waiting import eventually

from .newcomer import POST, ROOT, readme_blocks

pytestmark = pytest.mark.packaging

CELERY_APP = """
import os
from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mysite.settings")
app = Celery("mysite", broker="{url}")
"""


def hits(user):
    return texts(user.visit()["pages"][0], ".summarizer-hit p")


def test_the_wheel_has_the_whole_package_and_nothing_else(dist):
    listed = subprocess.check_output(["git", "ls-files", "summarizer_plugin"], cwd=ROOT, text=True)
    with zipfile.ZipFile(dist["wheel"]) as wheel, tarfile.open(dist["sdist"]) as sdist:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
        assert not [name for name in sdist.getnames() if "secret-key" in name or ".venv" in name]
    assert names >= {*listed.splitlines(), "summarizer_plugin/py.typed"}
    assert {name.split("/")[0] for name in names} == {"summarizer_plugin"}


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_the_command_alone_and_then_a_django_site(user, urls, site_with, source):
    user.install(urls[source])
    assert not user.packages() & {"django", "celery", "pytest", "hypothesis", "mypy"}
    user.append("post.md", f"---\ntitle: 快取\n---\n{POST}")
    assert json.loads(user.run("summarizer summarize post.md --json"))["summary"] == POST
    user.append("posts.jsonl", json.dumps({"id": 1, "body": "Bees make honey."}))
    assert "honey" in json.loads(user.run("summarizer batch posts.jsonl --jobs 2"))["keywords"]

    site_with(source, "django", 'LANGUAGE_CODE = "zh-hans"')
    user.save_post("热点很多。")
    seen = user.visit()
    search, edit, status = seen["pages"]
    assert seen["summaries"] == [POST, "热点很多。"]
    assert texts(search, ".summarizer-count") == ["共 2 条结果"]
    assert texts(edit, "#summarizer h2") == ["将要发布的内容"]
    assert texts(status, ".success") == ["一切正常。"]
    assert list(seen["assets"].values()) == [True] * 4


def test_the_readmes_own_install_command(user):
    user.run(readme_blocks()[0][1], ROOT)
    user.start_site()
    user.follow_readme()
    assert hits(user) == [POST]


@pytest.mark.parametrize(
    ("source", "extra", "option"),
    [
        ("sdist", "jieba", "segmenter='jieba'"),
        ("git", "word2vec", "method='cooccurrence,vectors=site.bin,train=true'"),
        ("wheel", "bert", "method='bert'"),
    ],
)
def test_an_extra_of_the_engine(user, site_with, source, extra, option):
    site_with(source, f"django,{extra}")
    path = user.home / "blog/summaries.py"
    path.write_text(path.read_text().replace("register(Article,", f"register(Article, {option},"))
    body = f"{POST}内存里的数据会过期。过期的缓存会重新加载数据。"
    user.save_post(body)
    if extra == "word2vec":
        user.run("python manage.py summarizer lexicons && test -s site.bin")
    user.run("python manage.py summarizer sync --force && python manage.py summarizer status")
    assert user.visit()["summaries"] == [POST, body]


@pytest.mark.parametrize(("source", "extra"), [("git", "elasticsearch"), ("sdist", "opensearch")])
def test_a_search_server(user, site_with, source, extra):
    with (Elasticsearch if extra == "elasticsearch" else OpenSearch)() as server:
        index = {"BACKEND": extra, "URL": server.url, "NAME": "blog"}
        settings = f"SUMMARIZER = dict(INDEX={index})"
        site_with(source, f"django,{extra}", settings)
        assert hits(user) == [POST]
        assert f"Index ({extra}): ok" in user.run("python manage.py summarizer status")


def test_celery(user, site_with):
    with Redis() as broker:
        site_with("wheel", "celery", "SUMMARIZER = {'QUEUE': 'celery'}")
        user.append("mysite/__init__.py", CELERY_APP.format(url=broker.url))
        user.save_post("热点很多。")
        assert hits(user) == [POST]
        command = ["celery", "-A", "mysite", "worker", "--pool", "solo"]
        with subprocess.Popen(command, cwd=user.home, env=user.env) as worker:
            try:
                eventually(lambda: len(hits(user)) == 2)
            finally:
                worker.terminate()
