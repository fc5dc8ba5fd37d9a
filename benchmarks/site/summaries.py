from django.db.models import Q

from summarizer_plugin.django import register

from .models import Post

register(
    Post,
    body="body",
    title="title",
    published=Q(status="published"),
    summary="summary",
    keywords="keywords",
    format="markdown",
)
