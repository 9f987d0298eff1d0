"""Seeded random tables and queries, answered by Vonk from Parquet and by SQLite.

The key columns are shaped to take each path of the join and the aggregate: dense, sparse and
sorted integers, short and long strings, doubles, with and without NULLs and repeats.
"""

import itertools
import random
import sqlite3
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

KEYS = ["dense", "sparse", "ascending", "short", "long", "fraction", "solid"]
SIZES = {"small": 300, "large": 24_000, "empty": 0}


def make_table(seed, n_rows):
    rng = random.Random(seed)

    def column(kind, value, null_share=0.05):
        values = [value(i) for i in range(n_rows)]
        return pa.array([None if rng.random() < null_share else v for v in values], kind)

    def number():
        return rng.randrange(8000) if rng.random() < 0.9 else rng.randrange(200)

    return pa.table(
        {
            "id": column(pa.int64(), lambda i: i, 0),
            "dense": column(pa.int32(), lambda i: number() - 100),
            "sparse": column(pa.int64(), lambda i: (number() - 4000) * 2**51),
            "ascending": column(pa.int64(), lambda i: i // 3, 0),
            "short": column(pa.string(), lambda i: f"{number():x}"),
            "long": column(pa.string(), lambda i: f"{'the same start, ' * (i % 2 * 9)}é{number()}"),
            "fraction": column(pa.float64(), lambda i: number() / 4 - 10),
            "solid": column(pa.int32(), lambda i: number(), 0),
            "few": column(pa.string(), lambda i: rng.choice(["", "a", "b", "rather a long one"])),
            "amount": column(pa.int32(), lambda i: rng.randrange(-50, 50)),
        }
    )


@pytest.fixture(scope="module")
def engines(server, tmp_path_factory):
    spark = server.connect()
    folder = tmp_path_factory.mktemp("random")
    sqlite = sqlite3.connect(":memory:")
    for seed, (name, n_rows) in enumerate(SIZES.items()):
        table = make_table(seed, n_rows)
        path = folder / f"{name}.parquet"
        pq.write_table(table, path, row_group_size=9000, dictionary_pagesize_limit=20_000)
        spark.read.parquet(str(path)).createOrReplaceTempView(name)
        sqlite.execute(f"CREATE TABLE {name} ({', '.join(table.column_names)})")
        marks = ", ".join("?" * table.num_columns)
        sqlite.executemany(f"INSERT INTO {name} VALUES ({marks})", rows_of(table))
        for key in KEYS:
            sqlite.execute(f"CREATE INDEX {name}_{key} ON {name} ({key})")
    yield spark, sqlite
    sqlite.close()
    spark.stop()


def rows_of(table):
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def check(engines, sql, ordered=False):
    spark, sqlite = engines
    got = rows_of(spark.sql(sql).toArrow())
    expected = sqlite.execute(sql.replace("<=>", "IS")).fetchall()
    agrees = got == expected if ordered else Counter(got) == Counter(expected)
    assert agrees, f"{sql}: {len(got)} rows for {len(expected)}"


SIDES = [("small", "large"), ("large", "small"), ("small", "empty"), ("empty", "small")]


def conditions(key):
    yield f"a.{key} = b.{key}"
    yield f"a.{key} = b.{key} AND a.amount < b.amount"
    yield f"a.{key} = b.{key} AND a.amount % 2 = b.amount % 2"
    yield f"a.{key} <=> b.{key} AND a.amount <=> b.amount"


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("kind", ["INNER", "LEFT", "RIGHT", "FULL"])
def test_joins(engines, kind, key):
    for (left, right), condition in itertools.product(SIDES, conditions(key)):
        check(
            engines,
            f"SELECT a.id, b.id, a.few, b.long FROM {left} a {kind} JOIN {right} b ON {condition}",
        )


@pytest.mark.parametrize("key", KEYS)
def test_existence(engines, key):
    for (left, right), condition in itertools.product(SIDES, conditions(key)):
        exists = f"EXISTS (SELECT 1 FROM {right} b WHERE {condition})"
        for test in (exists, f"NOT {exists}", f"amount = 3 OR {exists}"):
            check(engines, f"SELECT id, few FROM {left} a WHERE {test}")


@pytest.mark.parametrize("key", KEYS)
def test_not_in(engines, key):
    for (left, right), kept in itertools.product(SIDES, ["id < 100", f"{key} IS NOT NULL"]):
        keys = f"(SELECT {key} FROM {right} WHERE {kept})"
        check(engines, f"SELECT id FROM {left} WHERE {key} NOT IN {keys}")
        # As a value, Spark's IN with a subquery is false where the standard says NULL.
        check(engines, f"SELECT id, ({key} IN {keys}) IS TRUE FROM {left}")


@pytest.mark.parametrize("kind", ["INNER", "LEFT", "RIGHT", "FULL"])
def test_joins_without_keys(engines, kind):
    check(
        engines, f"SELECT a.id, b.id FROM small a {kind} JOIN small b ON a.amount > b.amount + 90"
    )


@pytest.mark.parametrize("key", KEYS)
def test_key_filters_reach_through_other_operators(engines, key):
    inputs = [
        f"SELECT {key}, count(*) AS n FROM large GROUP BY {key}",
        f"SELECT {key}, id AS n FROM large UNION ALL SELECT {key}, -id FROM small",
        f"SELECT x.{key}, y.id AS n FROM large x LEFT JOIN small y ON x.{key} = y.{key}",
        f"SELECT y.{key}, x.id AS n FROM large x FULL JOIN small y ON x.solid = y.solid",
        f"SELECT {key}, id AS n FROM large ORDER BY id LIMIT 9000",
    ]
    for rows in inputs:
        check(
            engines,
            f"SELECT a.id, b.n FROM small a JOIN ({rows}) b ON a.{key} = b.{key} WHERE a.id < 40",
        )


@pytest.mark.parametrize("key", [*KEYS, "id", "few"])
def test_aggregates(engines, key):
    results = "count(*), count(short), sum(amount), min(long), max(fraction)"
    for table, keys in itertools.product(
        SIZES, [key, f"{key}, few", f"amount, {key}", f"id * id * id % (id + 1), {key}, id * id"]
    ):
        check(engines, f"SELECT {keys}, {results} FROM {table} GROUP BY {keys}")
    for table in SIZES:
        check(engines, f"SELECT {results}, count(DISTINCT {key}) FROM {table}")


@pytest.mark.parametrize("key", [*KEYS, "few"])
def test_sorts(engines, key):
    orders = itertools.product(["ASC", "DESC"], ["FIRST", "LAST"], ["", "LIMIT 70 OFFSET 3"])
    for direction, nulls, limit in orders:
        order = f"{key} {direction} NULLS {nulls}, amount DESC NULLS LAST, id"
        check(engines, f"SELECT id FROM large ORDER BY {order} {limit}", ordered=True)


@pytest.mark.parametrize("key", KEYS)
def test_a_top_k_bound_reaches_through_other_operators(engines, key):
    inputs = [
        f"SELECT {key} FROM small UNION ALL SELECT {key} FROM large",
        f"SELECT a.{key} FROM large a LEFT JOIN small b ON a.{key} = b.{key}",
        f"SELECT b.{key} FROM small a FULL JOIN large b ON a.solid = b.solid",
    ]
    for rows, order in itertools.product(inputs, ["ASC NULLS LAST", "DESC NULLS FIRST", "DESC"]):
        check(engines, f"SELECT {key} FROM ({rows}) ORDER BY 1 {order} LIMIT 30", ordered=True)


def test_filters(engines):
    rng = random.Random(7)
    simple = [
        "dense < 150",
        "dense IS NULL",
        "sparse > 0",
        "ascending BETWEEN 2990 AND 3010",
        "ascending = 7999",
        "id <> 9000",
        "short IN ('a', '1f', 'none')",
        "long LIKE '%start%é1%'",
        "few = 'b'",
        "few = 'absent'",
        "few IS NOT NULL",
        "coalesce(few, 'b') = 'b'",
        "fraction >= 100.25",
        "CASE WHEN amount > 0 THEN dense ELSE solid END % 7 = 1",
        "amount < dense",
    ]

    def condition(depth):
        if depth == 0:
            return rng.choice(simple)
        joined = rng.choice([" AND ", " AND ", " OR "]).join(condition(depth - 1) for _ in range(2))
        return f"{rng.choice(['', '', 'NOT '])}({joined})"

    for text in simple + [condition(rng.randint(1, 3)) for _ in range(40)]:
        check(engines, f"SELECT id, few, long FROM large WHERE {text}")
