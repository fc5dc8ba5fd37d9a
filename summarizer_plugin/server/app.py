"""The routes. static/openapi.yaml describes them."""

import json
import logging
from datetime import datetime, time
from pathlib import Path
from typing import Any

import yaml
from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import Conflict, HTTPException, NotFound

from .. import search as core
from ..errors import TextTooLong, check_text
from ..index import SearchUnavailable
from ..platforms.catalog import describe, describe_hit
from ..readers.corpora import record_of
from ..readers.dates import read_date
from ..readers.records import decode
from .access import MAX_BODY_BYTES, Access, origin_of
from .posts import Posts

logger = logging.getLogger(__name__)

Json = dict[str, Any]

MAX_LIMIT, MAX_HITS = 50, 1000
MAX_ID_CHARS, MAX_LABEL_CHARS = 150, 5000
_OPTIONS = {"title", "format", "category", "max_chars", "max_sentences", "ratio", "keywords"}


def make_app(posts: Posts, access: Access) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(access.check)
    app.after_request(access.add_headers)
    for kind in (HTTPException, ValueError, SearchUnavailable):
        app.register_error_handler(kind, _refuse)
    static = Path(__file__).parent / "static"
    description = yaml.safe_load((static / "openapi.yaml").read_bytes())
    script = (static / "search.js").read_bytes()

    @app.get("/")
    @app.get("/openapi.json")
    def openapi() -> Json:
        return description

    @app.get("/search.js")
    def search_box() -> Response:
        return Response(script, 200, {"Cache-Control": "max-age=3600"}, "text/javascript")

    @app.post("/summarize")
    def summarize() -> Json:
        fields = _body()
        text = fields.pop("text", None)
        check_text('"text"', text)
        if unknown := fields.keys() - _OPTIONS:
            raise ValueError(
                f"{min(unknown)[:50]!r} is not one of text, {', '.join(sorted(_OPTIONS))}"
            )
        options = {name: value for name, value in fields.items() if value is not None}
        engine, category = posts.summarizer, options.pop("category", "")
        check_text('"category"', category)
        title, format = options.pop("title", ""), options.pop("format", None)
        document = engine.analyze(text, title=title, format=format, category=category or None)
        result = engine.summarize_document(document, statistics=posts.index, **options)
        return {"summary": result.summary, "keywords": result.keywords}

    @app.put("/posts/<path:id>")
    def put_post(id: str) -> Json:
        _check_id(id, posts)
        fields = _body()
        stored = posts.put(id, record_of(_checked(fields) | {"id": id}), fields.get("url") or "")
        return (describe(stored) if stored else {"id": id}) | {"public": bool(posts.get(id))}

    @app.delete("/posts/<path:id>")
    def delete_post(id: str) -> tuple[str, int]:
        _check_id(id, posts)
        posts.delete(id)
        return "", 204

    @app.get("/posts/<path:id>")
    def get_post(id: str) -> Json:
        return describe(_public(id, posts))

    @app.get("/search")
    def search() -> Json:
        given, limit = request.args.get, _number("limit", 10, MAX_LIMIT)
        start = (_number("page", 1, MAX_HITS // limit) - 1) * limit
        filters = core.Filters(given("category"), given("tag"), _day("since"), _day("until"))
        results = core.Results(
            posts.scopes(), given("q", ""), filters, given("order") or "relevance"
        )
        hits, most = results[start : start + limit], results.countable(start + limit)
        count = results.count(most + 1)
        return {
            "query": given("q", ""),
            "corrected": results.corrected,
            "count": min(count, most),
            "count_is_exact": count <= most,
            "results": list(map(describe_hit, hits)),
        }

    @app.get("/suggest")
    def suggest() -> Json:
        typed, limit = request.args.get("q", ""), _number("limit", 8, MAX_LIMIT)
        return {
            "suggestions": [describe(o.post) for o in core.suggest(posts.scopes(), typed, limit)]
        }

    @app.get("/related")
    def related() -> Json:
        post, limit = _public(request.args.get("id", ""), posts), _number("limit", 5, MAX_LIMIT)
        found = core.related(posts.scopes(without=post.key), post, limit)
        return {"results": [describe(offer.post) for offer in found]}

    return app


def _refuse(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = jsonify(error=error.description)
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        response.status_code = error.code or 500
    elif isinstance(error, SearchUnavailable):
        logger.warning("%s", error)
        response = jsonify(error="Search is unavailable right now.")
        response.status_code = 503
    else:
        response = jsonify(error=str(error)[:500].encode(errors="replace").decode())
        response.status_code = 413 if isinstance(error, TextTooLong) else 400
    return response


def _body() -> Json:
    try:
        fields = json.loads(decode(request.get_data()))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"the body is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise ValueError("the body must be a JSON object")
    return fields


def _checked(fields: Json) -> Json:
    for name in ("title", "summary", "url", "category", "keywords", "tags"):
        value = fields.get(name) or ""
        may_be_list = name in ("keywords", "tags")
        for each in value if may_be_list and isinstance(value, list) else [value]:
            check_text(f'"{name}"', each)
    labels = json.dumps({k: v for k, v in fields.items() if k != "body"}, ensure_ascii=False)
    if len(labels) > MAX_LABEL_CHARS:
        raise TextTooLong(f"the fields beside the body have over {MAX_LABEL_CHARS:,} characters")
    labels.encode()  # Half of a surrogate pair could be stored, but never sent back.
    url = fields.get("url") or ""
    if url and not (origin_of(url) or url.startswith("/")):
        raise ValueError('"url" must start with http://, https:// or /')
    return fields


def _check_id(id: str, posts: Posts) -> None:
    if len(id) > MAX_ID_CHARS or not id.isprintable():
        raise ValueError(f"an id has at most {MAX_ID_CHARS} characters, all printable")
    if posts.folder and posts.folder.scope().visible([id]):
        raise Conflict("That post is a file in the folder. Change it there.")


def _public(id: str, posts: Posts) -> Any:
    if post := posts.get(id):
        return post
    raise NotFound("No public post has that id.")


def _number(name: str, default: int, most: int) -> int:
    given = request.args.get(name) or str(default)
    if not (given.isdecimal() and len(given) < 9 and 1 <= int(given) <= most):
        raise ValueError(f"{name} must be a whole number from 1 to {most}")
    return int(given)


def _day(name: str) -> datetime | None:
    """Both `since` and `until` include their whole day."""
    if not (given := request.args.get(name)):
        return None
    moment = read_date(given[:100])
    is_end = name == "until" and ":" not in given
    return datetime.combine(moment, time.max, moment.tzinfo) if is_end else moment
