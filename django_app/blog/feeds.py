import re
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.urls import reverse_lazy
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from .models import Post, is_public

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_text(text: object) -> str:
    """One pasted control character would otherwise break the whole feed."""
    return NOT_IN_XML.sub("", str(text))


class LatestPosts(Feed):
    feed_type = Atom1Feed
    title = settings.BLOG_TITLE
    author_name = settings.BLOG_TITLE
    link = reverse_lazy("blog:home")

    def items(self) -> QuerySet[Post]:
        return Post.objects.filter(is_public()).defer("body").prefetch_related("tags")[:20]

    def item_title(self, item: Any) -> str:
        return xml_text(item.title)

    def item_description(self, item: Any) -> str:
        return escape(xml_text(item.summary))  # Feed readers take this element for HTML.

    def item_pubdate(self, item: Post) -> datetime:
        return item.published_at

    def item_updateddate(self, item: Post) -> datetime:
        return max(item.updated_at, item.published_at)

    def item_categories(self, item: Post) -> list[str]:
        return [xml_text(tag) for tag in item.tags.all()]
