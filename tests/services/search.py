import contextlib
import fcntl
import json
import os
import shutil
import subprocess
from pathlib import Path

import urllib3

from .base import HOST, Service, install

ELASTICSEARCH_VERSION = os.environ.get("TEST_ELASTICSEARCH_VERSION", "9.1.4")


def install_elasticsearch():
    """Fetch the server that Elastic publishes for integration tests. It has no JDK of its own."""
    cache = install().parent
    home = cache / f"elasticsearch-{ELASTICSEARCH_VERSION}"
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (home / "installed").exists():
            if not shutil.which("mvn"):
                raise RuntimeError("Elasticsearch is fetched with Maven, and mvn is not on PATH.")
            group = "org.elasticsearch.distribution.integ-test-zip"
            artifact = f"-Dartifact={group}:elasticsearch:{ELASTICSEARCH_VERSION}:zip"
            fetch = ["mvn", "-q", "-B", "dependency:copy", artifact, f"-DoutputDirectory={cache}"]
            subprocess.run(fetch, check=True, cwd=cache)
            archive = Path(f"{home}.zip")
            shutil.unpack_archive(archive, cache)
            archive.unlink()
            (home / "installed").touch()
            subprocess.run(["chmod", "-R", "a+rX", home], check=True)
            subprocess.run(["chmod", "-R", "a+x", home / "bin"], check=True)
    return home


class SearchServer(Service):
    url_template = "http://{address}"

    def __init__(self, **settings):
        super().__init__()
        self.settings = settings

    def prepare(self):
        self.run("cp", "-R", self.home() / "config", "config")
        # These options write into the installation, which the server's account may not.
        self.run("sed", "-i.orig", "-E", "/gc.log|HeapDump|ErrorFile/d", "config/jvm.options")

    def command(self):
        settings = {
            "discovery.type": "single-node",
            "network.host": HOST,
            "http.port": self.port,
            "transport.port": 0,
            "path.data": self.folder / "data",
            "path.logs": self.folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
            **self.settings,
        }
        server = self.home() / "bin" / self.program
        return [server, *(f"-E{name}={value}" for name, value in settings.items())]

    def request(self, method, path, **options):
        return urllib3.request(method, self.url + path, retries=False, timeout=30, **options)

    def ready(self):
        health = "/_cluster/health?wait_for_status=yellow&timeout=1s"
        with contextlib.suppress(urllib3.exceptions.HTTPError):
            return self.request("GET", health).status == 200
        return False


class OpenSearch(SearchServer):
    program = "opensearch"

    def home(self):
        return install() / "libexec/opensearch"

    def environment(self):
        return {
            "OPENSEARCH_JAVA_HOME": str(install() / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(self.folder / "config"),
            "OPENSEARCH_TMPDIR": str(self.folder),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
        }


class Elasticsearch(SearchServer):
    program = "elasticsearch"

    def __init__(self, **settings):
        super().__init__(**{"xpack.security.enabled": "false"} | settings)

    def home(self):
        return self.folder / "home"

    def prepare(self):
        # It wants to write beside its own files.
        self.run("cp", "-R", install_elasticsearch(), "home")
        self.run("mkdir", "tmp")
        super().prepare()

    def environment(self):
        return {
            "ES_JAVA_HOME": str(install() / "lib/jvm"),
            "ES_PATH_CONF": str(self.folder / "config"),
            "ES_TMPDIR": str(self.folder / "tmp"),
            "ES_JAVA_OPTS": "-Xms512m -Xmx512m",
        }


class SecureElasticsearch(Elasticsearch):
    """With TLS, and for each role a user of the same name."""

    url_template = "https://{address}"
    password = "only-for-tests"

    def __init__(self, **roles):
        self.roles = roles
        ssl = {"enabled": "true", "key": "key.pem", "certificate": "certificate.pem"}
        super().__init__(
            **{f"xpack.security.http.ssl.{name}": value for name, value in ssl.items()},
            **{
                "xpack.security.enabled": "true",
                "xpack.security.autoconfiguration.enabled": "false",
            },
        )

    @property
    def certificate(self):
        return str(self.folder / "config/certificate.pem")

    def prepare(self):
        super().prepare()
        self.run(
            *["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"],
            *["-addext", f"subjectAltName=IP:{HOST}"],
            *["-keyout", "config/key.pem", "-out", self.certificate],
        )
        users = self.home() / "bin/elasticsearch-users"
        roles = "".join(f"{name}: {json.dumps(role)}\n" for name, role in self.roles.items())
        (self.folder / "config/roles.yml").write_text(roles)
        for name, role in [("admin", "superuser"), *((name, name) for name in self.roles)]:
            self.run(users, "useradd", name, "-p", self.password, "-r", role)
        self._add_plugin("EmailAnalysis")

    def _add_plugin(self, name):
        java, plugin = install() / "lib/jvm/bin", self.home() / "plugins" / name
        shutil.copy(Path(__file__).with_name(f"{name}.java"), self.folder)
        self.run("mkdir", "-p", plugin)
        self.run(java / "javac", "-cp", self.home() / "lib/*", "-d", "classes", f"{name}.java")
        self.run(java / "jar", "cf", plugin / "plugin.jar", "-C", "classes", ".")
        facts = dict.fromkeys(("name", "classname", "description"), name) | {"version": 1}
        facts |= {"java.version": 17, "elasticsearch.version": ELASTICSEARCH_VERSION}
        lines = "".join(f"{key}={value}\n" for key, value in facts.items())
        (plugin / "plugin-descriptor.properties").write_text(lines)

    def api_key(self, role):
        """A new key with only this role's privileges, as the server encodes it."""
        body = {"name": role, "role_descriptors": {role: self.roles[role]}}
        return self.request("POST", "/_security/api_key", json=body).json()["encoded"]

    def request(self, method, path, **options):
        headers = urllib3.make_headers(basic_auth=f"admin:{self.password}")
        with urllib3.PoolManager(ca_certs=self.certificate, headers=headers) as pool:
            return pool.request(method, self.url + path, retries=False, timeout=30, **options)


# By the variable that holds the address of each.
SERVERS = {"TEST_OPENSEARCH_URL": OpenSearch, "TEST_ELASTICSEARCH_URL": Elasticsearch}
