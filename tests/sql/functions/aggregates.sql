CREATE TEMP VIEW t AS SELECT * FROM VALUES (1, 1, 1.25, 0.5D, 'pear'), (1, 2, NULL, 1.5D, 'a string that is not inline'), (1, 2, -7.10, 4D, NULL), (2, NULL, NULL, NULL, NULL), (3, 5, 0.01, 2D, '') AS t(g, i, d, r, s);
--> ok
SELECT g, count(*), count(i, s), count_if(i > 1), sum(i), sum(d), sum(r), avg(i), avg(d), mean(r) FROM t GROUP BY g;
--> g: int | count(1): bigint | count(i, s): bigint | count_if((i > 1)): bigint | sum(i): bigint | sum(d): decimal(13,2) | sum(r): double | avg(i): double | avg(d): decimal(7,6) | mean(r): double
--> 1 | 3 | 2 | 2 | 5 | -5.85 | 6.0 | 1.6666666666667 | -2.925000 | 2.0
--> 2 | 1 | 0 | 0 | NULL | NULL | NULL | NULL | NULL | NULL
--> 3 | 1 | 1 | 1 | 5 | 0.01 | 2.0 | 5.0 | 0.010000 | 2.0
SELECT g, min(d), max(r), min(s), max(s), max(array(i, g)), min_by(s, r), max_by(s, r), bool_and(i > 1), bool_or(i > 1), bit_and(i), bit_xor(i) FROM t GROUP BY g;
--> g: int | min(d): decimal(3,2) | max(r): double | min(s): string | max(s): string | max(array(i, g)): array<int> | min_by(s, r): string | max_by(s, r): string | bool_and((i > 1)): boolean | bool_or((i > 1)): boolean | bit_and(i): int | bit_xor(i): int
--> 1 | -7.10 | 4.0 | 'a string that is not inline' | 'pear' | [2, 1] | 'pear' | NULL | false | true | 0 | 1
--> 2 | NULL | NULL | NULL | NULL | [NULL, 2] | NULL | NULL | NULL | NULL | NULL | NULL
--> 3 | 0.01 | 2.0 | '' | '' | [5, 3] | '' | '' | true | true | 5 | 5
SELECT count(*), sum(d), avg(i), min(s), first(s), collect_list(i), stddev(r), sum(NULL) FROM t WHERE g > 9;
--> count(1): bigint | sum(d): decimal(13,2) | avg(i): double | min(s): string | first(s): string | collect_list(i): array<int> | stddev(r): double | sum(NULL): double
--> 0 | NULL | NULL | NULL | NULL | [] | NULL | NULL
SELECT g, var_pop(r), variance(r), stddev(r), skewness(r), kurtosis(r), covar_samp(r, i), corr(r, i) FROM t GROUP BY g;
--> g: int | var_pop(r): double | variance(r): double | stddev(r): double | skewness(r): double | kurtosis(r): double | covar_samp(r, i): double | corr(r, i): double
--> 1 | 2.1666666666667 | 3.25 | 1.802775637732 | 0.47033046033699 | -1.5 | 0.75 | 0.72057669212289
--> 2 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 3 | 0.0 | NULL | NULL | NULL | NULL | NULL | NULL
SELECT regr_count(r, i), regr_slope(r, i), regr_intercept(r, i), regr_r2(r, i), regr_r2(1, i), regr_r2(i, 1), regr_sxx(r, i), regr_avgx(r, d), regr_avgy(i, d) FROM t;
--> regr_count(r, i): bigint | regr_slope(r, i): double | regr_intercept(r, i): double | regr_r2(r, i): double | regr_r2(1, i): double | regr_r2(i, 1): double | regr_sxx(r, i): double | regr_avgx(r, d): decimal(7,6) | regr_avgy(i, d): double
--> 4 | 0.16666666666667 | 1.5833333333333 | 0.038461538461538 | 1.0 | NULL | 9.0 | -1.946667 | 2.6666666666667
SELECT corr(1, i) FROM t;
--> error DIVIDE_BY_ZERO
SELECT g, sort_array(collect_list(s)), sort_array(collect_set(i)), median(d), percentile(r, array(0, 0.3)), percentile_approx(i, 0.5), mode(i) FROM t GROUP BY g;
--> g: int | sort_array(collect_list(s), true): array<string> | sort_array(collect_set(i), true): array<int> | median(d): double | percentile(r, array(0, 0.3), 1): array<double> | percentile_approx(i, 0.5, 10000): int | mode(i): int
--> 1 | ['a string that is not inline', 'pear'] | [1, 2] | -2.925 | [0.5, 1.1] | 2 | 2
--> 2 | [] | [] | NULL | NULL | NULL | NULL
--> 3 | [''] | [5] | 0.01 | [2.0, 2.0] | 5 | 5
SELECT percentile(r, 2) FROM t;
--> error DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE
SELECT max(map(1, 1));
--> error DATATYPE_MISMATCH.INVALID_ORDERING_TYPE
SELECT sum(true);
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- Whole batches, in few groups and in many.
SELECT id % 3 AS g, count(*), sum(id), sum(id * 0.01), sum(id * 1e25BD), avg(id * 0.01), min(-id), sum(id / 4) FROM range(10000) GROUP BY g;
--> g: bigint | count(1): bigint | sum(id): bigint | sum((id * 0.01)): decimal(33,2) | sum((id * 10000000000000000000000000)): decimal(38,0) | avg((id * 0.01)): decimal(27,6) | min((- id)): bigint | sum((id / 4)): double
--> 0 | 3334 | 16668333 | 166683.33 | 166683330000000000000000000000000 | 49.995000 | -9999 | 4167083.25
--> 1 | 3333 | 16661667 | 166616.67 | 166616670000000000000000000000000 | 49.990000 | -9997 | 4165416.75
--> 2 | 3333 | 16665000 | 166650.00 | 166650000000000000000000000000000 | 50.000000 | -9998 | 4166250.0
SELECT sum(s), max(n) FROM (SELECT sum(id * 1.5) AS s, count(id) AS n FROM range(10000) GROUP BY id % 1000);
--> sum(s): decimal(38,1) | max(n): bigint
--> 74992500.0 | 10

