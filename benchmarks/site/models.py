from django.db import models
from modelsearch import index
from modelsearch.queryset import SearchableQuerySetMixin


class PostQuerySet(SearchableQuerySetMixin, models.QuerySet):
    pass


class Post(index.Indexed, models.Model):
    """As a developer would first write it: no index but the key, and the status after the body."""

    title = models.CharField(max_length=300)
    body = models.TextField()
    status = models.CharField(max_length=10, default="published")
    summary = models.TextField(blank=True)
    keywords = models.JSONField(default=list, blank=True)

    objects = PostQuerySet.as_manager()

    search_auto_update = False
    search_fields = [
        index.SearchField("title", boost=2),
        index.SearchField("body"),
        index.FilterField("status"),
    ]

    def __str__(self) -> str:
        return self.title
