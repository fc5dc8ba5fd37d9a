import os
import re
import subprocess
import sys

import pytest


@pytest.fixture
def serve(tmp_path):
    """Starts the real command, and gives its address."""
    processes = []

    def start(*arguments, **env):
        command = [sys.executable, "-m", "summarizer_plugin", "serve", "--port", "0", *arguments]
        if "--index" not in arguments:
            command += ["--index", tmp_path / "index.sqlite3"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | env))
        return re.search(r"http://[\d.:]+", processes[-1].stdout.readline().decode())[0]

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
