SELECT sequence(1, 3), sequence(3Y, 1L), sequence(1, 1, 0), sequence(1, 10, 4), sequence(9223372036854775806, 9223372036854775807), sequence(1, NULL);
--> sequence(1, 3): array<int> | sequence(3, 1): array<bigint> | sequence(1, 1, 0): array<int> | sequence(1, 10, 4): array<int> | sequence(9223372036854775806, 9223372036854775807): array<bigint> | sequence(1, NULL): array<int>
--> [1, 2, 3] | [3, 2, 1] | [1] | [1, 5, 9] | [9223372036854775806, 9223372036854775807] | NULL
SELECT sequence(1.5, 2);
--> error DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES
SELECT CAST(sequence(DATE '2020-02-27', DATE '2020-03-01') AS STRING) AS a, CAST(sequence(DATE '2020-01-31', DATE '2020-04-30', INTERVAL 1 MONTH) AS STRING) AS b, CAST(sequence(DATE '1970-01-03', DATE '1969-12-25', INTERVAL -4 DAYS) AS STRING) AS c;
--> a: string | b: string | c: string
--> '[2020-02-27, 2020-02-28, 2020-02-29, 2020-03-01]' | '[2020-01-31, 2020-02-29, 2020-03-31, 2020-04-30]' | '[1970-01-03, 1969-12-30, 1969-12-26]'

-- Days follow the wall clock across a change to summer time, and hours do not.
SET spark.sql.session.timeZone = Europe/Amsterdam;
--> key: string | value: string
--> 'spark.sql.session.timeZone' | 'Europe/Amsterdam'
SELECT CAST(sequence(TIMESTAMP '2021-03-27 12:00', TIMESTAMP '2021-03-29 12:00') AS STRING) AS a, CAST(sequence(TIMESTAMP '2021-03-28 01:00', TIMESTAMP '2021-03-28 04:00', INTERVAL 1 HOUR) AS STRING) AS b, CAST(sequence(TIMESTAMP_NTZ '2021-03-28 01:00', TIMESTAMP_NTZ '2021-03-28 03:00', INTERVAL 1 HOUR) AS STRING) AS c, CAST(sequence(TIMESTAMP '2021-03-27 12:00', TIMESTAMP '2021-03-30 12:00', INTERVAL 25 HOURS) AS STRING) AS d;
--> a: string | b: string | c: string | d: string
--> '[2021-03-27 12:00:00, 2021-03-28 12:00:00, 2021-03-29 12:00:00]' | '[2021-03-28 01:00:00, 2021-03-28 03:00:00, 2021-03-28 04:00:00]' | '[2021-03-28 01:00:00, 2021-03-28 02:00:00, 2021-03-28 03:00:00]' | '[2021-03-27 12:00:00, 2021-03-28 13:00:00, 2021-03-29 14:00:00]'
