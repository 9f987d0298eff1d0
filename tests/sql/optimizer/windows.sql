CREATE TEMP VIEW readings AS SELECT * FROM VALUES
    ('a', 1, 10), ('a', 2, NULL), ('a', 3, 30), ('a', 4, NULL), ('a', 5, 50), ('b', 1, NULL), ('b', 2, 7)
    AS t(probe, at, level);
--> ok

-- Only a filter on the partition may pass a window.
SELECT * FROM (SELECT probe, at, count(*) OVER (PARTITION BY probe) AS n FROM readings)
WHERE probe = 'a' AND at > 3;
--> probe: string | at: int | n: bigint
--> 'a' | 4 | 5
--> 'a' | 5 | 5
SELECT * FROM (SELECT probe, at, rank() OVER (ORDER BY at) AS place FROM readings) WHERE probe = 'b';
--> probe: string | at: int | place: int
--> 'b' | 1 | 1
--> 'b' | 2 | 3
SELECT probe, sum(level) OVER () AS total FROM readings WHERE at > 9;
--> probe: string | total: bigint

-- In a correlated subquery, a window sees only the rows for one outer row.
SELECT probe, at FROM readings r
WHERE 2 IN (SELECT count(*) OVER () FROM readings s WHERE s.probe = r.probe AND s.at < r.at);
--> probe: string | at: int
--> 'a' | 3

-- Rows that are counted past, with and without their NULLs.
SELECT probe, at, lag(level) OVER w AS plain, lag(level) IGNORE NULLS OVER w AS before,
    lead(level, 2, -1) IGNORE NULLS OVER w AS after, lead(level, 0) IGNORE NULLS OVER w AS own,
    lag(level, -1) OVER w AS next, nth_value(level, 2) IGNORE NULLS OVER w AS second,
    last(level, true) OVER w AS latest
FROM readings WINDOW w AS (PARTITION BY probe ORDER BY at);
--> probe: string | at: int | plain: int | before: int | after: int | own: int | next: int | second: int | latest: int
--> 'a' | 1 | NULL | NULL | 50 | 10 | NULL | NULL | 10
--> 'a' | 2 | 10 | 10 | 50 | NULL | 30 | NULL | 10
--> 'a' | 3 | NULL | 10 | -1 | 30 | NULL | 30 | 30
--> 'a' | 4 | 30 | 30 | -1 | NULL | 50 | 30 | 30
--> 'a' | 5 | NULL | 30 | -1 | 50 | NULL | 30 | 50
--> 'b' | 1 | NULL | NULL | -1 | NULL | 7 | NULL | NULL
--> 'b' | 2 | NULL | NULL | -1 | 7 | NULL | NULL | 7
