"""Results as Markdown tables."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.comparison import Outcome, Results
from bench.engines.base import Cost

MEGABYTE = 1e6
LONGEST_NOTE = 400


def table(rows: list[list[str]]) -> str:
    """The first row is the heading. The first column is aligned left, the others right."""
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
    lines = []
    for name, *cells in [rows[0], rule, *rows[1:]]:
        padded = [name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
        lines.append(f"| {' | '.join(padded)} |")
    return "\n".join(lines)


def total(costs: list[Cost]) -> Cost:
    return Cost(
        sum(cost.seconds for cost in costs),
        sum(cost.cpu_seconds for cost in costs),
        max(cost.peak_bytes for cost in costs),
    )


@dataclass(frozen=True)
class Line:
    """A line of the table: some queries, and which of their costs to show."""

    title: str
    queries: list[str]
    cost_of: Callable[[Outcome], Cost] = lambda outcome: outcome.typical

    def cells(self, outcomes: dict[str, Outcome], baseline: dict[str, Outcome]) -> list[str]:
        """Seconds, ratio, busy cores and memory. A ratio covers the queries that both ran."""
        ran = [name for name in self.queries if outcomes[name].failure is None]
        if not ran:
            return ["failed", "", "", ""]
        cost = self._total(outcomes, ran)
        seconds = f"{cost.seconds:.3f}"
        if len(ran) < len(self.queries):
            seconds = f"({len(ran)} of {len(self.queries)}) {seconds}"
        if any(outcomes[name].difference for name in ran):
            seconds = f"differs {seconds}"
        ratio = ""
        if both := [name for name in ran if baseline[name].failure is None]:
            ours, theirs = self._total(outcomes, both), self._total(baseline, both)
            ratio = f"{ours.seconds / theirs.seconds:.2f}"
        cores = f"{cost.cpu_seconds / cost.seconds:.1f}"
        return [seconds, ratio, cores, f"{cost.peak_bytes / MEGABYTE:.0f}"]

    def _total(self, outcomes: dict[str, Outcome], names: list[str]) -> Cost:
        return total([self.cost_of(outcomes[name]) for name in names])


def notes(results: Results) -> list[str]:
    return [
        f"- {contender.label}, {name} {verb}: {text[:LONGEST_NOTE]}"
        for contender, outcomes in results.items()
        for name, outcome in outcomes.items()
        for verb, text in (("failed", outcome.failure), ("differs", outcome.difference))
        if text
    ]


def report(results: Results) -> str:
    """Ratios are to the first engine."""
    baseline = next(iter(results.values()))
    names = list(baseline)
    lines = [Line(name, [name]) for name in names]
    lines.append(Line("total", names))
    lines.append(Line("first round", names, lambda outcome: outcome.costs[0]))

    rows = [["query"]]
    for contender in results:
        rows[0] += [f"{contender.label}, s", "ratio", "cores", "MB"]
    for line in lines:
        cells = [cell for outcomes in results.values() for cell in line.cells(outcomes, baseline)]
        rows.append([line.title, *cells])
    return "\n".join([table(rows), "", *(notes(results) or ["Every answer agrees with Spark's."])])
