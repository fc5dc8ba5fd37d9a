import io

import pytest
from django.core.management import call_command

from tests.browser import page  # noqa: F401


@pytest.fixture
def blog(site, tmp_path):
    site.MEDIA_ROOT = tmp_path / "media"
    return site


@pytest.fixture
def load(blog):
    """Runs load_posts, and gives what it wrote to standard output and standard error."""

    def run(*arguments):
        output, errors = io.StringIO(), io.StringIO()
        call_command("load_posts", *map(str, arguments), stdout=output, stderr=errors)
        return output.getvalue(), errors.getvalue()

    return run
