-- Fields, and the functions that move, compare and make dates.
SELECT d, year(d), quarter(d), month(d), day(d), dayofyear(d), dayofweek(d), weekday(d),
  weekofyear(d), extract(YEAROFWEEK FROM d), date_part('dow_iso', d), dayname(d), monthname(d)
FROM VALUES (DATE '2021-01-03'), (DATE '2024-12-30'), (DATE '1582-10-10'), (NULL) t(d);
--> d: date | year(d): int | quarter(d): int | month(d): int | day(d): int | dayofyear(d): int | dayofweek(d): int | weekday(d): int | weekofyear(d): int | extract(YEAROFWEEK FROM d): int | date_part(dow_iso, d): int | dayname(d): string | monthname(d): string
--> 1582-10-10 | 1582 | 4 | 10 | 10 | 283 | 1 | 6 | 40 | 1582 | 7 | 'Sun' | 'Oct'
--> 2021-01-03 | 2021 | 1 | 1 | 3 | 3 | 1 | 6 | 53 | 2020 | 7 | 'Sun' | 'Jan'
--> 2024-12-30 | 2024 | 4 | 12 | 30 | 365 | 2 | 0 | 1 | 2025 | 1 | 'Mon' | 'Dec'
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT extract(SECOND FROM TIMESTAMP '1969-12-31 23:59:58.25') a,
  extract(HOUR FROM INTERVAL '-1 02:03' DAY TO MINUTE) b, extract(YEAR FROM INTERVAL '2-3' YEAR TO MONTH) c,
  extract(DAY FROM make_interval(1, 2, 0, 3, 50)) d, date_part(NULL, DATE '2024-01-01') e;
--> a: decimal(8,6) | b: tinyint | c: int | d: int | e: double
--> 58.250000 | -2 | 2 | 5 | NULL

SELECT extract(DAY FROM INTERVAL 1 HOUR);
--> error INVALID_EXTRACT_FIELD

SELECT date_add(d, 1), date_sub(d, 60), datediff(d, '2024-01-01'), add_months(d, -13), last_day(d),
  next_day(d, 'we'), trunc(d, 'week'), trunc(d, 'MM'), trunc(d, 'day')
FROM VALUES (DATE '2024-03-31'), (DATE '2024-02-07') t(d);
--> date_add(d, 1): date | date_sub(d, 60): date | datediff(d, 2024-01-01): int | add_months(d, -13): date | last_day(d): date | next_day(d, we): date | trunc(d, week): date | trunc(d, MM): date | trunc(d, day): date
--> 2024-02-08 | 2023-12-09 | 37 | 2023-01-07 | 2024-02-29 | 2024-02-14 | 2024-02-05 | 2024-02-01 | NULL
--> 2024-04-01 | 2024-01-31 | 90 | 2023-02-28 | 2024-03-31 | 2024-04-03 | 2024-03-25 | 2024-03-01 | NULL

SELECT months_between(a, b) m, months_between(a, b, false) exact, timestampdiff(MONTH, b, a) months,
  timestampdiff(MONTH, a, b) back, timestampdiff(DAY, a, b) days, timestampdiff(YEAR, b, a) years
FROM VALUES (TIMESTAMP '2024-02-29 10:00:00', TIMESTAMP '2023-01-31 12:00:00'),
  (TIMESTAMP '2024-03-15 10:00:00', TIMESTAMP '2023-03-15 12:00:00'),
  (TIMESTAMP '2024-03-01 10:00:00', TIMESTAMP '2024-01-31 12:00:00'),
  (TIMESTAMP '1960-03-01 00:00:00', TIMESTAMP '2024-01-20 12:00:00') t(a, b);
--> m: double | exact: double | months: bigint | back: bigint | days: bigint | years: bigint
--> -766.62903226 | -766.62903225806 | -766 | 766 | 23335 | -63
--> 1.02956989 | 1.0295698924731 | 0 | -1 | -29 | 0
--> 12.0 | 12.0 | 11 | -11 | -365 | 0
--> 13.0 | 13.0 | 12 | -12 | -393 | 1

