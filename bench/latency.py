"""What a Spark Connect server costs before it does any real work."""

import contextlib
import statistics
import time

from bench.engines import Contender
from bench.engines.connect import ConnectEngine, sail_server, vonk_server
from bench.processes import resident_bytes
from bench.report import MEGABYTE, table

SERVERS = {"vonk": vonk_server, "sail": sail_server}
STARTS = 11
SETTLE_SECONDS = 0.2
WARM_UP_QUERIES = 50
TIMED_QUERIES = 500


def measure_starts(contender: Contender) -> tuple[float, float]:
    """The median seconds until the port takes connections, and the median bytes when idle."""
    seconds, sizes = [], []
    for _ in range(STARTS):
        with contextlib.closing(SERVERS[contender.name](dict(contender.settings))) as server:
            time.sleep(SETTLE_SECONDS)
            seconds.append(server.start_seconds)
            sizes.append(resident_bytes(server.process.pid))
    return statistics.median(seconds), statistics.median(sizes)


def time_select_one(engine: ConnectEngine) -> float:
    start = time.perf_counter()
    records = engine.collect("select 1")
    seconds = time.perf_counter() - start
    if [tuple(record) for record in records] != [(1,)]:
        raise SystemExit(f"select 1 gave {records}")
    return seconds


def measure_queries(contender: Contender) -> list[float]:
    with contextlib.closing(SERVERS[contender.name](dict(contender.settings))) as server:
        engine = ConnectEngine(server, {})
        seconds = [time_select_one(engine) for _ in range(WARM_UP_QUERIES + TIMED_QUERIES)]
        engine.close()
    return seconds[WARM_UP_QUERIES:]


def latency_report(contenders: list[Contender]) -> str:
    if others := [each.name for each in contenders if each.name not in SERVERS]:
        raise SystemExit(f"latency is measured for {' and '.join(SERVERS)}, not for {others[0]}")
    rows = [["server", "listening after, ms", "idle, MB", "select 1, median ms", "p95 ms"]]
    for contender in contenders:
        start_seconds, idle_bytes = measure_starts(contender)
        percentiles = statistics.quantiles(measure_queries(contender), n=100)
        rows.append(
            [
                contender.label,
                f"{start_seconds * 1000:.1f}",
                f"{idle_bytes / MEGABYTE:.1f}",
                f"{percentiles[49] * 1000:.2f}",
                f"{percentiles[94] * 1000:.2f}",
            ]
        )
    return table(rows)
