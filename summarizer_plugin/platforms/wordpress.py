"""A WordPress site, through its REST API.

Without a PHP plugin a post has nowhere to keep marks, so they are kept in notes: patterns
(reusable blocks) that are never published.
"""

import html
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from requests import Response

from ..ownership import Value
from ..readers.marks import Entry, Marks, parse_entries
from ..readers.records import Record
from .base import BadFields, Change, Fields, Platform, PlatformError, Post, Problem
from .http import Client, refusal

Json = dict[str, Any]

PAGE = 100  # the most that WordPress gives
NOTE_TITLE = "Summarizer marks"
NOTE_ENTRIES = 2000
HINT = "Set WORDPRESS_USER, and WORDPRESS_PASSWORD to one of that user's application passwords."
# Only `raw` tells a blank excerpt from the one that WordPress makes up.
_FIELDS = "id,link,status,password,modified_gmt,title.raw,content.raw,excerpt.raw,tags,categories"
# Not a draft, which WordPress before 6.3 lets nobody delete.
_UNSEEN = {"status": "future", "date": "2999-01-01T00:00:00"}


def is_wordpress(url: str) -> bool:
    """Asked without credentials. A search server refuses the question, in JSON of its own."""
    client = Client(url)
    with client.session:
        answer = client.send("GET", "/", params={"rest_route": "/", "_fields": "name"})
    if "html" in answer.headers.get("Content-Type", ""):
        # A proxy that asks for a password could stand before either.
        return answer.status_code != 401 or "WORDPRESS_USER" in os.environ
    return bool(re.match(r'\s*\{\s*"(code|name)"', answer.text))


