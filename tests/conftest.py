import os
import uuid

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

BACKENDS = [
    "sqlite",
    pytest.param("elasticsearch", marks=pytest.mark.services),
    pytest.param("opensearch", marks=pytest.mark.services),
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skips((yield))


def fail_skips(report):
    """CI installs everything, so a skip there means that something went untested."""
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def service_url():
    def find(service):
        name = f"TEST_{service.upper()}_URL"
        return os.environ.get(name) or pytest.skip(f"{name} is not set: run make test-services")

    return find


@pytest.fixture
def new_index(tmp_path, service_url):
    """Gives the INDEX setting of an empty index on a back end."""
    made = []

    def describe(backend):
        if backend == "sqlite":
            return {"BACKEND": backend, "PATH": str(tmp_path / f"{uuid.uuid4().hex}.sqlite3")}
        index = {"BACKEND": backend, "NAME": f"test-{uuid.uuid4().hex}"}
        index["URL"] = service_url(backend)
        # A server that has just started, on a busy machine, is slower than a reader would wait.
        index["OPTIONS"] = {"timeout" if backend == "opensearch" else "request_timeout": 30}
        made.append(index)
        return index

    yield describe
    for index in made:
        import urllib3

        for name in urllib3.request("GET", f"{index['URL']}/{index['NAME']}*/_alias").json():
            urllib3.request("DELETE", f"{index['URL']}/{name}")


@pytest.fixture
def site(transactional_db, settings, new_index):
    """The host site with an empty embedded index. Commits are real, so saves are processed."""
    settings.SUMMARIZER = {"INDEX": new_index("sqlite")}
    return settings


@pytest.fixture(params=BACKENDS)
def any_site(request, site, new_index):
    """The host site, once on each back end."""
    site.SUMMARIZER = {"INDEX": new_index(request.param)}
    return site
