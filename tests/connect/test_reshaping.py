"""DataFrame methods that have no twin in SQL. Every expected value is what Spark 4.1 gives."""

import math

import pytest
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import functions as F


def rows(df):
    return [tuple(row) for row in df.collect()]


@pytest.fixture
def df(spark):
    data = [(1, "a", 1.5, True), (None, "a", math.nan, None), (3, None, None, False)]
    return spark.createDataFrame(data, "n int, s string, x double, b boolean")


def test_drop(df):
    assert df.drop("S", "absent").columns == ["n", "x", "b"]
    assert df.drop(df.n, F.col("x"), F.col("absent")).columns == ["s", "b"]
    assert df.toDF("a.b", "c", "c", "d").drop("a.b", "c").columns == ["d"]
    assert rows(df.drop("n").filter("n = 3").select("b")) == [(False,)]


def test_drop_one_side_of_a_join(spark, df):
    other = spark.createDataFrame([(1, "z")], "n int, t string")
    joined = df.join(other, df.n == other.n)
    assert joined.drop(other.n).columns == ["n", "s", "x", "b", "t"]
    assert joined.drop("n").columns == ["s", "x", "b", "t"]
    with pytest.raises(AnalysisException, match="AMBIGUOUS_REFERENCE"):
        joined.drop(F.col("n")).collect()


def test_rename(df):
    assert df.withColumnRenamed("N", "m").withColumnRenamed("absent", "z").columns[:2] == ["m", "s"]
    assert df.withColumnsRenamed({"n": "t", "t": "u", "x": "y"}).columns == ["u", "s", "y", "b"]
    assert rows(df.alias("d").withColumnRenamed("n", "m").select("m", "d.s").limit(1)) == [(1, "a")]


def test_drop_duplicates(df):
    kept = df.dropDuplicates(["s"])
    assert kept.columns == df.columns
    assert rows(kept.sort("s")) == [(3, None, None, False), (1, "a", 1.5, True)]
    assert rows(kept.filter(df.n > 1).select(df.b)) == [(False,)]
    with pytest.raises(PySparkException, match="absent"):
        df.dropDuplicates(["absent"]).collect()


def test_union_by_name(spark):
    left = spark.createDataFrame([(1, "a")], "n int, s string")
    right = spark.createDataFrame([("b", 2, 0.5)], "S string, n long, x double")
    assert rows(left.unionByName(right.drop("x"))) == [(1, "a"), (2, "b")]
    both = left.unionByName(right, allowMissingColumns=True)
    assert both.dtypes == [("n", "bigint"), ("s", "string"), ("x", "double")]
    assert rows(both) == [(1, "a", None), (2, "b", 0.5)]
    with pytest.raises(AnalysisException, match="NUM_COLUMNS_MISMATCH"):
        left.unionByName(right).collect()
    with pytest.raises(AnalysisException, match="n, s"):
        right.unionByName(left).collect()
    with pytest.raises(AnalysisException, match="COLUMN_ALREADY_EXISTS"):
        left.unionByName(right.toDF("s", "n", "n")).collect()


def test_fill_na(df):
    assert rows(df.fillna(2.7).select("n", "s", "x")) == [
        (1, "a", 1.5),
        (2, "a", 2.7),
        (3, None, 2.7),
    ]
    assert rows(df.fillna("z", ["n", "s"]).select("n", "s")) == [(1, "a"), (None, "a"), (3, "z")]
    assert rows(df.fillna(True).select("b")) == [(True,), (True,), (False,)]
    assert rows(df.fillna({"n": "7", "s": 8}).select("n", "s")) == [(1, "a"), (7, "a"), (3, "8")]
    with pytest.raises(AnalysisException, match="UNRESOLVED_COLUMN"):
        df.fillna(0, ["absent"]).collect()


def test_drop_na(df):
    assert rows(df.dropna().select("n")) == [(1,)]
    assert rows(df.dropna(subset=["x"]).select("n")) == [(1,)]
    assert rows(df.dropna(thresh=2).select("n")) == [(1,), (3,)]
    assert rows(df.dropna("all", subset=["s", "x"]).select("n")) == [(1,), (None,)]


def test_replace(df):
    assert rows(df.replace([1, 1.5], [5, 6]).select("n", "x").limit(1)) == [(5, 6.0)]
    assert rows(df.replace("a", None).select("s")) == [(None,)] * 3
    assert rows(df.replace(1, 5, subset=["x"]).select("n").limit(1)) == [(1,)]
    assert rows(df.replace(False, True).select("b")) == [(True,), (None,), (True,)]


def test_tail(spark):
    assert [row.id for row in spark.range(10_000).tail(2)] == [9998, 9999]
    assert [row.id for row in spark.range(10_000).tail(5000)] == list(range(5000, 10_000))
    assert len(spark.range(3).tail(5)) == 3
    assert spark.range(3).tail(0) == []


def test_partitioning_and_hints_keep_the_rows(spark):
    left, right = spark.range(5), spark.range(3)
    df = left.repartition(3).coalesce(1).repartition("id").hint("merge")
    df = df.join(F.broadcast(right), left.id == right.id).repartitionByRange(2, right.id)
    assert sorted(rows(df.select(left.id))) == [(0,), (1,), (2,)]
    with pytest.raises(AnalysisException, match="UNRESOLVED_COLUMN"):
        left.repartition("absent").collect()


def test_drop_temp_view(spark):
    spark.range(1).createTempView("v")
    assert spark.catalog.tableExists("v")
    assert spark.catalog.dropTempView("V")
    assert not spark.catalog.dropTempView("v")
    assert not spark.catalog.tableExists("v")


def test_sql_arguments(spark):
    assert rows(spark.sql("select :a + 1, :b", {"a": 1, "b": "' or '"})) == [(2, "' or '")]
    assert rows(spark.sql("select ? - ?", [5, 2])) == [(3,)]
    with pytest.raises(AnalysisException, match="UNBOUND_SQL_PARAMETER"):
        spark.sql("select :a, :c", {"a": 1})
