-- Casts of arrays, maps and structs.
SELECT string(array(1, NULL)) a, string(map('k', array(1.50), 'n', NULL)) b,
  string(struct(DATE '2024-02-29', NULL, 'x')) c, string(split('', ',')) d;
--> a: string | b: string | c: string | d: string
--> '[1, null]' | '{k -> [1.50], n -> null}' | '{2024-02-29, null, x}' | '[]'

SELECT try_cast(split(s, ',') AS ARRAY<INT>) v FROM VALUES ('1,2'), ('x,3'), (NULL) t(s);
--> v: array<int>
--> NULL
--> [1, 2]
--> [NULL, 3]

-- The elements of a row that is not reached raise nothing.
SELECT CASE WHEN s <> 'x' THEN CAST(a AS ARRAY<DECIMAL(25,1)>) END v
FROM (SELECT s, split(s, ',') a FROM VALUES ('1,2'), ('x'), ('3') t(s));
--> v: array<decimal(25,1)>
--> NULL
--> [1.0, 2.0]
--> [3.0]

SELECT CAST(struct(i, array(i)) AS STRUCT<a: STRING, b: ARRAY<DOUBLE>>) s,
  CAST(map(i, '7') AS MAP<STRING, INT>) m
FROM VALUES (1), (2) t(i);
--> s: struct<a:string,b:array<double>> | m: map<string,int>
--> ['1', [1.0]] | {'1': 7}
--> ['2', [2.0]] | {'2': 7}

SELECT CAST(split('1,x', ',') AS ARRAY<INT>);
--> error CAST_INVALID_INPUT
