-- Positions count characters in a string, and bytes in a binary.
SELECT p, n, substring('añb€cdefghijklmno', p, n) a, substr('añb€c', p) b,
  substring(X'0102030405', p, n) c, left('añb€c', p) d, right('añb€c', p) e
FROM VALUES (0, 2), (2, 14), (-2, 5), (-19, 4), (-7, 3), (99, 1), (2, -1), (2147483647, 2147483647),
  (NULL, 1) t(p, n);
--> p: int | n: int | a: string | b: string | c: binary | d: string | e: string
--> -19 | 4 | 'añ' | 'añb€c' | x'' | '' | ''
--> -2 | 5 | 'no' | '€c' | x'0405' | '' | ''
--> -7 | 3 | 'ijk' | 'añb€c' | x'01' | '' | ''
--> 0 | 2 | 'añ' | 'añb€c' | x'0102' | '' | ''
--> 2 | -1 | '' | 'ñb€c' | x'' | 'añ' | '€c'
--> 2 | 14 | 'ñb€cdefghijklm' | 'ñb€c' | x'02030405' | 'añ' | '€c'
--> 2147483647 | 2147483647 | '' | '' | x'' | 'añb€c' | 'añb€c'
--> 99 | 1 | '' | '' | x'' | 'añb€c' | 'añb€c'
--> NULL | 1 | NULL | NULL | NULL | NULL | NULL

SELECT s, length(s), octet_length(s), trim(s), ltrim('é ', s), rtrim('é ', s), btrim(s, 'aé'),
  upper(s), lower(s), initcap(s), reverse(s), ascii(s)
FROM VALUES (' a b '), ('ééaé'), (''), ('ßtraße ΟΔΟΣ'), ('İi ǆx'), ('o-NEIL mc'), ('😀x'), (NULL) t(s);
--> s: string | length(s): int | octet_length(s): int | trim(s): string | TRIM(LEADING é  FROM s): string | TRIM(TRAILING é  FROM s): string | btrim(s, aé): string | upper(s): string | lower(s): string | initcap(s): string | reverse(s): string | ascii(s): int
--> ' a b ' | 5 | 5 | 'a b' | 'a b ' | ' a b' | ' a b ' | ' A B ' | ' a b ' | ' A B ' | ' b a ' | 32
--> '' | 0 | 0 | '' | '' | '' | '' | '' | '' | '' | '' | 0
--> 'o-NEIL mc' | 9 | 9 | 'o-NEIL mc' | 'o-NEIL mc' | 'o-NEIL mc' | 'o-NEIL mc' | 'O-NEIL MC' | 'o-neil mc' | 'O-neil Mc' | 'cm LIEN-o' | 111
--> 'ßtraße ΟΔΟΣ' | 11 | 17 | 'ßtraße ΟΔΟΣ' | 'ßtraße ΟΔΟΣ' | 'ßtraße ΟΔΟΣ' | 'ßtraße ΟΔΟΣ' | 'SSTRASSE ΟΔΟΣ' | 'ßtraße οδος' | 'Sstraße Οδος' | 'ΣΟΔΟ eßartß' | 223
--> 'ééaé' | 4 | 7 | 'ééaé' | 'aé' | 'ééa' | '' | 'ÉÉAÉ' | 'ééaé' | 'Ééaé' | 'éaéé' | 233
--> 'İi ǆx' | 5 | 7 | 'İi ǆx' | 'İi ǆx' | 'İi ǆx' | 'İi ǆx' | 'İI ǄX' | 'i̇i ǆx' | 'İi ǅx' | 'xǆ iİ' | 304
--> '😀x' | 2 | 5 | '😀x' | '😀x' | '😀x' | '😀x' | '😀X' | '😀x' | '😀x' | 'x😀' | 128512
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT n, substring_index('a..b...c', '..', n) a, split_part('a..b...c', '..', n) b,
  lpad('é', n, 'x€') c, rpad('abc', n) d, repeat('é', n) e, overlay('abcdé', 'XY', n) f,
  locate('.', 'é..b', n) g, lpad(X'01', abs(n)) h
