"""Folders of posts, for the tests of what reads or fills them."""

from click.testing import CliRunner

from summarizer_plugin.cli import main

BODY = """Honey bees cluster in winter to keep their queen warm. The cluster eats stored honey and \
shivers to make heat.

A beekeeper should leave twenty kilos of honey in each hive. Damp kills more colonies than cold.
"""
POST = f"---\ntitle: Bees in winter\n---\n{BODY}"


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def run(*arguments, status=0, env=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
