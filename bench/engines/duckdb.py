"""DuckDB, on views over the Parquet files."""

import duckdb

from bench.engines.base import Records, ResidentEngine, Setup, parquet_files
from bench.processes import core_count


class DuckDB(ResidentEngine):
    def __init__(self, setup: Setup) -> None:
        self._connection = duckdb.connect(config={"threads": core_count(), **setup.settings})
        self._connection.execute("set enable_progress_bar = false")
        for name, path in setup.tables.items():
            self._connection.read_parquet(parquet_files(path)).create_view(name)

    def collect(self, sql: str) -> Records:
        records: Records = self._connection.execute(sql).fetchall()
        return records
