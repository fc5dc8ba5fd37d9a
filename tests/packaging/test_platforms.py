"""The recipes in docs/platforms.md and docs/server.md, on an installed wheel."""

import re
import shlex
import subprocess

import pytest
import requests

from summarizer_plugin.readers import read_file
from tests.services import MariaDB, OpenSearch, free_port
from tests.services.wordpress import WordPress
from tests.sites import BODY, POST, write

from .newcomer import ROOT, Newcomer

pytestmark = pytest.mark.packaging

GIT = "git init -q && git config user.name Test && git config user.email test@example.com"


def recipe(page, heading, language="sh"):
    section = (ROOT / f"docs/{page}.md").read_text("utf-8").split(f"# {heading}\n")[1]
    return re.search(rf"```{language}\n(.*?)```", section, re.S)[1]


@pytest.fixture(scope="module")
def blogger(dist, tmp_path_factory):
    home = tmp_path_factory.mktemp("blogger")
    user = Newcomer(home)
    user.install(dist["wheel"].as_uri())
    user.env |= dict.fromkeys(["XDG_CACHE_HOME", "XDG_DATA_HOME", "PRE_COMMIT_HOME"], str(home))
    return user


@pytest.fixture
def hugo(blogger, tmp_path):
    blogger.run(GIT, write(tmp_path, {"hugo.toml": "", "content/bees.md": POST}))
    return tmp_path


def test_a_folder(blogger, hugo):
    python = shlex.quote(recipe("platforms", "From Python", "python"))
    assert "Honey bees" in blogger.run(f"python -c {python}", hugo)
    blogger.run(recipe("platforms", "A folder"), hugo)
    assert read_file(hugo / "content/bees.md").fields["description"].startswith("Honey bees")
    assert ".summarizer-marks" in blogger.run("git ls-files", hugo)


def test_the_pre_commit_hook(blogger, hugo):
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    config = recipe("platforms", "Before each commit", "yaml")
    config = re.sub(
        "rev: .*", f"rev: {head}", config.replace("/path/to/summarizer-plugin", str(ROOT))
    )
    write(hugo, {".pre-commit-config.yaml": config})
    blogger.run("pip install pre-commit && pre-commit install && git add .", hugo)
    assert "files were modified" in blogger.run("! git commit -m First 2>&1", hugo)
    blogger.run("git add . && git commit -m First", hugo)
    assert "description: " in blogger.run("git show HEAD:content/bees.md", hugo)


def test_an_index(blogger):
    with OpenSearch() as server:
        post = {"headline": "Bees in winter", "content": BODY}
        requests.put(f"{server.url}/posts/_doc/1?refresh=true", json=post).raise_for_status()
        commands = recipe("platforms", "An Elasticsearch or OpenSearch index")
        blogger.run(commands.replace("http://localhost:9200", server.url))
        assert "Honey bees" in requests.get(f"{server.url}/posts/_source/1").json()["summary"]


def test_wordpress(blogger):
    with MariaDB() as database, WordPress(database) as blog:
        (id,) = blog.add_posts({"post_title": "Bees in winter", "post_content": BODY})
        password = blog.add_user("editor")[1]["WORDPRESS_PASSWORD"]
        commands = recipe("platforms", "WordPress").replace("https://blog.example.com", blog.url)
        blogger.run(re.sub('"abcd.*"', password, commands))
        assert "Honey bees" in blog.php("return get_post($given)->post_excerpt;", id)


def test_search(blogger, hugo):
    assert "**Bees** in **winter**" in blogger.run(recipe("server", "The command"), hugo)
    python = shlex.quote(recipe("server", "From Python", "python"))
    assert blogger.run(f"python -c {python}", hugo).startswith("/bees/ <mark>Bees</mark>")


def test_the_server(blogger, hugo):
    def run(commands):
        port = free_port()
        commands = commands.replace("8765", str(port)).replace("serve ", f"serve --port {port} ")
        return blogger.run(f"trap 'kill $!' EXIT\n{commands}", hugo)

    assert "<mark>honey</mark>" in run(recipe("server", "The API"))
    heading = "A search box for a static site"
    script = re.search('src="(.*?)"', recipe("server", heading, "html"))[1]
    fetch = f"curl --retry 9 --retry-connrefused {script}"
    assert "attachShadow" in run(f"{recipe('server', heading).strip()} &\n{fetch}")
