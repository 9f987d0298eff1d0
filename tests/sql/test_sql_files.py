"""Replays every SQL file under this folder, and compares with the answers that Spark gave."""

import difflib
from pathlib import Path

import pytest
from sql_file import answer, is_ordered, read_cases

FOLDER = Path(__file__).parent
FILES = sorted(str(path.relative_to(FOLDER)) for path in FOLDER.rglob("*.sql"))

CONFIGURATIONS = {
    "default": {},
    "no_optional_rules": {"spark.sql.optimizer.excludedRules": "*"},
    "portable_kernels": {"spark.vonk.simd.level": "portable"},
}


@pytest.mark.parametrize("configuration", CONFIGURATIONS)
@pytest.mark.parametrize("name", FILES)
def test_answers_are_sparks(spark, name, configuration):
    for key, value in {
        "spark.sql.session.timeZone": "UTC",
        **CONFIGURATIONS[configuration],
    }.items():
        spark.conf.set(key, value)
    cases = read_cases(FOLDER / name)
    assert cases, "the file has no statements"

    differences = []
    for case in cases:
        assert case.answer, f"{name}:{case.line} has no answer yet; run record.py"
        lines, message = answer(spark, case.sql)
        if lines != case.answer:
            diff = difflib.unified_diff(case.answer, lines, "Spark", "Vonk", lineterm="")
            differences.append("\n".join([f"{name}:{case.line}: {case.sql}", *diff, message]))
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT a FROM t order\nby a", True),
        ("SELECT ')' FROM (SELECT 1) ORDER BY 1", True),
        ("SELECT * FROM (SELECT a FROM t ORDER BY a)", False),
        ("SELECT rank() OVER (ORDER BY a) FROM t", False),
        ("SELECT 'ORDER BY' -- ORDER BY", False),
    ],
)
def test_only_an_outermost_order_by_fixes_the_order(sql, expected):
    assert is_ordered(sql) == expected
