import uuid

import pytest
from django.core.management import call_command
from django.db import connection

from summarizer_plugin.django import related, result_for
from summarizer_plugin.django.content.sources import sources
from summarizer_plugin.django.models import Entry
from tests.host.helpers import BEES, TIDES, found, indexed_text, manage, post, sweep
from tests.host.models import Article, ArticleProxy, Category, Memo, Node, Page, Review, Story

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(params=["sync", "sweep"])
def repair(request):
    return sweep if request.param == "sweep" else lambda: manage("sync")


@pytest.mark.parametrize("model", [ArticleProxy, Review])
def test_proxies_and_children(model):
    article = model.objects.create(title="A", body=BEES)
    assert result_for(article).summary == Article.objects.get().summary != ""
    assert found("honey", model) == [article]
    assert found("honey") == [Article.objects.get()]
    article.delete()
    assert indexed_text() == ""


def test_a_save_or_delete_of_the_parent_reaches_a_registered_child():
    story = Story.objects.create(name="Old", text=BEES)
    Node.objects.create(name="Not a story")
    node = Node.objects.get(pk=story.pk)
    node.name = "Zanzibar"
    node.save()
    assert found("zanzibar", Story) == [story]
    assert Entry.objects.count() == 1
    node.delete()
    assert indexed_text(Story) == ""


def test_keys():
    codes = ["007", "7", "x" * 255, "x" * 254 + "y", "a:b/c"]
    pages = [Page.objects.create(code=code, text=f"Item{n} here.") for n, code in enumerate(codes)]
    assert [found(f"item{n}", Page) for n in range(5)] == [[page] for page in pages]
    key = uuid.uuid4()
    Memo.objects.create(id=key.hex.upper(), text=BEES)
    assert [memo.pk for memo in found("honey", Memo)] == [key]
    assert "to update: 0" in manage("sync", "--dry-run")


def test_a_reused_key_starts_afresh(queued):
    Page.objects.create(code="a", text=BEES)
    queued.pop().apply()
    Page.objects.get().delete()
    page = Page.objects.create(code="a", text=TIDES)
    assert result_for(page) is None
    for task in reversed(queued):
        task.apply()
    assert (found("honey", Page), found("moon", Page)) == ([], [page])


def test_several_databases(repair):
    here = post(id=1)
    there = Article.objects.using("other").create(id=1, title="There", body=TIDES)
    Article.objects.using("other").bulk_create([Article(id=2, title="There", body=TIDES)])
    repair()
    others = Article.objects.using("other")
    assert (found("honey"), found("moon"), found("honey", others)) == ([here], [], [])
    assert len(found("moon", others)) == 2
    assert result_for(there).summary.startswith("Tides")
    assert [each.pk for each in related(there)] == [2]


class OwnDatabase:
    """Articles in a database that has no other table."""

    def db_for_read(self, model, **hints):
        return "other" if model._meta.app_label == "host" else "default"

    db_for_write = db_for_read

    def allow_migrate(self, db, app_label, **hints):
        return (db == "other") == (app_label == "host")


class Replica:
    def db_for_write(self, model, **hints):
        return "default"


def test_a_router_that_keeps_the_plugins_table_elsewhere(site):
    site.DATABASE_ROUTERS = [OwnDatabase()]
    article = post()
    article.body = TIDES
    article.save()
    assert found("moon") == [article]
    assert (Entry.objects.count(), Entry.objects.using("other").count()) == (1, 0)
    assert "to update: 0" in manage("sync", "--dry-run")


def test_a_replica_is_not_a_source(site):
    site.DATABASE_ROUTERS = [Replica()]
    assert {source.database for source in sources()} == {"default"}


def test_changes_that_send_no_signal(repair):
    farm = Category.objects.create(name="Farm")
    Article.objects.bulk_create(Article(title=str(n), body=BEES, category=farm) for n in range(3))
    first, second, third = Article.objects.order_by("pk")
    repair()
    assert len(found("honey")) == 3
    first.body = TIDES
    Article.objects.bulk_update([first], ["body"])
    farm.name = "Apiary"
    farm.save()
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM host_article WHERE id = %s", [third.pk])
    repair()
    assert (found("honey"), found("moon"), found("farm")) == ([second], [first], [])
    assert len(found("apiary")) == Entry.objects.count() == 2
    assert Article.objects.get(pk=first.pk).summary.startswith("Tides")
    manage("status")


def test_a_cascade_is_one_task(queued):
    farm = Category.objects.create(name="Farm")
    for _ in range(5):
        post(category=farm)
    manage("sync")
    queued.clear()
    farm.delete()
    (task,) = queued
    task.apply()
    assert indexed_text() == ""


def test_a_whole_dump_loads_into_an_empty_site(site, new_index, tmp_path):
    post(category=Category.objects.create(name="Farm"))
    call_command("dumpdata", "host", "summarizer", output=tmp_path / "dump.json")
    call_command("flush", interactive=False)
    site.SUMMARIZER = {"INDEX": new_index("sqlite")}
    call_command("loaddata", tmp_path / "dump.json", verbosity=0)
    manage("sync")
    (article,) = found("honey")
    article.body = TIDES
    article.save()
    assert Article.objects.get().summary.startswith("Tides")


def test_loaddata_is_processed(tmp_path):
    fixture = tmp_path / "posts.json"
    fixture.write_text(
        '[{"model": "host.page", "pk": "a", "fields": {"text": "Quokkas smile."}}]', "utf-8"
    )
    call_command("loaddata", fixture, verbosity=0)
    assert Page.objects.get().teaser == "Quokkas smile."


def test_an_older_database_or_a_lost_index(any_site, new_index, repair):
    kept, lost = post(), post(TIDES)
    Entry.objects.filter(key=lost.pk).delete()
    Article.objects.filter(pk=lost.pk)._raw_delete("default")
    repair()
    assert "Tides" not in indexed_text()
    any_site.SUMMARIZER = {"INDEX": new_index(any_site.SUMMARIZER["INDEX"]["BACKEND"])}
    repair()
    assert found("honey") == [kept]
