"""The index on Elasticsearch or OpenSearch. Text arrives as tokens, so no plugin is needed."""

import copy
import itertools
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from ..statistics import Frequencies
from .base import (
    PATIENT_SECONDS,
    Index,
    IndexedPost,
    Match,
    SearchUnavailable,
    redact,
    short_id,
)
from .query import FIELD_WEIGHTS, Condition, Phrase, Query

Json = dict[str, Any]

PAGE = 10_000  # The most hits that one request may return.
TERMS_A_REQUEST = 1000  # OpenSearch refuses more than 1,024 filters.
BULK_CHARS = 5_000_000  # Keeps a request well under the default limit of 100 MB.
TOKENS = {"type": "text", "analyzer": "whitespace"}
STORED = {"type": "text", "index": False}
MAPPINGS = {
    "dynamic": "strict",
    "_source": {"excludes": ["tokens"]},
    "properties": {
        "source": {"type": "keyword"},
        "key": {"type": "keyword"},
        "live": {"type": "boolean"},
        **dict.fromkeys(["title", "text", "summary", "keywords"], STORED),
        "tokens": {
            "properties": {
                **dict.fromkeys(FIELD_WEIGHTS, TOKENS),
                "terms": {**TOKENS, "index_options": "docs", "norms": False},
            }
        },
    },
}
LIVE = {"term": {"live": True}}


