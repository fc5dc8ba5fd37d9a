from django.contrib import admin
from django.urls import include, path
from modeltranslation.admin import TranslationAdmin
from parler.admin import TranslatableAdmin

from summarizer_plugin.django.admin import SummarizerAdminMixin

from .models import InColumns, InRows

site = admin.AdminSite()
site.register(InColumns, type("Admin", (SummarizerAdminMixin, TranslationAdmin), {}))
site.register(InRows, type("Admin", (SummarizerAdminMixin, TranslatableAdmin), {}))

urlpatterns = [
    path("admin/", site.urls),
    path("search/", include("summarizer_plugin.django.urls")),
    path("", include("wagtail.urls")),
]
