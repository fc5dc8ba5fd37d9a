"""What is particular to search servers: failing nodes, request limits and privileges."""

import json
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import urllib3

from summarizer_plugin import Summarizer
from summarizer_plugin.index import ForeignIndex, IndexedPost, SearchUnavailable, open_index
from summarizer_plugin.search import Results, Scope, suggest
from tests.services import HOST, free_port
from tests.services.search import SecureElasticsearch

BEES = IndexedPost("1", 1, live=True, title="Honey", text="Bees make honey.")


@pytest.fixture(params=["elasticsearch", "opensearch"])
def settings_of(request, new_index):
    return new_index(request.param)


@pytest.fixture
def proxy(settings_of):
    """Stands before the server, lists the requests, and refuses those over `most_bytes`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.paths.append(self.path.partition("?")[0].rpartition("/")[2])
            status, answer, kind = 413, b"", "text/plain"
            if len(body) <= server.most_bytes:
                url = settings_of["URL"] + self.path
                real = urllib3.request(self.command, url, body=body, headers=dict(self.headers))
                status, answer, kind = real.status, real.data, real.headers["Content-Type"]
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("X-Elastic-Product", "Elasticsearch")
            self.end_headers()
            self.wfile.write(answer)

        do_POST = do_PUT = do_GET

    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        server.paths, server.most_bytes = [], 10 * 2**20
        server.index = open_index(settings_of | {"URL": f"http://{HOST}:{server.server_port}"})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.services
def test_a_call_is_one_request(proxy):
    proxy.index.write("s", [BEES])
    proxy.paths.clear()
    proxy.index.write("s", [BEES])
    assert (proxy.index.count("s"), list(proxy.index.texts("s", ["1"]))) == (1, ["1"])
    assert proxy.paths == ["_bulk", "_search", "_mget"]


@pytest.mark.services
def test_a_request_that_is_too_large_is_split(proxy):
    proxy.most_bytes = 50_000
    posts = [IndexedPost(str(n), 1, live=True, text="缓存" * 300) for n in range(20)]
    huge = IndexedPost("huge", 1, live=True, text="缓存" * 30_000)
    refused = proxy.index.write("s", [*posts, huge])
    assert list(refused) == ["huge"]
    assert "bytes" in refused["huge"]
    assert proxy.index.count("s") == 20


@pytest.mark.services
def test_long_chinese_posts_stay_under_ten_mebibytes_a_request(proxy):
    posts = [IndexedPost(str(n), 1, live=True, text="缓存雪崩。" * 2000) for n in range(80)]
    proxy.index.count("s")
    proxy.paths.clear()
    assert proxy.index.write("s", posts) == {}
    assert proxy.paths == ["_bulk"] * 3


@pytest.mark.services
def test_a_hung_node_and_a_refusing_one_are_passed_over(settings_of):
    open_index(settings_of).write("s", [BEES])
    with socket.create_server((HOST, 0)) as mute:
        urls = [f"http://{HOST}:{port}" for port in (mute.getsockname()[1], free_port())]
        nodes = {"URL": [*urls, settings_of["URL"]], "OPTIONS": {}}
        index = open_index(settings_of | nodes, patient=False)
        assert [index.count("s") for _ in range(4)] == [1] * 4
        assert index.write("s", [BEES]) == {}


@pytest.mark.parametrize("backend", ["elasticsearch", "opensearch"])
def test_an_impatient_write_does_not_wait_out_a_stalled_server(backend):
    with socket.create_server((HOST, 0)) as mute:
        url = f"http://{HOST}:{mute.getsockname()[1]}"
        index = open_index({"BACKEND": backend, "URL": url}, patient=False)
        with pytest.raises(SearchUnavailable, match="Timeout"):
            index.write("s", [BEES])
        with pytest.raises(SearchUnavailable, match="a moment ago"):
            index.write("s", [BEES])


def test_serverless_is_refused_clearly():
    # The constructor refuses it, so nothing is sent.
    with pytest.raises(SearchUnavailable, match="Serverless"):
        open_index({"BACKEND": "opensearch", "URL": f"https://{HOST}/x.aoss.amazonaws.com"})
    index = open_index({"BACKEND": "elasticsearch", "URL": f"http://{HOST}:{free_port()}"})
    refusal = ValueError("Parameter [excludes] is not allowed in source")
    assert "Serverless" in str(index.explain(refusal))


@pytest.mark.services
def test_another_programs_index_is_left_alone(settings_of):
    index = open_index(settings_of)
    index.client.index(index=settings_of["NAME"], body={"theirs": 1}, refresh=True)
    for call in (lambda: index.stage(take_over=True), lambda: index.write("s", [BEES])):
        with pytest.raises(ForeignIndex, match="another program"):
            call()
    assert index.client.count(index=settings_of["NAME"])["count"] == 1


@pytest.mark.services
def test_tls_and_an_api_key_with_only_the_documented_privileges():
    page = (Path(__file__).parents[2] / "docs/elasticsearch.md").read_text("utf-8")
    (role,) = re.findall(r"```json\n(.*?)```", page, re.S)
    with SecureElasticsearch(site=json.loads(role)) as server:
        options = {"api_key": server.api_key("site"), "ca_certs": server.certificate}
        given = {"BACKEND": "elasticsearch", "URL": server.url, "OPTIONS": options}
        index = open_index(given, owner="site")
        assert index.write("s", [BEES]) == {}
        index.stage()
        index.stage().write("s", [BEES])
        index.promote(index.staged())
        index.verify()
        scopes = [Scope(index, "s", Summarizer())]
        assert [hit.title for hit in Results(scopes, "hoeny")] == ["<mark>Honey</mark>"]
        assert len(suggest(scopes, "ho")) == len(index.keys("s", None, 5)) == 1
        as_user = {"basic_auth": ("site", server.password), "ca_certs": server.certificate}
        assert open_index(given | {"OPTIONS": as_user}, owner="site").count("s") == 1
        for change in ({"NAME": "other"}, {"OPTIONS": options | {"api_key": "bm86a2V5"}}):
            with pytest.raises(SearchUnavailable, match=r"40[13]"):
                open_index(given | change).write("s", [BEES])
        with pytest.raises(SearchUnavailable, match="CERTIFICATE_VERIFY_FAILED"):
            open_index(given | {"OPTIONS": {"api_key": options["api_key"]}}).count("s")
