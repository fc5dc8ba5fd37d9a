"""Posts and queries in a server's JSON. Terms arrive ready-made, so no plugin is needed."""

import json
from typing import Any

from ..base import short_id
from ..posts import LABEL, IndexedPost
from ..query import FULL_MATCH_FACTOR, K1, NO_DATE, B, Phrase, Query, Word, needs_text, seconds
from ..tokens import terms_of_phrase, tokens

Json = dict[str, Any]

SETTINGS = {
    "similarity": {
        "counted": {"type": "BM25", "k1": K1, "b": B},
        "flat": {"type": "BM25", "k1": K1, "b": 0},
    }
}
_SPACED = {"type": "text", "analyzer": "whitespace"}
MAPPINGS = {
    "dynamic": "strict",
    "_source": {"excludes": ["counts", "labels", "phrases", "lexicon"]},
    "properties": {
        # A marker has none of these.
        "source": {"type": "keyword"},
        "key": {"type": "keyword"},
        "time": {"type": "double"},
        "record": {"type": "object", "enabled": False},
        "counts": {**_SPACED, "index_options": "freqs", "similarity": "counted"},
        "labels": {**_SPACED, "index_options": "docs", "norms": False, "similarity": "flat"},
        "phrases": {**_SPACED, "norms": False},
        "lexicon": {"type": "keyword"},
    },
}
LIVE = {"exists": {"field": "source"}}


def id_of(source: str, key: str) -> str:
    return short_id(f"{source}:{key}")


def bulk_lines(source: str, record: IndexedPost) -> bytes:
    action = {
        "_id": id_of(source, record.key),
        "version": record.revision,
        "version_type": "external_gte",
    }
    document = {}
    if record.live:
        counts, labels, lexicon = record.make_terms()
        document = {
            "source": source,
            "key": record.key,
            "time": seconds(record.date),
            "record": record.dump(),
            "counts": " ".join(counts.elements()),
            "labels": " ".join(labels),
            "phrases": " ".join(tokens(record.whole_text)),
            "lexicon": list(lexicon),
        }
    lines = [json.dumps(line, ensure_ascii=False) + "\n" for line in ({"index": action}, document)]
    return "".join(lines).encode(errors="replace")


def translate(source: str, query: Query) -> Json:
    """Return the query. Each word of a partial one is named by its position."""
    required = [in_source(source), *map(term, query.labels), *map(_phrase, query.phrases)]
    if query.since or query.until:
        bounds = {"gte": max(seconds(query.since), NO_DATE + 1)}
        bounds |= {"lte": seconds(query.until)} if query.until else {}
        required.append({"range": {"time": bounds}})
    scored = [term(each, weight) for each, weight in query.weights.items()]
    words = list(map(_word, query.words))
    clauses = {"filter": required, "should": scored, "must_not": list(map(_phrase, query.excluded))}
    if not is_partial(query):
        required += words
        return {"bool": {**clauses, "boost": FULL_MATCH_FACTOR}}
    enough: list[Json] = []
    for number, (word, clause) in enumerate(zip(query.words, words, strict=True)):
        named = {"constant_score": {"filter": clause, "boost": 0, "_name": str(number)}}
        (scored if word.minor else enough).append(named)
    required.append({"bool": {"should": enough}})
    full = {"filter": {"bool": {"filter": words}}, "weight": FULL_MATCH_FACTOR}
    return {"function_score": {"query": {"bool": clauses}, "functions": [full]}}


def is_partial(query: Query) -> bool:
    return query.partial and not all(word.minor for word in query.words)


def in_source(source: str) -> Json:
    return {"term": {"source": source}}


def term(text: str, weight: float = 1) -> Json:
    field = "labels" if text.startswith(LABEL) else "counts"
    return {"term": {field: {"value": text, "boost": weight}}}


def _word(word: Word) -> Json:
    return {
        "bool": {"should": [{"bool": {"filter": list(map(term, form))}} for form in word.forms]}
    }


def _phrase(phrase: Phrase) -> Json:
    if needs_text(phrase):
        return {"match_phrase": {"phrases": " ".join(phrase)}}
    return term(terms_of_phrase(phrase)[0])
