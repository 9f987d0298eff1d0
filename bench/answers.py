"""Spark's answer to a query, and whether another engine's rows agree with it.

Values are compared as text. Rows that tie under ORDER BY may come in any order, and a LIMIT that
falls inside a tie may keep any of the tied rows.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

Row = list[str]

RELATIVE_TOLERANCE = 1e-9
FINAL_LIMIT = re.compile(r"\blimit\s+(\d+)\s*$", re.IGNORECASE)
FINAL_ORDER = re.compile(r".*\border\s+by\b(.*)", re.IGNORECASE | re.DOTALL)


def as_text(value: object) -> str:
    """A value as spark-sql prints it."""
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return f"{value:f}"
    return str(value)


def as_rows(records: Iterable[Sequence[object]]) -> list[Row]:
    return [[as_text(value) for value in record] for record in records]


def final_limit(sql: str) -> int | None:
    match = FINAL_LIMIT.search(sql)
    return int(match[1]) if match else None


def order_columns(sql: str, names: list[str]) -> list[int]:
    """The positions of the columns that fix the order of the rows."""
    match = FINAL_ORDER.fullmatch(FINAL_LIMIT.sub("", sql))
    if not match or match[1].count(")") > match[1].count("("):  # none, or a subquery's
        return []
    keys = [key.split()[0].lower() for key in match[1].split(",")]
    columns = [name.lower() for name in names]
    if not set(keys) <= set(columns):  # ties cannot be seen in the output, so none is allowed
        return list(range(len(columns)))
    return [columns.index(key) for key in keys]


def values_agree(expected: str, actual: str, spark_type: str, exact: bool) -> bool:
    if expected == actual:
        return True
    if spark_type in ("double", "float"):
        slack = 0.0
    elif spark_type.startswith("decimal") and not exact:
        # One unit in the last place, and half as much again for the rounding of floats.
        slack = 1.5 * 10.0 ** -len(expected.partition(".")[2])
    elif spark_type.endswith("int") and not exact:
        return actual == f"{expected}.0"
    else:
        return False
    try:
        return math.isclose(
            float(expected), float(actual), rel_tol=RELATIVE_TOLERANCE, abs_tol=slack
        )
    except ValueError:
        return False


@dataclass(frozen=True)
class Answer:
    types: list[str]
    row_count: int
    ties: list[list[Row]]  # rows with equal sort keys; the last group may run past the limit

    @staticmethod
    def from_rows(sql: str, names: list[str], types: list[str], rows: list[Row]) -> "Answer":
        """`rows` may go on past the query's limit, to show which rows tie with the last one."""
        limit = final_limit(sql)
        row_count = len(rows) if limit is None else min(limit, len(rows))
        keys = order_columns(sql, names)
        ties: list[list[Row]] = []
        kept = 0
        for _, group in groupby(rows, key=lambda row: [row[column] for column in keys]):
            if kept >= row_count:
                break
            ties.append(sorted(group))
            kept += len(ties[-1])
        return Answer(types, row_count, ties)

    def difference(self, rows: list[Row], exact: bool) -> str | None:
        """What is wrong with `rows`. Unless `exact`, decimals may be off by one last digit."""
        if len(rows) != self.row_count:
            return f"{len(rows)} rows, Spark has {self.row_count}"
        start = 0
        for group in self.ties:
            unmatched = list(group)
            for row in sorted(rows[start : start + len(group)]):
                twin = next((each for each in unmatched if self._agree(each, row, exact)), None)
                if twin is None:
                    return f"near row {start + 1}: {row}, Spark has {unmatched[0]}"
                unmatched.remove(twin)
            start += len(group)
        return None

    def _agree(self, expected: Row, actual: Row, exact: bool) -> bool:
        return len(expected) == len(actual) and all(
            values_agree(*cell, exact) for cell in zip(expected, actual, self.types, strict=True)
        )
