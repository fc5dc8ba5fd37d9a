from summarizer_plugin.django import register

from .models import Post, is_public

register(
    Post,
    title="title",
    body="body",
    format="format",
    published=is_public,
    summary="summary",
    keywords="keywords",
    category="category__name",
    tags="tags__name",
    date="published_at",
)
