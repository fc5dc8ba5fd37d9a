from django.db.models import Q
from django.utils import timezone

from summarizer_plugin.django import register

from .models import Article, Memo, Page, Story

register(
    Article,
    body="body",
    title="title",
    published=lambda: Q(status="published", published_at__lte=timezone.now()),
    summary="summary",
    keywords="keywords",
    category="category__name",
    tags="tags__name",
    date="published_at",
)
register(Memo, body="text", title="title", published=Q(public=True))
register(Page, body=Page.free_part, published=Q(), summary="teaser", keywords="topics")
register(Story, body="text", title="name", published=Q(live=True), summary="intro", format="text")