FROM VALUES (1), (2), (3), (4), (-1), (-2), (-4) t(n);
--> n: int | a: string | b: string | c: string | d: string | e: string | f: string | g: int | h: binary
--> -1 | 'c' | '.c' | '' | '' | '' | 'XYabcdé' | 0 | x'01'
--> -2 | '.c' | 'b' | '' | '' | '' | 'XYabcdé' | 0 | x'0001'
--> -4 | 'a..b...c' | '' | '' | '' | '' | 'XYdé' | 0 | x'00000001'
--> 1 | 'a' | 'a' | 'é' | 'a' | 'é' | 'XYcdé' | 2 | x'01'
--> 2 | 'a..b' | 'b' | 'xé' | 'ab' | 'éé' | 'aXYdé' | 2 | x'0001'
--> 3 | 'a..b.' | '.c' | 'x€é' | 'abc' | 'ééé' | 'abXYé' | 3 | x'000001'
--> 4 | 'a..b...c' | '' | 'x€xé' | 'abc ' | 'éééé' | 'abcXY' | 0 | x'00000001'

SELECT concat(a, '-', 1) x, concat_ws('+', a, NULL, split('p q', ' '), a) y, elt(2, 'first', a) z,
  concat(split(a, ''), reverse(split('p q', ' '))) w
FROM VALUES ('longer than twelve'), (''), (NULL) t(a);
--> x: string | y: string | z: string | w: array<string>
--> '-1' | '+p+q+' | '' | ['', 'q', 'p']
--> 'longer than twelve-1' | 'longer than twelve+p+q+longer than twelve' | 'longer than twelve' | ['l', 'o', 'n', 'g', 'e', 'r', ' ', 't', 'h', 'a', 'n', ' ', 't', 'w', 'e', 'l', 'v', 'e', 'q', 'p']
--> NULL | 'p+q' | NULL | NULL

SELECT replace('aaaa', 'aa', 'b') a, replace('a', '', 'b') b, translate('abcé', 'éaba', 'E1') c,
  find_in_set('', 'a,,b') d, instr('é€x', 'x') e, chr(321) f, chr(-1) g, soundex('Ashcraft') h,
  mask('Éa-1', 'U', NULL) i, quote("it's") j, luhn_check('79927398713') k;
--> a: string | b: string | c: string | d: int | e: int | f: string | g: string | h: string | i: string | j: string | k: boolean
--> 'bb' | 'a' | '1cE' | 2 | 3 | 'A' | '' | 'A261' | 'Ua-n' | "'it\\'s'" | true

SELECT a, b, levenshtein(a, b) d, levenshtein(a, b, 2) two, levenshtein(a, b, 0) zero
FROM VALUES ('kitten', 'sitting'), ('é', 'e'), ('', 'ab'), ('abc', ''), ('abcdef', 'bcdefa'),
  ('same', 'same'), ('aaaaaaa', 'a'), ('a', 'aaaaaaa') t(a, b);
--> a: string | b: string | d: int | two: int | zero: int
--> '' | 'ab' | 2 | 2 | -1
--> 'a' | 'aaaaaaa' | 6 | -1 | -1
--> 'aaaaaaa' | 'a' | 6 | -1 | -1
--> 'abc' | '' | 3 | -1 | -1
--> 'abcdef' | 'bcdefa' | 2 | 2 | -1
--> 'kitten' | 'sitting' | 3 | -1 | -1
--> 'same' | 'same' | 0 | 0 | 0
--> 'é' | 'e' | 1 | 1 | -1

SELECT split_part('a', ',', 0);
--> error INVALID_INDEX_OF_ZERO

SELECT elt(3, 'a', 'b');
--> error INVALID_ARRAY_INDEX
