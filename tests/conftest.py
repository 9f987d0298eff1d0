"""One `vonk serve` for all tests, and PySpark sessions on it."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import pytest
from pyspark.sql import SparkSession

from bench.server import vonk_command

STOP_TIMEOUT_SECONDS = 60

# PySpark converts timestamps in the zone of its process.
os.environ["TZ"] = "UTC"
time.tzset()

# PySpark can deadlock when a session is garbage-collected during another's query.
ALL_SESSIONS: list[SparkSession] = []


@dataclass
class Server:
    process: subprocess.Popen
    url: str

    @property
    def port(self) -> int:
        return int(self.url.rsplit(":", 1)[1])

    def connect(self) -> SparkSession:
        ALL_SESSIONS.append(SparkSession.builder.remote(self.url).create())
        ALL_SESSIONS[-1].client.set_retry_policies([])  # a crash fails the test at once
        # PySpark's literals ask the active session, which must not be one whose server has gone.
        type(ALL_SESSIONS[-1])._active_session.session = ALL_SESSIONS[-1]
        return ALL_SESSIONS[-1]


@contextlib.contextmanager
def running_server(settings: dict[str, str] | None = None) -> Iterator[Server]:
    """A crash, a sanitizer's finding or a leak shows in the exit status, and fails the run."""
    command = [*vonk_command("serve", settings or {}), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = process.stdout.readline()
            assert "sc://" in line, "the server did not start"
            yield Server(process, line.split()[-1])
            process.send_signal(signal.SIGTERM)
            status = process.wait(STOP_TIMEOUT_SECONDS)
            assert status == 0, f"the server ended with status {status}"
        finally:
            process.kill()


@pytest.fixture(scope="session")
def start_server() -> Callable[..., contextlib.AbstractContextManager[Server]]:
    """For a server of a test's own: `with start_server({"spark.vonk.threads": "1"}) as server`."""
    return running_server


@pytest.fixture(scope="session")
def server() -> Iterator[Server]:
    with running_server() as running:
        yield running


@pytest.fixture
def new_session(server: Server) -> Iterator[Callable[[], SparkSession]]:
    """Makes sessions that share no views or settings, and that end with the test."""
    sessions = []

    def make() -> SparkSession:
        sessions.append(server.connect())
        return sessions[-1]

    yield make
    for session in sessions:
        session.stop()


@pytest.fixture
def spark(new_session: Callable[[], SparkSession]) -> SparkSession:
    return new_session()
