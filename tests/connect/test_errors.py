"""Failures arrive as Spark's exceptions, and the server goes on."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark import errors
from pyspark.sql import functions as F


@pytest.fixture(autouse=True)
def session_still_works(spark):
    yield
    assert spark.sql("select 1").first()[0] == 1


def test_bad_syntax(spark):
    with pytest.raises(errors.ParseException, match=r"\(line 2, pos 2\)") as caught:
        spark.sql("select 1 as a\n  b c")
    assert caught.value.getCondition() == "PARSE_SYNTAX_ERROR"
    assert caught.value.getSqlState() == "42601"


def test_a_query_is_checked_by_sql_itself(spark):
    with pytest.raises(errors.AnalysisException, match="line 3 pos 1") as caught:
        spark.sql("select a\nfrom\n nope")
    assert caught.value.getCondition() == "TABLE_OR_VIEW_NOT_FOUND"
    assert caught.value.getSqlState() == "42P01"
    assert caught.value.getMessageParameters() == {"relationName": "`nope`"}


@pytest.mark.parametrize(
    ("expression", "exception", "condition"),
    [
        ("1 / (id - 70000)", errors.ArithmeticException, "DIVIDE_BY_ZERO"),
        ("cast(id || 'x' as int)", errors.NumberFormatException, "CAST_INVALID_INPUT"),
        ("cast(id || 'x' as date)", errors.DateTimeException, "CAST_INVALID_INPUT"),
        ("nope", errors.AnalysisException, "UNRESOLVED_COLUMN.WITH_SUGGESTION"),
    ],
)
def test_exception_classes(spark, expression, exception, condition):
    with pytest.raises(exception) as caught:
        spark.range(100_000).selectExpr(expression).toArrow()
    assert caught.value.getCondition() == condition


def test_a_missing_file(spark, tmp_path):
    with pytest.raises(errors.AnalysisException, match=r"absent\.parquet") as caught:
        spark.read.parquet(str(tmp_path / "absent.parquet")).collect()
    assert caught.value.getCondition() == "PATH_NOT_FOUND"


def test_a_truncated_file(spark, tmp_path):
    path = tmp_path / "cut.parquet"
    pq.write_table(pa.table({"n": range(1000)}), path)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(errors.PySparkException, match=r"cut\.parquet") as caught:
        spark.read.parquet(str(path)).collect()
    assert "FAILED_READ_FILE.CANNOT_READ_FILE_FOOTER" in str(caught.value)


def test_a_long_message_arrives_whole(spark):
    name = '日"\\\x01' * 70
    df = spark.range(1).toDF(name + "a")
    with pytest.raises(errors.AnalysisException, match="SQLSTATE: 42703") as caught:
        df.select(name).collect()
    assert caught.value.getMessageParameters()["objectName"] == f"`{name}`"


def test_a_message_that_quotes_bytes_which_are_no_text(spark):
    df = spark.createDataFrame([(b"a\xff",)], "b binary")
    with pytest.raises(errors.NumberFormatException, match="a\ufffd"):
        df.select(df.b.cast("string").cast("int")).collect()


@pytest.mark.parametrize(
    ("action", "named"),
    [
        (lambda spark: spark.readStream.format("rate").load().schema, "streaming"),
        (lambda spark: spark.range(1).select(F.udf(str)("id")).collect(), "user_defined_function"),
        (
            lambda spark: spark.range(1).mapInArrow(lambda it: it, "id long").collect(),
            "map_partitions",
        ),
        (lambda spark: spark.range(1).checkpoint(), "checkpoint_command"),
        (lambda spark: spark.range(1).semanticHash(), "semantic_hash"),
        (lambda spark: spark.range(1).withMetadata("id", {"a": 1}).schema, "metadata"),
        (lambda spark: spark.sql("select 1\0 + 1"), "NUL"),
    ],
)
def test_what_is_unsupported_is_refused_by_name(spark, action, named):
    with pytest.raises(errors.UnsupportedOperationException, match=named):
        action(spark)
