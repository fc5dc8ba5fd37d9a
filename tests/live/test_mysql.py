import json

import pytest

from tests.live.site import LiveSite, mysql_database

pytestmark = pytest.mark.services

POSTS = """
    Article.objects.bulk_create(Article(body=f"Hive {n} is *calm* &#x1F41D;.") for n in range(20))
    manage("sync")
    manage("status")
    print(json.dumps([Article.objects.earliest("pk").summary, len(found("calm"))]))
"""


@pytest.mark.parametrize(("charset", "bee"), [("utf8mb3", ""), ("utf8mb4", "🐝")])
def test_an_emoji_is_kept_where_the_tables_can_hold_it(tmp_path, service_url, charset, bee):
    with LiveSite(tmp_path, mysql_database(service_url("mysql"), charset)) as site:
        assert json.loads(site.run(POSTS)) == [f"Hive 0 is calm {bee}.", 20]


def test_two_databases_in_one_checkout_have_an_index_each(tmp_path, service_url):
    databases = [mysql_database(service_url("mysql"), "utf8mb4") for _ in range(2)]
    with LiveSite(tmp_path, databases[0]) as one, LiveSite(tmp_path, databases[1]) as other:
        one.run("post()")
        other.run("post(TIDES)")
        assert one.run("print(len(found('honey')), len(found('moon')))") == "1 0"
        assert other.run("print(len(found('honey')), len(found('moon')))") == "0 1"
