"""The drop-in parts on the host's models, with admin sites that are not Django's default."""

from django import forms
from django.contrib import admin
from django.urls import include, path
from tinymce.widgets import TinyMCE

from summarizer_plugin.django.admin import SummarizerAdminMixin
from summarizer_plugin.django.views import SearchJSONView, SearchView
from tests.host.models import Article, Memo, Page, Story, Tag

FIELDS = ["title", "body", "summary", "keywords", "tags", "category"]


class ArticleAdmin(SummarizerAdminMixin, admin.ModelAdmin):
    fields = FIELDS

    def has_change_permission(self, request, obj=None):
        locked = obj is not None and obj.title == "Locked"
        return not locked and super().has_change_permission(request, obj)


class CheckboxForm(forms.ModelForm):
    class Meta:
        widgets = {"tags": forms.CheckboxSelectMultiple}


class RichForm(forms.ModelForm):
    class Meta:
        widgets = {"body": TinyMCE}


class UnknownEditorForm(forms.ModelForm):
    class Meta:
        widgets = {"body": forms.Textarea({"style": "display: none"})}


def site_with(name, **options):
    site = admin.AdminSite(name=name)
    site.register(Article, ArticleAdmin, **options)
    site.register(Tag)
    return site


desk = site_with("desk")
desk.register([Memo, Page, Story], SummarizerAdminMixin)
SITES = [
    desk,
    site_with("two-lists", filter_horizontal=["tags"]),
    site_with("checkboxes", form=CheckboxForm),
    site_with("rich", form=RichForm),
    site_with("unknown-editor", form=UnknownEditorForm),
    site_with("no-tags", fields=["title", "body", "keywords"]),
    site_with("themed", change_form_template="themed.html"),
]

urlpatterns = [
    *(path(f"{site.name}/", site.urls) for site in SITES),
    path("search/", include("summarizer_plugin.django.urls")),
    path("memos/", SearchJSONView.as_view(target=Memo)),
    path("popular/", SearchJSONView.as_view(target=Article.objects.filter(views__gt=9))),
    path("limited/", SearchView.as_view(requests_a_minute=2)),
]
