"""Data that goes to the server and comes back."""

import datetime
import random
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest
from pyspark.sql import Row
from pyspark.sql import types as T

EPOCH = datetime.datetime(1970, 1, 1)

LEAVES = [
    (T.BooleanType(), lambda r: r.random() < 0.5),
    (T.ByteType(), lambda r: r.randint(-128, 127)),
    (T.ShortType(), lambda r: r.randint(-(2**15), 2**15 - 1)),
    (T.IntegerType(), lambda r: r.randint(-(2**31), 2**31 - 1)),
    (T.LongType(), lambda r: r.randint(-(2**63), 2**63 - 1)),
    (T.FloatType(), lambda r: r.randint(-999, 999) / 8),
    (T.DoubleType(), lambda r: r.uniform(-1e300, 1e300)),
    (T.DecimalType(18, 2), lambda r: Decimal(r.randint(-(10**18) + 1, 10**18 - 1)).scaleb(-2)),
    (T.DecimalType(38, 0), lambda r: Decimal(r.randint(-(10**38) + 1, 10**38 - 1))),
    (T.StringType(), lambda r: "".join(r.choices("a\0é日😀", k=r.randint(0, 20)))),
    (T.BinaryType(), lambda r: r.randbytes(r.randint(0, 20))),
    (T.DateType(), lambda r: EPOCH.date() + datetime.timedelta(r.randint(-9999, 99999))),
    (T.TimestampType(), lambda r: EPOCH + datetime.timedelta(microseconds=r.randint(0, 2**51))),
    (T.TimestampNTZType(), lambda r: EPOCH + datetime.timedelta(microseconds=r.randint(0, 2**51))),
    (T.DayTimeIntervalType(), lambda r: datetime.timedelta(microseconds=r.randint(-9999, 2**51))),
]


def or_none(make):
    return lambda r: None if r.random() < 0.2 else make(r)


def random_struct(choose, depth, n_fields):
    fields = [random_type(choose, depth) for _ in range(n_fields)]
    struct = T.StructType([T.StructField(f"f{i}", kind) for i, (kind, _) in enumerate(fields)])
    makers = {f"f{i}": or_none(make) for i, (_, make) in enumerate(fields)}
    return struct, lambda r: Row(**{name: make(r) for name, make in makers.items()})


def random_type(choose, depth):
    """A type, and a function from a generator to a value of it."""
    shape = choose.choice(["leaf", "leaf", "array", "map", "struct"]) if depth > 0 else "leaf"
    if shape == "leaf":
        return choose.choice(LEAVES)
    if shape == "struct":
        return random_struct(choose, depth - 1, choose.randint(1, 3))
    item, make = random_type(choose, depth - 1)
    if shape == "array":
        return T.ArrayType(item), lambda r: [or_none(make)(r) for _ in range(r.randint(0, 3))]
    keys = T.MapType(T.StringType(), item)
    return keys, lambda r: {f"k{i}": or_none(make)(r) for i in range(r.randint(0, 3))}


@pytest.mark.parametrize("seed", range(12))
def test_random_rows_come_back_equal(spark, seed):
    generator = random.Random(seed)
    schema, make_row = random_struct(generator, depth=3, n_fields=8)
    data = [make_row(generator) for _ in range(generator.choice([1, 9, 70]))]
    spark.conf.set("spark.sql.execution.arrow.useLargeVarTypes", seed % 3 == 0)
    df = spark.createDataFrame(data, schema)
    assert df.schema == schema
    assert df.collect() == data


def test_several_batches_come_back_in_order(spark):
    n = 10_000
    table = pa.table(
        {
            "flag": [None if i % 7 == 0 else i % 3 == 0 for i in range(n)],
            "text": [None if i % 5 == 0 else "x" * (i % 30) for i in range(n)],
            "list": [None if i % 11 == 0 else [i] * (i % 3) for i in range(n)],
        }
    )
    chunked = pa.Table.from_batches(table.to_batches(max_chunksize=777))
    assert spark.createDataFrame(chunked).toArrow().to_pydict() == table.to_pydict()


def test_a_large_result_arrives_whole(spark):
    frame = spark.range(1_000_000).selectExpr("id", "cast(id as string) as text").toPandas()
    assert frame["id"].tolist() == list(range(1_000_000))
    assert frame["text"].iloc[-1] == "999999"


def test_an_iterator_reads_only_what_it_needs(spark):
    rows = spark.range(5 * 10**10).toLocalIterator()
    assert [next(rows).id for _ in range(3)] == [0, 1, 2]
    rows.close()


def test_rows_of_megabytes(spark):
    df = spark.range(40).selectExpr("repeat(cast(id % 10 as string), 4000000) as s")
    column = df.toArrow()["s"]
    assert [(len(s), s[-1]) for s in column.to_pylist()] == [
        (4_000_000, str(i % 10)) for i in range(40)
    ]


def test_pandas_both_ways(spark):
    frame = pd.DataFrame({"n": [1, 2], "x": [0.5, 1.5], "s": ["a", "b"]})
    df = spark.createDataFrame(frame)
    assert df.dtypes == [("n", "bigint"), ("x", "double"), ("s", "string")]
    assert df.toPandas().to_dict() == frame.to_dict()


def test_no_rows(spark):
    df = spark.createDataFrame([], "a int, b array<string>")
    assert df.dtypes == [("a", "int"), ("b", "array<string>")]
    assert df.collect() == []
    assert list(df.toPandas().columns) == ["a", "b"]


def test_no_columns(spark):
    assert spark.range(2).select().collect() == [Row(), Row()]


def test_nullability_is_kept(spark):
    assert not spark.createDataFrame([(1,)], "a int not null").schema["a"].nullable


def test_repeated_field_names(spark):
    inner = (
        T.StructType().add("a", T.IntegerType()).add("b", T.IntegerType()).add("a", T.IntegerType())
    )
    df = spark.createDataFrame(
        [((1, 2, 3), 4)], T.StructType().add("s", inner).add("s", T.IntegerType())
    )
    (row,) = df.collect()
    assert tuple(row[0]) == (1, 2, 3)
    assert row[0].__fields__ == ["a", "b", "a"]
    assert df.columns == ["s", "s"]


def test_a_compressed_plan(spark):
    spark.client._plan_compression_threshold = 0
    spark.client._plan_compression_algorithm = "ZSTD"
    spark.createDataFrame([("x" * 10_000,)], "s string").createTempView("v")
    assert spark.table("v").union(spark.createDataFrame([("y" * 10_000,)])).count() == 2
