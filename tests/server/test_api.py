import json
import re

import pytest
import requests
from openapi_spec_validator import validate

from summarizer_plugin import summarize
from summarizer_plugin.server import Access, Posts, make_app, open_posts_index
from tests.services.search import SecureElasticsearch
from tests.sites import BODY, POST, run, write
from tests.waiting import eventually

TOKEN = "a token for these tests"
WRITER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def client_with(tmp_path):
    def make(folder=None, **access):
        index = open_posts_index(str(tmp_path / "index.sqlite3"), None, folder, {})
        return make_app(Posts(index, folder), Access(**{"token": TOKEN, **access})).test_client()

    return make


@pytest.fixture
def client(client_with):
    return client_with()


def put(client, id, expected=200, **fields):
    answer = client.put(f"/posts/{id}", json={"body": BODY, **fields}, headers=WRITER)
    assert answer.status_code == expected, answer.json
    return answer.json


def ids(client, path):
    answer = client.get(path).json
    return [post["id"] for post in answer.get("results", answer.get("suggestions"))]


def test_a_text_is_summarised(client):
    answer = client.post("/summarize", json={"text": BODY, "max_sentences": 1, "keywords": 2}).json
    result = summarize(BODY, max_sentences=1, keywords=2)
    assert answer == {"summary": result.summary, "keywords": result.keywords}


def test_posts_are_put_found_and_deleted_and_outlive_the_server(client, client_with):
    stored = put(
        client, "2020/bees", title="Bees <b>", url="/bees/", tags=["Farm"], date="2020-03-04"
    )
    assert stored["summary"].startswith("Honey bees") and stored["public"]
    assert put(client, 2, title="Hives", summary="Mine.")["summary"] == "Mine."
    put(client, 3, body="缓存把热点数据放在内存里。")
    client = client_with()
    (hit,) = client.get("/search?q=bees&tag=farm&until=2020-03-04").json["results"]
    assert (hit["url"], hit["title_html"]) == ("/bees/", "<mark>Bees</mark> &lt;b&gt;")
    assert ids(client, "/search?q=热点") == ["3"]
    assert (
        ids(client, "/search?q=bees&limit=1&page=2") == ids(client, "/suggest?q=hiv")[:1] == ["2"]
    )
    assert ids(client, "/related?id=2") == ["2020/bees"]
    assert client.delete("/posts/2020/bees", headers=WRITER).status_code == 204
    assert ids(client, "/search?q=bees") == ["2"]


@pytest.mark.parametrize(
    "fields", [{"draft": True}, {"status": "private"}, {"password": "x"}, {"date": "2999-01-01"}]
)
def test_a_post_that_is_not_public_shows_nowhere(client, fields):
    put(client, "open", title="Winter")
    put(client, "closed", title="Zeppelin")
    assert put(client, "closed", title="Zeppelin", **fields)["public"] is False
    assert ids(client, "/search?q=queen") == ["open"]
    assert ids(client, "/suggest?q=zep") == ids(client, "/related?id=open") == []
    assert "zeppelin" not in client.get("/search?q=zepelin").text.lower()
    assert client.get("/posts/closed").status_code == 404
    assert client.get("/related?id=closed").status_code == 404


