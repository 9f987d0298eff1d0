"""Columns that name their DataFrame, and clauses that reach columns which were not selected."""

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import functions as F


@pytest.fixture
def left(spark):
    return spark.sql("SELECT * FROM VALUES (1, 10), (2, 20), (3, 5) t(k, v)")


def rows(frame):
    return [tuple(row) for row in frame.collect()]


def condition_of(frame):
    with pytest.raises(AnalysisException) as caught:
        frame.collect()
    return caught.value.getCondition()


def test_each_side_of_a_join_keeps_its_columns(spark, left):
    right = spark.sql("SELECT 2 AS k, 7 AS v")
    joined = left.join(right, left.k == right.k, "left").orderBy(left.k)
    assert rows(joined.select(right.v, left.v)) == [(None, 10), (7, 20), (None, 5)]
    assert rows(joined.select(right["*"])) == [(None, None), (2, 7), (None, None)]


def test_a_join_with_a_derived_frame_tells_the_sides_apart(left):
    shifted = left.select((left.k + 1).alias("k"))
    assert rows(left.join(shifted, left.k == shifted.k).select("v").orderBy("v")) == [(5,), (20,)]


def test_a_frame_on_both_sides_is_ambiguous(left):
    joined = left.alias("a").crossJoin(left.alias("b"))
    assert condition_of(joined.select(left.k)) == "AMBIGUOUS_COLUMN_REFERENCE"


def test_a_column_of_an_unrelated_frame_is_refused(spark, left):
    other = spark.sql("SELECT 1 AS k")
    assert condition_of(left.select(other.k)) == "CANNOT_RESOLVE_DATAFRAME_COLUMN"


def test_filter_and_sort_reach_columns_that_were_not_selected(left):
    assert rows(left.select("k").filter(left.v > 5).orderBy(F.desc("v"))) == [(2,), (1,)]


def test_a_sort_adds_its_aggregate_without_showing_it(left):
    grouped = left.groupBy((left.k % 2).alias("odd")).count()
    assert rows(grouped.orderBy(F.max(left.v))) == [(1, 2), (0, 1)]


def test_nullability_follows_joins_and_grouping_sets(spark):
    schema = spark.sql(
        "SELECT a.id + 1, count(b.id), max(b.id), grouping(a.id) "
        "FROM range(2) a LEFT JOIN range(1) b USING (id) GROUP BY ROLLUP (a.id)"
    ).schema
    assert [field.nullable for field in schema] == [True, False, True, False]


def test_a_null_in_any_branch_makes_the_elements_nullable(spark):
    frame = spark.sql("SELECT CASE WHEN id = 0 THEN array(1) ELSE array(NULL) END FROM range(2)")
    assert frame.schema[0].dataType.containsNull
    assert rows(frame) == [([1],), ([None],)]
