-- A whole number takes the narrowest type that holds it, with its minus sign.
SELECT 2147483647, 2147483648, -2147483648, -9223372036854775808, 9223372036854775808;
--> 2147483647: int | 2147483648: bigint | -2147483648: int | -9223372036854775808: bigint | 9223372036854775808: decimal(19,0)
--> 2147483647 | 2147483648 | -2147483648 | -9223372036854775808 | 9223372036854775808
SELECT 1Y, -128y, 1S, 1L, 1.5F, 1D, 1BD, 1e3, 1E-2BD, 1e3bd;
--> 1: tinyint | -128: tinyint | 1: smallint | 1: bigint | 1.5: float | 1.0: double | 1: decimal(1,0) | 1000.0: double | 0.01: decimal(2,2) | 1000: decimal(4,0)
--> 1 | -128 | 1 | 1 | 1.5 | 1.0 | 1 | 1000.0 | 0.01 | 1000
SELECT 1.0, .5, 1., 0.00, 00.10, 0.0000001, -0.0, -0.0D;
--> 1.0: decimal(2,1) | 0.5: decimal(1,1) | 1: decimal(1,0) | 0.00: decimal(2,2) | 0.10: decimal(2,2) | 1E-7: decimal(7,7) | 0.0: decimal(1,1) | -0.0: double
--> 1.0 | 0.5 | 1 | 0.00 | 0.10 | 1E-7 | 0.0 | -0.0
SELECT 128Y;
--> error INVALID_NUMERIC_LITERAL_RANGE
SELECT 9223372036854775808L;
--> error INVALID_NUMERIC_LITERAL_RANGE
SELECT 1e400;
--> error INVALID_NUMERIC_LITERAL_RANGE
SELECT 1e39F;
--> error INVALID_NUMERIC_LITERAL_RANGE
SELECT 111111111111111111111111111111111111111;
--> error DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION

-- Digits may begin a name.
SELECT 1st, t.1st, 1e3x FROM VALUES (1, 2) t(1st, 1e3x);
--> 1st: int | 1st: int | 1e3x: int
--> 1 | 1 | 2

SELECT 'it''s' AS a, "say ""hi""" AS b, 'it\'s' AS c, 'one' "two" 'three' AS d, '' AS e;
--> a: string | b: string | c: string | d: string | e: string
--> "it's" | 'say "hi"' | "it's" | 'onetwothree' | ''
SELECT '\t\n\r\b\0\Z\\\q' AS simple, '\%\_' AS for_like, r'\n' AS raw, R"a\" AS raw_end;
--> simple: string | for_like: string | raw: string | raw_end: string
--> '\t\n\r\x08\x00\x1a\\q' | '\\%\\_' | '\\n' | 'a\\'
SELECT '\u00e9\101\U0001F600\ud83d\ude00' AS codes, '\u00zz\477' AS not_codes;
--> codes: string | not_codes: string
--> 'éA😀😀' | 'u00zz477'
SELECT X'0aFF', x'abc', x'';
--> X'0AFF': binary | X'0ABC': binary | X'': binary
--> x'0aff' | x'0abc' | x''
SELECT X'0g';
--> error INVALID_TYPED_LITERAL

SELECT NULL, TRUE, false;
--> NULL: void | true: boolean | false: boolean
--> NULL | true | false
SELECT DATE '2024-02-29', DATE '2024-3', DATE 'epoch';
--> DATE '2024-02-29': date | DATE '2024-03-01': date | DATE '1970-01-01': date
--> 2024-02-29 | 2024-03-01 | 1970-01-01
SELECT TIMESTAMP '2024-02-29 13:05:00.25', TIMESTAMP_LTZ '2024-02-29 13:05:00+01:00';
--> TIMESTAMP '2024-02-29 13:05:00.25': timestamp | TIMESTAMP '2024-02-29 12:05:00': timestamp
--> 2024-02-29 13:05:00.250000 | 2024-02-29 12:05:00
SELECT TIMESTAMP_NTZ '2024-02-29T13:05:00';
--> TIMESTAMP_NTZ '2024-02-29 13:05:00': timestamp_ntz
--> 2024-02-29 13:05:00
SELECT DATE '2023-02-29';
--> error INVALID_TYPED_LITERAL
SELECT INT '1';
--> error UNSUPPORTED_TYPED_LITERAL

-- The written units decide an interval's type.
SELECT INTERVAL 3 DAYS, INTERVAL '2' WEEK, INTERVAL 1 DAY -2 HOURS, INTERVAL 1.5 SECONDS;
--> INTERVAL '3' DAY: interval day | INTERVAL '14' DAY: interval day | INTERVAL '0 22' DAY TO HOUR: interval day to hour | INTERVAL '01.5' SECOND: interval second
--> 3 days, 0:00:00 | 14 days, 0:00:00 | 22:00:00 | 0:00:01.500000
SELECT INTERVAL -'-1' HOUR, INTERVAL '1 minute 3 milliseconds', INTERVAL '1 2:03' DAY TO MINUTE;
--> INTERVAL '01' HOUR: interval hour | INTERVAL '01:00.003' MINUTE TO SECOND: interval minute to second | INTERVAL '1 02:03' DAY TO MINUTE: interval day to minute
--> 1:00:00 | 0:01:00.003000 | 1 day, 2:03:00
SELECT CAST(INTERVAL '1-2' YEAR TO MONTH AS STRING), CAST(INTERVAL 14 MONTHS AS STRING);
--> CAST(INTERVAL '1-2' YEAR TO MONTH AS STRING): string | CAST(INTERVAL '14' MONTH AS STRING): string
--> "INTERVAL '1-2' YEAR TO MONTH" | "INTERVAL '14' MONTH"
SELECT INTERVAL 1 YEAR 1 DAY;
--> error _LEGACY_ERROR_TEMP_0029
SELECT INTERVAL 1.5 DAY;
--> error INVALID_INTERVAL_FORMAT.INVALID_FRACTION
SELECT INTERVAL 'x' DAY;
--> error _LEGACY_ERROR_TEMP_0026
SELECT INTERVAL 'soon';
--> error INVALID_TYPED_LITERAL
SELECT INTERVAL 1 DAY TO HOUR;
--> error _LEGACY_ERROR_TEMP_0027
SELECT INTERVAL '1' DAY TO YEAR;
--> error INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION
