CREATE TEMP VIEW owners AS SELECT * FROM VALUES
    (1, 'ada', 10), (2, 'bo', 20), (3, 'cy', NULL), (4, 'di', 20), (NULL, 'ed', 30)
    AS t(id, name, budget);
--> ok
CREATE TEMP VIEW pets AS SELECT * FROM VALUES
    (1, 'cat', 4), (1, 'dog', 9), (2, 'cat', NULL), (5, 'eel', 1), (NULL, 'fox', 20)
    AS t(owner, kind, cost);
--> ok

SELECT name, (SELECT max(cost) FROM pets) AS most FROM owners;
--> name: string | most: int
--> 'ada' | 20
--> 'bo' | 20
--> 'cy' | 20
--> 'di' | 20
--> 'ed' | 20
SELECT name, (SELECT cost FROM pets WHERE cost > 99) AS none FROM owners;
--> name: string | none: int
--> 'ada' | NULL
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name FROM owners WHERE budget > (SELECT 2 * avg(cost) FROM pets);
--> name: string
--> 'bo'
--> 'di'
--> 'ed'
SELECT name, (SELECT sum(cost) FROM pets WHERE owner = id) AS spent FROM owners;
--> name: string | spent: bigint
--> 'ada' | 13
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name FROM owners WHERE budget < (SELECT sum(cost) FROM pets WHERE owner = id);
--> name: string
--> 'ada'

-- An owner without pets has a count of 0, and what is computed from that.
SELECT name, (SELECT count(*) FROM pets WHERE owner = id) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 2
--> 'bo' | 1
--> 'cy' | 0
--> 'di' | 0
--> 'ed' | 0
SELECT name FROM owners WHERE (SELECT count(cost) FROM pets WHERE owner = id) = 0;
--> name: string
--> 'bo'
--> 'cy'
--> 'di'
--> 'ed'
SELECT name, (SELECT count(*) + 10 FROM pets WHERE owner = id) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 12
--> 'bo' | 11
--> 'cy' | 10
--> 'di' | 10
--> 'ed' | 10
SELECT name, (SELECT coalesce(sum(cost), -1) FROM pets WHERE owner = id) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 13
--> 'bo' | -1
--> 'cy' | -1
--> 'di' | -1
--> 'ed' | -1
SELECT name, (SELECT count(DISTINCT kind) FROM pets WHERE owner = id) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 2
--> 'bo' | 1
--> 'cy' | 0
--> 'di' | 0
--> 'ed' | 0
SELECT name, (SELECT count(*) FROM pets WHERE owner = id HAVING count(*) < 2) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | NULL
--> 'bo' | 1
--> 'cy' | 0
--> 'di' | 0
--> 'ed' | 0

-- With a grouping key, no rows make no group.
SELECT name, (SELECT count(*) FROM pets WHERE owner = id GROUP BY owner) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 2
--> 'bo' | 1
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL

-- Correlation that cannot become a grouping key.
SELECT name, (SELECT count(*) FROM pets WHERE cost < budget) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 3
--> 'bo' | 3
--> 'cy' | 0
--> 'di' | 3
--> 'ed' | 4
SELECT name, (SELECT count(*) FROM pets WHERE owner = id OR budget IS NULL) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 2
--> 'bo' | 1
--> 'cy' | 5
--> 'di' | 0
--> 'ed' | 0
SELECT name, (SELECT max(n) FROM (SELECT count(*) AS n FROM pets WHERE owner = id)) AS n FROM owners;
--> name: string | n: bigint
--> 'ada' | 2
--> 'bo' | 1
--> 'cy' | 0
--> 'di' | 0
--> 'ed' | 0
SELECT name, (SELECT sum(c) FROM (
    SELECT cost AS c FROM pets WHERE owner = id UNION ALL SELECT cost FROM pets WHERE cost >= budget))
    AS n
FROM owners;
--> name: string | n: bigint
--> 'ada' | 33
--> 'bo' | 20
--> 'cy' | NULL
--> 'di' | 20
--> 'ed' | NULL
SELECT name, (SELECT count(*) FROM pets WHERE cost < budget) AS n
FROM (SELECT * FROM owners ORDER BY name LIMIT 2);
--> name: string | n: bigint
--> 'ada' | 3
--> 'bo' | 3

-- Without an aggregate, a second row is an error.
SELECT name, (SELECT id + budget) AS n FROM owners;
--> name: string | n: int
--> 'ada' | 11
--> 'bo' | 22
--> 'cy' | NULL
--> 'di' | 24
--> 'ed' | NULL
SELECT name, (SELECT cost FROM pets WHERE owner = id AND kind = 'cat') AS n FROM owners;
--> name: string | n: int
--> 'ada' | 4
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, (SELECT cost FROM pets WHERE owner = id) AS n FROM owners;
--> error SCALAR_SUBQUERY_TOO_MANY_ROWS
SELECT (SELECT cost FROM pets) AS n;
--> error SCALAR_SUBQUERY_TOO_MANY_ROWS

-- A limit counts the rows of each owner apart.
SELECT name, (SELECT kind FROM pets WHERE owner = id ORDER BY cost DESC LIMIT 1) AS dearest FROM owners;
--> name: string | dearest: string
--> 'ada' | 'dog'
--> 'bo' | 'cat'
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, (SELECT kind FROM pets WHERE owner = id ORDER BY cost DESC LIMIT 1 OFFSET 1) AS next FROM owners;
--> name: string | next: string
--> 'ada' | 'cat'
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL

SELECT budget, sum((SELECT count(*) FROM pets WHERE owner = id)) AS n FROM owners GROUP BY budget;
--> budget: int | n: bigint
--> 10 | 2
--> 20 | 1
--> 30 | 0
--> NULL | 0
SELECT name FROM owners WHERE (SELECT count(*) FROM pets WHERE owner = id) BETWEEN 1 AND 2;
--> name: string
--> 'ada'
--> 'bo'
