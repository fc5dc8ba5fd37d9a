"""The default: no settings, and no other process."""

from tests.live.site import LiveSite


def test_requests_alone_repair_what_signals_missed(tmp_path):
    with LiveSite(tmp_path, SWEEP_SECONDS=0.3) as site:
        site.run("Article.objects.bulk_create(Article(body=BEES) for _ in range(60))")
        site.wait_until("browse() and len(found('honey')) == 60")
        site.run("Article.objects.update(status='draft')")
        site.wait_until("browse() and indexed_text() == ''")
        assert (tmp_path / "db.search.sqlite3").exists()


def test_requests_alone_rebuild_an_outdated_index(tmp_path):
    with LiveSite(tmp_path, SWEEP_SECONDS=0.3) as site:
        site.run("""
            with registered(stop_words=["honey"]):
                post()
        """)
        site.wait_until("browse() and get_index().frequencies(['honey']).counts")
