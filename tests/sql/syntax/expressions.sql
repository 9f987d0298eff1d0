-- A column's name shows how its expression was grouped.
CREATE TEMP VIEW t(a, b, s) AS VALUES (6, 4, ' ab ');
--> ok

SELECT a + b * 2, a - b - 1, a % b * 2, a DIV b + 1, -a * b, - -1, -(1), +a FROM t;
--> (a + (b * 2)): int | ((a - b) - 1): int | ((a % b) * 2): int | ((a div b) + 1): bigint | ((- a) * b): int | (- -1): int | (- 1): int | (+ a): int
--> 14 | 1 | 4 | 2 | -24 | 1 | -1 | 6
SELECT a | b ^ 3 & 1, a << 1 + 1, a >> 1, a >>> 1, ~a + 1 FROM t;
--> (a | (b ^ (3 & 1))): int | (a << (1 + 1)): int | (a >> 1): int | (a >>> 1): int | (~a + 1): int
--> 7 | 24 | 3 | 3 | -6
SELECT a = b = false, a < b IS NULL, NOT a = b, ! true, a <> b, a != b, a == b, a <=> b FROM t;
--> ((a = b) = false): boolean | ((a < b) IS NULL): boolean | (NOT (a = b)): boolean | (NOT true): boolean | (NOT (a = b)): boolean | (NOT (a = b)): boolean | (a = b): boolean | (a <=> b): boolean
--> true | false | true | false | true | true | false | false
SELECT a !< b, a !> b FROM t;
--> (a >= b): boolean | (a <= b): boolean
--> true | false
SELECT a = 1 OR b = 4 AND a = 6 AND NOT b = 1 OR false FROM t;
--> (((a = 1) OR (((b = 4) AND (a = 6)) AND (NOT (b = 1)))) OR false): boolean
--> true
SELECT a BETWEEN 1 AND b + 2 AND true, a NOT BETWEEN 1 AND 2 FROM t;
--> (between(a, 1, (b + 2)) AND true): boolean | (NOT between(a, 1, 2)): boolean
--> true | true
SELECT a IN (1, 6), a NOT IN (b), a IS NOT NULL, a IS DISTINCT FROM NULL FROM t;
--> (a IN (1, 6)): boolean | (NOT (a IN (b))): boolean | (a IS NOT NULL): boolean | (NOT (a <=> NULL)): boolean
--> true | true | true | true
SELECT (a = 6) IS TRUE, (a = 6) IS NOT FALSE, (a = NULL) IS UNKNOWN FROM t;
--> ((a = 6) <=> true): boolean | (NOT ((a = 6) <=> false)): boolean | ((a = NULL) IS NULL): boolean
--> true | true | true
SELECT CASE a WHEN 6 THEN 'six' END, CASE WHEN a < b THEN 1 WHEN a > b THEN 2 ELSE 3 END FROM t;
--> CASE WHEN (a = 6) THEN six END: string | CASE WHEN (a < b) THEN 1 WHEN (a > b) THEN 2 ELSE 3 END: int
--> 'six' | 2
SELECT CASE 'x' WHEN 'x' THEN 'same' ELSE 'other' END;
--> CASE WHEN (x = x) THEN same ELSE other END: string
--> 'same'
SELECT 1 IS NULL IS NULL;
--> error PARSE_SYNTAX_ERROR
SELECT 1 IN ();
--> error PARSE_SYNTAX_ERROR
SELECT (1 AS one);
--> error PARSE_SYNTAX_ERROR

SELECT s LIKE '%a%', s NOT LIKE 'a', s ILIKE '%A%', '5%' LIKE '5!%' ESCAPE '!' FROM t;
--> s LIKE %a%: boolean | (NOT s LIKE a): boolean | ilike(s, %A%): boolean | 5% LIKE 5!% ESCAPE '!': boolean
--> true | true | true | true
SELECT s LIKE ANY ('x', '%b_') AS any, s NOT LIKE ALL ('x', NULL) AS all FROM t;
--> any: boolean | all: boolean
--> true | NULL
SELECT 'a' LIKE 'a' ESCAPE 'ab';
--> error INVALID_ESC

SELECT SUBSTRING(s FROM 2 FOR 1), SUBSTR(s FROM 2), substring(s, 2) FROM t;
--> substring(s, 2, 1): string | substring(s, 2, 2147483647): string | substring(s, 2, 2147483647): string
--> 'a' | 'ab ' | 'ab '
SELECT TRIM(BOTH 'x' FROM 'xax'), TRIM(LEADING FROM s), TRIM(TRAILING ' b' FROM s), TRIM(s) FROM t;
--> TRIM(BOTH x FROM xax): string | ltrim(s): string | TRIM(TRAILING  b FROM s): string | trim(s): string
--> 'a' | 'ab ' | ' a' | 'ab'
SELECT POSITION('b' IN s), s || 'c' || 'd' FROM t;
--> locate(b, s, 1): int | concat(concat(s, c), d): string
--> 3 | ' ab cd'
SELECT EXTRACT(YEAR FROM DATE '2024-02-29'), extract(month FROM DATE '2024-02-29');
--> extract(YEAR FROM DATE '2024-02-29'): int | extract(month FROM DATE '2024-02-29'): int
--> 2024 | 2
SELECT count(*), count(ALL a), count(DISTINCT a), sum(a) FILTER (WHERE b > 9) FROM t;
--> count(1): bigint | count(a): bigint | count(DISTINCT a): bigint | sum(a) FILTER (WHERE (b > 9)): bigint
--> 1 | 1 | 1 | NULL

SELECT CAST(a + 1 AS LONG), TRY_CAST('x' AS INTEGER), '7'::SHORT::string, -1::string FROM t;
--> CAST((a + 1) AS BIGINT): bigint | TRY_CAST(x AS INT): int | CAST(CAST(7 AS SMALLINT) AS STRING): string | CAST(-1 AS STRING): string
--> 7 | NULL | '7' | '-1'
SELECT CAST(1 AS DEC), CAST(1 AS NUMERIC(5)), CAST(1 AS DECIMAL(5, 2)), CAST(1 AS REAL);
--> CAST(1 AS DECIMAL(10,0)): decimal(10,0) | CAST(1 AS DECIMAL(5,0)): decimal(5,0) | CAST(1 AS DECIMAL(5,2)): decimal(5,2) | CAST(1 AS FLOAT): float
--> 1 | 1 | 1.00 | 1.0
SELECT CAST('abc' AS VARCHAR(2));
--> CAST(abc AS STRING): string
--> 'abc'
SELECT CAST(1 AS number);
--> error UNSUPPORTED_DATATYPE
SELECT CAST(1 AS VARCHAR);
--> error DATATYPE_MISSING_SIZE
SELECT CAST(1 AS DECIMAL(39));
--> error DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION
SELECT CAST(1 AS ARRAY);
--> error INCOMPLETE_TYPE_DEFINITION.ARRAY
