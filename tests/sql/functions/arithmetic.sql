-- Result types.
SELECT 1Y + 1S AS a, 1 + 1L AS b, 1 + 1.5F AS c, 1.5 + 1F AS d, '1' + 1 AS e, '1' + 1.5 AS f, NULL + NULL AS g, 1 / 2 AS h, 1F / 2F AS i, '4' div 2 AS j;
--> a: smallint | b: bigint | c: double | d: double | e: bigint | f: double | g: double | h: double | i: double | j: bigint
--> 2 | 2 | 2.5 | 2.5 | 2 | 2.5 | NULL | 0.5 | 0.5 | 2
SELECT 1 + 1.5, 1Y + 1.5, 1000L * 1.5, 5 % 1.5, 1.5 div 1, -'1', +1, negative(1), mod(7, -2), NULL + 1.5;
--> (1 + 1.5): decimal(3,1) | (1 + 1.5): decimal(5,1) | (1000 * 1.5): decimal(7,1) | (5 % 1.5): decimal(2,1) | (1.5 div 1): bigint | (- 1): double | (+ 1): int | negative(1): int | mod(7, -2): int | (NULL + 1.5): decimal(3,1)
--> 2.5 | 2.5 | 1500.0 | 0.5 | 1 | -1.0 | 1 | -1 | 1 | NULL
SELECT x + 1.5 AS a, x * 1.5 AS b, x / 1.5 AS c, 1.5 / x AS d, x % 1.5 AS e, pmod(-x, 1.5) AS f FROM VALUES 7 AS t(x);
--> a: decimal(12,1) | b: decimal(13,1) | c: decimal(17,6) | d: decimal(13,12) | e: decimal(2,1) | f: decimal(2,1)
--> 8.5 | 10.5 | 4.666667 | 0.214285714286 | 1.0 | 0.5
SELECT '1' + '1';
--> error DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE
SELECT '1.5' / 2;
--> error CAST_INVALID_INPUT
SELECT 1 + true;
--> error DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
SELECT 1.5D div 1;
--> error DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

-- Decimals past 64 and 128 bits, and the digits that give way.
CREATE TEMP VIEW wide AS SELECT CAST(a AS DECIMAL(38, 10)) AS a, CAST(b AS DECIMAL(38, 30)) AS b, CAST(c AS DECIMAL(38, 38)) AS c FROM VALUES
  ('1234567890123456789012.0123456789', '12345678.999999999999999999999999999999', '0.99999999999999999999999999999999999999'),
  ('-0.0000000005', '-1000.000000000000000000000000000001', '-0.5'),
  ('922337203.6854775808', '0.000000000000000000000000000007', '0.00000000000000000000000000000000000003'),
  (NULL, '1', '0.1') AS t(a, b, c);
--> ok
SELECT a + b, a - b, a * b, c * c, b * c, a + c FROM wide;
--> (a + b): decimal(38,9) | (a - b): decimal(38,9) | (a * b): decimal(38,6) | (c * c): decimal(38,37) | (b * c): decimal(38,29) | (a + c): decimal(38,9)
--> -1000.000000001 | 1000.000000000 | 0.000001 | 0.2500000000000000000000000000000000000 | 500.00000000000000000000000000000 | -0.500000001
--> 1234567890123469134691.012345679 | 1234567890123444443333.012345679 | 15241578875171467887513031563.788736 | 1.0000000000000000000000000000000000000 | 12345679.00000000000000000000000000000 | 1234567890123456789013.012345679
--> 922337203.685477581 | 922337203.685477581 | 0.000000 | 0E-37 | 0E-29 | 922337203.685477581
--> NULL | NULL | NULL | 0.0100000000000000000000000000000000000 | 0.10000000000000000000000000000 | NULL
SELECT try_divide(a, b), b / a, c / b, try_divide(b, c), c / c FROM wide;
--> try_divide(a, b): decimal(38,6) | (b / a): decimal(38,20) | (c / b): decimal(38,8) | try_divide(b, c): decimal(38,6) | (c / c): decimal(38,6)
--> 0.000000 | 2000000000000.00000000000000000000 | 0.00050000 | 2000.000000 | 1.000000
--> 99999999199999.999110 | 1.000000E-14 | 8E-8 | 12345679.000000 | 1.000000
--> NULL | 0E-20 | 0E-8 | 233333333.333333 | 1.000000
--> NULL | NULL | 0.10000000 | 10.000000 | 1.000000
SELECT a % b, b % a, pmod(a, b), pmod(b, a), pmod(c, b), b div a FROM wide;
--> (a % b): decimal(38,30) | (b % a): decimal(38,30) | pmod(a, b): decimal(38,30) | pmod(b, a): decimal(38,30) | pmod(c, b): decimal(38,38) | (b div a): bigint
--> -5.00000000000000000000E-10 | -1E-30 | -5.00000000000000000000E-10 | -1E-30 | -0.50000000000000000000000000000000000000 | 2000000000000
--> 12334691.012345678900000099999999199999 | 12345678.999999999999999999999999999999 | 12334691.012345678900000099999999199999 | 12345678.999999999999999999999999999999 | 0.99999999999999999999999999999999999999 | 0
--> 2E-30 | 7E-30 | 2E-30 | 7E-30 | 3E-38 | 0
--> NULL | NULL | NULL | NULL | 0.10000000000000000000000000000000000000 | NULL
SELECT x * y, x + y, x - y FROM VALUES (999999999999999999BD, 999999999999999999BD), (2BD, -3BD) AS t(x, y);
--> (x * y): decimal(37,0) | (x + y): decimal(19,0) | (x - y): decimal(19,0)
--> -6 | -1 | 5
--> 999999999999999998000000000000000001 | 1999999999999999998 | 0
SELECT 99999999999999999999999999999999999999 * 10;
--> error NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT 99999999999999999999999999999999999999 / 0.1;
--> error NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

