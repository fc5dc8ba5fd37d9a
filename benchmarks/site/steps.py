"""The measurements. Each runs in a process of its own and returns its figures by name."""

import itertools
import random
import resource
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import Q
from django.test import Client
from django.urls import reverse
from opensearchpy import OpenSearch, helpers

from summarizer_plugin import Summarizer
from summarizer_plugin.django import did_you_mean, related, search, suggest
from summarizer_plugin.django.content.sources import sources
from summarizer_plugin.django.indexes import index_settings
from summarizer_plugin.django.models import Entry
from summarizer_plugin.django.upkeep.statistics import sample_statistics, shared
from summarizer_plugin.django.upkeep.sync import find_work, spread_backfill
from summarizer_plugin.readers import read_corpus
from summarizer_plugin.text.scripts import has_cjk

from .models import Post

Figures = dict[str, float]
Clock = Callable[[], float]
QUERIES = 40
_COMMON = (
    "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年"
    "过发后作里用道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样"
)
AWKWARD = {
    "的 and 74 exclusions": "的 " + " ".join(f"-{_COMMON[n : n + 2]}" for n in range(74)),
    "a common phrase": '"服务网格"',
    "a rare phrase of common pairs": '"服务的服务"',
    "a long query": (_COMMON * 3)[:150],
    "slips": "kuberntes istoi envyo 服务网各 fuwuwangge",
}


