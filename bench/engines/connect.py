"""Spark Connect servers, timed through PySpark. CPU time and memory are the server's."""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

from bench.engines.base import Records, ResidentEngine, Setup, Tables
from bench.server import Server, vonk_command


class ConnectEngine(ResidentEngine):
    def __init__(self, server: Server, tables: Tables) -> None:
        self._server = server
        self._session = SparkSession.builder.remote(server.url).create()
        self._session.client.set_retry_policies([])  # a dead server fails the query at once
        for name, path in tables.items():
            self._session.read.parquet(str(path)).createOrReplaceTempView(name)

    @property
    def pid(self) -> int:
        return self._server.process.pid

    def collect(self, sql: str) -> Records:
        records: Records = self._session.sql(sql).collect()
        return records

    def close(self) -> None:
        self._session.stop()
        self._server.close()


def vonk_server(settings: dict[str, str]) -> Server:
    return Server(vonk_command("serve", settings))


def sail_server(settings: dict[str, str]) -> Server:
    """Sail's settings are environment variables."""
    command = [str(Path(sys.executable).with_name("sail")), "spark", "server"]
    return Server(command, {"RUST_LOG": "error", **settings})


class Vonk(ConnectEngine):
    def __init__(self, setup: Setup) -> None:
        super().__init__(vonk_server(setup.settings), setup.tables)


class Sail(ConnectEngine):
    def __init__(self, setup: Setup) -> None:
        super().__init__(sail_server(setup.settings), setup.tables)
