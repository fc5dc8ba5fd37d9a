import uuid

import pytest
import requests

from summarizer_plugin.platforms import elasticsearch, fill, open_platform
from tests.services.search import SecureElasticsearch
from tests.sites import BODY, run

pytestmark = pytest.mark.services


class Posts:
    def __init__(self, url):
        self.url = url

    def send(self, method, path="", body=None):
        answer = requests.request(method, self.url + path, json=body, timeout=30)
        assert answer.ok, answer.text
        return answer.json()

    def put(self, id, query="", **fields):
        self.send("PUT", f"/_doc/{id}?refresh=true{query}", fields)

    def update(self, id, **fields):
        self.send("POST", f"/_update/{id}?refresh=true", {"doc": fields})

    def get(self, id):
        return self.send("GET", f"/_doc/{id}")["_source"]


@pytest.fixture(params=["opensearch", "elasticsearch"])
def index(request, service_url):
    posts = Posts(f"{service_url(request.param)}/posts-{uuid.uuid4().hex}")
    yield posts
    requests.delete(posts.url, timeout=30)


def test_documents_are_filled_refreshed_and_left_to_authors(index, monkeypatch):
    monkeypatch.setattr(elasticsearch, "PAGE", 2)
    index.put(1, title="Bees", body=f"<p>{BODY}</p>", views=3, author={"name": "A"})
    index.put(2, title="Bees", body=BODY, summary="Mine.", keywords="a, b")
    index.put(3, body=BODY, password="x")
    index.put(4, title="No body")
    index.put(5, body=7)
    assert "5: body must be a string" in run("fill", index.url, "--dry-run", status=1).stderr
    assert "summary" not in index.get(1)
    index.put(5, body=["缓存把热点数据放在内存里。"])
    assert "2 changed, 3 unchanged" in run("fill", index.url).output
    assert index.get(1)["summary"].startswith("Honey bees") and index.get(1)["keywords"]
    assert (index.get(1)["views"], index.get(1)["author"]) == (3, {"name": "A"})
    assert index.get(2) == {"title": "Bees", "body": BODY, "summary": "Mine.", "keywords": "a, b"}
    assert index.get(3) == {"body": BODY, "password": "x"}
    run("fill", index.url)
    assert index.send("GET", "/_doc/1")["_version"] == 2

    index.update(1, body="Ducks like ponds.")
    index.put(6, **index.get(5) | {"body": "Geese like fields."})
    run("fill", index.url)
    assert [index.get(n)["summary"] for n in (1, 6)] == ["Ducks like ponds.", "Geese like fields."]


def test_a_concurrent_edit_is_kept(index):
    for id in (1, 2, 3):
        index.put(id, body=BODY)
    with open_platform(index.url) as platform:
        listed = list(platform.posts())
        platform.posts = lambda: listed
        index.update(1, summary="Mine.")
        index.update(2, body="Ducks like ponds.")
        index.send("DELETE", "/_doc/3")
        assert len(list(fill(platform))) == 3
    assert [index.get(n)["summary"] for n in (1, 2)] == ["Mine.", "Ducks like ponds."]
    assert index.send("GET", "/_count")["count"] == 2


def test_named_fields_in_a_strict_routed_index_behind_an_alias(index):
    text = {"type": "text"}
    fields = {"post": {"properties": {"html": text}}, "seo": {"properties": {"url": text}}}
    mappings = {"dynamic": "strict", "_routing": {"required": True}, "properties": fields}
    settings = {"settings": {"number_of_shards": 3}, "mappings": mappings}
    alias = f"{index.url}-alias"
    index.send("PUT", "", settings | {"aliases": {alias.rpartition("/")[2]: {}}})
    index.put(1, "&routing=a", post={"html": "Ducks like ponds."}, seo={"url": "/a"})
    assert "choose --body-field from: post, seo" in run("fill", alias, status=1).output
    run("fill", alias, "--body-field", "post.html", "--summary-field", "seo.text")
    assert index.get("1?routing=a")["seo"] == {"url": "/a", "text": "Ducks like ponds."}


def test_an_index_that_an_update_would_damage_is_refused(index):
    assert "no such index" in run("fill", index.url, status=1).output
    index.send("PUT", "", {"mappings": {"_source": {"excludes": ["notes"]}}})
    index.put(1, body=BODY, notes="Searchable only.")
    assert "an update would lose them" in run("fill", index.url, status=1).output


def role(*privileges):
    return {"indices": [{"names": ["posts"], "privileges": privileges}]}


def test_the_documented_privileges_are_enough_over_tls():
    with SecureElasticsearch(
        reader=role("read", "view_index_metadata"),
        blind=role("read", "write"),
        filler=role("read", "write", "view_index_metadata"),
    ) as server:
        url = f"{server.url}/posts"
        server.request("PUT", "/posts/_doc/1?refresh=true", json={"body": "Ducks like ponds."})
        assert "certificate verify failed" in run("fill", url, status=1).output
        env = {"REQUESTS_CA_BUNDLE": server.certificate, "ELASTICSEARCH_PASSWORD": server.password}
        for user in ("reader", "blind"):
            refusal = run("fill", url, env=env | {"ELASTICSEARCH_USER": user}, status=1).output
            assert "unauthorized" in refusal and server.password not in refusal
        run("fill", url, env=env | {"ELASTICSEARCH_USER": "filler"})
        assert server.request("GET", "/posts/_source/1").json()["summary"] == "Ducks like ponds."

        server.request("PUT", "/posts/_doc/2?refresh=true", json={"body": "Geese like grass."})
        for name, status in (("reader", 1), ("filler", 0)):
            key = server.api_key(name)
            env = {"REQUESTS_CA_BUNDLE": server.certificate, "ELASTICSEARCH_API_KEY": key}
            assert key not in run("fill", url, env=env, status=status).output
        assert server.request("GET", "/posts/_source/2").json()["summary"] == "Geese like grass."
