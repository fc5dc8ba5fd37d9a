"""Queues and the beat schedule. The plugin brings its tasks, and schedules its own sweep."""

import os

from celery import Celery
from celery.schedules import crontab
from django.core.management import call_command

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "django_app.settings")

app = Celery("blog")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # A worker takes from both queues in turn, so a backfill cannot hold up an author's save.
    task_queues={"posts": {}, "background": {}},
    task_default_queue="background",
    task_routes={"summarizer.process": {"queue": "posts"}},
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    broker_connection_max_retries=None,  # Outlast any outage of the broker.
    beat_schedule={
        "clear-sessions": {"task": "blog.clear_sessions", "schedule": crontab(hour=3, minute=30)},
    },
)


@app.task(name="blog.clear_sessions")
def clear_sessions() -> None:
    call_command("clearsessions")
