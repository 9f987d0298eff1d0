CREATE TEMP VIEW sale AS SELECT * FROM VALUES
  (1, 'north', 'tea', 10), (2, 'north', 'jam', 30), (3, 'south', 'tea', 30),
  (4, 'south', 'tea', NULL), (5, NULL, 'jam', 5) t(id, region, item, amount);
--> ok

SELECT id, row_number() OVER (ORDER BY id DESC), rank() OVER (PARTITION BY item ORDER BY amount),
  sum(amount) OVER (), count(*) OVER (ORDER BY amount) FROM sale;
--> id: int | row_number() OVER (ORDER BY id DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | RANK() OVER (PARTITION BY item ORDER BY amount ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | sum(amount) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint | count(1) OVER (ORDER BY amount ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): bigint
--> 1 | 5 | 2 | 75 | 3
--> 2 | 4 | 2 | 75 | 5
--> 3 | 3 | 3 | 75 | 5
--> 4 | 2 | 1 | 75 | 1
--> 5 | 1 | 1 | 75 | 2
SELECT id, lag(amount) OVER w, lead(amount, 2, -1) OVER w, ntile(2) OVER w, nth_value(id, 2) OVER w
FROM sale WINDOW w AS (ORDER BY id);
--> id: int | lag(amount, 1, NULL) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING): int | lead(amount, 2, -1) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 2 FOLLOWING AND 2 FOLLOWING): int | ntile(2) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | nth_value(id, 2) OVER (ORDER BY id ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int
--> 1 | NULL | 30 | 1 | NULL
--> 2 | 10 | NULL | 1 | 2
--> 3 | 30 | 5 | 1 | 2
--> 4 | 30 | -1 | 2 | 2
--> 5 | NULL | -1 | 2 | 2
SELECT id, last(amount) IGNORE NULLS OVER (ORDER BY id) AS filled,
  lag(amount) IGNORE NULLS OVER (ORDER BY id) AS earlier FROM sale;
--> id: int | filled: int | earlier: int
--> 1 | 10 | NULL
--> 2 | 30 | 10
--> 3 | 30 | 30
--> 4 | 30 | 30
--> 5 | 5 | 30
SELECT id, sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING),
  count(*) OVER (ORDER BY amount DESC RANGE BETWEEN 5 PRECEDING AND 20 FOLLOWING) FROM sale;
--> id: int | sum(id) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING): bigint | count(1) OVER (ORDER BY amount DESC NULLS LAST RANGE BETWEEN 5 PRECEDING AND 20 FOLLOWING): bigint
--> 1 | 6 | 2
--> 2 | 10 | 3
--> 3 | 14 | 3
--> 4 | 12 | 1
--> 5 | 9 | 2
-- The frame's end lies beyond what the key's type holds.
SELECT d, count(*) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND 1 FOLLOWING) AS n
FROM VALUES 9.1, 9.9 t(d);
--> d: decimal(2,1) | n: bigint
--> 9.1 | 2
--> 9.9 | 1
-- Windows see the groups that HAVING leaves.
SELECT region, sum(sum(amount)) OVER () AS total, rank() OVER (ORDER BY max(id)) AS place
FROM sale GROUP BY region HAVING count(*) > 1 ORDER BY place DESC;
--> region: string | total: bigint | place: int
--> 'south' | 70 | 2
--> 'north' | 70 | 1
SELECT item, rank() OVER (PARTITION BY grouping(item) ORDER BY sum(amount)) AS place
FROM sale GROUP BY ROLLUP (item);
--> item: string | place: int
--> 'jam' | 1
--> 'tea' | 2
--> NULL | 1
SELECT row_number() OVER (ORDER BY id) AS n, n * 2 AS twice FROM sale ORDER BY amount, n;
--> n: int | twice: int
--> 4 | 8
--> 5 | 10
--> 1 | 2
--> 2 | 4
--> 3 | 6
SELECT item, sum(amount) OVER () FROM sale GROUP BY item;
--> error MISSING_AGGREGATION
SELECT rank() FROM sale;
--> error WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE
SELECT rank() OVER () FROM sale;
--> error _LEGACY_ERROR_TEMP_1037
SELECT abs(id) OVER () FROM sale;
--> error UNSUPPORTED_EXPR_FOR_WINDOW
SELECT sum(id) OVER w FROM sale;
--> error MISSING_WINDOW_SPECIFICATION
SELECT count(DISTINCT id) OVER () FROM sale;
--> error DISTINCT_WINDOW_FUNCTION_UNSUPPORTED
SELECT id FROM sale ORDER BY rank() OVER (ORDER BY id);
--> error UNSUPPORTED_EXPR_FOR_OPERATOR
SELECT ntile(0) OVER (ORDER BY id) FROM sale;
--> error DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE
SELECT sum(id) OVER (RANGE 1 PRECEDING) FROM sale;
--> error DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER
SELECT sum(id) OVER (ORDER BY id, item RANGE 1 PRECEDING) FROM sale;
--> error DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER
SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 1 PRECEDING) FROM sale;
--> error DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON
SELECT id FROM sale WHERE rank() OVER (ORDER BY id) = 1;
--> error _LEGACY_ERROR_TEMP_1034
