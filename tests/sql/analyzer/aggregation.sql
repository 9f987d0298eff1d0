CREATE TEMP VIEW sale AS SELECT * FROM VALUES
  (1, 'north', 'tea', 10), (2, 'north', 'jam', 30), (3, 'south', 'tea', 30),
  (4, 'south', 'tea', NULL), (5, NULL, 'jam', 5) t(id, region, item, amount);
--> ok

SELECT item, sum(amount) * 2, sum(amount) + count(*) FROM sale GROUP BY item;
--> item: string | (sum(amount) * 2): bigint | (sum(amount) + count(1)): bigint
--> 'jam' | 70 | 37
--> 'tea' | 80 | 43
SELECT 1 + id % 2, count(*) FROM sale GROUP BY id % 2 + 1;
--> (1 + (id % 2)): int | count(1): bigint
--> 1 | 2
--> 2 | 3
SELECT upper(item) AS name, max(id) FROM sale GROUP BY name;
--> name: string | max(id): int
--> 'JAM' | 5
--> 'TEA' | 4
SELECT region, item, count(*) FROM sale GROUP BY 2, 1;
--> region: string | item: string | count(1): bigint
--> 'north' | 'jam' | 1
--> 'north' | 'tea' | 1
--> 'south' | 'tea' | 2
--> NULL | 'jam' | 1
SELECT region, count(*), item FROM sale GROUP BY ALL;
--> region: string | count(1): bigint | item: string
--> 'north' | 1 | 'jam'
--> 'north' | 1 | 'tea'
--> 'south' | 2 | 'tea'
--> NULL | 1 | 'jam'
-- The key 2 must not take the place of round's constant.
SELECT 2 AS two, round(avg(amount), 2) FROM sale GROUP BY two;
--> two: int | round(avg(amount), 2): double
--> 2 | 18.75
SELECT count(*) FROM sale WHERE false GROUP BY 'all rows';
--> count(1): bigint
SELECT 'one row' FROM sale HAVING true;
--> one row: string
--> 'one row'
-- HAVING prefers a key to an alias, and an alias to any other column.
SELECT -id AS id FROM sale GROUP BY id HAVING id > 4;
--> id: int
--> -5
SELECT item, sum(amount) AS amount FROM sale GROUP BY item HAVING amount > 35;
--> item: string | amount: bigint
--> 'tea' | 40
SELECT item FROM sale GROUP BY item HAVING min(amount) < 10;
--> item: string
--> 'jam'
SELECT item FROM sale GROUP BY item HAVING id > 1;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
-- ORDER BY prefers the select list.
SELECT -id AS id FROM sale ORDER BY id;
--> id: int
--> -5
--> -4
--> -3
--> -2
--> -1
SELECT item FROM sale ORDER BY amount DESC, id;
--> item: string
--> 'jam'
--> 'tea'
--> 'tea'
--> 'jam'
--> 'tea'
SELECT 0 AS id, 1 AS id, item FROM sale ORDER BY id DESC;
--> id: int | id: int | item: string
--> 0 | 1 | 'jam'
--> 0 | 1 | 'tea'
--> 0 | 1 | 'tea'
--> 0 | 1 | 'jam'
--> 0 | 1 | 'tea'
SELECT item FROM sale GROUP BY item ORDER BY max(id) DESC;
--> item: string
--> 'jam'
--> 'tea'
SELECT count(*) FROM sale GROUP BY region ORDER BY region NULLS LAST;
--> count(1): bigint
--> 2
--> 2
--> 1
SELECT item, id FROM sale ORDER BY ALL DESC LIMIT 1 + 1 OFFSET 1;
--> item: string | id: int
--> 'tea' | 3
--> 'tea' | 1
SELECT DISTINCT s.item FROM sale s ORDER BY s.item;
--> item: string
--> 'jam'
--> 'tea'
SELECT DISTINCT item FROM sale ORDER BY id;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT id FROM sale ORDER BY 2;
--> error ORDER_BY_POS_OUT_OF_RANGE
SELECT id FROM sale ORDER BY max(id);
--> error UNSUPPORTED_EXPR_FOR_OPERATOR
SELECT id FROM sale LIMIT -1;
--> error INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE
SELECT id FROM sale LIMIT 1L;
--> error INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE
SELECT id, count(*) FROM sale;
--> error MISSING_GROUP_BY
SELECT id, count(*) FROM sale GROUP BY item;
--> error MISSING_AGGREGATION
SELECT id + count(*) FROM sale GROUP BY ALL;
--> error UNRESOLVED_ALL_IN_GROUP_BY
SELECT count(*) FROM sale GROUP BY 1;
--> error GROUP_BY_POS_AGGREGATE
SELECT count(*) FROM sale GROUP BY 2;
--> error GROUP_BY_POS_OUT_OF_RANGE
SELECT 1 FROM sale GROUP BY max(id);
--> error GROUP_BY_AGGREGATE
SELECT max(sum(id)) FROM sale;
--> error NESTED_AGGREGATE_FUNCTION
SELECT id FROM sale WHERE max(id) > 1;
--> error INVALID_WHERE_CONDITION
SELECT sum(id) FILTER (WHERE id) FROM sale;
--> error INVALID_AGGREGATE_FILTER.NOT_BOOLEAN
SELECT abs(DISTINCT id) FROM sale;
--> error INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX
-- Grouping sets: grouping() tells a NULL in the data from a key that is left out.
SELECT region, item, grouping(region), grouping_id(), sum(amount)
FROM sale GROUP BY ROLLUP (region, item);
--> region: string | item: string | grouping(region): tinyint | grouping_id(): bigint | sum(amount): bigint
--> 'north' | 'jam' | 0 | 0 | 30
--> 'north' | 'tea' | 0 | 0 | 10
--> 'north' | NULL | 0 | 1 | 40
--> 'south' | 'tea' | 0 | 0 | 30
--> 'south' | NULL | 0 | 1 | 30
--> NULL | 'jam' | 0 | 0 | 5
--> NULL | NULL | 0 | 1 | 5
--> NULL | NULL | 1 | 3 | 75
SELECT item, id % 2 AS odd, count(item) FROM sale GROUP BY CUBE (item, id % 2);
--> item: string | odd: int | count(item): bigint
--> 'jam' | 0 | 1
--> 'jam' | 1 | 1
--> 'jam' | NULL | 2
--> 'tea' | 0 | 1
--> 'tea' | 1 | 2
--> 'tea' | NULL | 3
--> NULL | 0 | 2
--> NULL | 1 | 3
--> NULL | NULL | 5
SELECT item, region, count(*) FROM sale GROUP BY item, GROUPING SETS ((region), (), ());
--> item: string | region: string | count(1): bigint
--> 'jam' | 'north' | 1
--> 'jam' | NULL | 1
--> 'jam' | NULL | 2
--> 'jam' | NULL | 2
--> 'tea' | 'north' | 1
--> 'tea' | 'south' | 2
--> 'tea' | NULL | 3
--> 'tea' | NULL | 3
SELECT id + 1 AS next, next IS NULL AS is_total FROM sale WHERE id < 3 GROUP BY id WITH ROLLUP;
--> next: int | is_total: boolean
--> 2 | false
--> 3 | false
--> NULL | true
SELECT item FROM sale GROUP BY ROLLUP (item) ORDER BY grouping(item), min(amount);
--> item: string
--> 'jam'
--> 'tea'
--> NULL
SELECT grouping(item) FROM sale GROUP BY item;
--> error UNSUPPORTED_GROUPING_EXPRESSION
SELECT grouping(id) FROM sale GROUP BY CUBE (item);
--> error GROUPING_COLUMN_MISMATCH
SELECT grouping_id(item, region) FROM sale GROUP BY CUBE (region, item);
--> error GROUPING_ID_COLUMN_MISMATCH
-- PIVOT and UNPIVOT.
SELECT * FROM (SELECT region, item, amount FROM sale) PIVOT (count(amount) FOR item IN ('tea', 'jam'));
--> region: string | tea: bigint | jam: bigint
--> 'north' | 1 | 1
--> 'south' | 1 | NULL
--> NULL | NULL | 1
SELECT * FROM (SELECT region, item, amount FROM sale)
PIVOT (sum(amount) AS s, max(amount) FOR (region, item) IN (('north', 'tea') AS nt, ('south', 'jam')));
--> nt_s: bigint | nt_max(amount): int | {south, jam}_s: bigint | {south, jam}_max(amount): int
--> 10 | 10 | NULL | NULL
SELECT * FROM sale PIVOT (sum(amount) FOR id IN (array(1)));
--> error PIVOT_VALUE_DATA_TYPE_MISMATCH
SELECT * FROM sale UNPIVOT (number FOR kind IN (id, amount AS value)) WHERE region = 'south';
--> region: string | item: string | kind: string | number: int
--> 'south' | 'tea' | 'id' | 3
--> 'south' | 'tea' | 'id' | 4
--> 'south' | 'tea' | 'value' | 30
SELECT kind, number FROM sale UNPIVOT INCLUDE NULLS (number FOR kind IN (amount));
--> kind: string | number: int
--> 'amount' | 10
--> 'amount' | 30
--> 'amount' | 30
--> 'amount' | 5
--> 'amount' | NULL
SELECT * FROM sale UNPIVOT (value FOR kind IN (id, item));
--> error UNPIVOT_VALUE_DATA_TYPE_MISMATCH

SELECT count(sale.*) FROM sale;
--> error _LEGACY_ERROR_TEMP_1021
