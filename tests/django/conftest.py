import socket
from pathlib import Path

import pytest

from tests.queued import queued  # noqa: F401


def pytest_collection_modifyitems(items):
    for item in items:
        # `sync` looks in every database.
        if item.path.is_relative_to(Path(__file__).parent) and "site" in item.fixturenames:
            item.add_marker(pytest.mark.django_db(transaction=True, databases="__all__"))


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def silent_server():
    """Accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server
