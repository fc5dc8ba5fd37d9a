from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class BlogConfig(AppConfig):
    name = "django_app.blog"
    verbose_name = _("Blog")

    def ready(self) -> None:
        if settings.CELERY_BROKER_URL:
            import_module("tasks")  # The plugin sends its tasks through the current Celery app.
