import shutil
import subprocess
import sys

import pytest

from .newcomer import ROOT, Newcomer


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


@pytest.fixture
def urls(dist):
    git = f"git+{ROOT.as_uri()}".replace("///", "//localhost/")  # Older pips require a host.
    return {kind: path.as_uri() for kind, path in dist.items()} | {"git": git}


@pytest.fixture
def user(tmp_path):
    yield Newcomer(tmp_path)
    shutil.rmtree(tmp_path / "venv")


@pytest.fixture
def site_with(user, urls):
    def set_up(source, extras, settings=""):
        user.install(urls[source], extras)
        user.start_site()
        user.append("mysite/settings.py", settings)
        user.follow_readme()

    return set_up
