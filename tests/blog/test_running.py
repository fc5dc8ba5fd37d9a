import socket
import stat

import urllib3

from tests.pages import texts

from .processes import demo, environment, manage


def test_the_demo_serves_the_fixtures_and_keeps_its_key_private(tmp_path):
    with demo(environment(tmp_path)) as blog:
        assert blog.url.startswith("http://127.0.0.1:")
        found = urllib3.request("GET", f"{blog.url}search/json/", fields={"q": "雪崩"}).json()
        assert [hit["url"] for hit in found["results"]] == ["/posts/cache-stampede/"]
        assert urllib3.request("GET", f"{blog.url}static/summarizer/admin.js").status == 200
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_a_plain_demo_adds_no_samples_to_an_owners_blog(tmp_path):
    (tmp_path / "posts").mkdir()
    (tmp_path / "posts/own.md").write_text("Bees gather nectar.")
    env = environment(tmp_path)
    manage(env, "migrate")
    manage(env, "load_posts", str(tmp_path / "posts"))
    with demo(env) as blog:
        assert texts(urllib3.request("GET", blog.url).data.decode(), ".entry h2") == ["own"]


def test_an_unknown_time_zone_is_explained(tmp_path):
    said = manage(environment(tmp_path, BLOG_TIME_ZONE="Beijing"), "check").stderr
    assert said.startswith("BLOG_TIME_ZONE is 'Beijing'. Use a name such as")


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert (
            f"Cannot listen on port {port}"
            in manage(environment(tmp_path), "demo", "--port", port).stderr
        )


def test_production_settings_pass_the_deployment_checks(tmp_path):
    env = environment(tmp_path, BLOG_HOSTS="blog.example", BLOG_DEBUG="1")
    checked = manage(env, "check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in checked.stdout, checked.stderr
    assert manage(env, "collectstatic", "--no-input").returncode == 0
    assert "does not run with BLOG_HOSTS" in manage(env, "demo").stderr


def test_migrations_match_the_models(tmp_path):
    assert "No changes" in manage(environment(tmp_path), "makemigrations", "--check").stdout
