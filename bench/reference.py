"""Spark's answers on a dataset: asked once per query text, then kept beside the data."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from bench.answers import FINAL_LIMIT, Answer, as_rows
from bench.datasets import Dataset
from bench.engines.base import Setup
from bench.engines.spark import Spark
from bench.workloads import Query

ROWS_PAST_LIMIT = 1000  # how far a tie at a LIMIT is followed


def answer_path(dataset: Dataset, query: Query) -> Path:
    digest = hashlib.sha256(query.sql.encode()).hexdigest()[:12]
    return dataset.answers_folder / f"{query.name}-{digest}.json"


def ask(spark: Spark, sql: str) -> Answer:
    widened = FINAL_LIMIT.sub(lambda limit: f"limit {int(limit[1]) + ROWS_PAST_LIMIT}", sql)
    frame = spark.session.sql(widened)
    types = [name for _, name in frame.dtypes]
    return Answer.from_rows(sql, frame.columns, types, as_rows(frame.collect()))


def record(dataset: Dataset, queries: list[Query]) -> None:
    dataset.answers_folder.mkdir(parents=True, exist_ok=True)
    spark = Spark(Setup(dataset.tables()))
    for query in queries:
        print(f"asking Spark for {query.name} on {dataset.folder.name}", flush=True)
        answer = ask(spark, query.sql)
        answer_path(dataset, query).write_text(json.dumps(asdict(answer)))
    spark.close()


def spark_answers(dataset: Dataset, queries: list[Query]) -> dict[str, Answer]:
    if missing := [query for query in queries if not answer_path(dataset, query).exists()]:
        record(dataset, missing)
    return {
        query.name: Answer(**json.loads(answer_path(dataset, query).read_text()))
        for query in queries
    }
