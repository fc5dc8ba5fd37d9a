"""The user's own Elasticsearch or OpenSearch index. Each document carries its own marks."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ..errors import check_text
from ..readers.labels import stored_values
from ..readers.marks import Marks, parse_entries
from ..readers.records import Record, as_text
from .base import BadFields, Change, Fields, Platform, PlatformError, Post, Problem
from .http import Client

Json = dict[str, Any]

MARKS_FIELD = "summarizer_marks"
KEPT_ENTRIES = 10
PAGE = 200
KEEP_SCROLL = "30m"  # the site is studied between two pages
HINT = "Set ELASTICSEARCH_API_KEY, or ELASTICSEARCH_USER and ELASTICSEARCH_PASSWORD."
_LABELS = ("category", "tags", "description", "excerpt", "draft", "private", "hidden", "password")
_STATUSES = ("status", "post_status")
# An index has statuses of its own, such as "live" or 1, so only these are known to withhold.
_WITHHELD = {"auto-draft", "deleted", "draft", "future", "hidden", "pending", "private", "trash"}
_WITHHELD |= {"scheduled", "unpublished"}


class ElasticsearchPlatform(Platform):
    shares_marks = False

    def __init__(self, url: str, fields: Fields) -> None:
        server, _, self.index = url.rstrip("/").rpartition("/")
        user = os.environ.get("ELASTICSEARCH_USER")
        auth = (user, os.environ.get("ELASTICSEARCH_PASSWORD", "")) if user else None
        if not urlsplit(url).path.strip("/"):
            raise PlatformError(f"name the index too, as in {url.rstrip('/')}/posts")
        self.client = Client(server, auth, HINT)
        if key := os.environ.get("ELASTICSEARCH_API_KEY", "").strip():
            self.client.session.headers["Authorization"] = f"ApiKey {key}"
        self.fields = fields
        self.names = fields.names("summary", r"[^\s*,._][^\s*,]*")
        found = self.client.json("GET", f"/{self.index}/_mapping")
        self.mappings = {index: each["mappings"] for index, each in found.items()}
        self.title, self.body = fields.title or "title", self._find_body()
        if {self.title, self.body} & {*self.names.values()}:
            raise BadFields("the title and the body cannot be fields to fill")
        for index, mapping in self.mappings.items():
            source = mapping.get("_source", {})
            if source.get("excludes") or source.get("includes") or not source.get("enabled", True):
                raise PlatformError(
                    f"{index} leaves fields out of _source; an update would lose them"
                )
        self.wanted = [self.title, self.body, *self.names.values(), MARKS_FIELD]
        self.wanted += [*_LABELS, *_STATUSES, "post_password"]
        self._prepared: set[str] = set()

    def posts(self) -> Iterator[Post | Problem]:
        # A scroll, since the two servers do not agree on points in time.
        query = {
            "size": PAGE,
            "sort": ["_doc"],
            "seq_no_primary_term": True,
            "_source": self.wanted,
        }
        page = self.client.json("POST", f"/{self.index}/_search?scroll={KEEP_SCROLL}", json=query)
        try:
            while True:
                if page["_shards"]["successful"] < page["_shards"]["total"] or page["timed_out"]:
                    raise PlatformError(f"some shards of {self.index} did not answer")
                if not page["hits"]["hits"]:
                    return
                yield from map(self._post, page["hits"]["hits"])
                more = {"scroll": KEEP_SCROLL, "scroll_id": page["_scroll_id"]}
                page = self.client.json("POST", "/_search/scroll", json=more)
        finally:
            with suppress(PlatformError):
                self.client.send(
                    "DELETE", "/_search/scroll", json={"scroll_id": page["_scroll_id"]}
                )

    def write(self, changes: Sequence[Change]) -> Iterator[Change | Post | Problem]:
        lines: list[Json] = []
        for change in changes:
            address, version, entries = change.post.version
            self._prepare(address["_index"])
            update: Json = {MARKS_FIELD: ", ".join(map(str, [change.entry, *entries]))}
            for part, value in change.values.items():
                _put(update, self.names[part], value or None)
            lines += [{"update": address | version}, {"doc": update}]
        answer = self.client.json(
            "POST",
            "/_bulk",
            data="".join(json.dumps(line) + "\n" for line in lines),
            headers={"Content-Type": "application/x-ndjson"},
        )
        again = []
        for change, item in zip(changes, answer["items"], strict=True):
            status, error = item["update"]["status"], item["update"].get("error")
            if not error:
                yield change
            elif status == 403 or error["type"] == "cluster_block_exception":
                raise PlatformError(f"cannot write to {self.index}: {error['reason']}")
            elif status in (404, 409, 429):
                again.append(change.post.version[0] | {"_source": self.wanted})
            else:
                yield Problem(change.post.place, error["reason"])
        for hit in (
            self.client.json("POST", "/_mget", json={"docs": again})["docs"] if again else ()
        ):
            if hit.get("found"):
                yield self._post(hit)
            else:
                yield Problem(_place(hit), "it is gone", failed="error" in hit)

    def close(self) -> None:
        if self._prepared:
            with suppress(PlatformError):  # it only hastens what the server will do anyway
                self.client.send("POST", f"/{self.index}/_refresh")
        self.client.session.close()

    def _find_body(self) -> str:
        names = [self.fields.body] if self.fields.body else ["body", "content", "text"]
        for name in names:
            if any(_is_mapped(mapping, name) for mapping in self.mappings.values()):
                return name
        has = sorted(
            {name for each in self.mappings.values() for name in each.get("properties", ())}
        )
        if self.fields.body and any(
            each.get("dynamic") == "false" for each in self.mappings.values()
        ):
            return self.fields.body  # a mapping of this kind need not name every field
        choices = ", ".join(has[:50])
        raise PlatformError(
            f"{self.index} has no field {names[0]!r}; choose --body-field from: {choices}"
        )

    def _prepare(self, index: str) -> None:
        """Declare the new fields, which a strict mapping would otherwise refuse."""
        if index in self._prepared:
            return
        kinds = {MARKS_FIELD: {"type": "keyword", "index": False, "doc_values": False}}
        for part, name in self.names.items():
            kinds[name] = {"type": "text" if part == "summary" else "keyword"}
        mapping = self.mappings.get(index, {})
        if new := {name: kind for name, kind in kinds.items() if not _is_mapped(mapping, name)}:
            forgiven = () if mapping.get("dynamic") == "strict" else (403,)
            self.client.json("PUT", f"/{index}/_mapping", forgiven, json={"properties": new})
        self._prepared.add(index)

    def _post(self, hit: Json) -> Post | Problem:
        source = hit.get("_source", {})
        fields = {name: _get(source, name) for name in self.wanted}
        title, body = as_text(fields[self.title]) or "", fields[self.body] or ""
        if isinstance(body, list) and all(isinstance(part, str) for part in body):
            body = "\n\n".join(body)
        try:
            check_text(self.body, body)
            values = stored_values(fields, self.names)
        except ValueError as error:
            return Problem(_place(hit), str(error))
        labels = {name: fields[name] for name in _LABELS}
        labels["password"] = fields["password"] or fields["post_password"]
        if any(str(fields[name]).lower() in _WITHHELD for name in _STATUSES):
            labels["draft"] = True
        labels = self.fields.as_usual(labels, values)
        record = Record(hit["_id"], body, title, "auto", as_text(fields["category"]), fields=labels)
        address = {"_index": hit["_index"], "_id": hit["_id"]}
        if "_routing" in hit:
            address["routing"] = hit["_routing"]
        version = {"if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
        entries = parse_entries(str(fields[MARKS_FIELD]))
        remembered = (address, version, entries[: KEPT_ENTRIES - 1])
        return Post(hit["_id"], _place(hit), record, values, Marks(entries), remembered)


def _place(hit: Json) -> str:
    return f"{hit['_index']}/{hit['_id']}"


def _get(source: Any, name: str) -> Any:
    """A name with dots may be spelt whole, or as objects within objects."""
    if isinstance(source, list):
        return [found for each in source if (found := _get(each, name))]
    if not isinstance(source, dict):
        return None
    outer, dot, inner = name.partition(".")
    return _get(source.get(outer), inner) if dot and name not in source else source.get(name)


def _put(document: Json, name: str, value: object) -> None:
    *outer, last = name.split(".")
    for each in outer:
        document = document.setdefault(each, {})
    document[last] = value


def _is_mapped(mapping: Mapping[str, Any], name: str) -> bool:
    for part in name.split("."):
        mapping = mapping.get("properties", {}).get(part, {})
    return bool(mapping)
