"""What pages show of a post, whatever its model."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Model

from .registry import registration_for


@dataclass(frozen=True)
class Link:
    object: Model
    title: str
    url: str  # Empty for a model without get_absolute_url().
    date: date | None


def link_to(article: Model) -> Link:
    registration = registration_for(type(article))
    return Link(
        article,
        title=registration.title_of(article) or str(article),
        url=article.get_absolute_url() if hasattr(article, "get_absolute_url") else "",
        date=getattr(article, registration.date, None) if registration.date else None,
    )
