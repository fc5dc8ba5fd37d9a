from django.contrib import admin
from django.urls import path

from summarizer_plugin.django.admin import SummarizerAdminMixin

from .models import Post


@admin.register(Post)
class PostAdmin(SummarizerAdminMixin, admin.ModelAdmin):
    list_display = ["title"]


urlpatterns = [path("admin/", admin.site.urls)]
