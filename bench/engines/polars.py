"""Polars through its SQL interface. Its settings are environment variables."""

import os

from bench.engines.base import Records, ResidentEngine, Setup, parquet_files


class Polars(ResidentEngine):
    def __init__(self, setup: Setup) -> None:
        os.environ.update(setup.settings)
        import polars  # reads the environment as it loads

        self._context = polars.SQLContext(
            {name: polars.scan_parquet(parquet_files(path)) for name, path in setup.tables.items()}
        )

    def collect(self, sql: str) -> Records:
        records: Records = self._context.execute(sql).collect().rows()
        return records
