CREATE TEMP VIEW t AS SELECT * FROM VALUES (array(3, NULL, 1, 3), 1), (array(), 2), (NULL, 3), (array(2), NULL) AS t(a, i);
--> ok
SELECT size(a), get(a, i), try_element_at(a, -i), array_contains(a, i), array_position(a, i), array_min(a), array_join(a, '-') FROM t;
--> size(a): int | get(a, i): int | try_element_at(a, (- i)): int | array_contains(a, i): boolean | array_position(a, i): bigint | array_min(a): int | array_join(a, -): string
--> 0 | NULL | NULL | false | 0 | NULL | ''
--> 1 | NULL | NULL | NULL | NULL | 2 | '2'
--> 4 | NULL | 3 | true | 3 | 1 | '3-1-3'
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
SELECT array_append(a, i), array_prepend(a, i), array_insert(a, -3, i), array_remove(a, 3), slice(a, i, 2), array_repeat(a, i), sort_array(a, false) FROM t;
--> array_append(a, i): array<int> | array_prepend(a, i): array<int> | array_insert(a, -3, i): array<int> | array_remove(a, 3): array<int> | slice(a, i, 2): array<int> | array_repeat(a, i): array<array<int>> | sort_array(a, false): array<int>
--> NULL | NULL | NULL | NULL | NULL | [NULL, NULL, NULL] | NULL
--> [2, NULL] | [NULL, 2] | [NULL, NULL, 2] | [2] | NULL | NULL | [2]
--> [2] | [2] | [2, NULL, NULL] | [] | [] | [[], []] | []
--> [3, NULL, 1, 3, 1] | [1, 3, NULL, 1, 3] | [3, NULL, 1, 1, 3] | [NULL, 1] | [3, NULL] | [[3, NULL, 1, 3]] | [3, 3, 1, NULL]
SELECT array_distinct(a), array_union(a, array(i)), array_intersect(a, array(i, 3)), array_except(a, array(i)), arrays_overlap(a, array(i)), flatten(array(a, a)), sequence(i, 0) FROM t;
--> array_distinct(a): array<int> | array_union(a, array(i)): array<int> | array_intersect(a, array(i, 3)): array<int> | array_except(a, array(i)): array<int> | arrays_overlap(a, array(i)): boolean | flatten(array(a, a)): array<int> | sequence(i, 0): array<int>
--> NULL | NULL | NULL | NULL | NULL | NULL | [3, 2, 1, 0]
--> [2] | [2, NULL] | [] | [2] | NULL | [2, 2] | NULL
--> [3, NULL, 1] | [3, NULL, 1] | [3, 1] | [3, NULL] | true | [3, NULL, 1, 3, 3, NULL, 1, 3] | [1, 0]
--> [] | [2] | [] | [] | false | [] | [2, 1, 0]
SELECT array(), array(1, '2'), array(array('a string that is not inline'))[0][0], array(named_struct('a', 1), NULL).a;
--> array(): array<void> | array(1, 2): array<bigint> | array(array(a string that is not inline))[0][0]: string | array(named_struct(a, 1), NULL).a: array<int>
--> [] | [1, 2] | 'a string that is not inline' | [1, NULL]
SELECT a[1] FROM t;
--> error INVALID_ARRAY_INDEX
SELECT element_at(a, 0) FROM t;
--> error INVALID_INDEX_OF_ZERO
SELECT array_contains(a, '1') FROM t;
--> error DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES
SELECT sort_array(a, 'true') FROM t;
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT get(NULL, 0);
--> error DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT array_repeat(1, 2147483647);
--> error COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER

SELECT m, m[1], element_at(m, 2L), map_keys(m), map_entries(m), map_contains_key(m, 2), map_concat(m, map(9, a)) FROM (SELECT a, map(nvl(i, 0), a) AS m FROM t);
--> m: map<int,array<int>> | m[1]: array<int> | element_at(m, 2): array<int> | map_keys(m): array<int> | map_entries(m): array<struct<key:int,value:array<int>>> | map_contains_key(m, 2): boolean | map_concat(m, map(9, a)): map<int,array<int>>
--> {0: [2]} | NULL | NULL | [0] | [[0, [2]]] | false | {0: [2], 9: [2]}
--> {1: [3, NULL, 1, 3]} | [3, NULL, 1, 3] | NULL | [1] | [[1, [3, NULL, 1, 3]]] | false | {1: [3, NULL, 1, 3], 9: [3, NULL, 1, 3]}
--> {2: []} | NULL | [] | [2] | [[2, []]] | true | {2: [], 9: []}
--> {3: NULL} | NULL | NULL | [3] | [[3, NULL]] | false | {3: NULL, 9: NULL}
SELECT map(1, 2, 1, 3);
--> error DUPLICATED_MAP_KEY
SELECT map(i, 1) FROM t;
--> error NULL_MAP_KEY
SELECT map_from_arrays(array(1), array(1, 2));
--> error _LEGACY_ERROR_TEMP_2128

SELECT s, s.i, s['A'] AS a FROM (SELECT if(i = 2, NULL, named_struct('i', i, 'a', a)) AS s FROM t);
--> s: struct<i:int,a:array<int>> | i: int | a: array<int>
--> NULL | NULL | NULL
--> [1, [3, NULL, 1, 3]] | 1 | [3, NULL, 1, 3]
--> [3, NULL] | 3 | NULL
--> [NULL, [2]] | NULL | [2]
SELECT named_struct('a', 1).b;
--> error FIELD_NOT_FOUND
SELECT named_struct(1, 1);
--> error DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING

SET spark.sql.ansi.enabled = false;
--> key: string | value: string
--> 'spark.sql.ansi.enabled' | 'false'
SELECT size(a), a[7], element_at(a, 7) FROM t;
--> size(a): int | a[7]: int | element_at(a, 7): int
--> -1 | NULL | NULL
--> 0 | NULL | NULL
--> 1 | NULL | NULL
--> 4 | NULL | NULL

SELECT concat(a, array(7L), a) AS joined, reverse(a) AS backwards
FROM VALUES (array(1, NULL, 3)), (array()), (NULL) t(a);
--> joined: array<bigint> | backwards: array<int>
--> NULL | NULL
--> [1, NULL, 3, 7, 1, NULL, 3] | [3, NULL, 1]
--> [7] | []
