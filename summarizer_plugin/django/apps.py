from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class SummarizerConfig(AppConfig):
    name = "summarizer_plugin.django"
    label = "summarizer"
    verbose_name = _("Summaries and search")

    def ready(self) -> None:
        from . import checks, conf, indexes, receivers  # noqa: F401

        indexes.remember_real_site()
        receivers.connect()
        autodiscover_modules("summaries")
        if conf.setting("QUEUE") == "celery" and find_spec("celery"):
            import_module(f"{self.name}.tasks")
