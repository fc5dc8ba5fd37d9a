"""A server process for tests, and the installation that it comes from."""

import contextlib
import fcntl
import functools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

HOST = "127.0.0.1"
PACKAGES = ["opensearch=3.5.0", "redis-server", "postgresql"]
START_SECONDS = 240


@functools.cache
def install():
    """Return the folder that holds the servers, installing them on first use."""
    # Not under the home folder: root's is closed to the user that the servers run as.
    default = f"/var/tmp/summarizer-test-services-{os.geteuid()}"
    cache = Path(os.environ.get("TEST_SERVICES_CACHE", default))
    cache.mkdir(parents=True, exist_ok=True)
    if cache.lstat().st_uid != os.geteuid():
        raise RuntimeError(f"{cache} is another user's; set TEST_SERVICES_CACHE to your own folder")
    cache.chmod(0o755)
    prefix, receipt = cache / "env", cache / "installed"
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if receipt.exists() and receipt.read_text().split() == PACKAGES:
            return prefix
        if not shutil.which("micromamba"):
            raise RuntimeError(
                "The test servers are installed with micromamba, which is not on PATH. "
                "See https://mamba.readthedocs.io for how to install it."
            )
        print(f"Installing {', '.join(PACKAGES)} into {prefix}", file=sys.stderr)
        create = ["micromamba", "create", "-qy", "-p", prefix, "--override-channels"]
        subprocess.run([*create, "-c", "conda-forge", *PACKAGES], check=True, umask=0o022)
        (prefix / "libexec/opensearch/plugins").mkdir(exist_ok=True)
        receipt.write_text("\n".join(PACKAGES))
    return prefix


def system_program(name, folder="/usr/sbin"):
    found = shutil.which(name, path=os.pathsep.join([folder, *os.get_exec_path()]))
    if not found:
        raise RuntimeError(f"{name} is not installed. .ci/run lists the Debian packages.")
    return found


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def server_account():
    """Arguments for Popen that drop root, as which PostgreSQL and OpenSearch refuse to run."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Service:
    """A server whose port and data outlive its process, until the ``with`` block ends."""

    url_template = ""
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.url = self.url_template.format(address=f"{HOST}:{self.port}")
        self.folder = None
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()  # The data is about to go, so a tidy shutdown would only cost time.
        if self.folder:
            shutil.rmtree(self.folder)
            self.folder = None

    def start(self):
        """Start the server unless it is running, and wait until it answers."""
        if self.process:
            return
        if not self.folder:
            self.folder = Path(tempfile.mkdtemp(prefix=f"test-{type(self).__name__.lower()}-"))
            if account := server_account():
                os.chown(self.folder, account["user"], account["group"])
            self.prepare()
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, **self.process_options()
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.1)

    def stop(self):
        """Shut the server down tidily."""
        if self.process:
            self.process.send_signal(self.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(60)
            self.kill()

    def kill(self):
        """End the server with SIGKILL, as a crash would."""
        if self.process and self.process.poll() is None:
            # Frozen first, so that it starts no more children. PostgreSQL's leave its process
            # group, and one that survived would block the next start.
            self.process.send_signal(signal.SIGSTOP)
            children = psutil.Process(self.process.pid).children(recursive=True)
            for child in children:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
            self.process.kill()
            self.process.wait()
            psutil.wait_procs(children, timeout=2)
        self.process = None

    def process_options(self):
        return {
            "cwd": self.folder,
            "env": {"PATH": os.defpath, "HOME": str(self.folder), **self.environment()},
            "stdin": subprocess.DEVNULL,
            **server_account(),
        }

    def run(self, *command):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self.process_options())

    def accepts_connections(self):
        with contextlib.suppress(OSError), socket.create_connection((HOST, self.port), 1):
            return True
        return False

    def environment(self):
        return {}

    def prepare(self):
        """Fill the new data folder."""

    def command(self):
        raise NotImplementedError

    def ready(self):
        raise NotImplementedError
