"""Wrote the two files beside it, in a checkout of 0.1.0, after `manage.py migrate`.

blog.sql is a dump of the database, and index.gz the index.
"""

from django_app.blog.models import Post
from summarizer_plugin.django import accept

BEES = "Bees gather nectar from clover and turn it into honey."


def publish(slug, body=BEES, **fields):
    Post.objects.create(slug=slug, title=slug, body=body, status="published", **fields)
    return Post.objects.get(slug=slug)


generated = publish("generated")
publish("typed", summary="My own words.", keywords="mine")
accept(publish("accepted"), ["summary"])
accept(publish("accepted-both"))
publish("copied", "Glaciers carve valleys.", summary=generated.summary, keywords=generated.keywords)
