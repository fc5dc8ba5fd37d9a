from django.urls import path

from . import views
from .feeds import LatestPosts
from .models import Category, Tag

app_name = "blog"
urlpatterns = [
    path("", views.PostList.as_view(), name="home"),
    path("categories/<path:name>/", views.LabelPosts.as_view(kind=Category), name="category"),
    path("tags/<path:name>/", views.LabelPosts.as_view(kind=Tag), name="tag"),
    path("posts/<str:slug>/", views.post, name="post"),
    path("posts/<str:slug>/<path:name>", views.image, name="image"),
    path("digest/", views.digest, name="digest"),
    path("feed/", LatestPosts(), name="feed"),
]
