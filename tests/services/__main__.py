import contextlib
import os
import signal
import subprocess
import sys

from . import brokers, databases, search

SERVERS = brokers.SERVERS | databases.SERVERS | search.SERVERS


def main(command):
    if not command:
        return "usage: python -m tests.services COMMAND..."
    # Leave through the with block, which ends the servers.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        with contextlib.ExitStack() as stack:
            urls = {name: stack.enter_context(server()).url for name, server in SERVERS.items()}
            return subprocess.run(command, env=os.environ | urls).returncode
    except (RuntimeError, FileNotFoundError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
