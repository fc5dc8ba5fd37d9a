import io
from contextlib import contextmanager

from django.core.management import call_command
from django.test import Client

from summarizer_plugin.django import search
from summarizer_plugin.django.content import registry
from summarizer_plugin.django.content.sources import Source
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.upkeep.sweep import run_sweep

from .models import Article

BEES = "Bees gather nectar from clover and turn it into honey. A strong hive stores plenty."
ACME = (
    "Acme is a small firm. We joined Acme in May. At Acme, the kettle is made of copper. "
    "People like Acme for the kettle. Steam matters to Acme."
)
TIDES = "Tides follow the pull of the moon on the ocean. Spring tides come twice a month."


def post(body=BEES, title="A post", **fields):
    article = Article.objects.create(title=title, body=body, **fields)
    article.refresh_from_db()
    return article


def found(query, target=Article, **options):
    results = search(target, query, **options)
    objects = [hit.object for hit in results]
    assert results.count() == len(objects)
    return objects


def manage(*arguments):
    output = io.StringIO()
    call_command("summarizer", *arguments, stdout=output)
    return output.getvalue()


def browse():
    return Client().get("/").status_code == 200


def sweep():
    run_sweep(seconds=60, batch=50, patient=True)


def source_of(model=Article):
    return Source.of(model, "default")


def indexed_text(model=Article):
    index, name = get_index(), source_of(model).name
    records = index.texts(name, index.keys(name, None, 10_000)).values()
    return "\n".join(f"{each.title}\n{each.summary}\n{each.text}" for each in records)


@contextmanager
def registered(model=Article, **changes):
    """Register a model with some options changed, as after editing summaries.py."""
    before = dict(registry._registry)
    old = registry.registration_for(model)
    names = ["body", "published", "title", "summary", "keywords", "format", "category", "tags"]
    registry.unregister(model)
    try:
        yield registry.register(model, **{n: getattr(old, n) for n in [*names, "date"]} | changes)
    finally:
        registry._registry.clear()
        registry._registry.update(before)
