-- Operators on dates, timestamps and intervals.
SELECT d + 1 a, d - 31Y b, d + INTERVAL 1 MONTH c, d - INTERVAL '1' YEAR e, INTERVAL 2 DAYS + d f,
  string(d + INTERVAL 25 HOURS) g, string(d - DATE '2024-01-01') h, d + make_interval(0, 1, 1) i
FROM VALUES (DATE '2024-01-31'), (DATE '2024-02-29'), (NULL) t(d);
--> a: date | b: date | c: date | e: date | f: date | g: string | h: string | i: date
--> 2024-02-01 | 2023-12-31 | 2024-02-29 | 2023-01-31 | 2024-02-02 | '2024-02-01 01:00:00' | "INTERVAL '30' DAY" | 2024-03-07
--> 2024-03-01 | 2024-01-29 | 2024-03-29 | 2023-02-28 | 2024-03-02 | '2024-03-01 01:00:00' | "INTERVAL '59' DAY" | 2024-04-05
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT string(INTERVAL 1 YEAR - INTERVAL 1 MONTH) a, string(INTERVAL 1 DAY + INTERVAL 1 MINUTE) b,
  string(INTERVAL 3 MONTHS / 2) c, string(INTERVAL -3 MONTHS * 0.5D) d,
  string(INTERVAL 1 DAY / 7.0) e, string(make_interval(0, 3, 0, 3) / 2) f,
  string(INTERVAL 100000 DAYS * 0.33333333333333333333333333333333333333) g,
  '2024-02-29' + INTERVAL 1 DAY h;
--> a: string | b: string | c: string | d: string | e: string | f: string | g: string | h: string
--> "INTERVAL '0-11' YEAR TO MONTH" | "INTERVAL '1 00:01' DAY TO MINUTE" | "INTERVAL '0-2' YEAR TO MONTH" | "INTERVAL '-0-2' YEAR TO MONTH" | "INTERVAL '0 03:25:42.857143' DAY TO SECOND" | '1 months 1 days 12 hours' | "INTERVAL '33333 08:00:00' DAY TO SECOND" | '2024-03-01 00:00:00'

SELECT INTERVAL 1 DAY / 0;
--> error INTERVAL_DIVIDED_BY_ZERO

SELECT INTERVAL 2147483647 MONTHS + INTERVAL 1 MONTH;
--> error INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION

SELECT DATE '2024-01-01' + 1L;
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT DATE '2024-01-01' + make_interval(0, 0, 0, 0, 1);
--> error INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION

-- Days move the wall clock, and hours pass.
SET spark.sql.session.timeZone = America/New_York;
--> key: string | value: string
--> 'spark.sql.session.timeZone' | 'America/New_York'

SELECT string(ts + INTERVAL 1 DAY) a, string(ts + INTERVAL 23 HOURS) b,
  string(ts + INTERVAL 2 DAYS - ts) c, string(timestampadd(HOUR, 24, ts)) d,
  string(date_trunc('day', ts + INTERVAL 20 HOURS)) e, hour(ts) f
FROM VALUES (TIMESTAMP '2024-03-09 12:00:00'), (TIMESTAMP '2024-11-02 12:00:00'),
  (TIMESTAMP '2024-03-09 02:30:00') t(ts);
--> a: string | b: string | c: string | d: string | e: string | f: int
--> '2024-03-10 03:30:00' | '2024-03-10 01:30:00' | "INTERVAL '2 00:00:00' DAY TO SECOND" | '2024-03-10 03:30:00' | '2024-03-09 00:00:00' | 2
--> '2024-03-10 12:00:00' | '2024-03-10 12:00:00' | "INTERVAL '2 00:00:00' DAY TO SECOND" | '2024-03-10 13:00:00' | '2024-03-10 00:00:00' | 12
--> '2024-11-03 12:00:00' | '2024-11-03 10:00:00' | "INTERVAL '2 00:00:00' DAY TO SECOND" | '2024-11-03 11:00:00' | '2024-11-03 00:00:00' | 12
