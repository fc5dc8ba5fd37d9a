import pytest
from django.contrib.sites.models import Site
from django.core import checks
from django.core.management import call_command
from django.utils import translation

from summarizer_plugin.django import result_for, search
from summarizer_plugin.django.content.sources import sources
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.upkeep.sync import find_work

from .conftest import BEES, CHINESE, TIDES
from .models import Article, InColumns, InRows

either = pytest.mark.parametrize("model", [InColumns, InRows])


def write(post, language, title, body):
    with translation.override(language):
        post = post() if isinstance(post, type) else type(post).objects.get(pk=post.pk)
        post.title, post.body = title, body
        post.save()
    return post


def summary(post, language):
    with translation.override(language):
        return type(post).objects.get(pk=post.pk).summary


def titles(model, query, language):
    with translation.override(language):
        results = search(model, query)
        found = [hit.title.replace("<mark>", "").replace("</mark>", "") for hit in results]
        assert results.count() == len(found)
    return found


def test_the_site_passes_its_checks():
    assert checks.run_checks(tags=["summarizer"]) == []


@either
def test_each_language_has_its_own_summary_and_is_searchable(model):
    post = write(write(model, "en", "Hive", BEES), "zh-hans", "蜂巢", CHINESE)
    assert (summary(post, "en"), summary(post, "zh-hans")) == (BEES, CHINESE)
    for language, own in (("en", BEES), ("zh-hans", CHINESE)):
        assert titles(model, "bees", language) == ["Hive"]
        assert titles(model, "花蜜", language) == ["蜂巢"]
        with translation.override(language):
            assert result_for(model.objects.get()).summary == own
            assert find_work(sources(), get_index(), dry_run=True) == 0
    write(post, "en", "Moon", TIDES)
    assert (summary(post, "en"), summary(post, "zh-hans")) == (TIDES, CHINESE)


@either
def test_readers_get_their_own_language_first_and_each_post_once(model):
    write(model, "en", "Redis", "Redis keeps Redis keys in memory.")
    write(write(model, "en", "Caches", "We use Redis."), "zh-hans", "缓存", "我们用 Redis。")
    write(model, "zh-hans", "Redis 入门", "Redis 把键放在内存里。")
    assert titles(model, "redis", "en") == ["Redis", "Caches", "Redis 入门"]
    assert titles(model, "redis", "zh-hans") == ["Redis 入门", "缓存", "Redis"]


@either
def test_a_sync_in_any_language_fills_every_one(model):
    post = write(write(model, "en", "Hive", BEES), "zh-hans", "蜂巢", CHINESE)
    with translation.override("zh-hans"):
        call_command("summarizer", "rebuild", verbosity=0)
        call_command("summarizer", "sync", "--force", verbosity=0)
    assert (summary(post, "en"), titles(model, "bees", "en")) == (BEES, ["Hive"])


def test_a_deleted_translation_is_not_found():
    post = write(write(InRows, "en", "Hive", BEES), "zh-hans", "蜂巢", CHINESE)
    post.delete_translation("zh-hans")
    assert titles(InRows, "花蜜", "zh-hans") == []


@pytest.mark.parametrize(
    ("model", "suffix"), [(InColumns, "_zh_hans"), (InRows, "")], ids=["columns", "rows"]
)
def test_a_translation_typed_in_the_admin_stays(model, suffix, admin_client):
    post = write(write(model, "en", "Hive", BEES), "zh-hans", "蜂巢", CHINESE)
    url = f"/admin/integrations/{model._meta.model_name}/{post.pk}/change/?language=zh-hans"
    form = admin_client.get(url).context["adminform"].form
    data = {field.name: field.value() or "" for field in form}
    data |= {f"initial-{name}": value for name, value in data.items()}
    changes = {f"summary{suffix}": "我写的。", f"body{suffix}": "潮汐跟随月亮。"}
    assert admin_client.post(url, data | changes).status_code == 302
    assert (summary(post, "en"), summary(post, "zh-hans")) == (BEES, "我写的。")


def test_the_views_see_what_the_current_site_sees(client):
    for name in ("one", "two"):
        site = Site.objects.create(domain=f"{name}.test")
        Article.objects.create(title=f"Hive {name}", body=BEES).sites.add(site)
    for path, key in (("json/?q=bees", "results"), ("suggest/?q=hive", "suggestions")):
        answer = client.get(f"/search/{path}", headers={"host": "two.test"}).json()
        assert [each["title"] for each in answer[key]] == ["Hive two"]
