"""Runs every query on every engine in turn, so that a drift in the machine's speed hits all."""

import collections
import contextlib
import statistics
import sys
from dataclasses import dataclass, field

from bench.answers import Answer
from bench.engines import Contender
from bench.engines.base import Cost, Tables
from bench.worker import Failure, Worker
from bench.workloads import Query


@dataclass
class Outcome:
    """How one engine did on one query."""

    costs: list[Cost] = field(default_factory=list)  # one a round
    failure: str | None = None
    difference: str | None = None

    @property
    def typical(self) -> Cost:
        """The median times and the highest memory of the rounds."""
        return Cost(
            statistics.median(cost.seconds for cost in self.costs),
            statistics.median(cost.cpu_seconds for cost in self.costs),
            max(cost.peak_bytes for cost in self.costs),
        )


Results = dict[Contender, dict[str, Outcome]]


def compare(
    contenders: list[Contender],
    tables: Tables,
    queries: list[Query],
    answers: dict[str, Answer],
    rounds: int,
    timeout_seconds: float,
) -> Results:
    results = {each: {query.name: Outcome() for query in queries} for each in contenders}
    with contextlib.ExitStack() as stack:
        workers = {
            each: stack.enter_context(contextlib.closing(Worker(each, tables, timeout_seconds)))
            for each in contenders
        }
        for number in range(1, rounds + 1):
            print(f"round {number} of {rounds}", file=sys.stderr, flush=True)
            for place, query in enumerate(queries):
                # Whoever goes first may find the files out of the cache, so that takes turns.
                turns = collections.deque(workers.items())
                turns.rotate(number + place)
                for contender, worker in turns:
                    outcome = results[contender][query.name]
                    if outcome.failure is None:
                        run(worker, query, answers[query.name], contender.must_equal_spark, outcome)
    return results


def run(worker: Worker, query: Query, answer: Answer, exact: bool, outcome: Outcome) -> None:
    reply = worker.execute(query.sql)
    if isinstance(reply, Failure):
        outcome.failure = reply.reason
        return
    outcome.costs.append(reply.cost)
    outcome.difference = outcome.difference or answer.difference(reply.rows, exact)
