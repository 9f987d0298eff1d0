"""Prints docs/settings.md, from the tables in src/base."""

import re
from pathlib import Path

BASE = Path(__file__).resolve().parents[1] / "src" / "base"
STRING = r'"(?:[^"\\]|\\.)*"'
TAKES = {
    "FLAG": "true, false",
    "COUNT": "a whole number",
    "SIZE": "a size, as 512m",
    "TEXT": "text",
}

PAGE = """\
# Settings

Give a setting with `--conf name=value`, `SET name = value` or `spark.conf.set`. The last two last
for one session. A name that is on neither list below, such as Spark's settings for memory, shuffles
and adaptive execution or a key of your own, is stored and can be read back, and has no effect. An
unknown name under `spark.vonk.` is refused.

This page is the output of `python3 scripts/document_settings.py`.

## The engine

{engine}

## PySpark

The server keeps these, and PySpark acts on them.

{client}

## Fixed at Spark's default

These change answers in Spark, and Vonk has only the default behaviour. Any other value is refused.
So is any value but `false` for the other names under `spark.sql.legacy.`.

{fixed}
"""


def rows(file_name: str, macro: str) -> list[list[str]]:
    """The arguments of each use of the macro, with adjacent strings joined and unquoted."""
    text = (BASE / file_name).read_text()
    uses = re.findall(rf'^{macro}\(((?:{STRING}|[^")])*)\)', text, re.MULTILINE)
    arguments = [re.findall(rf"(?:{STRING}\s*)+|\w+", use) for use in uses]
    return [[re.sub(r'^"|"\s*"|"\s*$', "", argument) for argument in row] for row in arguments]


def table(header: list[str], body: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def settings_table(file_name: str) -> str:
    body = [
        [code(name), TAKES[kind], code(default), meaning]
        for _, name, kind, default, meaning in rows(file_name, "VN_SETTING")
    ]
    return table(["name", "takes", "default", "meaning"], body)


def page() -> str:
    fixed = rows("fixed_settings.def", "VN_FIXED_SETTING")
    return PAGE.format(
        engine=settings_table("settings.def"),
        client=settings_table("client_settings.def"),
        fixed=table(
            ["name", "value"], [[code(name), code(value) or "unset"] for name, value in fixed]
        ),
    )


if __name__ == "__main__":
    print(page(), end="")
