from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig
from django.core.signals import request_finished, setting_changed
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from .conf import is_inline


class SummarizerConfig(AppConfig):
    name = "summarizer_plugin.django"
    label = "summarizer"
    verbose_name = _("Summaries and search")

    def ready(self) -> None:
        from . import checks, indexes  # noqa: F401
        from .upkeep.sweep import sweep_after_request
        from .upkeep.upgrade import release_after_migrating
        from .worker import receivers, sqlite_locks

        indexes.remember_real_site()
        receivers.connect()
        sqlite_locks.connect()
        request_finished.connect(sweep_after_request)
        post_migrate.connect(release_after_migrating, sender=self)
        autodiscover_modules("summaries")
        _load_tasks()
        setting_changed.connect(_load_tasks)


def _load_tasks(**_: object) -> None:
    if not is_inline() and find_spec("celery"):
        import_module("summarizer_plugin.django.tasks")
