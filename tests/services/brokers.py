import contextlib

import redis

from .base import HOST, Service, install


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


SERVERS = {"TEST_REDIS_URL": Redis}
