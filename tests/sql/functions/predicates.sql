CREATE TEMP VIEW reals AS SELECT CAST(x AS DOUBLE) AS x FROM VALUES 'NaN', '-0.0', 'Infinity', NULL AS t(x);
--> ok
SELECT x, x = x, x = 0, x > 1e308, x <=> NULL, CAST(x AS FLOAT) >= double('Infinity'), x IN (0, double('NaN')) FROM reals;
--> x: double | (x = x): boolean | (x = 0): boolean | (x > 1.0E308): boolean | (x <=> NULL): boolean | (CAST(x AS FLOAT) >= Infinity): boolean | (x IN (0, NaN)): boolean
--> -0.0 | true | true | false | false | false | true
--> NULL | NULL | NULL | NULL | true | NULL | NULL
--> inf | true | false | true | false | true | false
--> nan | true | false | true | false | true | true
SELECT 1 = 1.0, 1 <> 2, '10' > 9, 'é' > 'z', x'01' < x'FF', true > false, 9007199254740993 = 9007199254740992D, NULL = NULL;
--> (1 = 1.0): boolean | (NOT (1 = 2)): boolean | (10 > 9): boolean | (é > z): boolean | (X'01' < X'FF'): boolean | (true > false): boolean | (9007199254740993 = 9.007199254740992E15): boolean | (NULL = NULL): boolean
--> true | true | true | true | true | true | true | NULL
SELECT array(1, NULL) < array(1, 2) AS a, (1, 'a') = (1, 'a') AS b, DATE '2020-01-01' < TIMESTAMP '2020-01-01 00:00:01' AS c, DATE '2020-01-01' = '2020-01-01' AS d;
--> a: boolean | b: boolean | c: boolean | d: boolean
--> true | true | true | true
SELECT 1 = true;
--> error DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
SELECT map(1, 1) = map(1, 1);
--> error DATATYPE_MISMATCH.INVALID_ORDERING_TYPE
SELECT 1 IN (true);
--> error DATATYPE_MISMATCH.DATA_DIFF_TYPES

-- A short list is compared, and a long one is a set.
SELECT x, x IN (1, 2), x IN (1, NULL), x NOT IN (2, y), x IN (0, 1, 3, 4, 5, 6, 7, 8, 9) AS a, x IN (1, 3, 4, 5, 6, 7, 8, 9, NULL) AS b, x IN (0, 3, 4, 5, 6, 7, 8, 9, y) AS c FROM VALUES (0, 1), (1, NULL), (2, 2), (NULL, 1) AS t(x, y);
--> x: int | (x IN (1, 2)): boolean | (x IN (1, NULL)): boolean | (NOT (x IN (2, y))): boolean | a: boolean | b: boolean | c: boolean
--> 0 | false | NULL | true | true | NULL | true
--> 1 | true | true | NULL | true | true | NULL
--> 2 | true | NULL | false | false | NULL | true
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
SELECT s, s IN ('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'longer than a view') AS found FROM VALUES 'a', '', 'longer than a view', 'longer than a vieW' AS t(s);
--> s: string | found: boolean
--> '' | false
--> 'a' | true
--> 'longer than a vieW' | false
--> 'longer than a view' | true
SELECT x BETWEEN 1 AND NULL, x IS NULL, NOT x > 1 FROM VALUES 0, 2, NULL AS t(x);
--> between(x, 1, NULL): boolean | (x IS NULL): boolean | (NOT (x > 1)): boolean
--> NULL | false | false
--> NULL | true | NULL
--> false | false | true

-- A random value is drawn once: a fifth of the rows pass, not 36%.
SELECT count(*) BETWEEN 3000 AND 5000 AS plausible FROM range(20000) WHERE rand() BETWEEN 0.4 AND 0.6;
--> plausible: boolean
--> true

SELECT rand() BETWEEN 2 AND NULL AS a, rand() BETWEEN 0 AND NULL AS b, rand() BETWEEN 0 AND 1 AS c;
--> a: boolean | b: boolean | c: boolean
--> false | NULL | true

SELECT greatest(1, NULL, 2.5), least(NULL, NULL), nvl('1', 2), nvl2(1, 2Y, 3L), nullif(1, 1.0), nanvl(float('NaN'), 2F), isnan(NULL), if(NULL, 1, 2), typeof(array(1));
--> greatest(1, NULL, 2.5): decimal(11,1) | least(NULL, NULL): void | nvl(1, 2): bigint | nvl2(1, 2, 3): bigint | nullif(1, 1.0): int | nanvl(NaN, 2.0): float | isnan(NULL): boolean | (IF(NULL, 1, 2)): int | typeof(array(1)): string
--> 2.5 | NULL | 1 | 2 | NULL | 2.0 | false | 2 | 'array<int>'
SELECT greatest(1, 'a');
--> error DATATYPE_MISMATCH.DATA_DIFF_TYPES
SELECT raise_error('stop');
--> error USER_RAISED_EXCEPTION

SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'
SELECT 1 = true AS a, '1.5' = 1 AS b, '1.5' = 1.5 AS c, 1 IN ('1.0') AS d, nvl('1', 2) AS e;
--> a: boolean | b: boolean | c: boolean | d: boolean | e: string
--> true | true | true | false | '1'
