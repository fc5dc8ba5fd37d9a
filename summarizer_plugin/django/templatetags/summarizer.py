"""The tags of `{% load summarizer %}`."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import Model
from django.urls import NoReverseMatch, reverse

from summarizer_plugin.search import MAX_QUERY_CHARS

from ..content.audience import on_current_site
from ..content.links import link_to
from ..content.results import StoredResult, prefetch_results, result_for
from ..queries.related import peers_of, related_among

register = template.Library()


def _result(article: Model) -> StoredResult:
    return result_for(article) or StoredResult("", [])


@register.filter
def with_summaries(articles: Iterable[Model]) -> list[Model]:
    """Fetch a whole list's results at once, so that the tags below cost no queries."""
    return prefetch_results(articles)


@register.simple_tag
def summary(article: Model) -> str:
    return _result(article).summary


@register.simple_tag
def keywords(article: Model, separator: str = ", ") -> str:
    return str(separator).join(_result(article).keywords)


@register.simple_tag
def keyword_list(article: Model) -> list[str]:
    return _result(article).keywords


@register.inclusion_tag("summarizer/meta.html", takes_context=True)
def summary_meta(context: template.Context, article: Model) -> dict[str, Any]:
    link, request = link_to(article), getattr(context, "request", None)
    url = request.build_absolute_uri(link.url) if request and link.url else ""
    return {"title": link.title, "url": url, "result": _result(article)}


@register.inclusion_tag("summarizer/related.html", takes_context=True)
def related_posts(context: template.Context, article: Model, limit: int = 5) -> dict[str, Any]:
    peers, request = peers_of(article), getattr(context, "request", None)
    found = related_among(on_current_site(peers, request) if request else peers, article, limit)
    links = [
        vars(link_to(each.object, source)) | {"summary": each.post.summary}
        for each, source in found
    ]
    return {"links": links}


@register.inclusion_tag("summarizer/form.html")
def search_form() -> dict[str, Any]:
    return {}


@register.inclusion_tag("summarizer/box.html")
def search_box(typed: str = "") -> dict[str, Any]:
    try:
        suggest_url = reverse("summarizer:suggest")
    except NoReverseMatch:  # A site may mount SearchView alone.
        suggest_url = ""
    return {"typed": typed, "suggest_url": suggest_url, "most": MAX_QUERY_CHARS}
