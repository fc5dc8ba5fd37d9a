import contextlib
import signal

import psycopg

from .base import HOST, Service, install, system_program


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


class MariaDB(Service):
    """From the system's packages, since conda-forge has no server. `root` needs no password."""

    url_template = "mysql://root@{address}/"

    def options(self):
        return ["--no-defaults", f"--datadir={self.folder}/data", "--innodb-log-file-size=8M"]

    def prepare(self):
        login = "--auth-root-authentication-method=normal"
        self.run(system_program("mariadb-install-db"), *self.options(), login, "--skip-test-db")

    def command(self):
        address = [
            f"--bind-address={HOST}",
            f"--port={self.port}",
            f"--socket={self.folder}/socket",
        ]
        settings = ["--character-set-server=utf8mb4", "--innodb-flush-log-at-trx-commit=0"]
        return [system_program("mariadbd"), *self.options(), *address, *settings]

    def ready(self):
        return self.accepts_connections()


SERVERS = {"TEST_POSTGRES_URL": Postgres, "TEST_MYSQL_URL": MariaDB}