-- Overflow and zero divisors fail only the rows that reach them.
SELECT 2147483647 + 1;
--> error ARITHMETIC_OVERFLOW
SELECT 127Y + 1Y;
--> error BINARY_ARITHMETIC_OVERFLOW
SELECT 4294967296 * 4294967296;
--> error ARITHMETIC_OVERFLOW
SELECT -(-128Y);
--> error ARITHMETIC_OVERFLOW
SELECT abs(-9223372036854775808L);
--> error ARITHMETIC_OVERFLOW
SELECT -9223372036854775808L div -1;
--> error ARITHMETIC_OVERFLOW
SELECT -9223372036854775808L % -1 AS a, pmod(-7, -3) AS b, pmod(-2147483647, -2147483648) AS c, pmod(-1.5D, 4) AS d;
--> a: bigint | b: int | c: int | d: double
--> 0 | -1 | 1 | 2.5
SELECT 1 / 0;
--> error DIVIDE_BY_ZERO
SELECT 1.0 % 0;
--> error REMAINDER_BY_ZERO
SELECT CASE WHEN x <> 0 THEN 6 / x END AS a, if(x < 5, x + 1, 0) AS b FROM VALUES 0, 2, 2147483647, NULL AS t(x);
--> a: double | b: int
--> 2.7939677251475e-09 | 0
--> 3.0 | 3
--> NULL | 0
--> NULL | 1
SELECT try_add(2147483647, x), try_subtract(-128Y, 1Y), try_multiply(1e37BD, 100), try_divide(1, x - 1), try_mod(1, x - 1) FROM VALUES 0, 1 AS t(x);
--> try_add(2147483647, x): int | try_subtract(-128, 1): tinyint | try_multiply(10000000000000000000000000000000000000, 100): decimal(38,0) | try_divide(1, (x - 1)): double | try_mod(1, (x - 1)): int
--> 2147483647 | NULL | NULL | -1.0 | 0
--> NULL | NULL | NULL | NULL | NULL

SET spark.sql.decimalOperations.allowPrecisionLoss = false;
--> key: string | value: string
--> 'spark.sql.decimalOperations.allowPrecisionLoss' | 'false'
SELECT b + b, b / b, c * c FROM wide;
--> (b + b): decimal(38,30) | (b / b): decimal(38,18) | (c * c): decimal(38,38)
--> -2000.000000000000000000000000000002 | 1.000000000000000000 | 0.25000000000000000000000000000000000000
--> 1.4E-29 | 1.000000000000000000 | 0E-38
--> 2.000000000000000000000000000000 | 1.000000000000000000 | 0.01000000000000000000000000000000000000
--> 24691357.999999999999999999999999999998 | 1.000000000000000000 | 0.99999999999999999999999999999999999998
SET spark.sql.decimalOperations.allowPrecisionLoss = true;
--> key: string | value: string
--> 'spark.sql.decimalOperations.allowPrecisionLoss' | 'true'

SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'
SELECT 2147483647 + 1 AS a, 127Y * 2Y AS b, -(-128Y) AS c, 1 / 0 AS d, 1 % 0 AS e, 1 div 0 AS f, 1e37BD * 100 AS g, '1' + '1' AS h, 1 + 1.5F AS i, 'x' * 2 AS j;
--> a: int | b: tinyint | c: tinyint | d: double | e: int | f: bigint | g: decimal(38,0) | h: double | i: float | j: double
--> -2147483648 | -2 | -128 | NULL | NULL | NULL | NULL | 2.0 | 2.5 | NULL
