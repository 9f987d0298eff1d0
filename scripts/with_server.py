"""Runs a command beside a scratch `vonk serve`, and fails if the server does not outlive it.

The server's address is in SPARK_REMOTE, and replaces any argument that reads {url}.
"""

import contextlib
import os
import subprocess
import sys

from bench.server import Server, vonk_command


def main() -> int:
    with contextlib.closing(Server(vonk_command("serve", {}))) as server:
        print(f"Vonk is listening on {server.url} after {server.start_seconds * 1000:.0f} ms")
        sys.stdout.flush()
        command = [server.url if word == "{url}" else word for word in sys.argv[1:]]
        status = subprocess.call(command, env={**os.environ, "SPARK_REMOTE": server.url})
        if server.process.poll() is not None:
            print(f"The server ended with status {server.process.returncode}", file=sys.stderr)
            return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