-- A short decimal's mean is a double's, rounded.
SELECT avg(CAST(id = 0 AS DECIMAL(5, 2)) * 0.01), avg(CAST(id = 0 AS DECIMAL(20, 4))) FROM range(32);
--> avg((CAST((id = 0) AS DECIMAL(5,2)) * 0.01)): decimal(12,8) | avg(CAST((id = 0) AS DECIMAL(20,4))): decimal(24,8)
--> 0.00031250 | 0.03125000
SELECT CAST(sum(x) AS STRING) AS a, CAST(avg(x) AS STRING) AS b FROM VALUES INTERVAL '1' MONTH, INTERVAL '2' MONTH AS t(x);
--> a: string | b: string
--> "INTERVAL '3' MONTH" | "INTERVAL '0-2' YEAR TO MONTH"

SELECT sum(x) FROM VALUES 9223372036854775807, 1 AS t(x);
--> error ARITHMETIC_OVERFLOW
SELECT sum(x) FROM VALUES 99999999999999999999999999999999999999, 1 AS t(x);
--> error ARITHMETIC_OVERFLOW
SELECT avg(x) FROM VALUES 99999999999999999999999999999999999999 AS t(x);
--> error NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT sum(x) FROM VALUES INTERVAL '2147483647' MONTH, INTERVAL '1' MONTH AS t(x);
--> error INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION
SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'
SELECT sum(x), sum(y), avg(y) FROM VALUES (9223372036854775807, 99999999999999999999999999999999999999), (1, 1) AS t(x, y);
--> sum(x): bigint | sum(y): decimal(38,0) | avg(y): decimal(38,4)
--> -9223372036854775808 | NULL | NULL
