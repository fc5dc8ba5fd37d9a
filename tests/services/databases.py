import contextlib
import signal

import psycopg

from .base import HOST, Service, install


class Postgres(Service):
    url_template = "postgresql://postgres@{address}/postgres"
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def prepare(self):
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        self.run(install() / "bin/initdb", "--no-sync", *options, "data")

    def command(self):
        # Without fsync, commits still survive a killed process, though not a power cut.
        options = ["-h", HOST, "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        return [install() / "bin/postgres", "-D", "data", *options]

    def ready(self):
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


SERVERS = {"TEST_POSTGRES_URL": Postgres}
