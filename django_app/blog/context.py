"""What every page's template is given."""

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from .models import Category, Post, is_public


def site(request: HttpRequest) -> dict[str, object]:
    in_use = Exists(Post.objects.filter(is_public(), category=OuterRef("pk")))
    return {"blog_title": settings.BLOG_TITLE, "categories": Category.objects.filter(in_use)}
