"""A plain PySpark job: the ten nations whose customers spent most since 1995, from TPC-H files.

SPARK_REMOTE=sc://127.0.0.1:15002 python examples/revenue_by_nation.py FOLDER
"""

import sys
import time
from datetime import date
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F


def revenue_by_nation(spark: SparkSession, folder: Path) -> DataFrame:
    lineitem, orders, customer, nation = (
        spark.read.parquet(str(folder / f"{table}.parquet"))
        for table in ("lineitem", "orders", "customer", "nation")
    )
    return (
        lineitem.join(orders, F.col("l_orderkey") == F.col("o_orderkey"))
        .join(customer, F.col("o_custkey") == F.col("c_custkey"))
        .join(nation, F.col("c_nationkey") == F.col("n_nationkey"))
        .filter(F.col("o_orderdate") >= date(1995, 1, 1))
        .withColumn("paid", F.col("l_extendedprice") * (1 - F.col("l_discount")))
        .groupBy("n_name")
        .agg(F.sum("paid").alias("revenue"), F.count("*").alias("items"))
        .orderBy(F.col("revenue").desc())
        .limit(10)
    )


def main() -> None:
    spark = SparkSession.builder.getOrCreate()
    start = time.perf_counter()
    revenue_by_nation(spark, Path(sys.argv[1]).resolve()).show()
    print(f"The job took {time.perf_counter() - start:.3f} s")
    spark.stop()


if __name__ == "__main__":
    main()
