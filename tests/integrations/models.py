from django.contrib.sites.models import Site
from django.db import models
from parler.models import TranslatableModel, TranslatedFields
from wagtail import blocks
from wagtail.fields import StreamField
from wagtail.models import Page


class InColumns(models.Model):
    title = models.CharField(max_length=200, blank=True)
    body = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    keywords = models.CharField(max_length=200, blank=True)  # Not translated.


class InRows(TranslatableModel):
    translations = TranslatedFields(
        title=models.CharField(max_length=200),
        body=models.TextField(),
        summary=models.TextField(blank=True),
    )


class Article(models.Model):
    title = models.CharField(max_length=200)
    body = models.TextField()
    summary = models.TextField(blank=True)
    keywords = models.JSONField(default=list, blank=True)
    sites = models.ManyToManyField(Site, blank=True)


class BlogPage(Page):
    body = StreamField(
        [
            ("heading", blocks.CharBlock()),
            ("paragraph", blocks.RichTextBlock()),
            ("points", blocks.ListBlock(blocks.CharBlock())),
            (
                "callout",
                blocks.StructBlock(
                    [
                        ("wording", blocks.TextBlock()),
                        ("alignment", blocks.ChoiceBlock([("fullwidth", "Wide")])),
                        ("link", blocks.URLBlock()),
                    ]
                ),
            ),
        ]
    )
