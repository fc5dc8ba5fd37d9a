"""The index on Elasticsearch or OpenSearch."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ...statistics import Frequencies
from ..base import SearchUnavailable, redact
from ..posts import IndexedPost
from ..query import Match, Query
from . import documents
from .documents import Json
from .server import AliasMissing, Server, status_of

PAGE = 10_000  # The most hits that one request may return.
FILTERS_A_REQUEST = 1000  # OpenSearch refuses more than 1,024.
BULK_BYTES = 5_000_000  # Small hosted servers refuse 10 MiB.
BYTES_A_SECOND = 250_000  # A large write is given time to match.

Batch = list[tuple[str, bytes]]  # Each post's key, and its lines of a bulk request.


class ElasticsearchIndex(Server):
    def write(self, source: str, records: Sequence[IndexedPost]) -> dict[str, str]:
        refused: dict[str, str] = {}
        for batch in _batches(source, records):
            refused |= self._ask(lambda: self._bulk(batch), write=True)  # noqa: B023
        return refused

    def search(self, source: str, query: Query, limit: int | None = None) -> list[Match]:
        newest = {"time": "desc"}
        sort = [newest, "key", "_score"] if query.newest_first else ["_score", "key", newest]
        words = range(len(query.words) if documents.is_partial(query) else 0)
        matches = {}
        for hit in self._sorted(documents.translate(source, query), sort, limit):
            score, key, time = hit["sort"][:: -1 if query.newest_first else 1]
            lacks = tuple(n for n in words if str(n) not in hit["matched_queries"])
            # A write between two pages can move a post, and so return it twice.
            matches[key] = Match(key, score, lacks, time)
        return list(matches.values())

    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        return {
            key: IndexedPost.load(key, found["_version"], found["_source"]["record"])
            for key, found in self._get(source, keys, True).items()
            if found.get("_source")
        }

    def frequencies(self, terms: Collection[str]) -> Frequencies:
        # Term vectors and term statistics count deleted posts and one shard. Filters are exact.
        filters = [documents.LIVE, *({"term": {"lexicon": term}} for term in terms)]
        posts, *counts = self._count(filters)
        return Frequencies(posts, {term: n for term, n in zip(terms, counts, strict=True) if n})

    def having(self, terms: Collection[str]) -> set[str]:
        counts = self._count(list(map(documents.term, terms)))
        return {term for term, count in zip(terms, counts, strict=True) if count}

    def completions(self, prefixes: Collection[str], limit: int) -> dict[str, int]:
        if not prefixes:
            return {}
        either = "|".join(f'"{prefix}"' for prefix in prefixes)
        answer = self._search(
            size=0,
            query={"bool": {"should": [{"prefix": {"lexicon": prefix}} for prefix in prefixes]}},
            aggs={"n": {"terms": {"field": "lexicon", "include": f"({either}).*", "size": limit}}},
        )
        return {each["key"]: each["doc_count"] for each in answer["aggregations"]["n"]["buckets"]}

    def revisions(self, source: str, keys: Sequence[str]) -> dict[str, int]:
        return {key: found["_version"] for key, found in self._get(source, keys, False).items()}

    def keys(self, source: str, after: str | None, limit: int) -> list[str]:
        start = None if after is None else [after]
        hits = self._sorted(documents.in_source(source), ["key"], limit, start)
        return [hit["sort"][0] for hit in hits]

    def count(self, source: str) -> int:
        return self._count([documents.in_source(source)])[0]

    def _bulk(self, batch: Batch) -> dict[str, str]:
        body = b"".join(lines for _, lines in batch)
        client, options = self._slowly(len(body) / BYTES_A_SECOND)
        try:
            # Without require_alias, a write to a deleted index would make one, unmapped.
            answer = client.bulk(
                index=self._alias, body=body, require_alias=True, refresh=True, **options
            )
        except self._errors as error:
            if status_of(error) != 413:
                raise
            if len(batch) == 1:
                return {batch[0][0]: f"The server refuses a request of {len(body):,} bytes."}
            return self._bulk(batch[: len(batch) // 2]) | self._bulk(batch[len(batch) // 2 :])
        refused = {}
        for (key, _), item in zip(batch, answer["items"], strict=True):
            if fault := item["index"].get("error"):
                _raise_if_missing(fault)
                refused[key] = f"{fault['type']}: {fault.get('reason')}"
        return refused

    def _count(self, filters: list[Json]) -> list[int]:
        counts = []
        for start in range(0, len(filters), FILTERS_A_REQUEST):
            some = filters[start : start + FILTERS_A_REQUEST]
            answer = self._search(size=0, aggs={"n": {"filters": {"filters": some}}})
            counts += [bucket["doc_count"] for bucket in answer["aggregations"]["n"]["buckets"]]
        return counts

    def _get(self, source: str, keys: Sequence[str], whole: bool) -> Json:
        wanted = [{"_id": documents.id_of(source, key), "_source": whole} for key in keys]

        def get() -> list[Json]:
            found = self.client.mget(index=self._alias, body={"docs": wanted})["docs"]
            for error in (each["error"] for each in found if "error" in each):
                _raise_if_missing(error)
                raise SearchUnavailable(redact(f"{self} failed. {error.get('reason')}"))
            return found

        pairs = zip(keys, self._ask(get) if keys else [], strict=True)
        return {key: found for key, found in pairs if found["found"]}

    def _sorted(self, query: Json, sort: Any, limit: int | None, after: Any = None) -> list[Json]:
        """Return hits with only their sort values, which cost far less than documents."""
        found: list[Json] = []
        while True:
            size = PAGE if limit is None else min(PAGE, limit - len(found))
            body = {"query": query, "sort": sort, "size": size, "stored_fields": "_none_"}
            if after:
                body["search_after"] = after
            answer = self._search("hits.hits.sort,hits.hits.matched_queries", **body)
            hits = answer.get("hits", {}).get("hits", [])
            found += hits
            if len(hits) < size or len(found) == limit:
                return found
            after = hits[-1]["sort"]


class OpenSearchIndex(ElasticsearchIndex):
    timeout_option = "timeout"

    def _connect(self, options: Json) -> tuple[Any, tuple[type[Exception], ...]]:
        from opensearchpy import OpenSearch, OpenSearchException

        return OpenSearch(**options), (OpenSearchException,)

    def _slowly(self, seconds: float) -> tuple[Any, Json]:
        return self.client, {"request_timeout": self.timeout + seconds}


def _raise_if_missing(error: Json) -> None:
    if error["type"] == "index_not_found_exception":
        raise AliasMissing


def _batches(source: str, records: Sequence[IndexedPost]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for record in records:
        lines = documents.bulk_lines(source, record)
        if batch and size + len(lines) > BULK_BYTES:
            yield batch
            batch, size = [], 0
        batch.append((record.key, lines))
        size += len(lines)
    if batch:
        yield batch
