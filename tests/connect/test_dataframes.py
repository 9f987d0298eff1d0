"""The DataFrame methods. Every expected value here is what Spark 4.1 gives."""

import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import Window
from pyspark.sql import functions as F


def rows(df):
    return [tuple(row) for row in df.collect()]


@pytest.fixture
def people(spark):
    data = [(1, "Ann", 30, 10), (2, "Bo", None, 20), (3, "Cy", 25, 10), (4, "Di", 25, None)]
    return spark.createDataFrame(data, "id int, name string, age int, team int")


@pytest.fixture
def teams(spark):
    return spark.createDataFrame([(10, "red"), (30, "blue")], "team int, colour string")


def test_version(spark):
    assert spark.version.startswith("4.1.")


def test_range(spark):
    assert rows(spark.range(3)) == [(0,), (1,), (2,)]
    assert rows(spark.range(10, 0, -4)) == [(10,), (6,), (2,)]
    assert rows(spark.range(0)) == []
    assert spark.range(100_000).count() == 100_000


def test_select_filter_and_with_column(people):
    df = people.filter(F.col("age") >= 25).where("id != 3").withColumn("age", people.age + 1)
    df = df.withColumn("old", F.when(F.col("age") > 30, "yes").otherwise("no"))
    assert df.columns == ["id", "name", "age", "team", "old"]
    assert rows(df.select("name", "age", "old")) == [("Ann", 31, "yes"), ("Di", 26, "no")]


def test_columns_are_named_as_in_spark(people):
    df = people.select(people.id + 1, -people.id, people.id.cast("string"), F.lit("x"), "*")
    assert df.columns == ["(id + 1)", "negative(id)", "id", "x", "id", "name", "age", "team"]
    assert people.selectExpr("id * 2 as twice", "id - 1").columns == ["twice", "(id - 1)"]


def test_column_operators(people):
    age = people.age
    tests = [
        age.isNull(),
        age.isin(25, 26),
        age.between(26, 40),
        ~(age == 25),
        age.eqNullSafe(None),
    ]
    tests += [(age > 26) | (people.id == 2), people.name.like("%o"), people.name.startswith("A")]
    assert rows(people.select(tests).limit(2)) == [
        (False, False, True, True, False, True, False, True),
        (True, None, None, None, True, True, True, False),
    ]


def test_a_column_name_is_not_sql(spark):
    df = spark.createDataFrame([(1, 2, 3, 4)], ["a b", "a.b", "a`b", "select"])
    assert rows(df.select("a b", "`a.b`", "`a``b`", "select")) == [(1, 2, 3, 4)]
    for name in ["a`b", "`a", "a..b", "a.", "`a`b"]:
        with pytest.raises(AnalysisException, match="INVALID_ATTRIBUTE_NAME_SYNTAX"):
            df.select(name).collect()


def test_literals(spark):
    values = [None, True, 1, 2**40, 1.5, Decimal("1.50"), "a\0é", b"\0\xff"]
    values += [datetime.date(2024, 2, 29), datetime.datetime(2024, 2, 29, 1, 2, 3, 4)]
    values += [datetime.timedelta(days=1, microseconds=5)]
    df = spark.range(1).select([F.lit(value).alias("v") for value in values])
    assert rows(df) == [tuple(values)]
    assert [name for _, name in df.dtypes] == [
        *["void", "boolean", "int", "bigint", "double", "decimal(10,2)", "string", "binary"],
        *["date", "timestamp", "interval day to second"],
    ]


def test_group_by(people):
    df = people.groupBy("team").agg(F.count("*"), F.sum("age"), F.countDistinct("age").alias("n"))
    assert df.columns == ["team", "count(1)", "sum(age)", "n"]
    assert rows(df.orderBy("team")) == [(None, 1, 25, 1), (10, 2, 55, 2), (20, 1, None, 0)]
    assert rows(people.agg(F.max("name"))) == [("Di",)]
    assert rows(people.groupBy((people.id % 2).alias("odd")).count().sort("odd")) == [
        (0, 2),
        (1, 2),
    ]


def test_rollup_cube_and_grouping_sets(people):
    df = people.filter("team = 10")
    leaves = {(10, 25, 1), (10, 30, 1)}
    rolled_up = leaves | {(10, None, 2), (None, None, 2)}
    by_age = {(None, 25, 1), (None, 30, 1)}
    assert set(rows(df.rollup("team", "age").count())) == rolled_up
    assert set(rows(df.cube("team", "age").count())) == rolled_up | by_age
    sets = df.groupingSets([("team", "age"), ("age",)], "team", "age")
    assert set(rows(sets.count())) == leaves | by_age


def test_windows(people):
    by_id = Window.orderBy("id")
    df = people.select(
        F.sum("id").over(by_id.rowsBetween(-1, 0)),
        F.count("*").over(by_id.rangeBetween(2, Window.unboundedFollowing)),
        F.row_number().over(Window.partitionBy("team").orderBy(F.desc("id"))),
    )
    assert rows(df.orderBy("id")) == [(1, 2, 2), (3, 1, 1), (5, 0, 1), (7, 0, 1)]


def test_fields_and_elements(spark):
    df = spark.createDataFrame(
        [((1,), [2, 3], {"k": 4})], "s struct<a: int>, l array<int>, m map<string, int>"
    )
    assert rows(df.select(df.s.a, "s.*", df.l[1], df.m["k"])) == [(1, 1, 3, 4)]


