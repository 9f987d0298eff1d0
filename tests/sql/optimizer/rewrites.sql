CREATE TEMP VIEW owners AS SELECT * FROM VALUES
    (1, 'ada', 10), (2, 'bo', 20), (3, 'cy', NULL), (4, 'di', 20), (NULL, 'ed', 30)
    AS t(id, name, budget);
--> ok
CREATE TEMP VIEW pets AS SELECT * FROM VALUES
    (1, 'cat', 4), (1, 'dog', 9), (2, 'cat', NULL), (5, 'eel', 1), (NULL, 'fox', 20)
    AS t(owner, kind, cost);
--> ok

-- A filter above an outer join sees the padding; the join's own condition does not.
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner WHERE cost > 4;
--> name: string | kind: string
--> 'ada' | 'dog'
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner WHERE cost IS NULL;
--> name: string | kind: string
--> 'bo' | 'cat'
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner WHERE owner IS NULL;
--> name: string | kind: string
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner WHERE cost > 4 OR budget = 20;
--> name: string | kind: string
--> 'ada' | 'dog'
--> 'bo' | 'cat'
--> 'di' | NULL
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner WHERE coalesce(cost, 9) = 9;
--> name: string | kind: string
--> 'ada' | 'dog'
--> 'bo' | 'cat'
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner AND budget = 20;
--> name: string | kind: string
--> 'ada' | NULL
--> 'bo' | 'cat'
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners LEFT JOIN pets ON id = owner AND owner = 2;
--> name: string | kind: string
--> 'ada' | NULL
--> 'bo' | 'cat'
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners FULL JOIN pets ON id = owner WHERE cost > 0;
--> name: string | kind: string
--> 'ada' | 'cat'
--> 'ada' | 'dog'
--> NULL | 'eel'
--> NULL | 'fox'
SELECT name, kind FROM owners FULL JOIN pets ON id = owner AND id = 1;
--> name: string | kind: string
--> 'ada' | 'cat'
--> 'ada' | 'dog'
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
--> NULL | 'cat'
--> NULL | 'eel'
--> NULL | 'fox'
SELECT name, one FROM owners LEFT JOIN (SELECT owner, 1 AS one FROM pets) ON id = owner WHERE one IS NULL;
--> name: string | one: int
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name FROM owners ANTI JOIN pets ON id = owner AND budget = 10;
--> name: string
--> 'bo'
--> 'cy'
--> 'di'
--> 'ed'

-- Joins with an input that is known to be empty.
SELECT name, kind FROM owners LEFT JOIN (SELECT * FROM pets WHERE false) ON id = owner;
--> name: string | kind: string
--> 'ada' | NULL
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners FULL JOIN pets ON false;
--> name: string | kind: string
--> 'ada' | NULL
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
--> NULL | 'cat'
--> NULL | 'cat'
--> NULL | 'dog'
--> NULL | 'eel'
--> NULL | 'fox'
SELECT name, kind FROM (SELECT * FROM owners LIMIT 0) RIGHT JOIN pets ON id = owner;
--> name: string | kind: string
--> NULL | 'cat'
--> NULL | 'cat'
--> NULL | 'dog'
--> NULL | 'eel'
--> NULL | 'fox'
SELECT count(*) AS n, sum(cost) AS total FROM pets WHERE cost = NULL;
--> n: bigint | total: bigint
--> 0 | NULL

-- Filters do not pass limits, or aggregates without keys.
SELECT name FROM (SELECT * FROM owners ORDER BY name LIMIT 2) WHERE budget = 20;
--> name: string
--> 'bo'
SELECT n FROM (SELECT count(*) AS n FROM pets) WHERE 1 = 0;
--> n: bigint
SELECT name FROM (SELECT * FROM owners ORDER BY name LIMIT 3 OFFSET 1) LIMIT 5 OFFSET 2;
--> name: string
--> 'di'

-- Two keys of one table that equal the same key of another equal each other.
SELECT name, kind FROM owners, pets WHERE owner = id AND cost - 3 = id;
--> name: string | kind: string
--> 'ada' | 'cat'
SELECT o.name, p.kind FROM owners o, pets p, pets q WHERE p.owner = o.id AND q.owner = o.id AND p.cost = q.owner;
--> name: string | kind: string

-- What can fail runs only on the rows that reach it.
SELECT kind FROM (SELECT * FROM pets WHERE cost <> 1) WHERE 24 div (cost - 1) > 2;
--> kind: string
--> 'cat'
--> 'dog'
SELECT CASE WHEN cost > 99 THEN 1 div 0 ELSE cost END AS cost FROM pets;
--> cost: bigint
--> 1
--> 20
--> 4
--> 9
--> NULL

-- Comparisons with literals of a wider type.
SELECT kind FROM pets WHERE cost < 4.5;
--> kind: string
--> 'cat'
--> 'eel'
SELECT kind FROM pets WHERE 3.5 <= cost;
--> kind: string
--> 'cat'
--> 'dog'
--> 'fox'
SELECT kind FROM pets WHERE -cost >= -4.5;
--> kind: string
--> 'cat'
--> 'eel'
SELECT kind FROM pets WHERE cost <> 4.5;
--> kind: string
--> 'cat'
--> 'dog'
--> 'eel'
--> 'fox'
SELECT kind FROM pets WHERE cost < 9999999999;
--> kind: string
--> 'cat'
--> 'dog'
--> 'eel'
--> 'fox'
SELECT kind FROM pets WHERE cost IN (4.0, 9.5);
--> kind: string
--> 'cat'
SELECT kind, NOT (cost > 4 AND owner = 1) AS p, cost > 4 OR NULL AS q, cost <=> NULL AS r FROM pets;
--> kind: string | p: boolean | q: boolean | r: boolean
--> 'cat' | true | NULL | false
--> 'cat' | true | NULL | true
--> 'dog' | false | true | false
--> 'eel' | true | NULL | false
--> 'fox' | NULL | true | false
