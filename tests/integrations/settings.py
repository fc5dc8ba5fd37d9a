"""A site with the packages that change how posts are stored and shown."""

from tests.host.settings import *  # noqa: F403
from tests.host.settings import INSTALLED_APPS

INSTALLED_APPS = [
    *(app for app in INSTALLED_APPS if app != "tests.host"),
    "tests.integrations",
    "modeltranslation",  # After the plugin, which must not mind.
    "parler",
    "django.contrib.sites",
    "rest_framework",
    "taggit",
    "wagtail",
    "wagtail.search",
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
ROOT_URLCONF = "tests.integrations.urls"
ALLOWED_HOSTS = ["*"]
LANGUAGE_CODE = "en"
LANGUAGES = WAGTAIL_CONTENT_LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
WAGTAIL_I18N_ENABLED = True
PARLER_LANGUAGES = {None: [{"code": code} for code, _ in LANGUAGES]}
