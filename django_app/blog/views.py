from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.generic import ListView

from summarizer_plugin.django import recent_topics

from .models import Category, Image, Label, Post, is_public


class PostList(ListView):
    paginate_by = 10
    template_name = "blog/list.html"

    def get_queryset(self) -> QuerySet[Post]:
        posts = Post.objects.filter(is_public()).defer("body")
        return posts.select_related("category").prefetch_related("tags")


class LabelPosts(PostList):
    """The posts of one category or tag."""

    kind: type[Label] = Category
    allow_empty = False  # Or the page would confirm a tag that only drafts have.

    def get_queryset(self) -> QuerySet[Post]:
        relation = "category" if self.kind is Category else "tags"
        refuse_nul(self.request)
        return (
            super()
            .get_queryset()
            .filter(**{f"{relation}__name__iexact": self.kwargs["name"]})
            .distinct()
        )

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(heading=self.kwargs["name"], **context)


def refuse_nul(request: HttpRequest) -> None:
    if "\0" in request.path:  # PostgreSQL refuses even to compare with one.
        raise Http404


def digest(request: HttpRequest) -> HttpResponse:
    return render(request, "blog/digest.html", {"topics": recent_topics(Post)})


def readable_post(request: HttpRequest, slug: str) -> Post:
    """Return a public post or, for an editor, any post."""
    refuse_nul(request)
    user: Any = request.user
    is_editor = any(user.has_perm(f"blog.{verb}_post") for verb in ("view", "change"))
    posts = Post.objects.all() if is_editor else Post.objects.filter(is_public())
    return get_object_or_404(posts, slug=slug)


def post(request: HttpRequest, slug: str) -> HttpResponse:
    found = readable_post(request, slug)
    hidden = not Post.objects.filter(is_public(), pk=found.pk).exists()
    response = render(request, "blog/post.html", {"post": found, "hidden": hidden})
    if hidden:
        add_never_cache_headers(response)
    return response


def image(request: HttpRequest, slug: str, name: str) -> FileResponse:
    found = get_object_or_404(Image, post=readable_post(request, slug), name=name)
    # An SVG file can hold a script, which would run if the image were opened by itself.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    headers = {"Content-Security-Policy": policy, "Cache-Control": "private, max-age=3600"}
    return FileResponse(found.file.open(), headers=headers)
