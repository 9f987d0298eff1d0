"""Short queries that would be huge when written out are refused, and wide ones are not."""

import pytest
from pyspark.errors import PySparkException


def doubling_ctes(levels):
    steps = (
        f"t{i + 1} AS (SELECT * FROM t{i} UNION ALL SELECT * FROM t{i})" for i in range(levels)
    )
    return f"WITH t0 AS (SELECT 1), {', '.join(steps)} SELECT count(*) FROM t{levels}"


def chained_ctes(levels):
    steps = (f"t{i + 1} AS (SELECT a + 1 AS a FROM t{i})" for i in range(levels))
    return f"WITH t0 AS (SELECT 1 AS a), {', '.join(steps)} SELECT * FROM t{levels}"


HUGE = {
    "doubling CTEs": doubling_ctes(40),
    "chained CTEs": chained_ctes(3000),
    "repeated argument": "SELECT " + "nullif(" * 40 + "id" + ", 1)" * 40 + " FROM range(1)",
    "cube": f"SELECT 1 FROM range(1) GROUP BY CUBE ({', '.join(f'id + {i}' for i in range(40))})",
}


@pytest.mark.parametrize("name", HUGE)
def test_growth_is_refused(spark, name):
    with pytest.raises(PySparkException) as caught:
        spark.sql(HUGE[name]).collect()
    assert caught.value.getCondition() == "VONK_LIMIT_EXCEEDED"
    assert spark.sql(doubling_ctes(3)).collect()[0][0] == 8


def test_thousands_of_columns_are_each_found(spark):
    numbers = range(5000)
    inner = ", ".join(f"id + {i} AS c{i}" for i in numbers)
    outer = ", ".join(f"sum(C{i})" for i in reversed(numbers))
    row = spark.sql(f"SELECT {outer} FROM (SELECT {inner} FROM range(2))").collect()[0]
    assert list(row) == [2 * i + 1 for i in reversed(numbers)]


def test_a_long_chain_of_ctes_is_within_the_limits(spark):
    assert spark.sql(chained_ctes(1500)).collect()[0][0] == 1501
