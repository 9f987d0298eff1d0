"""The engines by name. Each is imported only in its own process, to keep memory figures apart."""

from dataclasses import dataclass
from pkgutil import resolve_name

from bench.engines.base import Engine, Setup, Tables

ENGINES = {
    "vonk": "bench.engines.connect:Vonk",
    "vonk-shell": "bench.engines.shell:VonkShell",
    "duckdb": "bench.engines.duckdb:DuckDB",
    "polars": "bench.engines.polars:Polars",
    "datafusion": "bench.engines.datafusion:DataFusion",
    "sail": "bench.engines.connect:Sail",
    "spark": "bench.engines.spark:Spark",
}


@dataclass(frozen=True)
class Contender:
    """An engine with settings, written `name` or `name:key=value,key=value`."""

    name: str
    settings: tuple[tuple[str, str], ...] = ()

    @staticmethod
    def parse(text: str) -> "Contender":
        name, _, rest = text.partition(":")
        if name not in ENGINES:
            raise SystemExit(f"there is no engine '{name}'; choose from {', '.join(ENGINES)}")
        pairs = [pair.partition("=") for pair in rest.split(",") if pair]
        if not all(equals for _, equals, _ in pairs):
            raise SystemExit(f"the settings in '{text}' must read key=value,key=value")
        return Contender(name, tuple((key, value) for key, _, value in pairs))

    @property
    def label(self) -> str:
        settings = (f"{key.rpartition('.')[2]}={value}" for key, value in self.settings)
        return " ".join([self.name, *settings])

    @property
    def must_equal_spark(self) -> bool:
        """Peers have their own rules for decimals, and are allowed a tolerance."""
        return self.name in ("vonk", "vonk-shell", "spark")

    def start(self, tables: Tables) -> Engine:
        engine: Engine = resolve_name(ENGINES[self.name])(Setup(tables, dict(self.settings)))
        return engine
