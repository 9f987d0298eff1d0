"""`vonk sql` as a user runs it."""

import os
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

BINARY = os.environ.get("VONK_BINARY", "build/vonk")


def vonk(*arguments, stdin=""):
    return subprocess.run(
        [BINARY, *arguments], input=stdin, capture_output=True, text=True, check=False
    )


@pytest.fixture
def fruit(tmp_path):
    path = tmp_path / "fruit.parquet"
    pq.write_table(pa.table({"name": ["fig", None, "plum"], "price": [1.5, 2.0, None]}), path)
    return path


def test_rows_are_printed_as_spark_sql_prints_them(fruit):
    result = vonk("sql", "-e", f"SELECT * FROM parquet.`{fruit}`; SELECT 'a;b'")
    assert (result.returncode, result.stdout) == (0, "fig\t1.5\nNULL\t2.0\nplum\tNULL\na;b\n")
    assert "Fetched 3 row(s)" in result.stderr


def test_a_script_saved_on_windows_runs(fruit, tmp_path):
    script = f"-- prices; all\nCREATE TEMP VIEW fruit USING parquet OPTIONS (path '{fruit}');\n"
    script += "SELECT sum(price)\nFROM fruit;\nSELECT 'no semicolon' -- after the last"
    path = tmp_path / "script.sql"
    path.write_text(script, encoding="utf-8-sig", newline="\r\n")
    result = vonk("sql", "-f", str(path))
    assert (result.returncode, result.stdout) == (0, "3.5\nno semicolon\n")


def test_a_script_in_utf16_is_refused_with_the_cause(tmp_path):
    path = tmp_path / "script.sql"
    path.write_text("SELECT 1;", encoding="utf-16")
    result = vonk("sql", "-f", str(path))
    assert (result.returncode, result.stdout) == (1, "")
    assert "UTF-8" in result.stderr


def test_statements_come_from_a_pipe():
    assert vonk("sql", stdin="SELECT 1; SELECT\n2;\nSELECT 3").stdout == "1\n2\n3\n"


def test_settings_apply_and_reset_to_those_at_start():
    script = "SELECT 1 / 0; SET spark.sql.ansi.enabled=true; RESET; SELECT 2 / 0"
    result = vonk("sql", "--conf", "spark.sql.ansi.enabled=false", "-e", script)
    assert result.stdout == "NULL\nspark.sql.ansi.enabled\ttrue\nNULL\n"


def test_an_error_shows_its_place_and_ends_the_script():
    result = vonk("sql", "-e", "SELECT 1; SELECT 1,\n  nope; SELECT 3")
    assert (result.returncode, result.stdout) == (1, "1\n")
    assert "[UNRESOLVED_COLUMN" in result.stderr
    assert "line 2 pos 2\n  nope\n  ^^^^\n" in result.stderr


def test_missing_and_truncated_files_are_named(fruit):
    fruit.write_bytes(fruit.read_bytes()[:-20])
    for path, condition in ((fruit, "FAILED_READ_FILE"), (f"{fruit}.gone", "PATH_NOT_FOUND")):
        result = vonk("sql", "-e", f"SELECT * FROM parquet.`{path}`")
        assert result.returncode == 1
        assert condition in result.stderr
        assert str(path) in result.stderr


def test_explain_extended_has_the_four_sections(fruit):
    plan = vonk("sql", "-e", f"EXPLAIN EXTENDED SELECT name FROM parquet.`{fruit}` WHERE price > 1")
    titles = [line for line in plan.stdout.splitlines() if line.startswith("==")]
    logical = [f"== {phase} Logical Plan ==" for phase in ("Parsed", "Analyzed", "Optimized")]
    assert titles == [*logical, "== Physical Plan =="]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "name a command"),
        (["query"], "no such command: query"),
        (["sql", "--port", "1"], "no such option: --port"),
        (["sql", "--verbose"], "no such option: --verbose"),
        (["sql", "-e"], "a value must follow -e"),
        (["sql", "--conf", "spark.vonk.threads"], "KEY=VALUE"),
        (["sql", "--conf", "spark.vonk.threads=many"], "INVALID_CONF_VALUE"),
        (["serve", "--port", "70000"], "0 to 65535"),
    ],
)
def test_wrong_usage_is_explained(arguments, complaint):
    result = vonk(*arguments)
    assert result.returncode == 2
    assert complaint in result.stderr
