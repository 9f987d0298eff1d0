CREATE TEMP VIEW sale AS SELECT * FROM VALUES
  (1, 'north', 'tea', 10), (2, 'north', 'jam', 30), (3, 'south', 'tea', 30),
  (4, 'south', 'tea', NULL), (5, NULL, 'jam', 5) t(id, region, item, amount);
--> ok

-- A name takes the letter case that it was written in.
SELECT ID, Sale.Region, AMOUNT + 1 FROM SALE WHERE id = 1;
--> ID: int | Region: string | (AMOUNT + 1): int
--> 1 | 'north' | 11
SELECT `É` FROM VALUES 1 t(`é`);
--> É: int
--> 1
SELECT s.* FROM sale s WHERE s.id = 2;
--> id: int | region: string | item: string | amount: int
--> 2 | 'north' | 'jam' | 30
SELECT sale.id FROM sale s;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT amuont FROM sale;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT nothing;
--> error UNRESOLVED_COLUMN.WITHOUT_SUGGESTION
SELECT other.* FROM sale;
--> error CANNOT_RESOLVE_STAR_EXPAND
SELECT * FROM nowhere;
--> error TABLE_OR_VIEW_NOT_FOUND
SELECT id FROM sale a, sale b;
--> error AMBIGUOUS_REFERENCE
SELECT id FROM (SELECT id, id FROM sale) WHERE id = 1;
--> id: int
--> 1
SELECT * FROM (SELECT id FROM sale) WHERE amount > 1;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT * FROM (SELECT id FROM sale) t(a, b);
--> error ASSIGNMENT_ARITY_MISMATCH
SELECT no_such_function(1);
--> error UNRESOLVED_ROUTINE
SELECT * FROM no_such_function(1);
--> error UNRESOLVABLE_TABLE_VALUED_FUNCTION
-- Automatic names show what was written, not what it is defined as.
SELECT nvl(amount, 0), CAST(id AS STRING), CAST(id + 1 AS STRING), id > 1 AND (id < 9 AND true)
FROM sale WHERE id = 4;
--> nvl(amount, 0): int | id: string | CAST((id + 1) AS STRING): string | ((id > 1) AND ((id < 9) AND true)): boolean
--> 0 | '4' | '5' | true
SELECT count(*), count(DISTINCT item), sum(amount) FILTER (WHERE id > 1) FROM sale;
--> count(1): bigint | count(DISTINCT item): bigint | sum(amount) FILTER (WHERE (id > 1)): bigint
--> 5 | 2 | 65
-- Lateral aliases: a column goes first.
SELECT id + 1 AS a, a * 2 AS b, a + b, 0 AS id, id AS c FROM sale WHERE id = 3;
--> a: int | b: int | (lateralAliasReference(a) + lateralAliasReference(b)): int | id: int | c: int
--> 4 | 8 | 12 | 0 | 3
SELECT 1 AS a, 2 AS a, a;
--> error AMBIGUOUS_LATERAL_COLUMN_ALIAS
SELECT sum(amount) AS total, total + 1 AS more FROM sale GROUP BY item HAVING more > 40;
--> total: bigint | more: bigint
--> 40 | 41
SELECT id AS a, sum(a) FROM sale GROUP BY id;
--> error UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC
-- Stars and nested values.
SELECT * EXCEPT (region, sale.item) FROM sale WHERE id = 1;
--> id: int | amount: int
--> 1 | 10
SELECT * EXCEPT (id, id) FROM sale;
--> error EXCEPT_OVERLAPPING_COLUMNS
SELECT * EXCEPT (price) FROM sale;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT s.*, s.id, t.s.next + 1 FROM (SELECT struct(id, id + 1 AS next, 7) AS s FROM sale) t
WHERE s.id = 2;
--> id: int | next: int | col3: int | id: int | (s.next + 1): int
--> 2 | 3 | 7 | 2 | 4
SELECT a[1], m['k'], m.k FROM (SELECT array(1, 2) AS a, map('k', 3) AS m);
--> a[1]: int | m[k]: int | k: int
--> 2 | 3 | 3
SELECT id.part FROM sale;
--> error INVALID_EXTRACT_BASE_FIELD_TYPE
-- Common table expressions hide views and each other.
WITH sale AS (SELECT id * 10 AS id FROM sale), two AS (SELECT id FROM sale WHERE id < 30)
SELECT a.id, b.id FROM two a, two b ORDER BY 1, 2;
--> id: int | id: int
--> 10 | 10
--> 10 | 20
--> 20 | 10
--> 20 | 20
WITH t AS (SELECT 1 AS x) SELECT x, (WITH t AS (SELECT 2 AS x) SELECT x FROM t) AS y FROM t;
--> x: int | y: int
--> 1 | 2
SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t), t;
--> error TABLE_OR_VIEW_NOT_FOUND
WITH unused AS (SELECT nothing FROM sale) SELECT 1;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
CREATE TEMP VIEW SALE AS SELECT 1;
--> error TEMP_TABLE_OR_VIEW_ALREADY_EXISTS
SET spark.sql.caseSensitive = true;
--> key: string | value: string
--> 'spark.sql.caseSensitive' | 'true'
SELECT a, A FROM VALUES (1, 2) t(a, A);
--> a: int | A: int
--> 1 | 2
SELECT B FROM VALUES 1 t(b);
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
