"""Which files a path stands for, how their columns are matched, and what is refused."""

import datetime
import decimal
import os
import random
from pathlib import Path

import pyarrow as pa
import pytest
from parquet_samples import read, sample_table, write
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession


def ids(*values: int) -> pa.Table:
    return pa.table({"id": values})


def failure(spark: SparkSession, path: Path | str, **options: str) -> PySparkException:
    with pytest.raises(PySparkException) as caught:
        spark.read.options(**options).parquet(str(path)).collect()
    return caught.value


def test_a_folder_is_its_visible_files_in_order(spark: SparkSession, tmp_path: Path) -> None:
    for number, name in enumerate(["b", "a", ".hidden", "_meta", "c._COPYING_", "sub/d"]):
        write(tmp_path / name, ids(number))
    (tmp_path / "empty").touch()
    assert read(spark, tmp_path)["id"].to_pylist() == [1, 0]


def test_globs_and_uris(spark: SparkSession, tmp_path: Path) -> None:
    for number, name in enumerate(["a1", "a2", "b1", "c1"]):
        write(tmp_path / name, ids(number))
    assert read(spark, tmp_path / "{a,c}[1]")["id"].to_pylist() == [0, 3]
    assert spark.read.parquet(f"file://{tmp_path}/a*", f"file:{tmp_path}/b1").count() == 3


def test_a_glob_reads_hidden_folders_but_no_hidden_files(
    spark: SparkSession, tmp_path: Path
) -> None:
    for number, name in enumerate([".a/t", "_b[/t", "c/_t", "_d", "e"]):
        write(tmp_path / name, ids(number))
    assert read(spark, tmp_path / "*")["id"].to_pylist() == [0, 1, 4]
    assert read(spark, tmp_path / "*/t")["id"].to_pylist() == [0, 1]
    assert read(spark, tmp_path / "c/../{_b?/t,e}")["id"].to_pylist() == [1, 4]


def test_columns_match_by_name(spark: SparkSession, tmp_path: Path) -> None:
    write(tmp_path / "1", pa.table({"a": [1], "b": ["x"]}))
    write(tmp_path / "2", pa.table({"extra": [0.5], "B": ["y"], "a": [2]}))
    write(tmp_path / "3", pa.table({"a": [3]}))
    assert read(spark, tmp_path).to_pydict() == {"a": [1, 2, 3], "b": ["x", "y", None]}
    assert read(spark, tmp_path, "b is null")["a"].to_pylist() == [3]


def test_a_mismatched_column_fails_only_when_read(spark: SparkSession, tmp_path: Path) -> None:
    write(tmp_path / "1", pa.table({"a": [1], "b": [1]}))
    other = write(tmp_path / "2", pa.table({"a": [2], "b": ["x"]}))
    assert spark.read.parquet(str(tmp_path)).select("a").collect() == [(1,), (2,)]
    error = failure(spark, tmp_path)
    assert error.getCondition() == "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH"
    assert str(other) in str(error)


def test_a_given_schema_may_widen(spark: SparkSession, tmp_path: Path) -> None:
    columns = {
        "i": pa.array([-7], pa.int32()),
        "f": pa.array([0.5], pa.float32()),
        "d": pa.array([decimal.Decimal("-1.25")], pa.decimal128(5, 2)),
        "t": [datetime.date(2001, 2, 3)],
    }
    path = write(tmp_path / "t", pa.table(columns))
    schema = "i bigint, f double, d decimal(30, 5), t timestamp_ntz, absent string"
    frame = spark.read.schema(schema).parquet(str(path)).filter("d < -1.2 and i = -7")
    expected = (-7, 0.5, decimal.Decimal("-1.25"), datetime.datetime(2001, 2, 3), None)
    assert frame.collect() == [expected]


def test_nothing_to_read(spark: SparkSession, tmp_path: Path) -> None:
    assert failure(spark, tmp_path / "absent").getCondition() == "PATH_NOT_FOUND"
    assert failure(spark, tmp_path / "absent*").getCondition() == "PATH_NOT_FOUND"
    assert failure(spark, tmp_path).getCondition() == "UNABLE_TO_INFER_SCHEMA"