class ElasticsearchIndex(Index):
    """`name` is an alias, so that a rebuilt index can take its place."""

    def __init__(
        self,
        url: str | Sequence[str] | None = None,
        name: str = "summarizer",
        options: Mapping[str, Any] | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.name = name
        self._staged: str | None = None
        # Retries are the caller's: it backs off, and a person may be waiting.
        given = {"hosts": url, "max_retries": 0, **(options or {})}
        try:
            self.client, self._probe, self._errors = self._clients(given)
        except (ValueError, TypeError) as error:
            raise SearchUnavailable(f"Bad index URL or options: {redact(error)}") from None

    def _clients(self, options: Json) -> tuple[Any, Any, tuple[type[Exception], ...]]:
        """Return a client, one for the quick first request of a call, and their errors."""
        from elasticsearch import ApiError, Elasticsearch, TransportError

        client = Elasticsearch(**{"request_timeout": PATIENT_SECONDS, **options})
        return client, client.options(request_timeout=self.timeout), (ApiError, TransportError)

    def write(self, source: str, records: Sequence[IndexedPost]) -> dict[str, str]:
        refused = {}
        with self._open(write=True) as name:
            for batch in _bulk_batches(records):
                body = [line for record in batch for line in _bulk_lines(source, record)]
                # Without require_alias, a write to a deleted index would make one, unmapped.
                answer = self.client.bulk(index=name, body=body, require_alias=True, refresh=True)
                for record, item in zip(batch, answer["items"], strict=True):
                    if error := item["index"].get("error"):
                        refused[record.key] = f"{error['type']}: {error.get('reason')}"
        return refused

    def search(self, source: str, query: Query, limit: int | None = None) -> list[Match]:
        bonuses = [
            {"constant_score": {"filter": _condition(condition), "boost": points}}
            for condition, points in query.bonuses
        ]
        clauses = {
            "filter": _live_in(source),
            "must": [_condition(query.required)] if query.required else [],
            "must_not": [_phrase(phrase, tuple(FIELD_WEIGHTS)) for phrase in query.excluded],
            "should": bonuses,
            "minimum_should_match": 0 if query.required else 1,
        }
        with self._open() as name:
            found = self._sorted(name, {"bool": clauses}, ["_score", "key"], limit)
            # A write between two pages can move a post, and so return it twice.
            return list({key: score for score, key in found}.items())

    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        return {
            key: IndexedPost(key, found["_version"], **found["_source"])
            for key, found in self._get(source, keys, ["live", "title", "text", "summary"]).items()
            if found["_source"]["live"]
        }

    def frequencies(self, terms: Collection[str]) -> Frequencies:
        # Term vectors and term statistics count deleted posts and one shard. Filters are exact.
        counts: dict[str, int] = {}
        with self._open() as name:
            documents = self.client.count(index=name, body={"query": LIVE})["count"]
            remaining = iter(terms if documents else ())
            while some := list(itertools.islice(remaining, TERMS_A_REQUEST)):
                filters = [{"term": {"tokens.terms": term}} for term in some]
                answer = self._search(name, size=0, aggs={"n": {"filters": {"filters": filters}}})
                buckets = zip(some, answer["aggregations"]["n"]["buckets"], strict=True)
                counts.update((term, n["doc_count"]) for term, n in buckets if n["doc_count"])
        return Frequencies(documents, counts)

    def revisions(self, source: str, keys: Sequence[str]) -> dict[str, int]:
        return {key: found["_version"] for key, found in self._get(source, keys, False).items()}

    def keys(self, source: str, after: str | None, limit: int) -> list[str]:
        with self._open() as name:
            query = {"bool": {"filter": _live_in(source)}}
            start = None if after is None else [after]
            return [key for (key,) in self._sorted(name, query, ["key"], limit, start)]

    def count(self, source: str) -> int:
        with self._open() as name:
            query = {"bool": {"filter": _live_in(source)}}
            return int(self.client.count(index=name, body={"query": query})["count"])

    def stored_signature(self) -> Mapping[str, object]:
        with self.translating(*self._errors):
            mappings = self._indices(self._staged or self.name) or self._create_first()
        return next(iter(mappings.values()))["mappings"].get("_meta", {})

    def stage(self) -> Self:
        staged = copy.copy(self)
        staged._staged = f"{self.name}-staged-{secrets.token_hex(4)}"
        with self.translating(*self._errors):
            abandoned = self._probe.indices.get_alias(index=f"{self.name}-staged-*")
            for index in abandoned:
                for alias in abandoned[index]["aliases"]:
                    # Fails if its own rebuild has just promoted it, and else prevents that.
                    self._change_aliases(_removal(index, alias))
                    self.client.indices.delete(index=index)
            self._create(f"{self.name}-{secrets.token_hex(4)}", staged._staged)
        return staged

    def promote(self, staged: Self) -> None:
        with staged._open() as alias:
            (index,) = self._indices(alias)
            self._change_aliases(
                _removal(index, alias),
                *({"remove_index": {"index": old}} for old in self._indices(self.name)),
                {"add": {"index": index, "alias": self.name, "is_write_index": True}},
            )

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[str]:
        self.require_format(self.stored_signature())
        with self.translating(*self._errors, write=write):
            yield self._staged or self.name

    def _indices(self, alias: str) -> Json:
        """Return the mapping of each index behind an alias."""
        found = dict(self._probe.indices.get_mapping(index=alias, ignore_unavailable=True))
        if any("format" not in each["mappings"].get("_meta", {}) for each in found.values()):
            # A rebuild would delete it.
            raise SearchUnavailable(f"{alias!r} is another program's index. Choose another NAME.")
        return found

    def _create_first(self) -> Json:
        if self._staged:
            raise SearchUnavailable("A later rebuild has replaced this one.")
        try:
            # A fixed name, so that processes which race here make one index between them.
            self._create(f"{self.name}-first", self.name)
        except self._errors:
            if not self._indices(self.name):
                raise
        return self._indices(self.name)

    def _create(self, index: str, alias: str) -> None:
        body = {
            "mappings": {**MAPPINGS, "_meta": self.signature},
            "aliases": {alias: {"is_write_index": True}},
        }
        self.client.indices.create(index=index, body=body)

    def _change_aliases(self, *actions: Json) -> None:
        self.client.indices.update_aliases(body={"actions": list(actions)})

    def _get(self, source: str, keys: Sequence[str], fields: list[str] | bool) -> Json:
        if not keys:
            return {}
        wanted = [{"_id": short_id(f"{source}:{key}"), "_source": fields} for key in keys]
        with self._open() as name:
            documents = self.client.mget(index=name, body={"docs": wanted})["docs"]
        for document in documents:
            if "error" in document:
                raise SearchUnavailable(redact(document["error"].get("reason")))
        return {key: found for key, found in zip(keys, documents, strict=True) if found["found"]}

    def _search(self, name: str, filter_path: str = "aggregations", **body: Any) -> Any:
        return self.client.search(
            index=name,
            body={"track_total_hits": False, **body},
            filter_path=f"took,{filter_path}",
            allow_partial_search_results=False,
        )

    def _sorted(
        self, name: str, query: Json, sort: list[str], limit: int | None, after: Any = None
    ) -> list[list[Any]]:
        """Return the sort values of hits, which cost far less to fetch than documents."""
        found: list[list[Any]] = []
        while True:
            size = PAGE if limit is None else min(PAGE, limit - len(found))
            body = {"query": query, "sort": sort, "size": size, "stored_fields": "_none_"}
            if after:
                body["search_after"] = after
            answer = dict(self._search(name, "hits.hits.sort", **body))
            hits = answer.get("hits", {}).get("hits", [])
            found += [hit["sort"] for hit in hits]
            if len(hits) < size or len(found) == limit:
                return found
            after = found[-1]


class OpenSearchIndex(ElasticsearchIndex):
    def _clients(self, options: Json) -> tuple[Any, Any, tuple[type[Exception], ...]]:
        from opensearchpy import OpenSearch, OpenSearchException

        client = OpenSearch(**{"timeout": PATIENT_SECONDS, **options})
        return client, OpenSearch(**{**options, "timeout": self.timeout}), (OpenSearchException,)


def _removal(index: str, alias: str) -> Json:
    return {"remove": {"index": index, "alias": alias, "must_exist": True}}


def _live_in(source: str) -> list[Json]:
    return [LIVE, {"term": {"source": source}}]


def _bulk_batches(records: Sequence[IndexedPost]) -> Iterator[list[IndexedPost]]:
    totals = itertools.accumulate(len(record.text) for record in records)
    pairs = zip(totals, records, strict=True)
    for _, batch in itertools.groupby(pairs, lambda pair: pair[0] // BULK_CHARS):
        yield [record for _, record in batch]


def _bulk_lines(source: str, record: IndexedPost) -> tuple[Json, Json]:
    action = {
        "_id": short_id(f"{source}:{record.key}"),
        "version": record.revision,
        "version_type": "external_gte",
    }
    document: Json = {"source": source, "key": record.key, "live": record.live}
    if record.live:
        document |= {
            "title": record.title,
            "text": record.text,
            "summary": record.summary,
            "keywords": list(record.keywords),
            "tokens": record.tokens(),
        }
    return {"index": action}, document


def _phrase(phrase: Phrase, fields: tuple[str, ...]) -> Json:
    kind = "prefix" if phrase.prefix else "match_phrase"
    argument = {"value" if phrase.prefix else "query": " ".join(phrase.tokens)}
    in_each = [
        {kind: {f"tokens.{field}": {**argument, "boost": FIELD_WEIGHTS.get(field, 1)}}}
        for field in fields
    ]
    return {"bool": {"should": in_each}}


def _condition(condition: Condition) -> Json:
    groups = [
        {"bool": {"should": [_phrase(phrase, condition.fields) for phrase in group]}}
        for group in condition.groups
    ]
    return {"bool": {"must": groups}}
