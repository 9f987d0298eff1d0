-- Casts between numbers, booleans and strings.
SELECT s, try_cast(s AS TINYINT) a, try_cast(s AS BIGINT) b, try_cast(s AS BOOLEAN) c
FROM VALUES (' 1 '), ('+127'), ('128'), ('-0'), ('1.0'), ('-'), (''), ('1e2'), ('YES'), ('f'),
  ('-9223372036854775808'), ('9223372036854775808'), (NULL) t(s);
--> s: string | a: tinyint | b: bigint | c: boolean
--> ' 1 ' | 1 | 1 | true
--> '' | NULL | NULL | NULL
--> '+127' | 127 | 127 | NULL
--> '-' | NULL | NULL | NULL
--> '-0' | 0 | 0 | NULL
--> '-9223372036854775808' | NULL | -9223372036854775808 | NULL
--> '1.0' | NULL | NULL | NULL
--> '128' | NULL | 128 | NULL
--> '1e2' | NULL | NULL | NULL
--> '9223372036854775808' | NULL | NULL | NULL
--> 'YES' | NULL | NULL | true
--> 'f' | NULL | NULL | false
--> NULL | NULL | NULL | NULL

SELECT s, string(try_cast(s AS DOUBLE)) d, string(try_cast(s AS FLOAT)) f
FROM VALUES ('1e7'), ('9999999'), ('.001'), ('0.00099'), ('-0'), ('1.5f'), ('0x1.8p1'), ('0x10'),
  ('1e400'), ('1e-400'), ('5e-324'), ('-INF'), ('nan'), ('-nan'), ('1e'), ('.'), ('1_0'), ('5.') t(s);
--> s: string | d: string | f: string
--> '-0' | '-0.0' | '-0.0'
--> '-INF' | '-Infinity' | '-Infinity'
--> '-nan' | NULL | NULL
--> '.' | NULL | NULL
--> '.001' | '0.001' | '0.001'
--> '0.00099' | '9.9E-4' | '9.9E-4'
--> '0x1.8p1' | '3.0' | '3.0'
--> '0x10' | NULL | NULL
--> '1.5f' | '1.5' | '1.5'
--> '1_0' | NULL | NULL
--> '1e' | NULL | NULL
--> '1e-400' | '0.0' | '0.0'
--> '1e400' | 'Infinity' | 'Infinity'
--> '1e7' | '1.0E7' | '1.0E7'
--> '5.' | '5.0' | '5.0'
--> '5e-324' | '4.9E-324' | '0.0'
--> '9999999' | '9999999.0' | '9999999.0'
--> 'nan' | 'NaN' | 'NaN'

SELECT s, try_cast(s AS DECIMAL(5,2)) d
FROM VALUES ('999.994'), ('999.995'), ('-.005'), ('1e2'), ('12345e-4'), ('1e-99'), ('0e9'), ('1e'),
  ('00000000000000000000000000000000000000001'), ('1,5'), ('1e+-1') t(s);
--> s: string | d: decimal(5,2)
--> '-.005' | -0.01
--> '00000000000000000000000000000000000000001' | 1.00
--> '0e9' | 0.00
--> '1,5' | NULL
--> '12345e-4' | 1.23
--> '1e' | NULL
--> '1e+-1' | NULL
--> '1e-99' | 0.00
--> '1e2' | 100.00
--> '999.994' | 999.99
--> '999.995' | NULL

-- One value out of range takes the batch off the dense loop, and changes no other answer.
SELECT try_cast(v AS SMALLINT) a, try_cast(v AS DECIMAL(6,1)) b, CAST(v AS DECIMAL(38,18)) c,
  CAST(v AS DECIMAL(20,0)) d, CAST(v AS DOUBLE) e
FROM VALUES (0L), (-32768L), (99999L), (100000L), (-9223372036854775808L), (NULL) t(v);
--> a: smallint | b: decimal(6,1) | c: decimal(38,18) | d: decimal(20,0) | e: double
--> -32768 | -32768.0 | -32768.000000000000000000 | -32768 | -32768.0
--> 0 | 0.0 | 0E-18 | 0 | 0.0
--> NULL | 99999.0 | 99999.000000000000000000 | 99999 | 99999.0
--> NULL | NULL | -9223372036854775808.000000000000000000 | -9223372036854775808 | -9.2233720368548e+18
--> NULL | NULL | 100000.000000000000000000 | 100000 | 100000.0
--> NULL | NULL | NULL | NULL | NULL

