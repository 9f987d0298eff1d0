"""Seeded random joins, subqueries and aggregates give SQLite's rows, whichever rules run.

The tables are tiny and full of NULLs and repeats, which is where rewrites go wrong. IN appears
only where false and NULL come to the same, because there Spark departs from the standard.
"""

import itertools
import random
import sqlite3
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

TABLES = {"r": 9, "s": 20, "t": 6, "u": 0}
COLUMNS = ["a", "b", "c"]
EXCLUDED_RULES = "spark.sql.optimizer.excludedRules"


class Generator:
    """Makes queries whose relations all have the columns a, b and c."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.aliases = (f"x{i}" for i in itertools.count())

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def value(self, columns):
        column = self.pick(*columns)
        return self.pick(column, column, column, f"{column} + 1", f"coalesce({column}, 2)")

    def comparison(self, columns, others):
        operator = self.pick("=", "=", "=", "<", ">=", "<>")
        return f"{self.value(columns)} {operator} {self.value(others)}"

    def simple_condition(self, columns):
        return self.pick(
            lambda: self.comparison(columns, columns),
            lambda: self.comparison(columns, ["1", "2", "3"]),
            lambda: f"{self.value(columns)} IS {self.pick('', 'NOT ')}NULL",
            lambda: f"NOT ({self.comparison(columns, ['2'])} AND {self.value(columns)} IN (0, 3))",
        )

    def condition(self, columns, depth):
        def nested():
            return self.condition(columns, depth - 1)

        def subquery(width):
            return self.query(depth - 1, columns, width)

        if depth <= 0:
            return self.simple_condition(columns)
        return self.pick(
            lambda: self.simple_condition(columns),
            lambda: f"{nested()} AND {nested()}",
            lambda: f"({nested()} AND {nested()} OR {nested()})",
            lambda: f"{self.pick('', 'NOT ')}EXISTS ({subquery(1)})",
            lambda: f"{self.value(columns)} {self.pick('', 'NOT ')}IN ({subquery(1)})",
            lambda: (
                f"{self.value(columns)} {self.pick('=', '<')} {self.scalar(columns, depth - 1)}"
            ),
        )

    def relation(self, depth):
        alias = next(self.aliases)
        is_table = depth <= 0 or self.random.random() < 0.7
        source = self.pick(*"rrrssstttu") if is_table else f"({self.query(depth - 1, [], 3)})"
        return f"{source} {alias}", [f"{alias}.{column}" for column in COLUMNS]

    def source(self, depth, outer):
        """FROM and WHERE, and the columns that they offer."""
        text, columns = self.relation(depth)
        for _ in range(self.pick(0, 0, 1) if outer else self.pick(0, 1, 1, 2, 3)):
            relation, added = self.relation(depth)
            condition = self.comparison(columns, added)
            columns = columns + added
            if self.random.random() < 0.4:
                condition += f" {self.pick('AND', 'AND', 'OR')} {self.simple_condition(columns)}"
            kind = self.pick("INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL")
            text += f" {kind} JOIN {relation} ON {condition}"
        conjuncts = [self.comparison(columns, outer) for _ in range(self.pick(0, 1, 1, 2)) if outer]
        if self.random.random() < 0.7:
            conjuncts.append(self.condition(columns, depth))
        return f"FROM {text} WHERE {' AND '.join(conjuncts) or 'true'}", columns

    def aggregate(self, columns):
        argument = self.pick("", "", "DISTINCT ") + self.value(columns)
        call = self.pick("count(*)", *(f"{name}({argument})" for name in ["count", "sum", "min"]))
        if self.random.random() < 0.2:
            call += f" FILTER (WHERE {self.simple_condition(columns)})"
        return call

    def scalar(self, outer, depth):
        source, columns = self.source(depth, outer)
        having = f" HAVING {self.aggregate(columns)} < 3" if self.random.random() < 0.2 else ""
        return f"(SELECT {self.value([self.aggregate(columns)])} {source}{having})"

    def select(self, depth, outer, width):
        source, columns = self.source(depth, outer)
        shape = self.pick("plain", "plain", "plain", "distinct", "grouped", "total", "scalar")
        values = [self.value(columns) for _ in range(width)]
        if shape in ("grouped", "total"):
            values = [self.aggregate(columns) for _ in range(width)]
        if shape == "grouped":
            key = self.pick(*columns)
            values[0] = self.pick(key, values[0])
            source += f" GROUP BY {key}"
        if shape == "scalar" and depth > 0:
            values[0] = self.scalar(columns, depth - 1)
        named = ", ".join(
            f"{value} AS {name}" for value, name in zip(values, COLUMNS, strict=False)
        )
        return f"SELECT {'DISTINCT ' if shape == 'distinct' else ''}{named} {source}"

    def query(self, depth, outer, width):
        text = self.select(depth, outer, width)
        if self.random.random() < 0.15:
            operator = self.pick("UNION ALL", "UNION ALL", "UNION", "EXCEPT", "INTERSECT")
            text += f" {operator} {self.select(depth - 1, outer, width)}"
        return text


def rows_of(table):
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


@pytest.fixture
def sqlite(spark, tmp_path):
    """Gives both engines the same tables."""
    rng = random.Random(1)
    database = sqlite3.connect(":memory:")
    for name, n_rows in TABLES.items():
        values = {column: rng.choices([None, 0, 1, 2, 3, 4], k=n_rows) for column in COLUMNS}
        table = pa.table(values, pa.schema([(column, pa.int32()) for column in COLUMNS]))
        pq.write_table(table, tmp_path / f"{name}.parquet")
        spark.read.parquet(str(tmp_path / f"{name}.parquet")).createOrReplaceTempView(name)
        database.execute(f"CREATE TABLE {name} (a, b, c)")
        database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", rows_of(table))
    yield database
    database.close()


@pytest.mark.parametrize("excluded", ["", "*", "PushDownPredicates,ColumnPruning"])
def test_rewrites_keep_the_rows(spark, sqlite, excluded):
    spark.conf.set(EXCLUDED_RULES, excluded)
    for seed in range(200):
        sql = Generator(seed).query(2, [], 3)
        got = Counter(rows_of(spark.sql(sql).toArrow()))
        assert got == Counter(sqlite.execute(sql)), f"seed {seed}: {sql}"
