"""The public search page, the same as JSON, and suggestions while typing."""

import logging
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db import connections, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.utils.cache import add_never_cache_headers
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views import View
from django.views.generic.base import ContextMixin

from summarizer_plugin.index import IndexOutdated, SearchUnavailable
from summarizer_plugin.search import QueryError

from .content.audience import Target, on_current_site, public_rows
from .content.links import link_to
from .content.results import prefetch_results
from .forms import SearchForm
from .indexes import report_damage
from .queries.misses import record_miss
from .queries.search import Results, search
from .queries.suggestions import did_you_mean, suggest
from .throttle import WINDOW_SECONDS, client_of, over_limit

logger = logging.getLogger(__name__)

FILTERS = ("category", "tag", "year", "since", "until")
FACET_CHOICES = 12


class QueryView(ContextMixin, View):
    """Checks a reader's query and rate, and turns each kind of failure into a message."""

    target: Target = None
    requests_a_minute: int | None = 600

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view: Any = super().as_view(**options)
        # A search may index a post that has come due, and must not hold its locks meanwhile.
        for database in connections:
            view = transaction.non_atomic_requests(database)(view)
        return view

    def get_target(self) -> Target:
        return self.target

    def get_client(self) -> str:
        """Return whom to count this request against, or "" to let it pass."""
        return client_of(self.request)

    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        raise NotImplementedError

    def respond(self, answer: dict[str, Any], status: int) -> HttpResponse:
        return JsonResponse(answer, status=status, json_dumps_params={"ensure_ascii": False})

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.form = SearchForm(request.GET)
        self.searched = on_current_site(self.get_target(), request)
        client = self.get_client()
        if client and over_limit(f"{type(self).__name__} {client}", self.requests_a_minute):
            return self.refuse(429, _("Too many searches. Try again in a minute."))
        if not self.form.is_valid():
            return self.refuse(400, self.form.first_error())
        options = {name: value for name, value in self.form.cleaned_data.items() if value}
        query = options.pop("q", "")
        if options.get("order") == "relevance":
            del options["order"]  # The default, which needs no date.
        if options and set(options) - {"literal"} - self.filters():
            return self.refuse(400, _("This site cannot filter or sort in that way."))
        try:
            return self.respond(self.answer(query, **options), 200)
        except QueryError:
            return self.refuse(400, _("That is too many words. Try a shorter search."))
        except IndexOutdated as error:
            report_damage(error)
            logger.warning("Search is waiting for a rebuild. %s", error)
            return self.refuse(503, _("The search index is being rebuilt. Please try again soon."))
        except SearchUnavailable as error:
            logger.warning("Search is unavailable. %s", error)
            return self.refuse(503, _("Search is unavailable right now. Please try again soon."))

    def filters(self) -> set[str]:
        """Return the form's fields that the searched models can act on."""
        names = set()
        for public in public_rows(self.searched):
            registration = public.source.registration
            names |= {"category"} if registration.category else set()
            names |= {"tag"} if registration.tags else set()
            names |= {"year", "since", "until", "order"} if registration.date else set()
        return names

    def refuse(self, status: int, message: str) -> HttpResponse:
        response = self.respond({"error": message}, status)
        add_never_cache_headers(response)
        if status != 400:
            response["Retry-After"] = WINDOW_SECONDS
        return response


class Counted:
    """Results for `Paginator`, counted only as far as a page can afford."""

    def __init__(self, results: Results, most: int) -> None:
        self.results, self.most = results, most
        self.found = results.count(most + 1)

    def __len__(self) -> int:
        return min(self.found, self.most)

    def __getitem__(self, at: Any) -> Any:
        return self.results[at]


class ResultsView(QueryView):
    paginate_by = 10

    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        results = search(self.searched, query, **options)
        number = self.request.GET.get("page", "")
        reach = int(number[:9]) * self.paginate_by if number.isdecimal() else 0
        most = results.countable(reach)
        # Facets come first, since reading labels also tells which posts are visible.
        has_facets = self.filters() & {"category", "tag", "year"}
        with results.reading():
            facets = results.facets(most) if has_facets else {"category": [], "tag": [], "year": []}
            counted = Counted(results, most)
            page = Paginator(counted, self.paginate_by).get_page(number)
        hits = []
        for hit in page:
            link = link_to(hit.object, hit.scope.origin)
            shown = {"title": hit.title or escape(link.title), "plain_title": link.title}
            hits.append(vars(link) | vars(hit) | shown)
        correction = None
        # With a filter, finding nothing says little about the words.
        if query and not hits and options.keys().isdisjoint(FILTERS):
            correction = did_you_mean(self.searched, query) if "literal" in options else None
            record_miss(query)
        return {
            "query": query,
            "page": page,
            "hits": hits,
            "is_exact": counted.found <= most,
            "facets": facets,
            "corrected": results.corrected,
            "correction": correction,
            "excluded": results.excluded,
            "unexcluded": results.without_exclusions,
        }


class SearchView(ResultsView):
    template_name = "summarizer/search.html"

    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        found = super().answer(query, **options)
        prefetch_results(hit["object"] for hit in found["hits"])  # For a site's own template.
        fields, given = self.form.fields, self.request.GET
        chosen = [
            {"label": fields[name].label, "value": given[name], "url": self.url_with(name, None)}
            for name in FILTERS
            if name in options
        ]
        facets = [
            {
                "label": fields[name].label,
                "choices": [
                    {"value": value, "count": count, "url": self.url_with(name, value)}
                    for value, count in choices[:FACET_CHOICES]
                ],
            }
            for name, choices in found["facets"].items()
            if choices and name not in options
        ]
        return found | {"chosen": chosen, "facets": facets}

    def url_with(self, name: str, value: object) -> str:
        """Return this search's first page, with one parameter changed or dropped."""
        changed = self.request.GET.dict() | {name: value, "page": None}
        return "?" + urlencode({name: value for name, value in changed.items() if value})

    def respond(self, answer: dict[str, Any], status: int) -> HttpResponse:
        typed = self.request.GET.get("q", "")
        context = {"form": self.form, "typed": typed, "filters": self.filters(), **answer}
        return TemplateResponse(
            self.request, self.template_name, self.get_context_data(**context), status=status
        )


class SearchJSONView(ResultsView):
    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        found = super().answer(query, **options)
        return {
            "query": query,
            "count": found["page"].paginator.count,
            "count_is_exact": found["is_exact"],
            "page": found["page"].number,
            "pages": found["page"].paginator.num_pages,
            "corrected": found["corrected"],
            "did_you_mean": found["corrected"] or found["correction"],
            "excluded": found["excluded"],
            "facets": {
                name: [facet._asdict() for facet in facets]
                for name, facets in found["facets"].items()
            },
            "results": [self.describe(hit) for hit in found["hits"]],
        }

    def describe(self, hit: dict[str, Any]) -> dict[str, Any]:
        return {
            "title": hit["plain_title"],
            "url": hit["url"],
            "date": hit["date"],
            "summary": hit["post"].summary,
            "keywords": hit["post"].keywords,
            "score": hit["score"],
            "missing": hit["missing"],
            "title_html": hit["title"],
            "snippet_html": hit["snippet"],
            "snippet_is_code": hit["is_code"],
        }


class SuggestView(QueryView):
    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        links = [link_to(each.object, each.source) for each in suggest(self.searched, query)]
        return {"suggestions": [{"title": link.title, "url": link.url} for link in links]}