def test_writes_need_the_token(client, client_with):
    for method in (client.put, client.delete):
        for headers in ({}, {"Authorization": "Bearer é"}, {"Authorization": TOKEN}):
            assert method("/posts/1", json={"body": BODY}, headers=headers).status_code == 401
    answer = client_with(token="").delete("/posts/1", headers={"Authorization": "Bearer "})
    assert (answer.status_code, "SUMMARIZER_TOKEN" in answer.json["error"]) == (403, True)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/summarize", [], 400, "JSON object"),
        ("POST", "/summarize", {"body": "Hi."}, 400, '"text" must be a string'),
        ("POST", "/summarize", {"text": "Hi.", "method": "os.system"}, 400, "'method' is not"),
        ("POST", "/summarize", {"text": "Hi.", "max_chars": "9"}, 400, "max_chars must be"),
        ("POST", "/summarize", {"text": "x" * 2_000_001}, 413, "the limit is 2,000,000"),
        ("PUT", "/posts/1", {"title": "Hi"}, 400, '"body" is missing'),
        ("PUT", "/posts/1", {"body": "", "url": "javascript:x()"}, 400, '"url" must'),
        ("PUT", "/posts/1", {"body": "", "tags": [{}]}, 400, '"tags" must'),
        ("PUT", "/posts/1", {"body": "", "tags": ["\ud800"]}, 400, "surrogates"),
        ("PUT", "/posts/1", {"body": "", "draft": "maybe"}, 400, "true or false"),
        ("PUT", "/posts/1", {"body": "", "date": "01/02/2020"}, 400, "more than one day"),
        ("GET", "/search?q=a&limit=51", None, 400, "from 1 to 50"),
        ("GET", f"/search?q={'a' * 5000}", None, 400, "characters"),
        ("GET", "/nowhere", None, 404, "not found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_why(client, method, path, body, status, cause):
    answer = client.open(path, method=method, data=json.dumps(body), headers=WRITER)
    assert answer.status_code == status
    assert cause in answer.json["error"]


def test_those_without_the_token_are_limited(client_with, monkeypatch):
    monkeypatch.setattr("summarizer_plugin.server.access.monotonic", lambda: 0)
    client = client_with(rate=20)
    assert client.post("/summarize", json={"text": BODY * 2000}).status_code == 413
    answers = [client.get("/search?q=a") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert answers[-1].headers["Retry-After"] == "60"
    assert client.get("/search", headers=WRITER).status_code == 200
    assert client.get("/search", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200


def test_only_allowed_pages_may_read_answers(client_with):
    client = client_with(origins={"https://blog.example"})
    for origin in ["https://blog.example", "http://localhost:1313", "https://other.example"]:
        allowed = client.get("/search", headers={"Origin": origin}).access_control_allow_origin
        assert allowed == (None if "other" in origin else origin)
    assert client.get("/search", headers={"Host": "blog.example"}).status_code == 200
    assert "--allow-origin" in client.get("/search", headers={"Host": "other.example"}).text


def test_a_folders_posts_are_searched_beside_those_that_are_put(client_with, tmp_path):
    client = client_with(write(tmp_path / "site", {"a.md": POST, "drafts/b.md": POST}))
    put(client, "c")
    put(client, "a.md", expected=409)
    assert sorted(ids(client, "/search?q=queen")) == ["a.md", "c"]
    assert client.get("/posts/drafts/b.md").status_code == 404


def test_the_description_is_valid_and_has_every_route(client):
    description = client.get("/openapi.json").json
    validate(description)
    described = {(path, name) for path, item in description["paths"].items() for name in item}
    routes = {
        (re.sub(r"<path:(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint not in ("openapi", "search_box")
    }
    assert routes == described - {("/posts/{id}", "parameters")}
    schema = description["components"]["schemas"]
    put(client, 1)
    fields = {*schema["Post"]["properties"], *schema["Hit"]["allOf"][1]["properties"]}
    assert set(client.get("/search?q=queen").json["results"][0]) == fields


def test_the_command_follows_its_folder(serve, tmp_path):
    config = {"hugo.toml": "baseURL = 'https://blog.example/'"}
    url = serve(write(tmp_path / "site", config | {"content/a.md": POST}), "--rate", "10000")

    def found():
        answer = requests.get(f"{url}/search?q=queen", headers={"Origin": "https://blog.example"})
        assert answer.headers["Access-Control-Allow-Origin"] == "https://blog.example"
        return [hit["url"] for hit in answer.json()["results"]]

    assert found() == ["/a/"]
    write(tmp_path / "site/content", {"a.md": f"---\ndraft: true\n---\n{BODY}", "b.md": POST})
    assert "/a/" not in found()
    eventually(lambda: found() == ["/b/"])


@pytest.mark.services
@pytest.mark.parametrize("backend", ["elasticsearch", "opensearch"])
def test_the_posts_can_be_kept_on_a_search_server(serve, new_index, backend):
    index = new_index(backend)
    place = f"{index['URL']}/{index['NAME']}"
    url = serve("--index", place, "--backend", backend, SUMMARIZER_TOKEN=TOKEN)
    for id, date in enumerate(["2020-01-01", "2999-01-01", None]):
        post = {"body": BODY, "date": date}
        requests.put(f"{url}/posts/{id}", json=post, headers=WRITER).raise_for_status()
    hits = requests.get(f"{url}/search?q=queen").json()["results"]
    assert sorted(hit["id"] for hit in hits) == ["0", "2"]


@pytest.mark.services
def test_a_search_server_with_its_own_authority_and_an_api_key(serve):
    role = {"indices": [{"names": ["blog", "blog-*"], "privileges": ["read", "index", "manage"]}]}
    with SecureElasticsearch(site=role) as server:
        url = serve(
            *["--index", f"{server.url}/blog"],
            SUMMARIZER_TOKEN=TOKEN,
            ELASTICSEARCH_API_KEY=server.api_key("site"),
            REQUESTS_CA_BUNDLE=server.certificate,
        )
        requests.put(f"{url}/posts/1", json={"body": BODY}, headers=WRITER).raise_for_status()
        assert requests.get(f"{url}/search?q=queen").json()["count"] == 1


def test_a_bad_start_is_explained(tmp_path):
    run("serve", "--method", "nope", status=2)
    run("serve", "--allow-origin", "example.com", status=2)
    assert "at least 16" in run("serve", env={"SUMMARIZER_TOKEN": "short"}, status=1).output
    notes = write(tmp_path, {"notes.txt": BODY}) / "notes.txt"
    run("serve", "--index", notes, status=1)
    assert notes.read_text() == BODY
