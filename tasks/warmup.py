"""Loads the dictionaries before the worker forks, so that its children share one copy."""

from celery.signals import worker_init
from django.apps import apps


@worker_init.connect
def warm_up(**_: object) -> None:
    from summarizer_plugin.django import registration_for

    summarizer = registration_for(apps.get_model("blog.Post")).summarizer
    summarizer.analyze("預先載入词典。Load the *dictionaries* early.")
