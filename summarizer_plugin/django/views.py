"""The public search page, the same as JSON, and suggestions while typing."""

import logging
from typing import Any

from django.core.paginator import Paginator
from django.db import connections, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.utils.cache import add_never_cache_headers
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views import View
from django.views.generic.base import ContextMixin

from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.search import QueryError

from .content.links import link_to
from .content.results import StoredResult, prefetch_results, result_for
from .forms import SearchForm
from .queries.misses import record_miss
from .queries.search import search
from .queries.suggestions import did_you_mean, suggest
from .queries.visibility import Target, visible_rows
from .throttle import WINDOW_SECONDS, over_limit

logger = logging.getLogger(__name__)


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
        """Return whom to count this request against."""
        return self.request.META.get("REMOTE_ADDR") or ""

    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        raise NotImplementedError

    def respond(self, answer: dict[str, Any], status: int) -> HttpResponse:
        return JsonResponse(answer, status=status, json_dumps_params={"ensure_ascii": False})

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.form = SearchForm(request.GET)
        if over_limit(f"{type(self).__name__} {self.get_client()}", self.requests_a_minute):
            return self.refuse(429, _("Too many searches. Try again in a minute."))
        if not self.form.is_valid():
            return self.refuse(400, self.form.first_error())
        options = {name: value for name, value in self.form.cleaned_data.items() if value}
        query = options.pop("q", "")
        if options.get("order") == "relevance":
            del options["order"]  # The default, which needs no date.
        if options and set(options) - self.filters():
            return self.refuse(400, _("This site cannot filter or sort in that way."))
        try:
            return self.respond(self.answer(query, **options), 200)
        except QueryError:
            return self.refuse(400, _("That is too many words. Try a shorter search."))
        except SearchUnavailable as error:
            logger.warning("Search is unavailable. %s", error)
            return self.refuse(503, _("Search is unavailable right now. Please try again soon."))

    def filters(self) -> set[str]:
        """Return the form's fields that the searched models can act on."""
        names = set()
        for visible in visible_rows(self.get_target()):
            registration = visible.source.registration
            names |= {"category"} if registration.category else set()
            names |= {"since", "until", "order"} if registration.date else set()
        return names

    def refuse(self, status: int, message: str) -> HttpResponse:
        response = self.respond({"error": message}, status)
        add_never_cache_headers(response)
        if status != 400:
            response["Retry-After"] = WINDOW_SECONDS
        return response


class ResultsView(QueryView):
    paginate_by = 10

    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        target = self.get_target()
        paginator = Paginator(search(target, query, **options), self.paginate_by)
        page = paginator.get_page(self.request.GET.get("page"))
        prefetch_results(hit.object for hit in page)
        correction = None
        # With a filter, finding nothing says little about the words.
        if query and not paginator.count and set(options) <= {"order"}:
            correction = did_you_mean(target, query)
            record_miss(query)
        hits = []
        for hit in page:
            link = link_to(hit.object)
            hits.append(vars(link) | vars(hit) | {"title": hit.title or escape(link.title)})
        return {"query": query, "page": page, "hits": hits, "correction": correction}


class SearchView(ResultsView):
    template_name = "summarizer/search.html"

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
            "page": found["page"].number,
            "pages": found["page"].paginator.num_pages,
            "did_you_mean": found["correction"],
            "results": [self.describe(hit) for hit in found["hits"]],
        }

    def describe(self, hit: dict[str, Any]) -> dict[str, Any]:
        result = result_for(hit["object"]) or StoredResult("", [])
        return {
            "title": link_to(hit["object"]).title,
            "url": hit["url"],
            "date": hit["date"],
            "summary": result.summary,
            "keywords": result.keywords,
            "score": hit["score"],
            "title_html": hit["title"],
            "snippet_html": hit["snippet"],
        }


class SuggestView(QueryView):
    def answer(self, query: str, **options: Any) -> dict[str, Any]:
        links = [link_to(each.object) for each in suggest(self.get_target(), query)]
        return {"suggestions": [{"title": link.title, "url": link.url} for link in links]}
