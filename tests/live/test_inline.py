"""The default: no settings, and no other process."""

import stat

from tests.live.site import LiveSite, sqlite_database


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


def test_an_author_is_not_locked_out_by_a_searchers_write(tmp_path):
    database = sqlite_database(tmp_path) | {"ATOMIC_REQUESTS": True}
    with LiveSite(tmp_path, database) as site:
        site.run("""
            import threading
            from django.db import transaction
            from django.http import HttpResponse
            from django.urls import path
            from summarizer_plugin.django.queries.misses import record_miss
            from tests.host.urls import urlpatterns

            def edit(request):
                article = Article.objects.get()
                threading.Thread(target=record_miss, args=["quokka"]).start()
                time.sleep(0.3)
                article.body = TIDES
                article.save()
                return HttpResponse()

            urlpatterns.append(path("edit/", edit))
            post()
            assert Client().post("/edit/").status_code == 200
            with transaction.atomic():  # As a script would.
                edit(None)
        """)


def test_another_site_is_refused_the_index_until_it_takes_over(tmp_path):
    index = {"PATH": str(tmp_path / "index.sqlite3")}
    for name in ("production", "staging"):
        (tmp_path / name).mkdir()
    with (
        LiveSite(tmp_path / "production", INDEX=index) as one,
        LiveSite(tmp_path / "staging", INDEX=index) as other,
    ):
        (tmp_path / "production/db.sqlite3").chmod(0o640)
        one.run("post()")
        assert stat.S_IMODE((tmp_path / "index.sqlite3").stat().st_mode) == 0o640
        other.run("post(TIDES)")
        assert "--take-over" in other.log()
        assert one.run("print(len(found('honey')), len(found('moon')))") == "1 0"
        assert other.run("manage('rebuild', '--take-over'); print(len(found('moon')))") == "1"
