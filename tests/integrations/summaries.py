from django.db.models import Q

from summarizer_plugin.django import register

from .models import Article, BlogPage, InColumns, InRows

usual = {"title": "title", "body": "body", "published": Q()}
register(InColumns, **usual, summary="summary", keywords="keywords")
register(InRows, **usual, summary="summary", url=lambda post: f"/{post.language_code}/{post.pk}/")
register(Article, **usual, summary="summary", keywords="keywords")
register(BlogPage, **usual | {"published": Q(live=True)}, summary="search_description")
