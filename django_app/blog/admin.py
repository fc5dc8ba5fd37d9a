from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin

from summarizer_plugin.django.admin import SummarizerAdminMixin

from .models import Category, Image, Post, Tag

admin.site.site_header = admin.site.site_title = settings.BLOG_TITLE


@admin.register(Category, Tag)
class LabelAdmin(admin.ModelAdmin):
    search_fields = ["name"]


class ImageInline(admin.TabularInline):
    model = Image
    extra = 0

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        if db_field.name == "file":
            options["widget"] = forms.FileInput  # The usual one links to a public media folder.
        return super().formfield_for_dbfield(db_field, request, **options)


class PostForm(forms.ModelForm):
    class Meta:
        widgets = {
            "title": forms.TextInput({"class": "vLargeTextField"}),
            "keywords": forms.TextInput({"class": "vLargeTextField"}),
            "body": forms.Textarea({"rows": 14, "class": "vLargeTextField"}),
            "summary": forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
        }


@admin.register(Post)
class PostAdmin(SummarizerAdminMixin, admin.ModelAdmin):
    form = PostForm
    fields = [
        "title",
        "slug",
        "body",
        "summary",
        "keywords",
        "tags",
        ("category", "format"),
        "status",
        "published_at",
    ]
    prepopulated_fields = {"slug": ["title"]}
    autocomplete_fields = ["tags"]
    inlines = [ImageInline]
    list_display = ["title", "status", "published_at"]
    list_filter = ["status", "category"]
    search_fields = ["title"]
