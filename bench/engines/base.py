"""What the harness asks of an engine."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench import processes
from bench.answers import Row, as_rows

Tables = dict[str, Path]  # each a Parquet file, or a folder of them
Records = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Setup:
    tables: Tables
    settings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Execution:
    rows: list[Row]
    cost: Cost


class Engine(ABC):
    @abstractmethod
    def execute(self, sql: str) -> Execution:
        """Plans and runs the query, and fetches all its rows."""

    def close(self) -> None:  # noqa: B027 - a library in this process has nothing to stop
        """Stops what the engine started."""


class ResidentEngine(Engine):
    """An engine that does all its work in one process, which outlives the queries."""

    @property
    def pid(self) -> int:
        return os.getpid()

    @abstractmethod
    def collect(self, sql: str) -> Records:
        """The query's rows as Python values."""

    def execute(self, sql: str) -> Execution:
        processes.reset_peak_bytes(self.pid)
        cpu_before = processes.cpu_seconds(self.pid)
        start = time.perf_counter()
        records = self.collect(sql)
        seconds = time.perf_counter() - start
        cpu_seconds = processes.cpu_seconds(self.pid) - cpu_before
        cost = Cost(seconds, cpu_seconds, processes.peak_bytes(self.pid))
        return Execution(as_rows(records), cost)


def parquet_files(table: Path) -> list[str]:
    paths = sorted(table.glob("*.parquet")) if table.is_dir() else [table]
    return [str(path) for path in paths]
