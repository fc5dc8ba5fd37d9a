"""The blog's Celery application: `celery -A tasks worker` and `celery -A tasks beat`."""

from . import warmup  # noqa: F401
from .celery import app

__all__ = ["app"]
