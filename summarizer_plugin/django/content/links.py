"""What pages show of a post, whatever its model."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Model

from .sources import Source


@dataclass(frozen=True)
class Link:
    object: Model
    title: str
    url: str  # Empty for a model without get_absolute_url().
    date: date | None


def link_to(article: Model, source: Source | None = None) -> Link:
    registration = (source or Source.of_article(article)).registration
    return Link(
        article,
        title=registration.title_of(article) or str(article),
        url=article.get_absolute_url() if hasattr(article, "get_absolute_url") else "",
        date=getattr(article, registration.date, None) if registration.date else None,
    )
