"""`vonk sql`, a new process for every query: its time includes start-up, and nothing is cached."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from bench.engines.base import Cost, Engine, Execution, Setup
from bench.server import vonk_command


def view_statement(name: str, path: Path) -> str:
    identifier = name.replace("`", "``")
    literal = str(path).replace("\\", "\\\\").replace("'", "\\'")
    return f"CREATE TEMP VIEW `{identifier}` USING parquet OPTIONS (path '{literal}');\n"


class VonkShell(Engine):
    def __init__(self, setup: Setup) -> None:
        self._command = vonk_command("sql", setup.settings)
        self._views = "".join(view_statement(name, path) for name, path in setup.tables.items())

    def execute(self, sql: str) -> Execution:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            script, output, errors = folder / "query.sql", folder / "output", folder / "errors"
            script.write_text(f"{self._views}{sql};\n")
            with output.open("w") as stdout, errors.open("w") as stderr:
                start = time.perf_counter()
                shell = subprocess.Popen(
                    [*self._command, "-f", str(script)], cwd=folder, stdout=stdout, stderr=stderr
                )
                _, status, usage = os.wait4(shell.pid, 0)
                seconds = time.perf_counter() - start
            shell.returncode = os.waitstatus_to_exitcode(status)
            if shell.returncode != 0:
                raise RuntimeError(f"status {shell.returncode}: {errors.read_text()}")
            rows = [line.split("\t") for line in output.read_text().splitlines()]
        cost = Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
        return Execution(rows, cost)
