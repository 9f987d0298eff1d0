-- Casts of dates, timestamps and intervals.
SELECT s, string(try_cast(s AS DATE)) d, string(try_cast(s AS TIMESTAMP)) ts,
  string(try_cast(s AS TIMESTAMP_NTZ)) ntz
FROM VALUES ('2024'), ('2024-2'), (' 2024-02-29 '), ('2023-02-29'), ('2024-02-29T'), ('24-02-29'),
  ('2024-02-29 7'), ('2024-02-29 24:00:00'), ('2024-02-29T07:08:09.1234567Z'), ('2024-02 1'),
  ('2024-02-29 07:08:09 Asia/Kolkata'), ('2024-02-29 07:08:09-1:5'), ('2024-02-29 07:08+01'),
  ('2024-02-29 07:08:09+19:00'), ('-0001-12-31'), ('+123456-01-01'), ('20240229') t(s);
--> s: string | d: string | ts: string | ntz: string
--> ' 2024-02-29 ' | '2024-02-29' | '2024-02-29 00:00:00' | '2024-02-29 00:00:00'
--> '+123456-01-01' | '+123456-01-01' | '+123456-01-01 00:00:00' | '+123456-01-01 00:00:00'
--> '-0001-12-31' | '-0001-12-31' | '-0001-12-31 00:00:00' | '-0001-12-31 00:00:00'
--> '2023-02-29' | NULL | NULL | NULL
--> '2024' | '2024-01-01' | '2024-01-01 00:00:00' | '2024-01-01 00:00:00'
--> '2024-02 1' | NULL | NULL | NULL
--> '2024-02-29 07:08+01' | '2024-02-29' | NULL | NULL
--> '2024-02-29 07:08:09 Asia/Kolkata' | '2024-02-29' | '2024-02-29 01:38:09' | '2024-02-29 07:08:09'
--> '2024-02-29 07:08:09+19:00' | '2024-02-29' | NULL | NULL
--> '2024-02-29 07:08:09-1:5' | '2024-02-29' | '2024-02-29 08:13:09' | '2024-02-29 07:08:09'
--> '2024-02-29 24:00:00' | '2024-02-29' | NULL | NULL
--> '2024-02-29 7' | '2024-02-29' | '2024-02-29 07:00:00' | '2024-02-29 07:00:00'
--> '2024-02-29T' | '2024-02-29' | NULL | NULL
--> '2024-02-29T07:08:09.1234567Z' | '2024-02-29' | '2024-02-29 07:08:09.123456' | '2024-02-29 07:08:09.123456'
--> '2024-2' | '2024-02-01' | '2024-02-01 00:00:00' | '2024-02-01 00:00:00'
--> '20240229' | NULL | NULL | NULL
--> '24-02-29' | NULL | NULL | NULL

SELECT CAST(ts AS BIGINT) a, CAST(ts AS DOUBLE) b, CAST(ts AS DECIMAL(12,1)) c, CAST(ts AS DATE) d
FROM VALUES (TIMESTAMP '1969-12-31 23:59:59.75'), (TIMESTAMP '2024-02-29 12:00:00') t(ts);
--> a: bigint | b: double | c: decimal(12,1) | d: date
--> -1 | -0.25 | -0.3 | 1969-12-31
--> 1709208000 | 1709208000.0 | 1709208000.0 | 2024-02-29

SELECT string(timestamp(1)) a, string(timestamp(-1.0000005)) b, string(timestamp(1.5D)) c;
--> a: string | b: string | c: string
--> '1970-01-01 00:00:01' | '1969-12-31 23:59:59' | '1970-01-01 00:00:01.5'

SELECT string(try_cast(s AS INTERVAL DAY TO SECOND)) v
FROM VALUES ('1 2:3:4.5'), ('-0 00:00:00.000001'), ('1 24:00:00'), ('1 02:03'),
  ("interval -'-1 00:00:00' day to second") t(s);
--> v: string
--> "INTERVAL '-0 00:00:00.000001' DAY TO SECOND"
--> "INTERVAL '1 00:00:00' DAY TO SECOND"
--> "INTERVAL '1 02:03:04.5' DAY TO SECOND"
--> NULL
--> NULL

SELECT string(CAST(INTERVAL '-1 02:03:04.5' DAY TO SECOND AS INTERVAL HOUR TO MINUTE)) a,
  CAST(INTERVAL '1-2' YEAR TO MONTH AS INT) b, CAST(INTERVAL '1.25' SECOND AS DECIMAL(3,1)) c,
  string(CAST(90 AS INTERVAL MINUTE)) d, string(CAST(0.0000015 AS INTERVAL SECOND)) e,
  string(CAST('1 week -1.5 seconds' AS INTERVAL)) f;
--> a: string | b: int | c: decimal(3,1) | d: string | e: string | f: string
--> "INTERVAL '-26:03' HOUR TO MINUTE" | 14 | 1.3 | "INTERVAL '90' MINUTE" | "INTERVAL '00.000002' SECOND" | '7 days -1.5 seconds'

SELECT CAST('1-12' AS INTERVAL YEAR TO MONTH);
--> error INVALID_INTERVAL_FORMAT.INTERVAL_PARSING

SELECT CAST(INTERVAL '200' DAY AS TINYINT);
--> error CAST_OVERFLOW

SELECT CAST('noon' AS DATE);
--> error CAST_INVALID_INPUT

-- A time that is skipped moves forward, and one that occurs twice is the earlier.
SET spark.sql.session.timeZone = Europe/Amsterdam;
--> key: string | value: string
--> 'spark.sql.session.timeZone' | 'Europe/Amsterdam'

SELECT s, string(timestamp(s)) shown, unix_seconds(timestamp(s)) seconds
FROM VALUES ('2024-03-31 02:30:00'), ('2024-10-27 02:30:00'), ('2024-10-27 00:30:00Z'),
  ('2024-10-27 01:30:00Z'), ('2500-07-01') t(s);
--> s: string | shown: string | seconds: bigint
--> '2024-03-31 02:30:00' | '2024-03-31 03:30:00' | 1711848600
--> '2024-10-27 00:30:00Z' | '2024-10-27 02:30:00' | 1729989000
--> '2024-10-27 01:30:00Z' | '2024-10-27 02:30:00' | 1729992600
--> '2024-10-27 02:30:00' | '2024-10-27 02:30:00' | 1729989000
--> '2500-07-01' | '2500-07-01 00:00:00' | 16740856800