def test_what_would_be_misread_is_refused_by_name(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "table/year=2020/t", ids(1))
    assert "partition folders" in str(failure(spark, tmp_path / "table"))
    assert "mergeSchema" in str(failure(spark, path, mergeSchema="true"))
    assert "pathGlobFilter" in str(failure(spark, path, pathGlobFilter="*.x"))
    nanos = write(tmp_path / "nanos", pa.table({"t": pa.array([1], pa.timestamp("ns"))}))
    assert failure(spark, nanos).getCondition() == "PARQUET_TYPE_ILLEGAL"
    twice = write(tmp_path / "twice", pa.table({"a": [1], "A": [2]}))
    assert failure(spark, twice).getCondition() == "COLUMN_ALREADY_EXISTS"


def test_only_old_dates_of_the_legacy_calendar_are_refused(
    spark: SparkSession, tmp_path: Path
) -> None:
    def legacy_file(day: datetime.date) -> Path:
        metadata = {"org.apache.spark.version": "2.4.8"}
        return write(tmp_path / str(day), pa.table({"day": [day]}, metadata=metadata))

    first = datetime.date(1582, 10, 15)
    assert read(spark, legacy_file(first))["day"].to_pylist() == [first]
    assert "legacy calendar" in str(failure(spark, legacy_file(datetime.date(1582, 10, 14))))


def test_a_file_that_changes_under_a_view(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "t", ids(1))
    spark.sql(f"create temp view t using parquet options (path '{path}')")
    assert spark.sql("select id from t").collect() == [(1,)]

    write(path, ids(2))
    os.utime(path, (0, 0))
    with pytest.raises(PySparkException, match="has changed"):
        spark.sql("select count(*) from t").collect()
    path.unlink()
    with pytest.raises(PySparkException, match="FILE_NOT_EXIST"):
        spark.sql("select id from t").collect()


def test_a_truncated_file_is_named(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "t", ids(1, 2, 3))
    whole = path.read_bytes()
    for size in [0, 3, 11, len(whole) // 2, len(whole) - 1]:
        path.write_bytes(whole[:size])
        error = failure(spark, path)
        assert error.getCondition() == "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER"
        assert str(path) in str(error)


def test_a_column_name_that_is_not_text(spark: SparkSession, tmp_path: Path) -> None:
    path = write(tmp_path / "t", pa.table({"prix_é": [1]}), store_schema=False)
    assert read(spark, path).column_names == ["prix_é"]
    path.write_bytes(path.read_bytes().replace("é".encode(), b"\xe9e"))
    assert failure(spark, path).getCondition() == "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER"


def test_pages_without_a_wanted_row_are_not_read(spark: SparkSession, tmp_path: Path) -> None:
    table = pa.table({"id": range(30_000), "x": [f"{row:08}" for row in range(30_000)]})
    options = {"use_dictionary": False, "compression": "none", "max_rows_per_page": 10_000}
    path = write(tmp_path / "t", table, **options)
    path.write_bytes(path.read_bytes().replace(b"\x08\0\0\x0000015000", b"\xff" * 12))
    assert read(spark, path, "id in (5, 25000)")["x"].to_pylist() == ["00000005", "00025000"]
    error = failure(spark, path)
    assert error.getCondition() == "FAILED_READ_FILE.NO_HINT"
    assert "column x is damaged" in str(error)


@pytest.mark.parametrize("seed", range(6))
def test_damage_gives_an_answer_or_an_error(spark: SparkSession, tmp_path: Path, seed: int) -> None:
    """Without checksums not all damage shows. Under the sanitizers, a stray read ends the run."""
    rng = random.Random(seed)
    deltas = {"i64": "DELTA_BINARY_PACKED", "words": "DELTA_BYTE_ARRAY"}
    options = {
        "compression": "snappy" if seed == 0 else "none",
        "data_page_version": ["1.0", "2.0"][seed % 2],
        "max_rows_per_page": 20,
        "store_schema": False,
        **({"use_dictionary": False, "column_encoding": deltas} if seed >= 4 else {}),
    }
    table = sample_table(50, "half").select(["lot", "flag", "i64", "d38", "words", "few_words"])
    path = write(tmp_path / "t", table, **options)
    whole = path.read_bytes()
    conditions = set()
    for attempt in range(80):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[rng.randrange(len(whole))] = rng.choice([0, 0x7F, 0xFF, rng.randrange(256)])
        path.write_bytes(damaged)
        where = "lot < 300" if attempt % 2 else "true"
        try:
            spark.sql(f"select * from parquet.`{path}` where {where}").toArrow()
        except PySparkException as error:
            conditions.add(error.getCondition())
    assert "FAILED_READ_FILE.NO_HINT" in conditions
    assert not conditions & {None, "INTERNAL_ERROR"}
    assert spark.sql("select 1").collect() == [(1,)]
