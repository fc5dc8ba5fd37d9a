import pytest

from summarizer_plugin.platforms import fill, open_platform, wordpress
from tests.services import MariaDB
from tests.services.wordpress import WordPress
from tests.sites import BODY, run

pytestmark = pytest.mark.services

BLOCKS = """<!-- wp:image {"id":7} -->
<figure class="wp-block-image"><img src="a.png"/><figcaption>A hive.</figcaption></figure>
<!-- /wp:image -->

<!-- wp:paragraph -->
<p>Use &lt;b&gt; &amp; C:\\hives to label 蜂箱 🐝 well.</p>
<!-- /wp:paragraph -->

<!-- wp:shortcode -->
[members]The gate code is four seven one.[/members]
<!-- /wp:shortcode -->"""


@pytest.fixture(scope="module")
def server():
    with MariaDB() as database, WordPress(database) as site:
        site.editor = site.add_user("editor")[1]
        yield site


@pytest.fixture
def blog(server, monkeypatch):
    server.php(
        """global $wpdb;
        foreach ($wpdb->get_col("SELECT ID FROM $wpdb->posts") as $id) wp_delete_post($id, true);"""
    )
    for name, value in server.editor.items():
        monkeypatch.setenv(name, value)
    return server


def post(body=BODY, **fields):
    return {"post_title": "Bees in winter", "post_content": body, **fields}


def stored(blog, field="post_excerpt", kind="post"):
    query = {"post_type": kind, "post_status": "any", "numberposts": -1, "orderby": "ID"}
    return [each[field] for each in blog.php("return get_posts($given);", query | {"order": "ASC"})]


def edit(blog, id, **fields):
    blog.php("wp_update_post(wp_slash($given));", {"ID": id, **fields})


def test_excerpts_are_filled_refreshed_and_left_to_authors(blog, monkeypatch):
    monkeypatch.setattr(wordpress, "PAGE", 2)
    others = [post(post_excerpt="Mine."), post(post_password="x"), post(post_status="draft")]
    ids = blog.add_posts(post(), post(BLOCKS), *others, post("Ducks like ponds."))
    assert "3 would change" in run("fill", blog.url, "--check", status=1).output
    assert stored(blog, "ID", "wp_block") == []
    blog.limit_the_next_write()
    run("fill", blog.url)
    first, *rest = stored(blog)
    assert first.startswith("Honey bees cluster")
    escaped = "Use &lt;b&gt; &amp; C:\\hives to label 蜂箱 🐝 well."
    assert rest == [escaped, "Mine.", "", "", "Ducks like ponds."]
    assert stored(blog, "post_content")[:2] == [BODY, BLOCKS]
    assert "0 changed" in run("fill", f"{blog.url}/wp-json/wp/v2").output

    edit(blog, ids[0], post_password="x")
    edit(blog, ids[1], post_content="Geese like fields.")
    edit(blog, ids[5], post_content="Swans like lakes.", post_excerpt="Ducks love ponds.")
    run("fill", blog.url)
    assert stored(blog) == ["", "Geese like fields.", "Mine.", "", "", "Ducks love ponds."]
    assert stored(blog, "post_status", "wp_block") == ["future"]


def test_untagged_posts_get_the_sites_public_tags(blog):
    tagged = post(tags_input=["winter", "Honey & wax"], post_excerpt="Mine.")
    secret = post(tags_input=["queen"], post_password="x")
    *_, id = blog.add_posts(tagged, secret, post(f"{BODY} Honey & wax keep well."))
    run("fill", blog.url, "--tags")
    names = blog.php("return wp_get_post_tags($given, ['fields' => 'names']);", id)
    assert names == ["Honey &amp; wax", "winter"]
    run("fill", blog.url, "--tags", "--check")


def test_an_editors_work_in_progress_is_kept(blog):
    edited, open_now = blog.add_posts(post(), post(post_date="2020-01-01 00:00:00"))
    autosave = {"post_ID": open_now, "post_type": "post", "content": "Half done."}
    blog.php("wp_create_post_autosave($given);", autosave)
    with open_platform(blog.url) as platform:
        edit(blog, edited, post_excerpt="Mine.")
        outcomes = list(fill(platform))
    assert stored(blog) == ["Mine.", ""]
    assert "unsaved changes" in outcomes[0].cause


def test_an_author_fills_their_own_posts_unless_that_would_strip_them(blog):
    id, env = blog.add_user("author")
    embedded = f'<iframe src="/map"></iframe>{BODY}'
    blog.add_posts(post(), post(post_author=id), post(embedded, post_author=id))
    assert "would strip" in run("fill", blog.url, env=env, status=1).stderr
    assert [bool(each) for each in stored(blog)] == [False, True, False]
    assert stored(blog, "post_content")[2] == embedded
    assert stored(blog, "post_title", "wp_block") == ["Summarizer marks"]


def test_bad_credentials_are_explained_and_not_printed(blog):
    for password in ["hunter2", ""]:
        output = run("fill", blog.url, env={"WORDPRESS_PASSWORD": password}, status=1).output
        assert "application passwords" in output and "hunter2" not in output
