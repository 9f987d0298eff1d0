"""What pyarrow writes is what the engine reads, whatever the layout and the rows wanted."""

import functools
import math
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from parquet_samples import NULL_PATTERNS, as_spark_reads, assert_same, read, sample_table, write
from pyspark.sql import SparkSession

N_ROWS = 9_000
TINY_PAGES = {"data_page_size": 64, "write_batch_size": 37}
DELTAS = {
    **dict.fromkeys(["i8", "i32", "i64", "u32", "u64", "day", "micros"], "DELTA_BINARY_PACKED"),
    **dict.fromkeys(["words", "fixed", "d38"], "DELTA_BYTE_ARRAY"),
    **dict.fromkeys(["bytes", "few_words"], "DELTA_LENGTH_BYTE_ARRAY"),
    **dict.fromkeys(["f32", "f64", "i16", "millis", "d9"], "BYTE_STREAM_SPLIT"),
    "flag": "RLE",
}
LAYOUTS: dict[str, dict[str, Any]] = {
    "dictionary": {},
    "plain": {"use_dictionary": False, "store_decimal_as_integer": True},
    "tiny plain pages": {"use_dictionary": False, **TINY_PAGES},
    "tiny dictionary pages, v2": {"data_page_version": "2.0", **TINY_PAGES},
    "dictionary, then plain": {"dictionary_pagesize_limit": 2_000, "write_batch_size": 300},
    "row groups, v2": {"row_group_size": 2_500, "data_page_version": "2.0"},
    "deltas": {"use_dictionary": False, "column_encoding": DELTAS, "data_page_size": 8_000},
}
SELECTIONS = {
    "true": pc.scalar(True),
    "lot < 900": pc.field("lot") < 900,
    "lot < 100": pc.field("lot") < 100,
    "lot = 7": pc.field("lot") == 7,
    "id >= 8191 and lot > 5": (pc.field("id") >= 8191) & (pc.field("lot") > 5),
}

sample = functools.cache(sample_table)


@pytest.mark.parametrize("nulls", NULL_PATTERNS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_type(spark: SparkSession, tmp_path: Path, layout: str, nulls: str) -> None:
    table = sample(N_ROWS, nulls)
    path = write(tmp_path / "t.parquet", table, **LAYOUTS[layout])
    for condition, selection in SELECTIONS.items():
        assert_same(read(spark, path, condition), as_spark_reads(table).filter(selection))


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "brotli", "lz4", "zstd"])
def test_every_codec(spark: SparkSession, tmp_path: Path, codec: str, version: str) -> None:
    table = sample(N_ROWS, "runs")
    options = {"compression": codec, "data_page_version": version, "max_rows_per_page": 600}
    path = write(tmp_path / "t.parquet", table, **options)
    assert_same(read(spark, path), as_spark_reads(table))


def test_int96_timestamps(spark: SparkSession, tmp_path: Path) -> None:
    table = sample(N_ROWS, "half").select(["micros"])
    path = write(tmp_path / "t.parquet", table, use_deprecated_int96_timestamps=True)
    assert_same(read(spark, path), table)


def test_a_file_without_rows(spark: SparkSession, tmp_path: Path) -> None:
    table = sample(0, "none")
    assert_same(read(spark, write(tmp_path / "t.parquet", table)), as_spark_reads(table))


def test_a_row_group_shared_among_threads(spark: SparkSession, tmp_path: Path) -> None:
    ids = pa.array(range(1_400_000))
    sparse = pc.if_else(pc.greater(ids, 1_399_990), None, pc.bit_wise_and(ids, 7))
    table = pa.table({"id": ids, "sparse": sparse})
    path = write(tmp_path / "t.parquet", table, row_group_size=len(ids), max_rows_per_page=33_333)
    assert_same(read(spark, path), table)
    assert read(spark, path, "sparse is null")["id"].to_pylist() == [*range(1_399_991, len(ids))]


def test_page_headers_with_long_statistics(spark: SparkSession, tmp_path: Path) -> None:
    table = pa.table({"words": [letter * 3_000 for letter in "abcdef"]})
    options = {"use_dictionary": False, "write_page_index": False, "max_rows_per_page": 2}
    assert_same(read(spark, write(tmp_path / "t.parquet", table, **options)), table)


@pytest.mark.parametrize("name", ["i8", "u32", "u64", "f32", "d9", "d38", "millis", "words"])
def test_statistics_lose_no_row(spark: SparkSession, tmp_path: Path, name: str) -> None:
    table = sample(300, "half").select([name]).sort_by(name)
    frame = spark.read.parquet(str(write(tmp_path / "t.parquet", table, row_group_size=7)))
    values = as_spark_reads(table)[name].drop_null().to_pylist()
    for bound in values[::29]:
        assert frame.filter(frame[name] >= bound).count() == sum(v >= bound for v in values)
        assert frame.filter(frame[name] <= bound).count() == sum(v <= bound for v in values)
    assert frame.filter(frame[name].isNull()).count() == 300 - len(values)


def test_nan_is_above_the_stored_maximum(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "t.parquet", pa.table({"x": [1.0, math.nan, 2.0]}))
    [found] = read(spark, path, "x > 100")["x"].to_pylist()
    assert math.isnan(found)
