from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from summarizer_plugin.django.admin import SummarizerAdminMixin

from .models import Category, Image, Post, Tag

admin.site.site_header = admin.site.site_title = settings.BLOG_TITLE


@admin.register(Category, Tag)
class LabelAdmin(admin.ModelAdmin):
    search_fields = ["name"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A post's page searches the tags, and links to its category."""
        user: Any = request.user
        sees_posts = any(user.has_perm(f"blog.{verb}_post") for verb in ("view", "add", "change"))
        return sees_posts or super().has_view_permission(request, obj)


class ImageInline(admin.TabularInline):
    model = Image
    extra = 0
    readonly_fields = ["picture"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # A read-only file would link to a public media folder, which the blog has not.
        may_edit = self.has_change_permission(request, obj)
        return ["file", "name", "picture"] if may_edit else ["name", "picture"]

    @admin.display(description=_("image"))
    def picture(self, image: Image) -> str:
        if not (image.pk and image.name):
            return ""
        url = reverse("blog:image", args=[image.post.slug, image.name])
        return format_html('<a href="{}">{}</a>', url, image.name)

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
        "expires_at",
    ]
    prepopulated_fields = {"slug": ["title"]}
    autocomplete_fields = ["tags"]
    inlines = [ImageInline]
    list_display = ["title", "summary_state", "status", "published_at"]
    list_filter = ["status", "category"]
    search_fields = ["title"]
