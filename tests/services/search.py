import contextlib

import urllib3

from .base import HOST, Service, install


class OpenSearch(Service):
    url_template = "http://{address}"

    def environment(self):
        return {
            "OPENSEARCH_JAVA_HOME": str(install() / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(self.folder / "config"),
            "OPENSEARCH_TMPDIR": str(self.folder),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
        }

    def prepare(self):
        self.run("cp", "-R", install() / "libexec/opensearch/config", "config")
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
        }
        server = install() / "libexec/opensearch/bin/opensearch"
        return [server, *(f"-E{name}={value}" for name, value in settings.items())]

    def ready(self):
        health = f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=1s"
        with contextlib.suppress(urllib3.exceptions.HTTPError):
            return urllib3.request("GET", health, retries=False, timeout=5).status == 200
        return False


# By the variable that holds the address of each.
SERVERS = {"TEST_OPENSEARCH_URL": OpenSearch}
