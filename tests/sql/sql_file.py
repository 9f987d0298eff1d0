"""SQL files in which each statement is followed by its answer. README.md has the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

ANSWER_MARK = "--> "
QUOTES_AND_COMMENTS = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|--[^\n]*|/\*.*?\*/""", re.DOTALL
)


@dataclass
class Case:
    preamble: str  # the blank lines and comments before the statement
    sql: str
    line: int
    answer: list[str] = field(default_factory=list)


def read_cases(path: Path) -> list[Case]:
    cases: list[Case] = []
    preamble = sql = ""
    for number, line in enumerate(path.read_text("utf-8").split("\n"), start=1):
        if not sql and line.startswith(ANSWER_MARK):
            cases[-1].answer.append(line.removeprefix(ANSWER_MARK))
        elif not sql and (not line or line.startswith("--")):
            preamble += line + "\n"
        elif line.endswith(";"):
            cases.append(Case(preamble, sql + line[:-1], number - sql.count("\n")))
            preamble = sql = ""
        else:
            sql += line + "\n"
    if sql or preamble.strip():
        raise ValueError(f"{path} must end in a statement with a semicolon, or in its answer")
    return cases


def write_cases(path: Path, cases: list[Case]) -> None:
    lines = []
    for case in cases:
        lines.append(f"{case.preamble}{case.sql};\n")
        lines += [f"{ANSWER_MARK}{line}\n" for line in case.answer]
    path.write_text("".join(lines), "utf-8")


def is_ordered(sql: str) -> bool:
    """Whether an ORDER BY stands outside all parentheses."""
    depth = 0
    for token in re.findall(r"(?i)[()]|\border\s+by\b", QUOTES_AND_COMMENTS.sub(" ", sql)):
        if token in "()":
            depth += 1 if token == "(" else -1
        elif depth == 0:
            return True
    return False


def render(value: object, digits: int) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, bytes | bytearray):
        return f"x'{value.hex()}'"
    if isinstance(value, dict):
        pairs = (f"{render(key, digits)}: {render(item, digits)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(render(item, digits) for item in value) + "]"
    return str(value)


def printable(name: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in name)


def answer(spark: SparkSession, sql: str) -> tuple[list[str], str]:
    """The lines of the answer, and the message if it is an error."""
    try:
        frame = spark.sql(sql)
        rows = frame.collect()
        columns = [(column.name, column.dataType.simpleString()) for column in frame.schema]
    except PySparkException as error:
        return [f"error {error.getCondition()}"], str(error)
    header = " | ".join(f"{printable(name)}: {type_name}" for name, type_name in columns)
    digits = [7 if "float" in type_name else 14 for _, type_name in columns]
    lines = [" | ".join(map(render, row, digits)) for row in rows if columns]
    return [header or "ok", *(lines if is_ordered(sql) else sorted(lines))], ""
