"""Each system takes posts, and gives a function from a query to its hits' ids and snippets."""

import html
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from summarizer_plugin import Frequencies, Summarizer
from summarizer_plugin.index import IndexedPost, open_index
from summarizer_plugin.search import Results, Scope

Posts = Sequence[Mapping[str, str]]
Ask = Callable[[str], list[tuple[str, str]]]

summarizer = Summarizer()


def records_of(posts: Posts) -> list[IndexedPost]:
    """Only titles and bodies are used. Summaries and keywords are generated."""
    documents = [summarizer.analyze(post["body"], title=post["title"]) for post in posts]
    statistics = Frequencies.count(document.vocabulary for document in documents)
    records = []
    for post, document in zip(posts, documents, strict=True):
        result = summarizer.summarize_document(document, statistics=statistics)
        shown: dict[str, Any] = {"summary": result.summary, "keywords": list(result.keywords)}
        records.append(IndexedPost.of(post["id"], document, **shown))
    return records


def scope_of(records: Sequence[IndexedPost], place: str, backend: str) -> Scope:
    """`place` is a folder for SQLite, and else the server's URL."""
    name = f"bench-{uuid.uuid4().hex}"
    where = {"PATH": f"{place}/{name}"} if backend == "sqlite" else {"URL": place, "NAME": name}
    index = open_index({"BACKEND": backend, **where})
    for start in range(0, len(records), 200):
        index.write("posts", records[start : start + 200])
    return Scope(index, "posts", summarizer)


def ours(scope: Scope) -> Ask:
    return lambda query: [
        (hit.post.key, html.unescape(re.sub("</?mark>", "", hit.snippet)))
        for hit in Results([scope], query)[:10]
    ]


def plain_opensearch(posts: Posts, url: str, chinese: bool) -> Ask:
    from opensearchpy import OpenSearch, helpers

    client, name = OpenSearch(url, timeout=120), f"plain-{uuid.uuid4().hex}"
    text = {"type": "text", "analyzer": "cjk" if chinese else "english"}
    client.indices.create(
        index=name, body={"mappings": {"properties": {"title": text, "body": text}}}
    )
    documents = ({"_id": p["id"], "title": p["title"], "body": p["body"]} for p in posts)
    helpers.bulk(client, documents, index=name, refresh=True)
    highlight = {"fields": {"body": {}}, "pre_tags": [""], "post_tags": [""]}

    def ask(query: str) -> list[tuple[str, str]]:
        match = {"multi_match": {"query": query, "fields": ["title^2", "body"]}}
        hits = client.search(index=name, body={"query": match, "highlight": highlight})
        return [
            (hit["_id"], " ".join(hit.get("highlight", {}).get("body", [])))
            for hit in hits["hits"]["hits"]
        ]

    return ask