def test_order_limit_and_offset(people):
    df = people.orderBy(F.desc_nulls_first("age"), F.desc("id")).select("id")
    assert rows(df) == [(2,), (1,), (4,), (3,)]
    assert rows(df.offset(1).limit(2)) == [(1,), (4,)]
    assert rows(people.select("name").orderBy("age", "id").limit(2)) == [("Bo",), ("Cy",)]


@pytest.mark.parametrize(
    ("how", "teams_found"),
    [
        ("inner", [10, 10]),
        ("left", [None, 10, 10, 20]),
        ("right", [10, 10, 30]),
        ("full", [None, 10, 10, 20, 30]),
        ("semi", [10, 10]),
        ("anti", [None, 20]),
    ],
)
def test_join_on_a_name(people, teams, how, teams_found):
    df = people.join(teams, "team", how)
    assert df.columns[:4] == ["team", "id", "name", "age"]
    assert [row.team for row in df.orderBy("team").collect()] == teams_found


def test_columns_keep_to_their_side_of_a_join(people, teams):
    df = people.join(teams, people.team == teams.team, "right").orderBy(teams.team, people.id)
    assert rows(df.select(people.team, teams["*"])) == [
        (10, 10, "red"),
        (10, 10, "red"),
        (None, 30, "blue"),
    ]
    assert people.crossJoin(teams).count() == 8


def test_self_join_by_alias(people):
    df = people.alias("a").join(people.alias("b"), F.col("a.id") + 3 == F.col("b.id"))
    assert rows(df.select("a.name", "b.*")) == [("Ann", 4, "Di", 25, None)]


def test_set_operations(spark):
    left = spark.range(4).selectExpr("id div 2 as n")
    right = spark.range(1, 3)
    assert left.union(right).count() == 6
    assert rows(left.union(right).distinct().sort("n")) == [(0,), (1,), (2,)]
    assert rows(left.intersect(right)) == [(1,)]
    assert rows(left.subtract(right)) == [(0,)]
    assert sorted(rows(left.exceptAll(right))) == [(0,), (0,), (1,)]
    assert left.intersectAll(left).count() == 4


def test_to_df(teams):
    assert teams.toDF("a", "b").first().asDict() == {"a": 10, "b": "red"}


def test_views(spark, people):
    people.filter("age = 25").createOrReplaceTempView("young")
    query = spark.sql("select name from young order by id")
    assert rows(query) == [("Cy",), ("Di",)]
    assert spark.table("young").count() == 2
    with pytest.raises(AnalysisException, match="TEMP_TABLE_OR_VIEW_ALREADY_EXISTS"):
        people.createTempView("young")

    # Over Spark Connect, a query is resolved anew at each action.
    people.limit(1).createOrReplaceTempView("young")
    assert rows(query) == [("Ann",)]


def test_a_command_runs_once(spark):
    result = spark.sql("set my.key = first")
    spark.conf.set("my.key", "second")
    assert rows(result) == [("my.key", "first")]
    assert rows(result.select("value")) == [("first",)]
    assert spark.conf.get("my.key") == "second"
    assert rows(spark.sql("create temp view v as select 1")) == []


def test_dataframes_in_sql_text(spark, teams):
    assert rows(spark.sql("select max(team) from {t}", t=teams)) == [(30,)]


def test_subqueries(people, teams):
    assert people.filter(people.age == people.agg(F.min("age")).scalar()).count() == 2
    assert people.filter(people.team.isin(teams.select("team"))).count() == 2
    assert people.filter(teams.filter("team > 30").exists()).count() == 0


def test_read_parquet(spark, tmp_path):
    paths = [str(tmp_path / name) for name in ("a.parquet", "b.parquet")]
    for start, path in enumerate(paths):
        pq.write_table(pa.table({"n": [start, start + 2], "s": ["x", None]}), path)
    assert rows(spark.read.parquet(*paths).sort("n")) == [(0, "x"), (1, "x"), (2, None), (3, None)]
    assert rows(spark.read.schema("s string").load(paths[0])) == [("x",), (None,)]


def test_explain(spark, capsys):
    df = spark.range(5).filter("id > 2")
    df.explain()
    assert capsys.readouterr().out.startswith("== Physical Plan ==\n")
    df.explain(extended=True)
    assert capsys.readouterr().out.count("Plan ==\n") == 4


def test_explain_of_a_string_that_is_no_text(spark, capsys):
    spark.sql("select cast(x'61ff' as string) from range(1)").explain()
    assert "a\ufffd" in capsys.readouterr().out


def test_metrics_count_each_operators_rows(spark):
    df = spark.range(10).filter("id % 2 = 0")
    df.collect()
    _, operators = df.executionInfo.metrics.extract_graph()
    counts = {
        operator.name: metric.value
        for operator in operators.values()
        for metric in operator.metrics
        if metric.name == "numOutputRows"
    }
    assert counts == {"Range": 10, "Filter": 5}


def test_a_long_chain_of_calls(spark):
    df = spark.range(1)
    for _ in range(200):
        df = df.withColumn("id", F.col("id") + 1)
    assert rows(df) == [(200,)]
