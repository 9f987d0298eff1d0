CREATE TEMP VIEW l AS SELECT * FROM VALUES ('a', 1), ('b', 2), ('b', 2), ('c', NULL) t(x, k);
--> ok
CREATE TEMP VIEW r AS SELECT * FROM VALUES (2L, 'b'), (3L, 'd'), (NULL, 'c') t(k, y);
--> ok
-- USING puts the keys first; each side's own is still there under its qualifier.
SELECT * FROM l JOIN r USING (k);
--> k: int | x: string | y: string
--> 2 | 'b' | 'b'
--> 2 | 'b' | 'b'
SELECT *, r.k FROM l LEFT JOIN r USING (k);
--> k: int | x: string | y: string | k: bigint
--> 1 | 'a' | NULL | NULL
--> 2 | 'b' | 'b' | 2
--> 2 | 'b' | 'b' | 2
--> NULL | 'c' | NULL | NULL
SELECT *, l.k FROM l RIGHT JOIN r USING (k);
--> k: bigint | x: string | y: string | k: int
--> 2 | 'b' | 'b' | 2
--> 2 | 'b' | 'b' | 2
--> 3 | NULL | 'd' | NULL
--> NULL | NULL | 'c' | NULL
SELECT k, l.*, r.* FROM l FULL JOIN r USING (k);
--> k: bigint | k: int | x: string | k: bigint | y: string
--> 1 | 1 | 'a' | NULL | NULL
--> 2 | 2 | 'b' | 2 | 'b'
--> 2 | 2 | 'b' | 2 | 'b'
--> 3 | NULL | NULL | 3 | 'd'
--> NULL | NULL | 'c' | NULL | NULL
--> NULL | NULL | NULL | NULL | 'c'
SELECT * FROM l SEMI JOIN r USING (k);
--> k: int | x: string
--> 2 | 'b'
--> 2 | 'b'
SELECT * FROM l NATURAL JOIN r;
--> k: int | x: string | y: string
--> 2 | 'b' | 'b'
--> 2 | 'b' | 'b'
SELECT k, r.k, m.k FROM l FULL JOIN r USING (k) JOIN r m USING (k);
--> k: bigint | k: bigint | k: bigint
--> 2 | 2 | 2
--> 2 | 2 | 2
--> 3 | 3 | 3
SELECT y FROM l RIGHT JOIN r USING (k) ORDER BY l.k DESC, y;
--> y: string
--> 'b'
--> 'b'
--> 'c'
--> 'd'
SELECT * FROM l JOIN r USING (x);
--> error UNRESOLVED_USING_COLUMN_FOR_JOIN
SELECT r.y FROM l ANTI JOIN r ON l.k = r.k;
--> error UNRESOLVED_COLUMN.WITH_SUGGESTION
SELECT * FROM l JOIN r ON 1;
--> error JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE
SELECT * FROM l JOIN r ON max(l.k) = 1;
--> error UNSUPPORTED_EXPR_FOR_OPERATOR
-- Set operations widen their columns, and take NULL as equal to NULL.
SELECT k FROM l UNION ALL SELECT k FROM r UNION ALL SELECT 0.5;
--> k: decimal(21,1)
--> 0.5
--> 1.0
--> 2.0
--> 2.0
--> 2.0
--> 3.0
--> NULL
--> NULL
SELECT k FROM l UNION SELECT k FROM r ORDER BY k;
--> k: bigint
--> NULL
--> 1
--> 2
--> 3
SELECT k, k FROM l INTERSECT SELECT k, k FROM r;
--> k: bigint | k: bigint
--> 2 | 2
--> NULL | NULL
SELECT k, x FROM l EXCEPT SELECT * FROM r;
--> k: bigint | x: string
--> 1 | 'a'
SELECT k, x FROM l EXCEPT ALL SELECT * FROM r;
--> k: bigint | x: string
--> 1 | 'a'
--> 2 | 'b'
SELECT k FROM l INTERSECT ALL (SELECT k FROM r UNION ALL SELECT k FROM r);
--> k: bigint
--> 2
--> 2
--> NULL
SELECT k FROM l UNION SELECT * FROM r;
--> error NUM_COLUMNS_MISMATCH
SELECT k FROM l UNION SELECT true;
--> error INCOMPATIBLE_COLUMN_TYPE
SELECT DISTINCT map(1, 2);
--> error UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE
-- VALUES and range.
VALUES (1, 'a', NULL), (2.5, NULL, NULL);
--> col1: decimal(11,1) | col2: string | col3: void
--> 1.0 | 'a' | NULL
--> 2.5 | NULL | NULL
VALUES (1), ('a');
--> error INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE
VALUES (1 / 0);
--> error INVALID_INLINE_TABLE.FAILED_SQL_EXPRESSION_EVALUATION
SELECT * FROM VALUES (1) t(a, b);
--> error INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH
SELECT * FROM range(10, 1 + 1, -4);
--> id: bigint
--> 10
--> 6
SELECT * FROM range(1, 2, 0);
--> error FAILED_FUNCTION_CALL
SELECT * FROM range(NULL);
--> error UNEXPECTED_INPUT_TYPE
SELECT * FROM range(1) t(a, b);
--> error NUM_TABLE_VALUE_ALIASES_MISMATCH
-- Subqueries.
SELECT x, (SELECT max(y) FROM r WHERE r.k = l.k) FROM l;
--> x: string | scalarsubquery(k): string
--> 'a' | NULL
--> 'b' | 'b'
--> 'b' | 'b'
--> 'c' | NULL
SELECT x FROM l WHERE EXISTS (SELECT * FROM r WHERE y = x AND k IS NULL);
--> x: string
--> 'c'
SELECT x, k IN (SELECT k FROM r) AS found FROM l;
--> x: string | found: boolean
--> 'a' | false
--> 'b' | true
--> 'b' | true
--> 'c' | false
SELECT x FROM l WHERE (k, x) IN (SELECT * FROM r);
--> x: string
--> 'b'
--> 'b'
SELECT x FROM l GROUP BY x HAVING EXISTS (SELECT * FROM r WHERE r.k = max(l.k));
--> x: string
--> 'b'
SELECT (SELECT * FROM r);
--> error INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN
SELECT 1 IN (SELECT * FROM r);
--> error DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH
SELECT 1 IN (SELECT DATE '2020-01-01');
--> error DATATYPE_MISMATCH.IN_SUBQUERY_DATA_TYPE_MISMATCH
SELECT x FROM l GROUP BY x HAVING EXISTS (SELECT 1 FROM r HAVING max(r.k + l.k) > 1);
--> error UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.AGGREGATE_FUNCTION_MIXED_OUTER_LOCAL_REFERENCES
-- Conditions and branches.
SELECT CASE WHEN k = 1 THEN k ELSE 0.5 END, coalesce(k, 9L), 'true' AND k = 1 FROM l;
--> CASE WHEN (k = 1) THEN k ELSE 0.5 END: decimal(11,1) | coalesce(k, 9): bigint | (true AND (k = 1)): boolean
--> 0.5 | 2 | false
--> 0.5 | 2 | false
--> 0.5 | 9 | NULL
--> 1.0 | 1 | true
SELECT * FROM l WHERE k;
--> error DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN
SELECT CASE WHEN k THEN 1 END FROM l;
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
SELECT coalesce(k, true) FROM l;
--> error DATATYPE_MISMATCH.DATA_DIFF_TYPES
SELECT k AND true FROM l;
--> error DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
SELECT CAST(array(1) AS INT);
--> error DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

-- Rows are compared by position, whatever their fields are called.
SELECT (x, k) = ('b', 2) AS same, (x, k) IN (('a', 1), ('b', 3)) AS listed FROM l WHERE k > 0;
--> same: boolean | listed: boolean
--> false | true
--> true | false
--> true | false
