CREATE TEMP VIEW l(a) AS VALUES 1, 2, 3;
--> ok
CREATE TEMP VIEW r(b) AS VALUES 2, 3, 4;
--> ok

-- Spark reserves no keyword.
SELECT 1 select, 2 from, 3 join, 4 where, 5 div, 6 like, 7 order, 8 `a``b`;
--> select: int | from: int | join: int | where: int | div: int | like: int | order: int | a`b: int
--> 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
SELECT order, limit, end, case, interval FROM VALUES (1, 2, 3, 4, 5) AS t(order, limit, end, case, interval)
WHERE limit > order ORDER BY order LIMIT 1;
--> order: int | limit: int | end: int | case: int | interval: int
--> 1 | 2 | 3 | 4 | 5
SELECT limit.a FROM l AS limit WHERE a = 1;
--> a: int
--> 1
SELECT 1 FROM l AS left;
--> error PARSE_SYNTAX_ERROR
SELECT 1 FROM my-table;
--> error INVALID_IDENTIFIER
SELECT é FROM l;
--> error INVALID_IDENTIFIER

SELECT /* one /* two */ still one */ 1 -- to the end of the line
  + 1;
--> (1 + 1): int
--> 2
SELECT 1 /* never closed;
--> error UNCLOSED_BRACKETED_COMMENT

-- Parentheses hold a query, an expression or a join.
SELECT ((SELECT 1)) AS a, ((SELECT 1) + 1) AS b, ((SELECT 1) EXCEPT (SELECT 2)) AS c;
--> a: int | b: int | c: int
--> 1 | 2 | 1
SELECT a FROM l WHERE a IN ((SELECT b FROM r));
--> error SCALAR_SUBQUERY_TOO_MANY_ROWS
SELECT a FROM l WHERE a IN ((SELECT b FROM r) UNION (SELECT 1)) AND a IN ((SELECT 1), 2);
--> a: int
--> 1
--> 2
SELECT * FROM (((SELECT 1 AS x)) s JOIN (l) ON x = a);
--> x: int | a: int
--> 1 | 1
((SELECT a FROM l) ORDER BY a DESC LIMIT 2) UNION ALL (SELECT 9);
--> a: int
--> 2
--> 3
--> 9

-- INTERSECT binds tighter than UNION and EXCEPT, which go from left to right.
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3;
--> 1: int
--> 1
SELECT 1 UNION ALL SELECT 1 UNION SELECT 2 UNION ALL SELECT 2;
--> 1: int
--> 1
--> 2
--> 2
TABLE l MINUS TABLE r UNION DISTINCT VALUES 4 ORDER BY a DESC;
--> a: int
--> 4
--> 1

-- A comma is a join like any other, so the ON clause can see l.
SELECT a, b, c FROM l, r RIGHT JOIN VALUES (3), (7) u(c) ON a = c AND b = c;
--> a: int | b: int | c: int
--> 3 | 3 | 3
--> NULL | NULL | 7
SELECT * FROM l LEFT OUTER JOIN r ON a = b ORDER BY b DESC NULLS FIRST;
--> a: int | b: int
--> 1 | NULL
--> 3 | 3
--> 2 | 2
SELECT * FROM l SEMI JOIN r ON a = b;
--> a: int
--> 2
--> 3
SELECT * FROM l LEFT ANTI JOIN r ON a = b;
--> a: int
--> 1
SELECT * FROM l FULL JOIN r AS r(a) USING (a);
--> a: int
--> 1
--> 2
--> 3
--> 4
SELECT * FROM l NATURAL CROSS JOIN r;
--> error INCOMPATIBLE_JOIN_TYPES

WITH one(x) AS (SELECT 1), two (SELECT x + 1 AS y FROM one) SELECT * FROM one, two;
--> x: int | y: int
--> 1 | 2
WITH c AS (SELECT 1), c AS (SELECT 2) SELECT 1;
--> error DUPLICATED_CTE_NAMES
WITH c AS (SELECT 1), C AS (SELECT 2) SELECT * FROM c;
--> 2: int
--> 2
FROM l SELECT a WHERE a > 2;
--> a: int
--> 3
SELECT ALL a FROM l ORDER BY a LIMIT ALL OFFSET 2;
--> a: int
--> 3
SELECT count(*) FROM l TABLESAMPLE (2 ROWS);
--> count(1): bigint
--> 2
VALUES (1, 2), (3);
--> error INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH
SELECT a FROM l ORDER BY a SORT BY a;
--> error UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES
SELECT a FROM l GROUP BY;
--> error PARSE_SYNTAX_ERROR
SELEC 1;
--> error PARSE_SYNTAX_ERROR

SET my.key = two words;
--> key: string | value: string
--> 'my.key' | 'two words'
SET my.key;
--> key: string | value: string
--> 'my.key' | 'two words'
SET my key = 1;
--> error INVALID_SET_SYNTAX
RESET my.key;
--> ok
CREATE TEMP VIEW a.b AS SELECT 1;
--> error TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS
CREATE OR REPLACE TEMPORARY VIEW l AS SELECT 'new' AS a;
--> ok
TABLE l;
--> a: string
--> 'new'
DROP VIEW l;
--> ok
DROP VIEW IF EXISTS l;
--> ok

SELECT sum(1) OVER w WINDOW w AS (), v AS (), w AS ();
--> error INVALID_SQL_SYNTAX.REPETITIVE_WINDOW_DEFINITION
SELECT sum(1) OVER w WINDOW w AS v;
--> error INVALID_SQL_SYNTAX.UNRESOLVED_WINDOW_REFERENCE
SELECT sum(1) OVER w WINDOW w AS v, v AS u, u AS ();
--> error INVALID_SQL_SYNTAX.INVALID_WINDOW_REFERENCE
CREATE TEMP VIEW twice USING parquet OPTIONS (path 'a', other 1, path = 'b');
--> error DUPLICATE_KEY
