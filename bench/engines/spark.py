"""Apache Spark in local mode. It needs Java 17 or later."""

import os

from bench.engines.base import Records, ResidentEngine, Setup
from bench.processes import core_count

SETTINGS = {
    "spark.driver.memory": "6g",
    "spark.driver.host": "127.0.0.1",
    "spark.log.level": "ERROR",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
}


class Spark(ResidentEngine):
    def __init__(self, setup: Setup) -> None:
        # The harness imports this module, and so does every other engine's process.
        from pyspark.sql import SparkSession

        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        builder = SparkSession.builder.master(f"local[{core_count()}]")
        self.session = builder.config(map={**SETTINGS, **setup.settings}).getOrCreate()
        self._pid = int(self.session.sparkContext._jvm.ProcessHandle.current().pid())
        for name, path in setup.tables.items():
            self.session.read.parquet(str(path)).createOrReplaceTempView(name)

    @property
    def pid(self) -> int:
        return self._pid

    def collect(self, sql: str) -> Records:
        records: Records = self.session.sql(sql).collect()
        return records

    def close(self) -> None:
        self.session.stop()
