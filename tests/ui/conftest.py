import pytest
from django.contrib.auth.models import Permission
from django.core.cache import cache

from tests.browser import page  # noqa: F401
from tests.queued import queued  # noqa: F401
from tests.services import free_port


@pytest.fixture(autouse=True)
def pages(site, monkeypatch):
    site.ROOT_URLCONF = "tests.ui.urls"
    cache.clear()
    # A minute that never ends, so that no count is reset in mid-test.
    monkeypatch.setattr("summarizer_plugin.django.throttle.current_window", lambda: 0)


@pytest.fixture
def stop_index(site):
    """Points the site at a loopback port on which nothing listens."""

    def stop():
        url = f"http://reader:hunter2@127.0.0.1:{free_port()}"
        site.SUMMARIZER = {"INDEX": {"BACKEND": "opensearch", "URL": url, "NAME": "down"}}

    return stop


@pytest.fixture
def staff(client, django_user_model):
    """Gives a client for a member of staff with just these permissions."""

    def log_in(*codenames):
        user = django_user_model.objects.get_or_create(username="staff", is_staff=True)[0]
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def templates(site, tmp_path):
    """A folder of the host's own templates."""
    site.TEMPLATES = [site.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    return tmp_path
