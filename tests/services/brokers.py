import contextlib
import subprocess

import redis

from .base import HOST, Service, free_port, install, system_program


class Redis(Service):
    """Keeps nothing on disk, so a restart loses queued tasks: the worst case for a broker."""

    url_template = "redis://{address}/0"

    def command(self):
        server = install() / "bin/redis-server"
        return [server, "--bind", HOST, "--port", str(self.port), "--save", ""]

    def ready(self):
        with contextlib.suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False


class RabbitMQ(Service):
    """From the system's packages."""

    url_template = "amqp://{address}//"

    def __init__(self):
        super().__init__()
        self.names, self.names_port = None, free_port()

    def environment(self):
        return {
            "RABBITMQ_NODENAME": f"test{self.port}@localhost",
            "RABBITMQ_NODE_IP_ADDRESS": HOST,
            "RABBITMQ_NODE_PORT": str(self.port),
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_MNESIA_BASE": str(self.folder / "data"),
            "RABBITMQ_LOG_BASE": str(self.folder),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(self.folder / "plugins"),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "-kernel inet_dist_use_interface {127,0,0,1}",
            "ERL_EPMD_ADDRESS": HOST,
            "ERL_EPMD_PORT": str(self.names_port),
            "LANG": "C.UTF-8",
        }

    def prepare(self):
        # Left to itself, Erlang would start its name server as a daemon that outlives the test.
        self.names = subprocess.Popen([system_program("epmd")], **self.process_options())

    def __exit__(self, *exception):
        super().__exit__(*exception)
        if self.names:
            self.names.kill()
            self.names.wait()

    def command(self):
        return [system_program("rabbitmq-server", "/usr/lib/rabbitmq/bin")]

    def ready(self):
        return self.accepts_connections()


SERVERS = {"TEST_REDIS_URL": Redis}
