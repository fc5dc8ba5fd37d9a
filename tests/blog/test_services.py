"""The blog on PostgreSQL, Redis, a worker, beat and a search server, each its own process."""

import uuid

import psycopg
import pytest
import requests

from tests.pages import select, texts
from tests.services import Redis
from tests.waiting import eventually

from .processes import demo, environment, manage, running

pytestmark = pytest.mark.services

SENTENCE = "苔藓在背阴的石墙上长得最好。"


def submit(session, url, fields):
    token = select(session.get(url), "[name=csrfmiddlewaretoken]")[0].attributes["value"]
    return session.post(url, {"csrfmiddlewaretoken": token, **fields}, allow_redirects=False)


@pytest.fixture
def database(service_url):
    name = f"blog_{uuid.uuid4().hex}"
    with psycopg.connect(service_url("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield f"{service_url('postgres').rpartition('/')[0]}/{name}"
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["elasticsearch", "opensearch"])
def env(request, tmp_path, database, new_index):
    index = new_index(request.param)
    with Redis() as broker:  # Its own, since the blog's queues have fixed names.
        yield environment(
            tmp_path,
            BLOG_DATABASE_URL=database,
            BLOG_REDIS_URL=broker.url,
            BLOG_INDEX_NAME=index["NAME"],
            **{f"BLOG_{request.param.upper()}_URL": index["URL"]},
        )


def test_publish_in_the_admin_then_read_and_search(env, database, tmp_path):
    celery = ["-m", "celery", "--quiet", "-A", "tasks"]
    with demo(env) as blog, requests.Session() as web:

        def hits(query):
            return texts(web.get(f"{blog.url}search/", params={"q": query}), ".summarizer-hit p")

        submit(web, f"{blog.url}admin/login/", {"username": "admin", "password": blog.password})
        form = {"title": "墙角", "slug": "moss", "body": SENTENCE, "format": "markdown"}
        form |= {"status": "published", "published_at_0": "2026-10-01", "published_at_1": "09:00"}
        form |= {"image_set-TOTAL_FORMS": 0, "image_set-INITIAL_FORMS": 0}
        assert submit(web, f"{blog.url}admin/blog/post/add/", form).status_code == 302
        assert hits("苔藓") == []  # The web process leaves the work to a worker.

        with running(env, *celery, "worker", "--concurrency", "1"):
            eventually(lambda: hits("苔藓") == [SENTENCE])
            eventually(lambda: texts(web.get(blog.url), ".summary")[0] == SENTENCE)

            # Only the sweep, which beat starts, can notice a change made behind Django's back.
            with psycopg.connect(database) as connection:
                connection.execute("UPDATE blog_post SET body = '蕨类也是。' WHERE slug = 'moss'")
            with running(env, *celery, "beat", "--schedule", str(tmp_path / "schedule")):
                eventually(lambda: hits("蕨类") == ["蕨类也是。"])
            eventually(lambda: manage(env, "summarizer", "status").returncode == 0)
        for path in ("posts/%00/", "tags/%00/", "posts/moss/%00"):
            assert web.get(blog.url + path).status_code == 404
