from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("search/", include("summarizer_plugin.django.urls")),
    path("", include("django_app.blog.urls")),
]
