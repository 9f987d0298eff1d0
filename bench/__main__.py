"""The benchmark's command line."""

import argparse
import sys
from pathlib import Path

from bench.comparison import compare
from bench.datasets import WRITERS, Dataset
from bench.engines import ENGINES, Contender
from bench.processes import core_count
from bench.reference import spark_answers
from bench.report import report
from bench.workloads import WORKLOADS, Query, load_queries


def chosen_work(args: argparse.Namespace) -> tuple[Dataset, list[Query]]:
    workload = WORKLOADS[args.workload]
    queries = load_queries(args.queries or workload.packaged_queries(), args.only)
    return Dataset(args.data.resolve(), workload, args.scale, args.writer), queries


def prepare(args: argparse.Namespace) -> int:
    dataset, queries = chosen_work(args)
    dataset.tables()
    spark_answers(dataset, queries)
    return 0


def run(args: argparse.Namespace) -> int:
    """Fails when Vonk fails or differs from Spark. A peer's trouble is only reported."""
    if args.rounds < 1:
        raise SystemExit("--rounds must be at least 1")
    dataset, queries = chosen_work(args)
    answers = spark_answers(dataset, queries)
    results = compare(args.engines, dataset.tables(), queries, answers, args.rounds, args.timeout)
    print(f"{dataset.folder.name}; cores: {core_count()}; median of rounds: {args.rounds}\n")
    print(report(results))
    return any(
        outcome.failure or outcome.difference
        for contender, outcomes in results.items()
        if contender.must_equal_spark
        for outcome in outcomes.values()
    )


def latency(args: argparse.Namespace) -> int:
    from bench.latency import latency_report  # loads PySpark, which the other commands do not need

    print(latency_report(args.engines))
    return 0


def add_work_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workload", choices=WORKLOADS, default="tpch")
    parser.add_argument("--scale", type=float, default=1, help="default: 1")
    parser.add_argument("--writer", choices=WRITERS, default="generator", help="of the files")
    parser.add_argument("--data", type=Path, default=Path(".cache/bench"), help="where data goes")
    parser.add_argument("--queries", type=Path, help="a folder of NAME.sql files")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="of the queries")


def add_engines_option(parser: argparse.ArgumentParser, default: list[str]) -> None:
    parser.add_argument(
        "--engines",
        nargs="+",
        type=Contender.parse,
        default=[Contender(name) for name in default],
        metavar="NAME[:KEY=VALUE,...]",
        help=f"default: {' '.join(default)}",
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench")
    commands = parser.add_subparsers(required=True, dest="name")

    command = commands.add_parser("prepare", help="make the data and record Spark's answers")
    command.set_defaults(action=prepare)
    add_work_options(command)

    command = commands.add_parser("run", help="time the queries; ratios are to the first engine")
    command.set_defaults(action=run)
    add_work_options(command)
    add_engines_option(command, list(ENGINES))
    command.add_argument("--rounds", type=int, default=3, help="default: 3")
    command.add_argument("--timeout", type=float, default=600, help="seconds for one query")

    command = commands.add_parser("latency", help="time a server's start and its smallest query")
    command.set_defaults(action=latency)
    add_engines_option(command, ["vonk", "sail"])

    args = parser.parse_args()
    return int(args.action(args))


if __name__ == "__main__":
    sys.exit(main())
