"""Real Redis, PostgreSQL and OpenSearch servers for tests, on loopback, from conda-forge.

``python -m tests.services COMMAND...`` runs a command with all three up and their addresses in
TEST_REDIS_URL, TEST_POSTGRES_URL and TEST_OPENSEARCH_URL. A test that kills a server starts its
own: ``with Redis() as redis: ...``.
"""

from .base import HOST, free_port
from .brokers import Redis
from .databases import Postgres
from .search import OpenSearch

__all__ = ["HOST", "OpenSearch", "Postgres", "Redis", "free_port"]