SELECT u, string(date_trunc(u, TIMESTAMP '1969-08-15 13:14:15.678901')) v
FROM VALUES ('YYYY'), ('quarter'), ('week'), ('dd'), ('minute'), ('millisecond'), ('era') t(u);
--> u: string | v: string
--> 'YYYY' | '1969-01-01 00:00:00'
--> 'dd' | '1969-08-15 00:00:00'
--> 'era' | NULL
--> 'millisecond' | '1969-08-15 13:14:15.678'
--> 'minute' | '1969-08-15 13:14:00'
--> 'quarter' | '1969-07-01 00:00:00'
--> 'week' | '1969-08-11 00:00:00'

SELECT string(try_make_timestamp(2024, m, 30, h, 0, s, z)) v
FROM VALUES (1, 0, 60, 'UTC'), (1, 0, 60.5, 'UTC'), (2, 0, 0, 'UTC'), (1, 24, 0, 'UTC'),
  (7, 0, 1.5, 'PST') t(m, h, s, z);
--> v: string
--> '2024-01-30 00:01:00'
--> '2024-07-30 07:00:01.5'
--> NULL
--> NULL
--> NULL

SELECT z, string(from_utc_timestamp('2024-07-01', z)) a, string(to_utc_timestamp('2024-07-01', z)) b
FROM VALUES ('Asia/Kathmandu'), ('GMT-8'), ('+0530'), ('EST'), ('Etc/GMT+2') t(z);
--> z: string | a: string | b: string
--> '+0530' | '2024-07-01 05:30:00' | '2024-06-30 18:30:00'
--> 'Asia/Kathmandu' | '2024-07-01 05:45:00' | '2024-06-30 18:15:00'
--> 'EST' | '2024-06-30 19:00:00' | '2024-07-01 05:00:00'
--> 'Etc/GMT+2' | '2024-06-30 22:00:00' | '2024-07-01 02:00:00'
--> 'GMT-8' | '2024-06-30 16:00:00' | '2024-07-01 08:00:00'

SELECT make_date(2023, 2, 29);
--> error DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION

SELECT next_day(DATE '2024-01-01', 'someday');
--> error ILLEGAL_DAY_OF_WEEK

SELECT from_utc_timestamp('2024-07-01', 'Mars');
--> error INVALID_TIMEZONE

SELECT timestampadd(YEAR, 1000000, TIMESTAMP '2024-01-01');
--> error DATETIME_OVERFLOW

-- Rules that changed after 2022, and the yearly rules that follow the last listed transition.
SELECT z, string(from_utc_timestamp('2024-07-01', z)) a, string(from_utc_timestamp('2100-07-01', z)) b,
  string(from_utc_timestamp('2100-01-01', z)) c
FROM VALUES ('America/Mexico_City'), ('Asia/Almaty'), ('Africa/Cairo'), ('America/Nuuk'),
  ('Europe/Dublin'), ('Australia/Lord_Howe'), ('America/Ciudad_Juarez') t(z);
--> z: string | a: string | b: string | c: string
--> 'Africa/Cairo' | '2024-07-01 03:00:00' | '2100-07-01 03:00:00' | '2100-01-01 02:00:00'
--> 'America/Ciudad_Juarez' | '2024-06-30 18:00:00' | '2100-06-30 18:00:00' | '2099-12-31 17:00:00'
--> 'America/Mexico_City' | '2024-06-30 18:00:00' | '2100-06-30 18:00:00' | '2099-12-31 18:00:00'
--> 'America/Nuuk' | '2024-06-30 23:00:00' | '2100-06-30 23:00:00' | '2099-12-31 22:00:00'
--> 'Asia/Almaty' | '2024-07-01 05:00:00' | '2100-07-01 05:00:00' | '2100-01-01 05:00:00'
--> 'Australia/Lord_Howe' | '2024-07-01 10:30:00' | '2100-07-01 10:30:00' | '2100-01-01 11:00:00'
--> 'Europe/Dublin' | '2024-07-01 01:00:00' | '2100-07-01 01:00:00' | '2100-01-01 00:00:00'

SELECT from_utc_timestamp('2024-07-01', 'Europe/../UTC');
--> error INVALID_TIMEZONE

-- An argument that must be constant may still be computed.
SELECT date_part(lower('YEAR'), d), to_char(day(d), repeat('0', 3)), round(1.25, 2 - 1)
FROM VALUES (DATE '2024-02-29') t(d);
--> date_part(lower(YEAR), d): int | to_char(day(d), repeat(0, 3)): string | round(1.25, (2 - 1)): decimal(3,1)
--> 2024 | '029' | 1.3
