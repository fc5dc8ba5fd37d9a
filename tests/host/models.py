import uuid

from django.db import models
from django.utils import timezone


class Category(models.Model):
    name = models.CharField(max_length=50)

    def __str__(self):
        return self.name


class Tag(models.Model):
    name = models.CharField(max_length=50)

    def __str__(self):
        return self.name


class Article(models.Model):
    title = models.CharField(max_length=200)
    body = models.TextField()
    status = models.CharField(max_length=10, default="published")
    published_at = models.DateTimeField(default=timezone.now)
    summary = models.TextField(blank=True)
    keywords = models.JSONField(default=list, blank=True)
    category = models.ForeignKey(Category, models.CASCADE, null=True, blank=True)
    tags = models.ManyToManyField(Tag, blank=True)
    views = models.IntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self):
        return self.title

    def get_absolute_url(self):
        return f"/articles/{self.pk}/"


class ArticleProxy(Article):
    class Meta:
        proxy = True


class Review(Article):
    stars = models.IntegerField(default=3)


class Memo(models.Model):
    """A UUID key, and no fields for results."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=200)
    text = models.TextField()
    public = models.BooleanField(default=True)


class Undeleted(models.Manager):
    def get_queryset(self):
        return super().get_queryset().filter(deleted=False)


class Page(models.Model):
    """A string key, short text fields, a paywall and a manager that hides rows."""

    code = models.CharField(primary_key=True, max_length=255)
    text = models.TextField()
    teaser = models.CharField(max_length=40, blank=True, null=True)
    topics = models.CharField(max_length=20, blank=True)
    deleted = models.BooleanField(default=False)

    objects = Undeleted()

    def free_part(self):
        if "RAISE" in self.text:
            raise RuntimeError("no such block")
        return self.text.partition("PAYWALL")[0]


class RichTextField(models.TextField):
    pass


class Node(models.Model):
    name = models.CharField(max_length=200)
    live = models.BooleanField(default=True)


class Story(Node):
    """A registered child of a model that is not, with a field that holds HTML."""

    text = models.TextField()
    intro = RichTextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(intro__contains="Forbidden"), name="polite")
        ]
