"""The blog's settings, with its Elasticsearch client able to talk to OpenSearch."""

from django_app.settings import *  # noqa: F403
from django_app.settings import SUMMARIZER
from tests.elastic_shim import OpenSearchNode

SUMMARIZER["INDEX"]["OPTIONS"] = {"node_class": OpenSearchNode}