def seconds(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def mean_ms(
    work: Callable[[Any], object], inputs: Iterable[Any], clock: Clock = time.perf_counter
) -> float:
    inputs = list(inputs)
    work(inputs[0])
    return 1000 * mean(seconds(partial(work, each), clock) for each in inputs)


def tags_of(corpus: str) -> list[str]:
    return [tag for record in read_corpus(corpus) for tag in record.fields.get("keywords") or ()]


def load(corpus: str, posts: int) -> Figures:
    """Fill the site, going round the corpus as often as needed."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    records = list(read_corpus(corpus))
    rounds = itertools.islice(itertools.cycle(records), posts or len(records))
    while some := list(itertools.islice(rounds, 500)):
        Post.objects.bulk_create(Post(title=each.title, body=each.body) for each in some)
    return {}


def sync(corpus: str) -> Figures:
    def run() -> float:
        return seconds(lambda: call_command("summarizer", "sync", verbosity=0))

    first, idle = run(), run()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    summarizer, records = Summarizer(format="markdown"), list(read_corpus(corpus))

    def engine() -> float:
        return mean_ms(lambda each: summarizer.summarize(each.body, each.title), records)

    engine()  # The site goes round the corpus too, so both find their words cached.
    alone = engine() * Post.objects.count() / 1000
    return {
        "first sync, s": first,
        "engine alone, s": alone,
        "sync / engine": first / alone,
        "sync with nothing to do, s": idle,
        "first sync / that": first / idle,
        "peak memory, MB": megabytes,
    }


def backfill(corpus: str) -> Figures:
    """Time the workers alone. `sync` would work too, and on two cores hide what the second adds."""

    def wait() -> None:
        while Entry.objects.filter(state=Entry.State.PENDING).exists():
            time.sleep(0.1)

    posts = find_work(sources(), None, force=True)
    with shared(sample_statistics(sources())) as name:
        spread_backfill(name, posts)
        return {"backfill, s": seconds(wait)}


def saves(corpus: str) -> Figures:
    def edit(post: Post) -> None:
        post.body += "\n\nOne more line."
        post.save()

    def ten() -> None:
        for post in posts[:10]:
            edit(post)

    posts = list(Post.objects.all()[:50])
    return {"ten saves from cold, s": seconds(ten), "a save, ms": mean_ms(edit, posts)}


def editor(corpus: str) -> Figures:
    client = Client()
    client.force_login(User.objects.create(username="editor", is_staff=True, is_superuser=True))
    url = reverse(f"admin:{Post._meta.app_label}_post_summarizer_preview")
    records = list(read_corpus(corpus))

    def preview(body: str) -> None:
        assert client.post(url, {"title": "预览", "body": body}).status_code == 200

    for post, record in zip(Post.objects.order_by("pk"), records, strict=False):
        Post.objects.filter(pk=post.pk).update(summary=record.fields["summary"])
    learning = seconds(lambda: call_command("summarizer", "learn", verbosity=0))
    bodies = [record.body for record in records[:50]]
    preview(bodies[0])
    return {
        "learning, s": learning,
        "a preview, ms": mean_ms(preview, bodies),
        "a preview of 190,000 characters, ms": mean_ms(preview, ["\n\n".join(bodies)[:190_000]]),
    }


def queries_of(corpus: str) -> list[str]:
    """Tags that authors chose, each as likely as any other."""
    return random.Random(7).sample(sorted(set(tags_of(corpus))), QUERIES)


def search_page(query: str) -> object:
    """What the ready-made page asks for: ten hits with snippets, and a count up to 1,000."""
    results = search(Post, query)
    with results.reading():
        return [hit.snippet for hit in results[:10]], results.count(results.countable() + 1)


def first_hits(query: str) -> object:
    return [hit.snippet for hit in search(Post, query)[:10]]


def kinds_of_query(corpus: str) -> dict[str, list[str]]:
    """The questions are titles, with words around them that a reader might add."""
    titles = random.Random(7).sample([record.title for record in read_corpus(corpus)], QUERIES)
    frames = itertools.cycle(["请问{}怎么做？", "如何理解{}", "{}有什么问题？", "为什么需要{}"])
    return {
        "tags": queries_of(corpus),
        "common words": ["的", "服务", "一个", "使用", "可以", "我们", "问题", "kubernetes"] * 3,
        "questions": [
            frame.format(title[:20]) for frame, title in zip(frames, titles, strict=False)
        ],
    }


def pages(corpus: str) -> Figures:
    queries, client = queries_of(corpus), Client()
    client.force_login(User.objects.get_or_create(is_staff=True, is_superuser=True)[0])
    # With SQLite all the work is this process's, so other load on the machine need not count.
    is_embedded = index_settings()["BACKEND"] == "sqlite"
    ms = partial(mean_ms, clock=time.process_time if is_embedded else time.perf_counter)
    figures = {}
    for kind, some in kinds_of_query(corpus).items():
        ms(first_hits, some)  # Dictionaries are loaded on first use.
        figures[f"{kind}, ten hits, ms"] = ms(first_hits, some)
        figures[f"{kind}, with the page's count, ms"] = ms(search_page, some)
    for kind, query in AWKWARD.items():
        figures[f"{kind}, with the page's count, ms"] = ms(search_page, [query] * 3)
    return figures | {
        "an exact count of 的, ms": ms(lambda query: search(Post, query).count(), ["的"] * 3),
        "suggestions, ms": ms(lambda query: suggest(Post, query[:2]), queries),
        "did you mean, ms": ms(lambda query: did_you_mean(Post, query + "q"), queries[:10]),
        "related posts, ms": ms(related, Post.objects.all()[:20]),
        "admin list, ms": ms(client.get, ["/admin/site/post/"] * 3),
    }


def size(corpus: str) -> Figures:
    posts = sum(
        len(body.encode()) for body in Post.objects.values_list("body", flat=True).iterator()
    )
    return {"index / posts": Path(index_settings()["PATH"]).stat().st_size / posts}


def plain_opensearch(corpus: str, url: str) -> Figures:
    """Time a search server as it is usually set up, turn about with ours."""
    client = OpenSearch(url, timeout=120)
    if not client.indices.exists(index="plain"):
        text = {"type": "text", "analyzer": "cjk"}
        mappings = {"properties": {"title": text, "body": text}}
        client.indices.create(index="plain", body={"mappings": mappings})
        rows = Post.objects.values("title", "body").iterator()
        helpers.bulk(client, ({"_index": "plain", **row} for row in rows), chunk_size=200)
        client.indices.forcemerge(index="plain", max_num_segments=1)
        client.indices.refresh(index="plain")

    def theirs(query: str) -> object:
        match = {"multi_match": {"query": query, "fields": ["title^2", "body"]}}
        body = {"query": match, "highlight": {"fields": {"body": {}}}, "_source": ["title"]}
        return client.search(index="plain", body=body)

    figures = {}
    for kind, queries in kinds_of_query(corpus).items():
        for query in queries * 5:  # Java is slow until it has warmed up.
            theirs(query)
        rounds = [[mean_ms(work, queries) for work in (first_hits, theirs)] for _ in range(3)]
        ours, peer = map(median, zip(*rounds, strict=True))
        figures |= {f"{kind}, ms": ours, f"{kind}, OpenSearch, ms": peer}
        figures[f"{kind}, OpenSearch / ours"] = peer / ours
    return figures


def search_peers(corpus: str) -> Figures:
    published = Post.objects.filter(status="published")

    def icontains(query: str) -> object:
        rows = published.filter(Q(title__icontains=query) | Q(body__icontains=query))
        return rows.count(), list(rows[:10])

    def modelsearch(query: str) -> object:
        rows = published.search(query)
        return rows.count(), list(rows[:10])

    call_command("rebuild_modelsearch_index", verbosity=0)
    ours, plain, peer = (
        mean_ms(page, queries_of(corpus)) for page in (search_page, icontains, modelsearch)
    )
    return {
        "search page, ms": ours,
        "icontains, ms": plain,
        "modelsearch, ms": peer,
        "icontains / ours": plain / ours,
        "modelsearch / ours": peer / ours,
    }


def search_quality(corpus: str) -> Figures:
    call_command("summarizer", "sync", verbosity=0)
    posts, summarizer = list(Post.objects.all()), Summarizer(format="markdown")
    firsts = [[hit.object.title for hit in search(Post, post.title)[:1]] for post in posts]
    right = mean(first == [post.title] for first, post in zip(firsts, posts, strict=True))
    figures = {"title comes first, %": 100 * right}
    prose = {post.pk: summarizer.analyze(post.body).text for post in posts}
    wanted = found = 0
    for tag in filter(has_cjk, set(tags_of(corpus))):
        containing = {pk for pk, text in prose.items() if tag in text}
        wanted += len(containing)
        found += len(containing & {hit.object.pk for hit in search(Post, tag)})
    return figures | ({"Chinese tag recall, %": 100 * found / wanted} if wanted else {})
