"""The reference page is current, and each of its examples gives the answer beside it."""

import re
import subprocess
from pathlib import Path

import pytest

from bench.server import vonk_command

PAGE = Path(__file__).parents[2] / "docs" / "functions.md"
ROW = re.compile(r"^\| `.* \| `(.*)` \| `(.*)` \|$", re.MULTILINE)
EXAMPLES = [
    (example.replace("\\|", "|"), answer.replace("\\|", "|"))
    for example, answer in ROW.findall(PAGE.read_text())
]


@pytest.fixture(scope="module")
def session(server):
    connected = server.connect()
    yield connected
    connected.stop()


def answer_of(session, example: str) -> str:
    query = f"SELECT CAST(result AS STRING) FROM (SELECT {example}) AS example(result)"
    [(answer,)] = session.sql(query).collect()
    return "NULL" if answer is None else answer


def test_the_page_is_current():
    page = subprocess.check_output(vonk_command("functions", {}), text=True)
    assert PAGE.read_text() == page, "run: build/vonk functions > docs/functions.md"
    assert len(EXAMPLES) == page.count("\n| `")


@pytest.mark.parametrize(("example", "answer"), EXAMPLES)
def test_example(session, example, answer):
    assert answer_of(session, example) == answer
