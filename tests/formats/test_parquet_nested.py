"""Arrays, maps and structs, with NULLs and empty lists at every depth."""

import random
from pathlib import Path
from typing import Any

import pyarrow as pa
import pytest
from parquet_samples import read, text, write
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

POINT = pa.struct({"x": pa.int32(), "label": pa.string()})
TYPES = {
    "numbers": pa.list_(pa.int64()),
    "matrix": pa.list_(pa.list_(pa.string())),
    "point": POINT,
    "points": pa.list_(POINT),
    "lookup": pa.map_(pa.int32(), pa.list_(POINT)),
    "deep": pa.struct({"inner": POINT, "tags": pa.list_(pa.string())}),
}


def draw(rng: random.Random, kind: pa.DataType) -> Any:
    size = rng.choice([0, 1, 3])
    if rng.random() < 0.15:
        return None
    if pa.types.is_map(kind):
        return [(key, draw(rng, kind.item_type)) for key in range(size)]
    if pa.types.is_list(kind):
        return [draw(rng, kind.value_type) for _ in range(size)]
    if pa.types.is_struct(kind):
        return {field.name: draw(rng, field.type) for field in kind}
    return text(rng) if pa.types.is_string(kind) else rng.randrange(1000)


def nested_table(n_rows: int) -> pa.Table:
    rng = random.Random(n_rows)
    columns = {
        name: pa.array([draw(rng, kind) for _ in range(n_rows)], kind)
        for name, kind in TYPES.items()
    }
    return pa.table({"id": range(n_rows), **columns})


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"use_dictionary": False, "data_page_size": 64, "write_batch_size": 37},
        {"data_page_version": "2.0", "row_group_size": 5_000, "dictionary_pagesize_limit": 500},
    ],
)
def test_every_shape(spark: SparkSession, tmp_path: Path, options: dict[str, Any]) -> None:
    table = nested_table(9_000)
    path = write(tmp_path / "t", table, **options)
    rows = table.to_pylist()
    assert read(spark, path).to_pylist() == rows
    assert read(spark, path, "id in (3, 8500, 8999)").to_pylist() == [rows[3], rows[8500], rows[-1]]


def test_struct_fields_match_by_name(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "t", pa.table({"p": pa.array([{"x": 1, "label": "a"}, None], POINT)}))

    def points(fields: str) -> list[Any]:
        return spark.read.schema(f"p struct<{fields}>").parquet(str(path)).toArrow()[0].to_pylist()

    assert points("other: int, X: bigint") == [{"other": None, "X": 1}, None]
    assert points("other: int") == [{"other": None}, None]
    with pytest.raises(PySparkException, match="PARQUET_COLUMN_DATA_TYPE_MISMATCH"):
        points("label: int")


def test_damaged_levels_give_an_answer_or_an_error(spark: SparkSession, tmp_path: Path) -> None:
    rng = random.Random(1)
    options = {"compression": "none", "write_statistics": False, "store_schema": False}
    path = write(tmp_path / "t", nested_table(40), **options)
    whole = path.read_bytes()
    messages = []
    for _ in range(200):
        damaged = bytearray(whole)
        for _ in range(4):
            damaged[rng.randrange(len(whole))] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            spark.read.parquet(str(path)).orderBy("id").toArrow()
        except PySparkException as error:
            messages.append(str(error))
    assert any("levels contradict" in message for message in messages)
    assert spark.sql("select 1").collect() == [(1,)]
