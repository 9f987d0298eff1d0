"""Settings, isolation, concurrency and interruption."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from pyspark import errors
from pyspark.errors.exceptions.connect import SparkNoSuchElementException

ENDLESS = "select max(id % 7) from range(10000000000000)"


def test_conf(spark):
    assert spark.conf.get("spark.sql.ansi.enabled") == "true"
    assert spark.conf.get("my.key", "fallback") == "fallback"
    assert spark.conf.get("my.key", None) is None
    spark.conf.set("my.key", "é")
    assert spark.conf.get("my.key", "fallback") == "é"
    assert spark.conf.getAll["my.key"] == "é"
    spark.conf.unset("my.key")
    with pytest.raises(SparkNoSuchElementException, match="SQL_CONF_NOT_FOUND"):
        spark.conf.get("my.key")
    assert spark.conf.isModifiable("spark.sql.session.timeZone")
    assert not spark.conf.isModifiable("my.key")


def test_settings_take_effect(spark):
    spark.conf.set("spark.sql.ansi.enabled", False)
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    spark.conf.set("spark.sql.adaptive.enabled", False)
    row = spark.sql("select 1 / 0, cast(timestamp'2020-01-01 00:00:00Z' as string)").first()
    assert tuple(row) == (None, "2020-01-01 09:00:00")


@pytest.mark.parametrize(
    ("name", "value", "condition"),
    [
        ("spark.sql.ansi.enabled", "1", "INVALID_CONF_VALUE.TYPE_MISMATCH"),
        ("spark.sql.session.timeZone", "Mars", "INVALID_CONF_VALUE.TIME_ZONE"),
    ],
)
def test_bad_values(spark, name, value, condition):
    with pytest.raises(errors.IllegalArgumentException, match=condition):
        spark.conf.set(name, value)


def test_a_setting_that_would_be_ignored_is_refused(spark):
    name = "spark.sql.legacy.timeParserPolicy"
    spark.conf.set(name, "corrected")
    with pytest.raises(errors.UnsupportedOperationException, match=name):
        spark.conf._set_all({name: "LEGACY"}, silent=True)  # as the session's builder does


def test_the_servers_settings_are_each_sessions_defaults(start_server):
    with start_server({"spark.sql.ansi.enabled": "false"}) as server:
        spark = server.connect()
        spark.conf.set("spark.sql.ansi.enabled", True)
        spark.conf.unset("spark.sql.ansi.enabled")
        assert spark.sql("select 1 / 0").first()[0] is None


def test_sessions_are_isolated(new_session):
    first, second = new_session(), new_session()
    first.conf.set("my.key", "1")
    first.range(1).createTempView("mine")
    assert second.conf.get("my.key", None) is None
    with pytest.raises(errors.AnalysisException, match="TABLE_OR_VIEW_NOT_FOUND"):
        second.table("mine").collect()


def test_an_ended_session_does_not_start_afresh(spark):
    spark.range(1).collect()
    spark.client.release_session()
    with pytest.raises(errors.PySparkException, match=r"SESSION_CHANGED|SESSION_CLOSED"):
        spark.range(1).collect()


def test_concurrent_sessions(new_session):
    def work(spark, number):
        for size in range(number, number + 5):
            spark.range(size).createOrReplaceTempView("v")
            assert spark.sql("select count(*) from v").first()[0] == size

    sessions = [new_session() for _ in range(8)]
    with ThreadPoolExecutor(len(sessions)) as pool:
        list(pool.map(work, sessions, range(0, 800, 100)))


def interrupt_until_found(interrupt):
    deadline = time.monotonic() + 30
    while not interrupt():
        assert time.monotonic() < deadline, "the query never started"
        time.sleep(0.01)


def test_interrupt_by_tag(spark):
    endless = spark.sql(ENDLESS)

    def run(tag):
        spark.addTag(tag)
        endless.collect()

    with ThreadPoolExecutor(2) as pool:
        queries = {tag: pool.submit(run, tag) for tag in ("first", "second")}
        interrupt_until_found(lambda: spark.interruptTag("first"))
        assert "OPERATION_CANCELED" in str(queries["first"].exception())
        assert spark.range(3).count() == 3
        assert not queries["second"].done()
        interrupt_until_found(spark.interruptAll)
        assert "OPERATION_CANCELED" in str(queries["second"].exception())
