"""The workloads: how each makes its data and where its queries come from."""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


@dataclass(frozen=True)
class Query:
    name: str
    sql: str


@dataclass(frozen=True)
class Workload:
    name: str
    generate: Callable[[float, Path], None]  # writes TABLE.parquet files of a scale into a folder
    packaged_queries: Callable[[], Path]


def generate_tpch(scale: float, folder: Path) -> None:
    generator = Path(sys.executable).with_name("tpchgen-cli")
    options = ["--quiet", f"--scale-factor={scale:g}", f"--output-dir={folder}"]
    subprocess.run([str(generator), "parquet", *options], check=True)


def packaged_tpch_queries() -> Path:
    return Path(str(files("pysail") / "data" / "tpch" / "queries"))


WORKLOADS = {"tpch": Workload("tpch", generate_tpch, packaged_tpch_queries)}

COMMENT_LINE = re.compile(r"^\s*--.*$", re.MULTILINE)
QUERY_ON_VIEW = re.compile(r"create view (.*?);(.*?);\s*drop view \w+", re.IGNORECASE | re.DOTALL)


def as_one_statement(text: str) -> str:
    """Engines disagree on temporary views, so a query's own view becomes a WITH clause."""
    sql = COMMENT_LINE.sub("", text).strip().removesuffix(";").strip()
    if match := QUERY_ON_VIEW.fullmatch(sql):
        name, body = re.split(r"\bas\b", match[1], maxsplit=1, flags=re.IGNORECASE)
        return f"with {name} as ({body}){match[2]}"
    return sql


def load_queries(folder: Path, only: list[str]) -> list[Query]:
    """The folder's NAME.sql files, q2 before q10, or just those named in `only`."""
    paths = {path.stem: path for path in folder.glob("*.sql")}
    if not paths:
        raise SystemExit(f"{folder} holds no .sql files")
    if unknown := [name for name in only if name not in paths]:
        raise SystemExit(f"{folder} has no query named {', '.join(unknown)}")
    names = only or sorted(paths, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), name))
    return [Query(name, as_one_statement(paths[name].read_text("utf-8-sig"))) for name in names]
