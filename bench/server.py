"""A scratch Spark Connect server on a free loopback port."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

HOST = "127.0.0.1"
START_TIMEOUT_SECONDS = 60
STOP_TIMEOUT_SECONDS = 10
POLL_SECONDS = 0.0005


def vonk_binary() -> Path:
    binary = Path(os.environ.get("VONK_BINARY", "build/vonk")).resolve()
    if not binary.is_file():
        raise FileNotFoundError(f"{binary} does not exist: run make, or set VONK_BINARY")
    return binary


def vonk_command(subcommand: str, settings: Mapping[str, str]) -> list[str]:
    options = [word for key, value in settings.items() for word in ("--conf", f"{key}={value}")]
    return [str(vonk_binary()), subcommand, *options]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


class Server:
    """Runs `command --port N` in an empty folder, and returns once the port takes connections."""

    def __init__(self, command: list[str], environment: Mapping[str, str] | None = None) -> None:
        port = free_port()
        self.url = f"sc://{HOST}:{port}"
        self._folder = tempfile.TemporaryDirectory()
        start = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=self._folder.name,
            env={**os.environ, **(environment or {})},
            stdout=subprocess.DEVNULL,
        )
        while not is_listening(port):
            if self.process.poll() is not None:
                raise RuntimeError(f"{command[0]} ended with status {self.process.returncode}")
            if time.perf_counter() - start > START_TIMEOUT_SECONDS:
                self.close()
                raise RuntimeError(f"{command[0]} did not listen in {START_TIMEOUT_SECONDS} s")
            time.sleep(POLL_SECONDS)
        self.start_seconds = time.perf_counter() - start

    def close(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(STOP_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._folder.cleanup()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
