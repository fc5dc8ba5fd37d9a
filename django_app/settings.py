"""The blog's settings. The environment variables are listed in docs/blog.md."""

import os
import sys
import zoneinfo
from pathlib import Path
from typing import Any

import dj_database_url

from .secret import stored_secret


def env(name: str, default: str = "") -> str:
    return os.environ.get(f"BLOG_{name}") or default


BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env("DATA", str(BASE_DIR / "var"))).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

BLOG_TITLE = env("TITLE", "字里行间")
SECRET_KEY = env("SECRET_KEY") or stored_secret(DATA_DIR / "secret-key")

# A blog with a host name is on the internet, and speaks only HTTPS.
PRODUCTION = bool(env("HOSTS"))
ALLOWED_HOSTS = env("HOSTS", "localhost,127.0.0.1").replace(",", " ").split()
DEBUG = env("DEBUG") == "1" and not PRODUCTION
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PRODUCTION
SECURE_HSTS_SECONDS = 7 * 24 * 3600 if PRODUCTION else 0
# These ask for HSTS on every subdomain, and the owner's others may not speak HTTPS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# The longest post that the plugin takes, in Chinese, however the browser encodes it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000

INSTALLED_APPS = [
    "django_app.blog",  # Before the plugin, whose search page it restyles.
    "summarizer_plugin.django",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "django_app.urls"
WSGI_APPLICATION = "django_app.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django_app.blog.context.site",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"waitress.queue": {"level": "ERROR"}},  # It warns of any request that waits.
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
TIME_ZONE = env("TIME_ZONE", "UTC")
if TIME_ZONE != "UTC" and TIME_ZONE not in zoneinfo.available_timezones():
    sys.exit(f"BLOG_TIME_ZONE is {TIME_ZONE!r}. Use a name such as Asia/Shanghai or Europe/London.")

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static" if PRODUCTION else None
WHITENOISE_USE_FINDERS = not PRODUCTION
MEDIA_ROOT = DATA_DIR / "images"  # Not served as a folder: an image is as private as its post.

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "blog.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
if url := env("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True)

CELERY_BROKER_URL = env("REDIS_URL")
SUMMARIZER: dict[str, Any] = {"QUEUE": "celery" if CELERY_BROKER_URL else "inline"}
if env("ELASTICSEARCH_URL") and env("OPENSEARCH_URL"):
    sys.exit("Set BLOG_ELASTICSEARCH_URL or BLOG_OPENSEARCH_URL, not both.")
for backend in ("elasticsearch", "opensearch"):
    if url := env(f"{backend.upper()}_URL"):
        SUMMARIZER["INDEX"] = {"BACKEND": backend, "URL": url, "NAME": env("INDEX_NAME", "blog")}
