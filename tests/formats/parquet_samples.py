"""Seeded tables of every flat type, and ways to read them back through the engine."""

import datetime
import decimal
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

Draw = Callable[[random.Random], Any]


def integers(low: int, high: int) -> Draw:
    return lambda rng: rng.choice([low, high, rng.randint(low, high), rng.randint(0, 9)])


def signed(bits: int) -> Draw:
    return integers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def decimals(digits: int, scale: int) -> Draw:
    unscaled = integers(1 - 10**digits, 10**digits - 1)
    return lambda rng: decimal.Decimal(f"{unscaled(rng)}e-{scale}")


def text(rng: random.Random) -> str:
    return "".join(rng.choices("abcé€ ", k=rng.choice([0, 1, 4, 11, 12, 13, 40])))


def date(rng: random.Random) -> datetime.date:
    return datetime.date.fromordinal(rng.randint(1, 3_000_000))


UTC_MICROS = pa.timestamp("us", "UTC")

# name: (the type written, a maker of values, the type that Spark reads)
COLUMNS: dict[str, tuple[pa.DataType, Draw, pa.DataType]] = {
    "flag": (pa.bool_(), lambda rng: rng.random() < 0.5, pa.bool_()),
    "i8": (pa.int8(), signed(8), pa.int8()),
    "i16": (pa.int16(), signed(16), pa.int16()),
    "i32": (pa.int32(), signed(32), pa.int32()),
    "i64": (pa.int64(), signed(64), pa.int64()),
    "u8": (pa.uint8(), integers(0, 2**8 - 1), pa.int16()),
    "u16": (pa.uint16(), integers(0, 2**16 - 1), pa.int32()),
    "u32": (pa.uint32(), integers(0, 2**32 - 1), pa.int64()),
    "u64": (pa.uint64(), integers(0, 2**64 - 1), pa.decimal128(20, 0)),
    "f32": (pa.float32(), lambda rng: rng.uniform(-9, 9), pa.float32()),
    "f64": (pa.float64(), lambda rng: rng.uniform(-1e99, 1e99), pa.float64()),
    "d9": (pa.decimal128(9, 2), decimals(9, 2), pa.decimal128(9, 2)),
    "d18": (pa.decimal128(18, 4), decimals(18, 4), pa.decimal128(18, 4)),
    "d25_small": (pa.decimal128(25, 1), decimals(12, 1), pa.decimal128(25, 1)),
    "d38": (pa.decimal128(38, 10), decimals(38, 10), pa.decimal128(38, 10)),
    "day": (pa.date32(), date, pa.date32()),
    "millis": (pa.timestamp("ms", "UTC"), signed(42), UTC_MICROS),
    "micros": (UTC_MICROS, signed(52), UTC_MICROS),
    "wall_clock": (pa.timestamp("us"), signed(52), pa.timestamp("us")),
    "words": (pa.string(), text, pa.string()),
    "few_words": (pa.string(), lambda rng: rng.choice(["", "a", "long" * 9]), pa.string()),
    "bytes": (pa.binary(), lambda rng: rng.randbytes(rng.randint(0, 20)), pa.binary()),
    "fixed": (pa.binary(13), lambda rng: rng.randbytes(13), pa.binary()),
}

NULL_PATTERNS: dict[str, Callable[[random.Random, int], bool]] = {
    "required": lambda rng, row: False,
    "none": lambda rng, row: False,
    "rare": lambda rng, row: rng.random() < 0.001,
    "half": lambda rng, row: rng.random() < 0.5,
    "runs": lambda rng, row: row // 700 % 2 == 0,
    "all": lambda rng, row: True,
}


def sample_table(n_rows: int, nulls: str) -> pa.Table:
    """COLUMNS, with `id` to number the rows and `lot`, from 0 to 999, to select them by."""
    rng = random.Random(f"{n_rows} {nulls}")
    arrays = {
        "id": pa.array(range(n_rows), pa.int64()),
        "lot": pa.array(rng.choices(range(1000), k=n_rows), pa.int32()),
    }
    for name, (written, draw, _) in COLUMNS.items():
        values = [None if NULL_PATTERNS[nulls](rng, row) else draw(rng) for row in range(n_rows)]
        arrays[name] = pa.array(values, written)
    fields = [pa.field(name, array.type, nulls != "required") for name, array in arrays.items()]
    return pa.table(arrays, pa.schema(fields))


def as_spark_reads(table: pa.Table) -> pa.Table:
    types = {field.name: field.type for field in table.schema}
    types |= {name: read for name, (_, _, read) in COLUMNS.items() if name in types}
    return table.cast(pa.schema(types))


def write(path: Path, table: pa.Table, **options: Any) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(table, path, **options)
    return path


def read(spark: SparkSession, path: Path, condition: str = "true") -> pa.Table:
    return spark.read.parquet(str(path)).filter(condition).toArrow()


def assert_same(actual: pa.Table, expected: pa.Table) -> None:
    assert actual.column_names == expected.column_names
    for name in expected.column_names:
        assert actual[name].type == expected[name].type, name
        assert actual[name].equals(expected[name]), name
