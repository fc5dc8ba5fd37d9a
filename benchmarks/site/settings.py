"""A site as the README leaves it. BENCH_SITE holds its folder and its SUMMARIZER setting."""

import json
import os

_site = json.loads(os.environ["BENCH_SITE"])

SECRET_KEY = "only-for-benchmarks"
ALLOWED_HOSTS = ["testserver"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "benchmarks.site.urls"
STATIC_URL = "/static/"
SUMMARIZER = {"SWEEP_SECONDS": 3600, **_site["summarizer"]}
CELERY_BROKER_URL = _site.get("broker")
DATABASES = {
    "default": _site.get("database")
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{_site['folder']}/db.sqlite3"}
}
INSTALLED_APPS = [
    *(f"django.contrib.{app}" for app in ("admin", "auth", "contenttypes", "sessions", "messages")),
    *([] if _site.get("database") else ["modelsearch"]),
    "summarizer_plugin.django",
    "benchmarks.site",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _PROCESSORS},
    }
]
