CREATE TEMP VIEW owners AS SELECT * FROM VALUES
    (1, 'ada', 10), (2, 'bo', 20), (3, 'cy', NULL), (4, 'di', 20), (NULL, 'ed', 30)
    AS t(id, name, budget);
--> ok
CREATE TEMP VIEW pets AS SELECT * FROM VALUES
    (1, 'cat', 4), (1, 'dog', 9), (2, 'cat', NULL), (5, 'eel', 1), (NULL, 'fox', 20)
    AS t(owner, kind, cost);
--> ok

SELECT count(DISTINCT owner) AS n FROM pets;
--> n: bigint
--> 3
SELECT kind, count(DISTINCT owner) AS n, sum(DISTINCT owner) AS total FROM pets GROUP BY kind;
--> kind: string | n: bigint | total: bigint
--> 'cat' | 2 | 3
--> 'dog' | 1 | 1
--> 'eel' | 1 | 5
--> 'fox' | 0 | NULL
SELECT count(DISTINCT kind) AS kinds, count(*) AS n, sum(cost) AS total, min(cost) AS least FROM pets;
--> kinds: bigint | n: bigint | total: bigint | least: int
--> 4 | 5 | 34 | 1
SELECT count(DISTINCT kind) AS kinds, count(DISTINCT owner) AS n, avg(cost) AS mean FROM pets;
--> kinds: bigint | n: bigint | mean: double
--> 4 | 3 | 8.5
SELECT owner, count(DISTINCT kind, cost) AS pairs, count(DISTINCT kind) AS n FROM pets GROUP BY owner;
--> owner: int | pairs: bigint | n: bigint
--> 1 | 2 | 2
--> 2 | 0 | 1
--> 5 | 1 | 1
--> NULL | 1 | 1
SELECT count(DISTINCT 1) AS n, sum(DISTINCT 2) AS two FROM pets;
--> n: bigint | two: bigint
--> 1 | 2
SELECT count(DISTINCT kind) AS kinds, sum(CAST(cost AS DECIMAL(5,1))) AS total FROM pets;
--> kinds: bigint | total: decimal(15,1)
--> 4 | 34.0

-- Over no rows, counts are 0 and the rest NULL.
SELECT count(DISTINCT kind) AS kinds, count(*) AS n, sum(cost) AS total FROM pets WHERE cost > 99;
--> kinds: bigint | n: bigint | total: bigint
--> 0 | 0 | NULL
SELECT count(DISTINCT kind) AS kinds, count(DISTINCT owner) AS owners, count(*) AS n, avg(cost) AS mean
FROM pets WHERE cost > 99;
--> kinds: bigint | owners: bigint | n: bigint | mean: double
--> 0 | 0 | 0 | NULL

-- A group stays even when a filter rejects all its rows, and rejected rows raise nothing.
SELECT kind, count(*) FILTER (WHERE cost > 5) AS n, max(cost) FILTER (WHERE owner = 1) AS most
FROM pets GROUP BY kind;
--> kind: string | n: bigint | most: int
--> 'cat' | 0 | 4
--> 'dog' | 1 | 9
--> 'eel' | 0 | NULL
--> 'fox' | 1 | NULL
SELECT sum(6 div (cost - 1)) FILTER (WHERE cost > 1) AS total FROM pets;
--> total: bigint
--> 2
SELECT count(DISTINCT kind) FILTER (WHERE cost > 5) AS dear, count(DISTINCT kind) AS kinds FROM pets;
--> dear: bigint | kinds: bigint
--> 2 | 4

-- first() does not skip NULLs, so it must not see the rejected rows as such.
SELECT first(kind) FILTER (WHERE cost = 9) AS kind, first(cost) FILTER (WHERE owner = 2) AS cost
FROM pets;
--> kind: string | cost: int
--> 'dog' | NULL
SELECT last(DISTINCT kind) AS kind, count(DISTINCT cost) AS n FROM pets WHERE kind = 'cat';
--> kind: string | n: bigint
--> 'cat' | 1
