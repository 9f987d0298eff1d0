"""Window functions over seeded rows give SQLite's answers.

The partitions range from a few rows to all of them, and so cross batches and morsels.
"""

import random
import sqlite3

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

N_ROWS = 70_000

CALLS = [
    "row_number() OVER ({partition} ORDER BY level DESC NULLS LAST, id)",
    "rank() OVER ({partition} ORDER BY level NULLS FIRST)",
    "dense_rank() OVER ({partition} ORDER BY word NULLS LAST)",
    "percent_rank() OVER ({partition} ORDER BY level NULLS FIRST)",
    "cume_dist() OVER ({partition} ORDER BY level NULLS FIRST)",
    "ntile(7) OVER ({partition} ORDER BY id)",
    "lag(word, 2) OVER ({partition} ORDER BY id)",
    "lead(level, 3, -amount) OVER ({partition} ORDER BY id)",
    "nth_value(word, 2) OVER ({partition} ORDER BY id ROWS BETWEEN 1 PRECEDING AND 4 FOLLOWING)",
    "count(*) OVER ({partition})",
    "max(word) OVER ({partition} ORDER BY id)",
    "sum(amount) OVER ({partition} ORDER BY level NULLS FIRST)",
    "sum(amount) OVER ({partition} ORDER BY id ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING)",
    "count(word) OVER ({partition} ORDER BY level DESC NULLS LAST "
    "RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING)",
    "sum(amount) OVER ({partition} ORDER BY level NULLS FIRST "
    "RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)",
]


@pytest.fixture(scope="module")
def table():
    rng = random.Random(5)

    def column(values):
        return [None if rng.random() < 0.1 else rng.choice(values) for _ in range(N_ROWS)]

    return pa.table(
        {
            "id": range(N_ROWS),
            "few": column(["a", "b", "a rather long name"]),
            "many": column(range(9000)),
            "level": pa.array(column(range(0, 60, 2)), pa.int32()),
            "word": column([f"a word that is not short {i}" for i in range(500)]),
            "amount": pa.array(column(range(-50, 50)), pa.int32()),
        }
    )


def rows_of(table):
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


@pytest.mark.parametrize(
    ("partition", "n_rows"),
    [("", 5000), ("PARTITION BY few", 9000), ("PARTITION BY many, id % 2", N_ROWS)],
)
def test_windows(spark, table, tmp_path, partition, n_rows):
    table = table.slice(0, n_rows)
    pq.write_table(table, tmp_path / "t.parquet", row_group_size=20_000)
    spark.read.parquet(str(tmp_path / "t.parquet")).createOrReplaceTempView("t")
    sqlite = sqlite3.connect(":memory:")
    sqlite.execute(f"CREATE TABLE t ({', '.join(table.column_names)})")
    sqlite.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?)", rows_of(table))
    for call in CALLS:
        sql = f"SELECT {call.format(partition=partition)} AS result FROM t ORDER BY id"
        agrees = rows_of(spark.sql(sql).toArrow()) == sqlite.execute(sql).fetchall()
        assert agrees, sql
    sqlite.close()
