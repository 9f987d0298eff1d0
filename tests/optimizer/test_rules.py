"""For each rule, plans that it rewrites and plans that it must leave alone, as EXPLAIN shows them.

tests/sql/optimizer checks the answers.
"""

import random
import re
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.errors import PySparkException

EXCLUDED_RULES = "spark.sql.optimizer.excludedRules"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Sales of items in shops. Only one item in a hundred is rare."""
    rng = random.Random(3)
    n_sales, n_items, n_shops = 60_000, 6000, 40
    tables = {
        "sales": {
            "item": [rng.randrange(n_items) for _ in range(n_sales)],
            "shop": [rng.randrange(n_shops) for _ in range(n_sales)],
            "n": pa.array([rng.randrange(9) for _ in range(n_sales)], pa.int32()),
            "price": pa.array([Decimal(i % 97) for i in range(n_sales)], pa.decimal128(15, 2)),
            "weight": [rng.random() for _ in range(n_sales)],
        },
        "items": {
            "i_id": range(n_items),
            "label": [f"{'rare' if i % 100 == 0 else 'common'} {i}" for i in range(n_items)],
        },
        "shops": {"s_id": range(n_shops), "town": [f"town {i % 8}" for i in range(n_shops)]},
    }
    path = tmp_path_factory.mktemp("shop")
    for name, columns in tables.items():
        pq.write_table(pa.table(columns), path / f"{name}.parquet", row_group_size=10_000)
    return path


@pytest.fixture
def explain(spark, folder):
    for path in folder.iterdir():
        spark.read.parquet(str(path)).createOrReplaceTempView(path.stem)

    def plan(sql, without=""):
        spark.conf.set(EXCLUDED_RULES, without)
        return re.sub(r"#\d+L?", "", spark.sql(f"EXPLAIN {sql}").first()[0])

    return plan


JOINED = "sales JOIN items ON item = i_id"
PADDED = "items LEFT JOIN sales ON item = i_id"
BY_SHOP = "(SELECT shop, sum(n) AS total FROM sales GROUP BY shop)"

# A rule, a query, and what its plan has only with that rule.
REWRITES = [
    ("ConstantFolding", "SELECT n + (1 + 2) FROM sales", r"\[\(n \+ 3\)"),
    ("NullPropagation", "SELECT coalesce(NULL, n) AS m FROM sales", r"\[n AS m"),
    ("BooleanSimplification", "SELECT n > 1 OR true AS p FROM sales", r"\[true AS p"),
    ("BooleanSimplification", "SELECT if(true, n, 0) AS m FROM sales", r"\[n AS m"),
    (
        "FactorCommonConjuncts",
        "SELECT n FROM sales, items WHERE (item = i_id AND n = 1) OR (item = i_id AND n = 2)",
        r"HashJoin \[\(item = i_id\)\]",
    ),
    ("UnwrapCastInBinaryComparison", "SELECT n FROM sales WHERE 2.5 > n", r"\(n <= 2\)"),
    (
        "UnwrapCastInBinaryComparison",
        "SELECT n FROM sales WHERE price = 2.000",
        r"\(price = 2.00\)",
    ),
    (
        "CollapseProject",
        "SELECT m * 2 AS k FROM (SELECT n + 1 AS m FROM sales)",
        r"\(\(n \+ 1\) \* 2\) AS k",
    ),
    (
        "CombineUnions",
        "SELECT n FROM sales UNION ALL SELECT * FROM (SELECT n FROM sales UNION ALL SELECT 1)",
        r"(?s)\A(?!.*Union.*Union).*Union",
    ),
    ("LimitPushDown", "SELECT * FROM (SELECT n FROM sales LIMIT 9) LIMIT 5 OFFSET 6", "count=3"),
    ("EliminateSorts", "SELECT sum(n) FROM (SELECT n FROM sales ORDER BY n)", r"(?s)\A(?!.*Sort)"),
    (
        "PushDownPredicates",
        "SELECT * FROM (SELECT n AS m FROM sales) WHERE m = 1",
        r"filters=\[\(n = 1\)",
    ),
    ("PushDownPredicates", f"SELECT * FROM {BY_SHOP} WHERE shop = 1", r"filters=\[\(shop = 1\)"),
    ("PushDownPredicates", f"SELECT label FROM {PADDED} AND n = 1", r"filters=\[\(n = 1\)"),
    ("EliminateOuterJoin", f"SELECT label FROM {PADDED} WHERE n + 1 > 2 OR shop = 1", "Inner"),
    (
        "EliminateOuterJoin",
        "SELECT label FROM items FULL JOIN sales ON item = i_id WHERE label > 'r'",
        "LeftOuter",
    ),
    ("LeftJoinToAnti", f"SELECT label, n FROM {PADDED} WHERE item IS NULL", "LeftAnti"),
    ("PropagateEmptyRelation", f"SELECT n FROM {JOINED} WHERE 1 = 0", r"(?s)\A(?!.*Join)"),
    (
        "PushExtraPredicateThroughJoin",
        f"SELECT n FROM {JOINED} WHERE (n = 1 AND label = 'a') OR (n = 2 AND label = 'b')",
        r"filters=\[\(\(n = 1\) OR \(n = 2\)\)",
    ),
    ("InferFiltersFromConstraints", f"SELECT n FROM {JOINED} WHERE i_id < 7", r"\(item < 7\)"),
    (
        "DropGroupingKeys",
        "SELECT n, n + 1, count(*) FROM sales GROUP BY n, n + 1",
        r"HashAggregate \[n\],",
    ),
    ("ColumnPruning", f"SELECT shop FROM {BY_SHOP}", r"(?s)\A(?!.*sum)"),
    ("ReuseSums", "SELECT sum(price), avg(price) FROM sales", r"count\(price\)"),
    (
        "RewriteFilteredAggregates",
        "SELECT sum(n) FILTER (WHERE shop = 1) FROM sales",
        r"(?s)\A(?!.*Expand)",
    ),
    (
        "CostBasedJoinReorder",
        "SELECT n FROM items, shops, sales WHERE item = i_id AND shop = s_id",
        r"(?s)\A(?!.*NestedLoop)",
    ),
    (
        "AggregateBeforeJoin",
        f"SELECT label, count(n) FROM {PADDED} GROUP BY label",
        r"HashAggregate \[item\]",
    ),
    (
        "ShareSubplans",
        f"SELECT shop FROM {BY_SHOP} WHERE total = (SELECT max(total) FROM {BY_SHOP})",
        "Shared",
    ),
]

# A rule, and a query that it must not change.
LEFT_ALONE = [
    ("ConstantFolding", "SELECT CASE WHEN n > 9 THEN 1L div 0L END FROM sales"),
    ("NullPropagation", "SELECT n IS NULL, count(n) FROM sales GROUP BY n"),
    ("BooleanSimplification", "SELECT rand() < 0.5D AND rand() < 0.5D FROM sales"),
    (
        "FactorCommonConjuncts",
        "SELECT n FROM sales WHERE (n > 0 AND 8 % n = 1) OR (n < 0 AND 8 % n = 1)",
    ),
    ("UnwrapCastInBinaryComparison", "SELECT n FROM sales WHERE CAST(price AS INT) = 2"),
    ("UnwrapCastInBinaryComparison", "SELECT n FROM sales WHERE n < 9999999999 AND n <> 2.5"),
    ("CollapseProject", "SELECT m * m FROM (SELECT n + 1 AS m FROM sales)"),
    ("CollapseProject", "SELECT r - r FROM (SELECT rand() AS r FROM sales)"),
    ("CombineUnions", "SELECT n FROM sales UNION ALL (SELECT n FROM sales UNION SELECT 1)"),
    ("LimitPushDown", "SELECT rand() FROM sales LIMIT 5 OFFSET 6"),
    ("EliminateSorts", "SELECT first(n) FROM (SELECT n FROM sales ORDER BY n)"),
    ("EliminateSorts", "SELECT sum(n) FROM (SELECT n FROM sales ORDER BY n LIMIT 3)"),
    ("PushDownPredicates", "SELECT * FROM (SELECT n FROM sales LIMIT 9) WHERE n = 1"),
    ("PushDownPredicates", "SELECT * FROM (SELECT n, rand() FROM sales) WHERE n = 1"),
    ("PushDownPredicates", f"SELECT * FROM {PADDED} AND label = 'a' WHERE n IS NULL"),
    ("EliminateOuterJoin", f"SELECT label FROM {PADDED} WHERE n > 2 OR label = 'a'"),
    ("EliminateOuterJoin", f"SELECT label FROM {PADDED} WHERE coalesce(n, 3) > 2"),
    ("LeftJoinToAnti", f"SELECT label FROM {PADDED} WHERE n IS NULL"),
    ("LeftJoinToAnti", "SELECT n FROM items LEFT JOIN sales ON item <=> i_id WHERE item IS NULL"),
    ("PropagateEmptyRelation", "SELECT * FROM items FULL JOIN shops ON false"),
    (
        "PushExtraPredicateThroughJoin",
        f"SELECT n FROM {JOINED} WHERE (label = 'a' AND 8 % n = 1) OR n = 2",
    ),
    ("InferFiltersFromConstraints", f"SELECT n FROM {PADDED} AND item < 7"),
    ("InferFiltersFromConstraints", f"SELECT n FROM {JOINED} WHERE 8 % i_id = 1"),
    ("DropGroupingKeys", "SELECT count(*) FROM sales GROUP BY n, n + shop"),
    ("DropGroupingKeys", "SELECT count(*) FROM sales GROUP BY weight, CAST(weight AS STRING)"),
    ("ReuseSums", "SELECT sum(price), avg(DISTINCT price), sum(n), avg(n) FROM sales"),
    ("RewriteFilteredAggregates", "SELECT first(n) FILTER (WHERE shop = 1) FROM sales"),
    ("AggregateBeforeJoin", f"SELECT label, count(*) FROM {PADDED} GROUP BY label"),
    ("AggregateBeforeJoin", f"SELECT label, sum(8 % n) FROM {JOINED} GROUP BY label"),
    ("AggregateBeforeJoin", f"SELECT weight, n, max(shop) FROM {JOINED} GROUP BY weight, n"),
    ("ShareSubplans", "SELECT (SELECT max(item) FROM sales), (SELECT max(shop) FROM sales)"),
    ("ShareSubplans", "SELECT " + ", ".join(["(SELECT max(n) FROM sales WHERE rand() < 0.5)"] * 2)),
]


@pytest.mark.parametrize(("rule", "sql", "pattern"), REWRITES, ids=[case[0] for case in REWRITES])
def test_a_rule_rewrites(explain, rule, sql, pattern):
    assert re.search(pattern, explain(sql))
    assert not re.search(pattern, explain(sql, without=rule))


@pytest.mark.parametrize(("rule", "sql"), LEFT_ALONE, ids=[case[0] for case in LEFT_ALONE])
def test_a_rule_leaves_alone(explain, rule, sql):
    assert explain(sql) == explain(sql, without=rule)


def test_rules_are_excluded_by_sparks_full_names_or_all_at_once(explain):
    sql = "SELECT n + (1 + 2) AS m FROM sales"
    for names in ["*", "Other, org.apache.spark.sql.catalyst.optimizer.ConstantFolding"]:
        assert "(1 + 2)" in explain(sql, without=names)
    assert "(1 + 2)" not in explain(sql, without="Constant,ConstantFoldingToo")


@pytest.mark.parametrize(
    ("condition", "join"),
    [
        ("EXISTS (SELECT 1 FROM sales WHERE item = i_id)", "LeftSemi"),
        ("NOT EXISTS (SELECT 1 FROM sales WHERE item = i_id)", "LeftAnti"),
        ("i_id NOT IN (SELECT item FROM sales)", "LeftAnti, is_null_aware"),
        ("label = 'a' OR i_id IN (SELECT item FROM sales)", "ExistenceJoin"),
        ("3 < (SELECT sum(n) FROM sales WHERE item = i_id)", "Inner"),
        ("3 > (SELECT count(n) FROM sales WHERE item = i_id)", "LeftOuter"),
        ("3 < (SELECT n FROM sales WHERE item = i_id)", "LeftSingle"),
    ],
)
def test_a_simple_subquery_becomes_one_hash_join(explain, condition, join):
    joins = re.findall(r"\w+Join \[.*", explain(f"SELECT label FROM items WHERE {condition}"))
    assert len(joins) == 1
    assert joins[0].startswith("HashJoin")
    assert join in joins[0]


def test_one_distinct_set_needs_no_expand(explain):
    assert "Expand" not in explain("SELECT count(DISTINCT n), sum(DISTINCT n), count(*) FROM sales")
    assert "Expand" in explain("SELECT count(DISTINCT n), count(DISTINCT shop) FROM sales")


def first_join(plan):
    return max(re.findall(r".*Join .*", plan), key=lambda line: line.index("Join"))


@pytest.mark.parametrize(("pattern", "key"), [("%rare%", "i_id"), ("%common%", "s_id")])
def test_the_join_that_a_sample_shows_to_drop_most_rows_comes_first(explain, pattern, key):
    conditions = f"item = i_id AND shop = s_id AND label LIKE '{pattern}' AND town < 'town 4'"
    for tables in ["sales, items, shops", "shops, sales, items"]:
        assert key in first_join(explain(f"SELECT n FROM {tables} WHERE {conditions}"))


def test_joins_are_ordered_across_a_computed_column(spark, explain):
    inner = "SELECT item, price * 2 AS twice FROM sales JOIN shops ON shop = s_id"
    sql = f"SELECT sum(twice) FROM ({inner}) JOIN items ON item = i_id WHERE label LIKE 'rare%'"
    total = spark.sql(sql).first()
    assert "i_id" in first_join(explain(sql))
    assert "s_id" in first_join(explain(sql, without="CostBasedJoinReorder"))
    assert spark.sql(sql).first() == total


def test_subqueries_that_would_double_the_plan_again_and_again_are_refused(explain):
    sql = "SELECT s_id FROM shops"
    for _ in range(30):
        sql = f"SELECT s_id FROM ({sql}) WHERE 3 < (SELECT count(*) FROM items WHERE i_id < s_id)"
    with pytest.raises(PySparkException, match="joins copied to unnest"):
        explain(sql)


def test_a_semi_join_goes_first_only_if_its_subquery_is_small(explain):
    small = f"SELECT label FROM {JOINED} WHERE i_id IN (SELECT s_id FROM shops)"
    large = (
        "SELECT label FROM shops JOIN items ON s_id = i_id WHERE i_id IN (SELECT item FROM sales)"
    )
    assert "LeftSemi" in first_join(explain(small))
    assert "LeftSemi" not in first_join(explain(large))


def test_a_condition_that_can_fail_waits_for_the_joins_written_before_it(spark, explain):
    most_sales = f"{JOINED} AND label <> 'common 1'"
    sql = f"SELECT count(*) FROM {most_sales} JOIN shops ON shop = s_id AND s_id div (item - 1) = 0"
    assert "div" not in first_join(explain(sql + " AND s_id = 1"))
    assert spark.sql(sql).first()[0] > 0


def test_a_failure_in_a_sample_is_not_the_querys(explain):
    failing = "(SELECT * FROM sales WHERE 8 div n > 1)"
    sql = f"SELECT n FROM shops JOIN {failing} ON shop = s_id"
    assert "HashJoin" in explain(sql)


@pytest.mark.parametrize("n_tables", [12, 13, 60, 100])
def test_long_chains_of_joins_need_no_cross_join(spark, explain, n_tables):
    order = random.Random(n_tables).sample(range(n_tables), n_tables)
    tables = ", ".join(f"shops t{i}" for i in (order if n_tables <= 60 else range(n_tables)))
    conditions = " AND ".join(f"t{i}.s_id = t{i + 1}.s_id" for i in range(n_tables - 1))
    sql = f"SELECT count(*) FROM {tables} WHERE {conditions}"
    assert explain(sql).count("HashJoin") == n_tables - 1
    assert spark.sql(sql).first()[0] == 40


def test_stacked_projects_that_double_an_expression_stay_small(explain):
    sql = "SELECT weight AS x FROM sales"
    for _ in range(60):
        sql = f"SELECT x + x AS x FROM ({sql})"
    assert len(explain(f"SELECT count(*) FROM ({sql}) WHERE x < 0")) < 100_000


def test_a_subquery_sees_the_same_random_values_as_its_outer_query(spark, explain):
    smaller = "(SELECT count(*) FROM shops WHERE s_id < r)"
    sql = f"SELECT count_if({smaller} = ceil(r)) FROM (SELECT rand() * 30 AS r FROM items)"
    assert "Shared" in explain(sql)
    assert spark.sql(sql).first()[0] == 6000
