"""Apache DataFusion, through its Python package."""

from datafusion import SessionConfig, SessionContext

from bench.engines.base import Records, ResidentEngine, Setup


class DataFusion(ResidentEngine):
    def __init__(self, setup: Setup) -> None:
        self._context = SessionContext(SessionConfig(setup.settings))
        for name, path in setup.tables.items():
            self._context.register_parquet(name, str(path))

    def collect(self, sql: str) -> Records:
        return [
            record
            for batch in self._context.sql(sql).collect()
            for record in zip(*(column.to_pylist() for column in batch.columns), strict=True)
        ]
