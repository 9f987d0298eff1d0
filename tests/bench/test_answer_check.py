"""The benchmark accepts the answers that SQL allows, and no others."""

import pytest

from bench.answers import Answer
from bench.workloads import as_one_statement

NAMES = ["name", "total"]
TYPES = ["string", "decimal(9,2)"]
A, B, C, D = ["a", "9.00"], ["b", "5.00"], ["c", "5.00"], ["d", "1.00"]


def agrees(sql, rows, exact=True):
    return Answer.from_rows(sql, NAMES, TYPES, [A, B, C, D]).difference(rows, exact) is None


@pytest.mark.parametrize(
    ("ending", "rows", "allowed"),
    [
        ("", [D, C, B, A], True),
        ("", [A, B, B, D], False),
        ("", [A, B, C], False),
        ("where x in (select x from u order by x)", [D, C, B, A], True),
        ("order by total desc", [A, C, B, D], True),
        ("order by total desc", [B, A, C, D], False),
        ("order by total desc, name", [A, C, B, D], False),
        ("order by hidden", [A, C, B, D], False),
        ("order by total desc limit 2", [A, B], True),
        ("order by total desc limit 2", [A, C], True),
        ("order by total desc limit 2", [A, D], False),
        ("order by total desc limit 2", [A, ["z", "5.00"]], False),
    ],
)
def test_order_is_free_only_among_ties(ending, rows, allowed):
    assert agrees(f"select name, total from t {ending}", rows) == allowed


@pytest.mark.parametrize(
    ("total", "for_vonk", "for_peer"),
    [
        ("9.00", True, True),
        ("9.0", False, True),
        ("9.004", False, True),
        ("8.99", False, True),
        ("9.02", False, False),
        ("NULL", False, False),
    ],
)
def test_only_peers_may_round_decimals_their_own_way(total, for_vonk, for_peer):
    rows = [["a", total], B, C, D]
    assert agrees("select * from t", rows, exact=True) == for_vonk
    assert agrees("select * from t", rows, exact=False) == for_peer


def test_a_view_around_a_query_becomes_a_with_clause():
    text = "-- note\ncreate view v (a) as select 1 as b;\nselect a from v;\ndrop view v;\n"
    assert " ".join(as_one_statement(text).split()) == (
        "with v (a) as ( select 1 as b) select a from v"
    )
