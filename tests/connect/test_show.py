"""The text of show and printSchema, which is Spark 4.1's to the character."""

import pytest
from pyspark.sql import Row


@pytest.fixture
def df(spark):
    data = [(1, "日本語abcdefghijklmnopqrstuvwxyz", "a\nb\t😀é"), (22, None, "")]
    return spark.createDataFrame(data, ["n", "名", "a\tb"])


@pytest.fixture
def printed(capsys):
    return lambda: capsys.readouterr().out.splitlines()


def test_default(df, printed):
    df.show()
    assert printed() == [
        "+---+-----------------------+---------+",
        "|  n|                     名|     a\\tb|",
        "+---+-----------------------+---------+",
        "|  1|日本語abcdefghijklmn...|a\\nb\\t😀é|",
        "| 22|                   NULL|         |",
        "+---+-----------------------+---------+",
        "",
    ]


def test_not_truncated_is_aligned_left(df, printed):
    df.select("n", "名").show(1, truncate=False)
    assert printed() == [
        "+---+--------------------------------+",
        "|n  |名                              |",
        "+---+--------------------------------+",
        "|1  |日本語abcdefghijklmnopqrstuvwxyz|",
        "+---+--------------------------------+",
        "only showing top 1 row",
    ]


@pytest.mark.parametrize(
    ("value", "width", "shown"),
    [
        ("abcd", 3, "abc"),
        ("abcd", 4, "abcd"),
        ("abcde", 4, "a..."),
        ("ab\n", 3, "ab\\"),
        ("ab😀", 3, "ab?"),
        ("a😀bcd", 5, "a?..."),
        ("\a\b\f\v\r", 10, "\\a\\b\\f\\v\\r"),
    ],
)
def test_truncation(spark, printed, value, width, shown):
    spark.createDataFrame([(value,)], ["v"]).show(truncate=width)
    assert printed()[3] == f"|{shown}|"


def test_vertical(df, printed):
    df.show(truncate=5, vertical=True)
    assert printed() == [
        "-RECORD 0-------",
        " n    | 1       ",
        " 名   | 日本... ",
        " a\\tb | a\\...   ",
        "-RECORD 1-------",
        " n    | 22      ",
        " 名   | NULL    ",
        " a\\tb |         ",
        "",
    ]


def test_nothing_to_show(spark, printed):
    spark.range(0).show()
    assert printed() == ["+---+", "| id|", "+---+", "+---+", ""]
    spark.range(1).show(0)
    assert printed() == ["+---+", "| id|", "+---+", "+---+", "only showing top 0 rows"]
    spark.range(0).show(vertical=True)
    assert printed() == ["(0 rows)"]
    spark.range(1).select().show()
    assert printed() == ["++", "||", "++", "||", "++", ""]


NESTED = "b binary, l array<int>, m map<string, decimal(3,2)>, s struct<x: double, y: smallint>"


def test_nested_values(spark, printed):
    spark.createDataFrame([(b"\n\xff", [1, None], {"a": None}, Row(1e20, None))], NESTED).show()
    assert printed()[3] == "|[0A FF]|[1, NULL]|{a -> NULL}|{1.0E20, NULL}|"


def test_print_schema(spark, printed):
    df = spark.createDataFrame([], f"n long not null, {NESTED}")
    df.printSchema()
    whole = printed()
    assert whole == [
        "root",
        " |-- n: long (nullable = false)",
        " |-- b: binary (nullable = true)",
        " |-- l: array (nullable = true)",
        " |    |-- element: integer (containsNull = true)",
        " |-- m: map (nullable = true)",
        " |    |-- key: string",
        " |    |-- value: decimal(3,2) (valueContainsNull = true)",
        " |-- s: struct (nullable = true)",
        " |    |-- x: double (nullable = true)",
        " |    |-- y: short (nullable = true)",
        "",
    ]
    df.printSchema(1)
    assert printed() == [line for line in whole if not line.startswith(" |    ")]
