CREATE TEMP VIEW owners AS SELECT * FROM VALUES
    (1, 'ada', 10), (2, 'bo', 20), (3, 'cy', NULL), (4, 'di', 20), (NULL, 'ed', 30)
    AS t(id, name, budget);
--> ok
CREATE TEMP VIEW pets AS SELECT * FROM VALUES
    (1, 'cat', 4), (1, 'dog', 9), (2, 'cat', NULL), (5, 'eel', 1), (NULL, 'fox', 20)
    AS t(owner, kind, cost);
--> ok

-- EXISTS, with an equality, an inequality, and no correlation.
SELECT name FROM owners WHERE EXISTS (SELECT 1 FROM pets WHERE owner = id);
--> name: string
--> 'ada'
--> 'bo'
SELECT name FROM owners WHERE NOT EXISTS (SELECT 1 FROM pets WHERE owner = id);
--> name: string
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE EXISTS (SELECT 1 FROM pets WHERE owner <> id AND cost < budget - 9);
--> name: string
--> 'bo'
--> 'di'
SELECT name FROM owners WHERE EXISTS (SELECT 1 FROM pets WHERE owner <=> id);
--> name: string
--> 'ada'
--> 'bo'
--> 'ed'
SELECT name FROM owners WHERE EXISTS (SELECT 1 FROM pets WHERE cost > 99);
--> name: string
SELECT name FROM owners WHERE NOT EXISTS (SELECT 1 FROM pets WHERE cost > 99);
--> name: string
--> 'ada'
--> 'bo'
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE budget = 30 OR EXISTS (SELECT 1 FROM pets WHERE owner = id);
--> name: string
--> 'ada'
--> 'bo'
--> 'ed'
SELECT name, EXISTS (SELECT 1 FROM pets WHERE owner = id LIMIT 1) AS has_pet FROM owners;
--> name: string | has_pet: boolean
--> 'ada' | true
--> 'bo' | true
--> 'cy' | false
--> 'di' | false
--> 'ed' | false

-- An aggregate without keys always has a row, unless HAVING drops it.
SELECT name FROM owners WHERE EXISTS (SELECT max(cost) FROM pets WHERE owner = id);
--> name: string
--> 'ada'
--> 'bo'
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE EXISTS (SELECT count(*) FROM pets WHERE owner = id HAVING count(*) = 0);
--> name: string
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE 0 IN (SELECT count(*) FROM pets WHERE owner = id);
--> name: string
--> 'cy'
--> 'di'
--> 'ed'

-- NOT IN: one NULL in the subquery rejects every row, and an empty subquery rejects none.
SELECT name FROM owners WHERE id IN (SELECT owner FROM pets);
--> name: string
--> 'ada'
--> 'bo'
SELECT name FROM owners WHERE id NOT IN (SELECT owner FROM pets);
--> name: string
SELECT name FROM owners WHERE id NOT IN (SELECT owner FROM pets WHERE owner IS NOT NULL);
--> name: string
--> 'cy'
--> 'di'
SELECT name FROM owners WHERE id NOT IN (SELECT owner FROM pets WHERE cost > 99);
--> name: string
--> 'ada'
--> 'bo'
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE budget NOT IN (SELECT cost FROM pets WHERE owner = id);
--> name: string
--> 'ada'
--> 'cy'
--> 'di'
--> 'ed'
SELECT name FROM owners WHERE (id, budget) NOT IN (SELECT owner, cost FROM pets);
--> name: string
--> 'ada'
SELECT name FROM owners WHERE NOT (budget = 10 OR id IN (SELECT owner FROM pets WHERE cost < 9));
--> name: string
--> 'bo'
--> 'di'

-- As a value, IN is false and not NULL when NULLs leave the answer open.
SELECT name, id IN (SELECT owner FROM pets) AS is_in, id NOT IN (SELECT owner FROM pets) AS is_out
FROM owners;
--> name: string | is_in: boolean | is_out: boolean
--> 'ada' | true | false
--> 'bo' | true | false
--> 'cy' | false | false
--> 'di' | false | false
--> 'ed' | false | false
SELECT name, (id IN (SELECT owner FROM pets)) = false AS is_out FROM owners;
--> name: string | is_out: boolean
--> 'ada' | false
--> 'bo' | false
--> 'cy' | false
--> 'di' | false
--> 'ed' | false
SELECT name FROM owners WHERE (id IN (SELECT owner FROM pets)) IS NULL;
--> name: string

-- But for these two cases, which keep the standard's NULL.
SELECT NULL IN (SELECT owner FROM pets) AS is_in, NULL NOT IN (SELECT owner FROM pets WHERE cost > 99) AS is_out;
--> is_in: boolean | is_out: boolean
--> NULL | true
SELECT name, kind FROM owners LEFT JOIN pets ON cost = 9 AND (7 IN (SELECT owner FROM pets)) IS NULL;
--> name: string | kind: string
--> 'ada' | 'dog'
--> 'bo' | 'dog'
--> 'cy' | 'dog'
--> 'di' | 'dog'
--> 'ed' | 'dog'

-- Nested, over set operations, in aggregates and in join conditions.
SELECT name FROM owners o WHERE EXISTS (
    SELECT 1 FROM pets p WHERE p.owner = o.id
    AND NOT EXISTS (SELECT 1 FROM pets q WHERE q.kind = p.kind AND q.owner <> p.owner));
--> name: string
--> 'ada'
SELECT name FROM owners
WHERE budget IN (SELECT cost + 1 FROM pets WHERE owner = id UNION ALL SELECT cost FROM pets WHERE cost > id);
--> name: string
--> 'ada'
--> 'bo'
--> 'di'
SELECT count(*) FILTER (WHERE id IN (SELECT owner FROM pets)) AS n FROM owners;
--> n: bigint
--> 2
SELECT name, kind FROM owners LEFT JOIN pets p
ON id = owner AND EXISTS (SELECT 1 FROM pets q WHERE q.cost < p.cost - 4);
--> name: string | kind: string
--> 'ada' | 'dog'
--> 'bo' | NULL
--> 'cy' | NULL
--> 'di' | NULL
--> 'ed' | NULL
SELECT name, kind FROM owners LEFT JOIN pets p
ON EXISTS (SELECT 1 FROM pets q WHERE q.cost = p.cost AND q.owner = id);
--> error UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION
