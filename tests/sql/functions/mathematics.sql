SELECT round(2.5), bround(2.5), round(-99.95, 1), round(1234.5, -2), bround(35, -1), round(1.005D, 2), round(2.5F), round(-0.1D), round(15, 3), round(1.5, NULL), round(1.25, '1');
--> round(2.5, 0): decimal(2,0) | bround(2.5, 0): decimal(2,0) | round(-99.95, 1): decimal(4,1) | round(1234.5, -2): decimal(5,0) | bround(35, -1): int | round(1.005, 2): double | round(2.5, 0): float | round(-0.1, 0): double | round(15, 3): int | round(1.5, NULL): decimal(2,0) | round(1.25, 1): decimal(3,1)
--> 3 | 2 | -100.0 | 1200 | 40 | 1.01 | 3.0 | 0.0 | 15 | NULL | 1.3
SELECT round(1e300D, -301) AS a, round(1.5e-50D, 50) AS b, round(double('NaN')) AS c, round(5, -50) AS d, bround(0.125D, 2) AS e;
--> a: double | b: double | c: double | d: int | e: double
--> 0.0 | 2e-50 | nan | 0 | 0.12
SELECT round(127Y, -1);
--> error ARITHMETIC_OVERFLOW
SELECT round(1.5, x) FROM VALUES 1, 2 AS t(x);
--> error DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
SELECT floor(-1.5), ceil(1.01), ceiling(5), floor(1e30D), ceil(double('NaN')), floor(3.149, 2), ceil(1234, -2), ceil(0.001, -1), floor('1.5'), floor(5BD);
--> FLOOR(-1.5): decimal(2,0) | CEIL(1.01): decimal(2,0) | ceiling(5): bigint | FLOOR(1.0E30): bigint | CEIL(NaN): bigint | floor(3.149, 2): decimal(4,2) | ceil(1234, -2): decimal(11,0) | ceil(0.001, -1): decimal(2,0) | FLOOR(1.5): bigint | FLOOR(5): decimal(1,0)
--> -2 | 2 | 5 | 9223372036854775807 | 0 | 3.14 | 1300 | 10 | 1 | 5
SELECT sqrt(-1), ln(-1), log(10), log(1, 1), log2(8), power(-8, 0.5), pow(1, double('NaN')), signum(-0.5), rint(-2.5), degrees(1), asinh(-1), factorial(21), atan2(-0.0D, -1);
--> SQRT(-1): double | ln(-1): double | LOG(E(), 10): double | LOG(1, 1): double | LOG2(8): double | POWER(-8, 0.5): double | pow(1, NaN): double | SIGNUM(-0.5): double | rint(-2.5): double | DEGREES(1): double | ASINH(-1): double | factorial(21): bigint | ATAN2(-0.0, -1): double
--> nan | NULL | 2.302585092994 | nan | 3.0 | nan | nan | -1.0 | -2.0 | 57.295779513082 | -0.88137358701954 | NULL | 3.1415926535898
SELECT width_bucket(x, 0, 10, 5), width_bucket(x, 10, 0, 5), width_bucket(x, 1, 1, 5) FROM VALUES -1, 0, 3, 10 AS t(x);
--> width_bucket(x, 0, 10, 5): bigint | width_bucket(x, 10, 0, 5): bigint | width_bucket(x, 1, 1, 5): bigint
--> 0 | 6 | NULL
--> 1 | 6 | NULL
--> 2 | 4 | NULL
--> 6 | 1 | NULL
SELECT 3Y & 5L, 1 | '2', ~5S, shiftleft(1Y, 9), 1L << 65, -1 >>> 1, bit_count(-1Y), bit_count(-1), bit_count(true), getbit(4, 2);
--> (3 & 5): bigint | (1 | 2): bigint | ~5: smallint | shiftleft(1, 9): int | (1 << 65): bigint | (-1 >>> 1): int | bit_count(-1): int | bit_count(-1): int | bit_count(true): int | getbit(4, 2): tinyint
--> 1 | 3 | -6 | 512 | 2 | 2147483647 | 64 | 64 | 1 | 1
SELECT bit_get(1Y, 8);
--> error INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE
SELECT bin(-2), conv('zz', 36, 2), conv('-1', 10, 16), conv('12x', 10, 10), conv('ffffffffffffffff', 16, -10), conv('1', 1, 10), conv('', 2, 10);
--> bin(-2): string | conv(zz, 36, 2): string | conv(-1, 10, 16): string | conv(12x, 10, 10): string | conv(ffffffffffffffff, 16, -10): string | conv(1, 1, 10): string | conv(, 2, 10): string
--> '1111111111111111111111111111111111111111111111111111111111111110' | '10100001111' | 'FFFFFFFFFFFFFFFF' | '12' | '-1' | NULL | NULL
SELECT conv('ffffffffffffffffff', 16, 10);
--> error ARITHMETIC_OVERFLOW
SELECT hash(true, 1Y, 2S, 3, 4L) AS a, hash(-0.0D, 1.5F, double('NaN'), NULL) AS b, hash('héllo wörld', x'80FF') AS c, hash(-1.50, -12345678901234567890.12, 12345678901234567890123456789012345678) AS d, hash(array(1, NULL), ('a', DATE '2020-01-01')) AS e;
--> a: int | b: int | c: int | d: int | e: int
--> -2049861496 | 235864862 | 69580395 | -1176299907 | 1377751333
SELECT xxhash64(true, 1Y, 2S, 3, 4L) AS a, xxhash64(-0.0D, 1.5F, NULL) AS b, xxhash64('a string of more than thirty-two bytes') AS c, xxhash64(CAST(-128 AS DECIMAL(20, 0)), CAST(128 AS DECIMAL(20, 0))) AS d;
--> a: bigint | b: bigint | c: bigint | d: bigint
--> 4317835674416968522 | 1506058292714263758 | -6367996749903619306 | -3362475988937320562
SELECT sha2('', 224) AS a, sha2('', 1) AS b, md5(x'00') AS c, crc32('') AS d;
--> a: string | b: string | c: string | d: bigint
--> 'd14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f' | NULL | '93b885adfe0da089cdf634904fd59f71' | 0

SELECT bit_count('true');
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- A constant parameter may be computed, also where no optimizer rule folds it.
SELECT x, round(x, 2 - 1) FROM VALUES (round(1.255, 1 + 1)) AS t(x);
--> x: decimal(4,2) | round(x, (2 - 1)): decimal(4,1)
--> 1.26 | 1.3
