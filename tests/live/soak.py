"""The parts of the soak test that run inside the site: its writers and its final comparison."""

import random
import re
import time
import uuid

from django.db import DatabaseError, transaction

from summarizer_plugin.django import SearchUnavailable, search
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.models import Entry
from tests.host.helpers import browse, source_of
from tests.host.models import Article

ACTIONS = ["create", "edit", "withdraw", "publish", "delete", "type", "update", "roll_back"]
WEIGHTS = [25, 30, 10, 8, 8, 4, 10, 5]
VERSION = re.compile(r"v[0-9a-f]{12}x")


def text(kind):
    """Every sentence names this version, so a summary of another shows."""
    version = f"v{uuid.uuid4().hex[:12]}x"
    return f"The {kind} report {version} explains how the common cache keeps pages in memory."


def write(seed, count, seconds):
    chance = random.Random(seed)
    for number in range(count):
        act(chance.choices(ACTIONS, WEIGHTS)[0], chance)
        if number % 5 == 0:
            read()
        time.sleep(seconds / count)


def act(action, chance):
    # The newest few, so that writers and workers meet on the same rows.
    newest = list(Article.objects.order_by("-pk")[:12])
    if action == "create" or not newest:
        draft = chance.random() < 0.3
        status, kind = ("draft", "secret") if draft else ("published", "open")
        Article.objects.create(title="Report", body=text(kind), status=status)
        return
    article = chance.choice(newest)
    rows = Article.objects.filter(pk=article.pk)
    if action == "delete":
        rows.delete()
    elif action == "update":
        rows.update(**chance.choice([{"body": text("open")}, {"status": "draft"}]))
    elif action == "type":
        rows.update(summary="Typed by the author.", views=1)
    elif action == "roll_back":
        with transaction.atomic():
            Article.objects.create(title="Report", body=text("secret"))
            transaction.set_rollback(True)
    else:
        changes = {
            "edit": {"body": text("open")},
            "withdraw": {"status": "draft", "body": text("secret")},
            "publish": {"status": "published", "body": text("open")},
        }[action]
        vars(article).update(changes)
        try:
            article.save(update_fields=changes)
        except DatabaseError:
            if rows.exists():  # Otherwise another writer deleted it first.
                raise


def read():
    browse()
    try:
        assert search(Article, "secret").count() == 0
        assert all(hit.object.status == "published" for hit in search(Article, "cache")[:10])
    except SearchUnavailable:
        pass


def differences():
    """Return how the models and the index differ from what the database says."""
    index, source = get_index(), source_of().name
    records = index.texts(source, index.keys(source, None, 100_000))
    articles = {str(article.pk): article for article in Article.objects.all()}
    published = {key for key, article in articles.items() if article.status == "published"}
    faults = [f"{key} is lost" for key in published - records.keys()]
    faults += [f"{key} has leaked" for key in records.keys() - published]
    for key, article in articles.items():
        if article.views:
            summary_is_right = article.summary == "Typed by the author."
        else:
            summary_is_right = VERSION.findall(article.summary) == VERSION.findall(article.body)
        if not summary_is_right or not article.keywords:
            faults.append(f"{key} has the summary {article.summary!r}")
        record = records.get(key)
        if record and (record.text, record.summary) != (article.body, article.summary):
            faults.append(f"{key} is stale in the index")
    if dict(Entry.objects.values_list("key", "state")) != dict.fromkeys(articles, "done"):
        faults.append("entries are left over")
    if index.frequencies(["common", "secret"]).counts != {"common": len(published)}:
        faults.append("frequencies are off")
    return faults


def settle(seconds):
    """Wait, with no help but page views, until nothing differs."""
    deadline = time.monotonic() + seconds
    while faults := differences():
        assert time.monotonic() < deadline, faults
        browse()
        time.sleep(0.3)
    print(Article.objects.count(), "posts agree")
