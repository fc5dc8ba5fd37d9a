"""Include these with `path("search/", include("summarizer_plugin.django.urls"))`."""

from django.urls import path

from .views import SearchJSONView, SearchView, SuggestView

app_name = "summarizer"
urlpatterns = [
    path("", SearchView.as_view(), name="search"),
    path("json/", SearchJSONView.as_view(), name="json"),
    path("suggest/", SuggestView.as_view(), name="suggest"),
]
