"""Runs SQL test files on Apache Spark, and writes its answers into them."""

import argparse
import logging
import os
import time
from pathlib import Path

from pyspark.sql import SparkSession
from sql_file import answer, read_cases, write_cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="a Spark Connect server, such as sc://127.0.0.1:15002")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()

    os.environ["TZ"] = "UTC"  # PySpark converts timestamps in the zone of its process
    time.tzset()
    logging.disable(logging.ERROR)  # it would log each error that is only an answer here

    # All sessions stay referenced: PySpark can deadlock when one is collected during a query.
    sessions = [SparkSession.builder.remote(arguments.url).create() for _ in arguments.files]
    for path, spark in zip(arguments.files, sessions, strict=True):
        spark.conf.set("spark.sql.session.timeZone", "UTC")
        cases = read_cases(path)
        for case in cases:
            case.answer, _ = answer(spark, case.sql)
        write_cases(path, cases)
        spark.stop()
        n_errors = sum(case.answer[0].startswith("error ") for case in cases)
        print(f"{path}: {len(cases)} statements, {n_errors} of them errors")


if __name__ == "__main__":
    main()