SELECT CAST(v AS DECIMAL(25,2)) a, CAST(CAST(v AS DECIMAL(25,2)) AS DECIMAL(30,6)) b,
  CAST(v AS DECIMAL(5,1)) c, CAST(v AS INT) d, string(CAST(v AS DOUBLE)) e, CAST(v AS BOOLEAN) f
FROM VALUES (1.25), (-1.25), (0.00), (999.94), (NULL) t(v);
--> a: decimal(25,2) | b: decimal(30,6) | c: decimal(5,1) | d: int | e: string | f: boolean
--> -1.25 | -1.250000 | -1.3 | -1 | '-1.25' | true
--> 0.00 | 0.000000 | 0.0 | 0 | '0.0' | false
--> 1.25 | 1.250000 | 1.3 | 1 | '1.25' | true
--> 999.94 | 999.940000 | 999.9 | 999 | '999.94' | true
--> NULL | NULL | NULL | NULL | NULL | NULL

SELECT try_cast(v AS INT) a, try_cast(v AS TINYINT) b, try_cast(v AS BIGINT) c,
  try_cast(v AS DECIMAL(20,3)) d
FROM VALUES (-128.9D), (127.9D), (-129D), (2147483647.9D), (2147483648D), (1.0005D), (1e19),
  (-9223372036854775808D), (-9223372036854777856D), (double('nan')) t(v);
--> a: int | b: tinyint | c: bigint | d: decimal(20,3)
--> -128 | -128 | -128 | -128.900
--> -129 | NULL | -129 | -129.000
--> 1 | 1 | 1 | 1.001
--> 127 | 127 | 127 | 127.900
--> 2147483647 | NULL | 2147483647 | 2147483647.900
--> NULL | NULL | -9223372036854775808 | NULL
--> NULL | NULL | 2147483648 | 2147483648.000
--> NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL

-- A row that is filtered out, or a branch not taken, raises nothing.
SELECT CASE WHEN s <> 'x' THEN CAST(s AS INT) END v FROM VALUES ('1'), ('x') t(s);
--> v: int
--> 1
--> NULL

SELECT CAST(s AS INT) FROM VALUES ('1'), ('1.5') t(s);
--> error CAST_INVALID_INPUT

SELECT CAST(300 AS TINYINT);
--> error CAST_OVERFLOW

SELECT CAST(99.95 AS DECIMAL(3,1));
--> error NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT CAST('1e39' AS DECIMAL(38,0));
--> error NUMERIC_OUT_OF_SUPPORTED_RANGE

SELECT CAST(1 AS BINARY);
--> error DATATYPE_MISMATCH.CAST_WITH_CONF_SUGGESTION

SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'

SELECT s, CAST(s AS INT) v FROM VALUES ('1.9'), ('-.5'), ('1.x'), ('2147483648'), ('x') t(s);
--> s: string | v: int
--> '-.5' | 0
--> '1.9' | 1
--> '1.x' | NULL
--> '2147483648' | NULL
--> 'x' | NULL

SELECT CAST(v AS TINYINT) a, CAST(v AS INT) b, CAST(v AS BIGINT) c
FROM VALUES (300.7D), (1e10), (-1e30), (double('nan')) t(v);
--> a: tinyint | b: int | c: bigint
--> -1 | 2147483647 | 10000000000
--> 0 | -2147483648 | -9223372036854775808
--> 0 | 0 | 0
--> 44 | 300 | 300

SELECT CAST(300 AS TINYINT) a, CAST(4294967297.5 AS INT) b, CAST(99.95 AS DECIMAL(3,1)) c,
  CAST(258S AS BINARY) d, string(0.000000012) e;
--> a: tinyint | b: int | c: decimal(3,1) | d: binary | e: string
--> 44 | 1 | NULL | x'0102' | '1.2E-8'

-- Java 17 prints more digits of a large whole number than it needs to.
SELECT string(float(v)) f, string(double(v)) d
FROM VALUES (2147483648L), (123456789012L), (282879384806159000L), (9223372036854775807L) t(v);
--> f: string | d: string
--> '1.23456791E11' | '1.23456789012E11'
--> '2.14748365E9' | '2.147483648E9'
--> '2.82879379E17' | '2.82879384806159008E17'
--> '9.223372E18' | '9.223372036854776E18'
