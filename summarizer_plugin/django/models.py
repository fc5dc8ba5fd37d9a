"""The plugin's own tables. Times are microseconds since 1970, so that USE_TZ does not matter."""

import time

from django.db import models
from django.utils.translation import gettext_lazy as _

SECOND = 1_000_000
CLOCK_SLACK = 60 * SECOND  # How far the clocks of a site's machines may differ.


def now() -> int:
    return int(time.time() * SECOND)


class Entry(models.Model):
    """Where the work on one post stands."""

    class State(models.TextChoices):
        PENDING = "pending", _("Pending")
        DONE = "done", _("Up to date")
        FAILED = "failed", _("Failed")

    # Made of the label and key, so that dumpdata and loaddata meet the same row again.
    id = models.CharField(primary_key=True, max_length=150)
    label = models.CharField(max_length=150)
    key = models.TextField()

    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    error = models.TextField(blank=True)
    marked_at = models.BigIntegerField(default=0)
    # When to work on it next: at once, after a lease or a back-off, or at its publication time.
    due_at = models.BigIntegerField(null=True)
    # Claims since it was last marked or settled. Marking resets it, which voids them.
    claims = models.IntegerField(default=0)
    failures = models.IntegerField(default=0)

    revision = models.BigIntegerField(default=0)
    fingerprint = models.CharField(max_length=16, blank=True)
    indexed = models.BooleanField(default=False)

    # As readers see them. Keywords are null until the first run.
    summary = models.TextField(blank=True)
    keywords = models.JSONField(null=True)
    # Marks of the values that the plugin has written to the host's fields.
    generated = models.JSONField(default=list)
    # Marks of the author's values, each with the `body_hash` that it was written for. Null in an
    # entry of 0.1.0, until its post is next summarised.
    typed = models.JSONField(null=True)
    body_hash = models.CharField(max_length=16, blank=True, default="")
    # The length that an editor chose for this post's generated summary.
    max_chars = models.IntegerField(null=True)

    class Meta:
        verbose_name = _("summary status")
        verbose_name_plural = _("summary statuses")
        indexes = [
            models.Index(fields=["label", "due_at"], name="summarizer_due"),
            models.Index(fields=["label", "state", "marked_at"], name="summarizer_state"),
        ]

    def __str__(self) -> str:
        return self.id


class Mark(models.Model):
    """Stands for a summary or keywords that the plugin generated, and outlives their post."""

    id = models.CharField(primary_key=True, max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id


class Note(models.Model):
    """The row behind a `Lock`, a `Cursor` or a `Blob`, which all processes share."""

    name = models.CharField(primary_key=True, max_length=150)
    data = models.JSONField(default=dict)
    held_until = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class MissedSearch(models.Model):
    """A query that found nothing. Who asked, and at what time of day, is not kept."""

    MOST = 1000

    query = models.CharField(_("query"), primary_key=True, max_length=100)
    count = models.IntegerField(_("times"), default=0)
    last_day = models.DateField(_("last day"))

    class Meta:
        default_permissions = ()
        ordering = ["-count", "-last_day", "query"]

    def __str__(self) -> str:
        return self.query