class WordPressPlatform(Platform):
    def __init__(self, url: str, fields: Fields) -> None:
        user, password = os.environ.get("WORDPRESS_USER"), os.environ.get("WORDPRESS_PASSWORD")
        if not user or not password:
            raise PlatformError(f"{url} is not a search index. If it is WordPress: {HINT}")
        self.client = Client(re.sub(r"/wp-(json|admin)\b.*", "", url), (user, password), HINT)
        parts = urlsplit(url)
        if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise PlatformError("http:// would send the password in the clear; use https://")
        if fields != Fields(tags=fields.tags):
            raise BadFields("WordPress has no fields to name: it takes excerpts, and tags")
        self.fields = fields
        me = self._json("GET", "/users/me", context="edit")
        own = {} if me["capabilities"].get("edit_others_posts") else {"author": me["id"]}
        listed = list(self._list("/posts", status="publish,future", _fields=_FIELDS, **own))
        self.tags = self._names("/tags") if fields.tags else {}
        self.categories = self._names("/categories")
        notes = self._list(
            "/blocks", status="future", search=NOTE_TITLE, _fields="id,title,content"
        )
        self.notes = {
            note["id"]: parse_entries(note["content"]["raw"])
            for note in notes
            if note["title"]["raw"] == NOTE_TITLE
        }
        self.marks = Marks(entry for entries in self.notes.values() for entry in entries)
        self._posts = [self._post(post) for post in listed]

    def posts(self) -> list[Post]:
        return self._posts

    def write(self, changes: Sequence[Change]) -> Iterator[Change | Post | Problem]:
        self._remember({change.entry for change in changes} - self.marks.entries)
        for change in changes:
            yield self._write(change) if change.values else change

    def close(self) -> None:
        self.client.session.close()

    def _write(self, change: Change) -> Change | Post | Problem:
        """WordPress has no conditional update, so the post is read again at the last moment."""
        post, route = change.post, f"/posts/{change.post.key}"
        autosaves = self._send("GET", f"{route}/autosaves", _fields="modified_gmt")
        answer = self._send("GET", route, context="edit", _fields=f"{_FIELDS},_links")
        if not answer.ok:
            return self._refused(post, answer)
        now = self.client.read(answer)
        may_write_any_html = "wp:action-unfiltered-html" in now.pop("_links", {})
        if now != post.version:
            return self._post(now)
        # WordPress drops an autosave once the post is newer.
        if any(each["modified_gmt"] > now["modified_gmt"] for each in self.client.read(autosaves)):
            return Problem(post.place, "an editor has unsaved changes to it", failed=False)
        if not (may_write_any_html or self._survives_saving(now)):
            return Problem(
                post.place, "WordPress would strip some of its HTML if this user saved it"
            )
        update: Json = {}
        if "summary" in change.values:
            update["excerpt"] = html.escape(str(change.values["summary"]), quote=False)
        if "keywords" in change.values:
            update["tags"] = [self._tag_ids[name] for name in change.values["keywords"]]
        answer = self._send("POST", route, update, _fields="id")
        return change if answer.ok else self._refused(post, answer)

    def _refused(self, post: Post, answer: Response) -> Problem:
        if answer.status_code in (401, 429, 503):  # every other post would fare the same
            self.client.read(answer)
        return Problem(post.place, f"WordPress answered {refusal(answer)}")

    def _survives_saving(self, post: Json) -> bool:
        """Any update passes the whole post through this user's HTML filter. Try it on a copy."""
        texts = {name: post[name]["raw"] for name in ("title", "content")}
        copy = self._json("POST", "/blocks", texts | _UNSEEN)
        self._send("POST", f"/blocks/{copy['id']}", _method="DELETE", force="true")
        return all(copy[name]["raw"] == text for name, text in texts.items())

    def _remember(self, entries: set[Entry]) -> None:
        """A note is replaced, never edited: that leaves no revisions, and two runs lose nothing."""
        if not entries:
            return
        small = [id for id, kept in self.notes.items() if len(kept) < NOTE_ENTRIES]
        merged = sorted(entries.union(*(self.notes[id] for id in small)))
        content = "\n".join(["<pre>", *map(str, merged), "</pre>"])
        note = {"title": NOTE_TITLE, "content": content} | _UNSEEN
        self.notes[self._json("POST", "/blocks", note, _fields="id")["id"]] = merged
        for id in small:
            self._send("POST", f"/blocks/{id}", _method="DELETE", force="true")
            del self.notes[id]

    def _post(self, post: Json) -> Post:
        values: dict[str, Value] = {"summary": html.unescape(post["excerpt"]["raw"]).strip()}
        if self.fields.tags:
            values["keywords"] = sorted(self.tags.get(id, str(id)) for id in post["tags"])
        fields = {"draft": post["status"] != "publish", "password": bool(post["password"])}
        record = Record(
            post["id"],
            post["content"]["raw"].strip(),
            html.unescape(post["title"]["raw"]),
            "html",
            next((self.categories.get(id) for id in post["categories"]), None),
            fields=self.fields.as_usual(fields, values),
        )
        return Post(str(post["id"]), post["link"], record, values, self.marks, post)

    @cached_property
    def _tag_ids(self) -> dict[str, int]:
        return {name: id for id, name in self.tags.items()}

    def _names(self, route: str) -> dict[int, str]:
        terms = self._list(route, context="view", _fields="id,name")
        return {term["id"]: html.unescape(term["name"]) for term in terms}

    def _list(self, route: str, **query: object) -> Iterator[Json]:
        """In order of id, so that a new post does not shift the pages."""
        query = {"context": "edit", "per_page": PAGE, "orderby": "id", "order": "asc", **query}
        page = pages = 1
        while page <= pages:
            answer = self._send("GET", route, page=page, **query)
            yield from self.client.read(answer)
            page, pages = page + 1, int(answer.headers.get("X-WP-TotalPages", 1))

    def _json(self, method: str, route: str, body: Json | None = None, **query: object) -> Any:
        return self.client.read(self._send(method, route, body, **query))

    def _send(self, method: str, route: str, body: Any = None, **query: object) -> Response:
        # Unlike /wp-json/, this works whatever the site's permalinks are.
        query["rest_route"] = f"/wp/v2{route}"
        return self.client.send(method, "/", params=query, json=body)
