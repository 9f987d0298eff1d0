CREATE TEMP VIEW t(k, v) AS VALUES ('a', 1), ('a', 2), ('b', 3);
--> ok

FROM t |> WHERE v > 1 |> SELECT v * 2 AS w |> ORDER BY w DESC |> LIMIT 1;
--> w: int
--> 6
TABLE t |> EXTEND v + 1 AS w |> AS u |> WHERE u.w = 2;
--> k: string | v: int | w: int
--> 'a' | 1 | 2
TABLE t |> AGGREGATE sum(v) AS total, count(*) GROUP BY k AS key |> WHERE total = 3;
--> key: string | total: bigint | count(1): bigint
--> 'a' | 3 | 2
--> 'b' | 3 | 1
TABLE t |> AGGREGATE GROUP BY k;
--> k: string
--> 'a'
--> 'b'
TABLE t |> AS l |> LEFT JOIN VALUES ('b', true) r(k, found) USING (k);
--> k: string | v: int | found: boolean
--> 'a' | 1 | NULL
--> 'a' | 2 | NULL
--> 'b' | 3 | true
SELECT 1 AS n |> UNION ALL (SELECT 2) |> AGGREGATE max(n);
--> max(n): int
--> 2
TABLE t |> AGGREGATE count(*) GROUP BY ROLLUP (k);
--> error UNSUPPORTED_FEATURE.PIPE_OPERATOR_AGGREGATE_UNSUPPORTED_CASE
TABLE t |> HAVING v > 1;
--> error PARSE_SYNTAX_ERROR
