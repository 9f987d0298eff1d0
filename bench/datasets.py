"""A workload's Parquet files at one scale, made on first use."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from bench.engines.base import Setup, Tables
from bench.engines.spark import Spark
from bench.workloads import Workload

WRITERS = ("generator", "spark")


@dataclass(frozen=True)
class Dataset:
    root: Path
    workload: Workload
    scale: float
    writer: str

    @property
    def content_name(self) -> str:
        return f"{self.workload.name}-sf{self.scale:g}"

    @property
    def folder(self) -> Path:
        return self.root / (self.content_name + ("-spark" if self.writer == "spark" else ""))

    @property
    def answers_folder(self) -> Path:
        """Both writers store the same rows, so they share their answers."""
        return self.root / "answers" / self.content_name

    def tables(self) -> Tables:
        if not self.folder.exists():
            self._make()
        return {path.stem: path for path in sorted(self.folder.glob("*.parquet"))}

    def _make(self) -> None:
        print(f"making {self.folder}", flush=True)
        partial = self.folder.with_name(self.folder.name + ".partial")
        if partial.exists():
            shutil.rmtree(partial)
        partial.mkdir(parents=True)
        if self.writer == "spark":
            rewrite_with_spark(replace(self, writer="generator").tables(), partial)
        else:
            self.workload.generate(self.scale, partial)
        partial.rename(self.folder)


def rewrite_with_spark(tables: Tables, folder: Path) -> None:
    spark = Spark(Setup(tables))
    for name in tables:
        spark.session.table(name).write.parquet(str(folder / f"{name}.parquet"))
    spark.close()
