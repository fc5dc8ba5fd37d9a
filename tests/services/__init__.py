"""Real databases, brokers and search servers for tests, on loopback.

``python -m tests.services COMMAND...`` runs a command with them up and their addresses in
TEST_POSTGRES_URL and the like. A test that kills a server starts its own, in a ``with`` block.
"""

from .base import HOST, free_port
from .brokers import RabbitMQ, Redis
from .databases import MariaDB, Postgres
from .search import Elasticsearch, OpenSearch

__all__ = [
    "HOST",
    "Elasticsearch",
    "MariaDB",
    "OpenSearch",
    "Postgres",
    "RabbitMQ",
    "Redis",
    "free_port",
]
