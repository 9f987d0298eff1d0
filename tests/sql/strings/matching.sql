-- LIKE, and regular expressions in Java's dialect.
SELECT s, s LIKE 'a%' a, s LIKE '%b' b, s LIKE '%a%b%' c, s LIKE '_é_' d, s LIKE 'a%a' e,
  s LIKE '%!%' ESCAPE '!' f, s ILIKE 'A_B' g, s LIKE '' h, startswith(s, 'a') i, contains(s, 'é') j
FROM VALUES ('a'), ('aéb'), ('ba'), ('a\nb'), ('50%'), (''), (NULL) t(s);
--> s: string | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean | f: boolean | g: boolean | h: boolean | i: boolean | j: boolean
--> '' | false | false | false | false | false | false | false | true | false | false
--> '50%' | false | false | false | false | false | true | false | false | false | false
--> 'a' | true | false | false | false | false | false | false | false | true | false
--> 'a\nb' | true | true | true | false | false | false | true | false | true | false
--> 'aéb' | true | true | true | true | false | false | true | false | true | true
--> 'ba' | false | false | false | false | false | false | false | false | false | false
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT 'a' LIKE 'a!' ESCAPE '!';
--> error INVALID_FORMAT.ESC_AT_THE_END

SELECT 'a' LIKE '!a' ESCAPE '!';
--> error INVALID_FORMAT.ESC_IN_THE_MIDDLE

SELECT s, p, regexp_extract_all(s, p, 0) v
FROM VALUES ('abcxyz', '[a-z&&[^b-y]]'), ('a1-', '[a[0-9]]'), ('a1-', '[^a[0-9]]'), ('a]^', '[]^]'),
  ('a:b', '[[:alpha:]]'), ('aÉé', r'\p{Lower}'), ('aÉé', r'\p{IsLowercase}'), ('a-1', r'[\d-a]'),
  ('éÉ', '(?i)é'), ('éÉ', '(?iu)é'), ('A😀', r'\u0041\uD83D\uDE00'), ('A', r'\0101'),
  ('é ab', r'\b.'), ('a\rb', '.'), ('a\nb', '(?s)a.b'), ('a.b', r'\Q.\E'), ('baa', 'a*'),
  ('ab', '(?x) a b # ['), ('a\nb', '(?m)^.$'), ('aa', r'(?<x>a)\k<x>'), ('ab', '(?<=a)b'),
  ('AÉé', '(?i)[aé]'), ('a\r\n', '.$'), ('a\u000B', 'a$') t(s, p);
--> s: string | p: string | v: array<string>
--> 'A' | '\\0101' | ['A']
--> 'AÉé' | '(?i)[aé]' | ['A', 'é']
--> 'A😀' | '\\u0041\\uD83D\\uDE00' | ['A😀']
--> 'a-1' | '[\\d-a]' | ['a', '-', '1']
--> 'a.b' | '\\Q.\\E' | ['.']
--> 'a1-' | '[^a[0-9]]' | ['-']
--> 'a1-' | '[a[0-9]]' | ['a', '1']
--> 'a:b' | '[[:alpha:]]' | ['a', ':']
--> 'a\nb' | '(?m)^.$' | ['a', 'b']
--> 'a\nb' | '(?s)a.b' | ['a\nb']
--> 'a\r\n' | '.$' | ['a']
--> 'a\rb' | '.' | ['a', 'b']
--> 'a\x0b' | 'a$' | []
--> 'a]^' | '[]^]' | [']', '^']
--> 'aa' | '(?<x>a)\\k<x>' | ['aa']
--> 'ab' | '(?<=a)b' | ['b']
--> 'ab' | '(?x) a b # [' | ['ab']
--> 'abcxyz' | '[a-z&&[^b-y]]' | ['a', 'z']
--> 'aÉé' | '\\p{IsLowercase}' | ['a', 'é']
--> 'aÉé' | '\\p{Lower}' | ['a']
--> 'baa' | 'a*' | ['', 'aa', '']
--> 'é ab' | '\\b.' | ['é', ' ', 'a']
--> 'éÉ' | '(?i)é' | ['é']
--> 'éÉ' | '(?iu)é' | ['é', 'É']

SELECT r, regexp_replace('ab-cd', '(?<first>[a-z])([a-z])', r) v
FROM VALUES ('$2$1'), ('$' || '{first}'), ('$10'), (r'\$1\\'), ('') t(r);
--> r: string | v: string
--> '$10' | 'a0-c0'
--> '$2$1' | 'ba-dc'
--> '${first}' | 'a-c'
--> '' | '-'
--> '\\$1\\\\' | '$1\\-$1\\'

SELECT regexp_replace('abab', 'a', 'x', 2) a, regexp_replace('é', '', '-') b,
  regexp_extract('ab', '(x)?b') c, regexp_count('aaa', 'a*') d, regexp_instr('éab', 'b') e,
  regexp_substr('a', 'x') f;
--> a: string | b: string | c: string | d: int | e: int | f: string
--> 'abxb' | '-é-' | '' | 2 | 3 | NULL

SELECT s, p, n, split(s, p, n) v
FROM VALUES (',a,,b,', ',', -1), (',a,,b,', ',', 2), ('aéb', '', 0), ('aéb', '', 2), ('', ',', 0),
  ('', '', 0), ('aXb', '(?=X)', 0), ('a b', r'\b', 0) t(s, p, n);
--> s: string | p: string | n: int | v: array<string>
--> '' | '' | 0 | ['']
--> '' | ',' | 0 | ['']
--> ',a,,b,' | ',' | -1 | ['', 'a', '', 'b', '']
--> ',a,,b,' | ',' | 2 | ['', 'a,,b,']
--> 'a b' | '\\b' | 0 | ['a', ' ', 'b', '']
--> 'aXb' | '(?=X)' | 0 | ['a', 'Xb']
--> 'aéb' | '' | 0 | ['a', 'é', 'b']
--> 'aéb' | '' | 2 | ['a', 'éb']

SELECT 'a' RLIKE '(';
--> error INVALID_PARAMETER_VALUE.PATTERN

SELECT 'a' RLIKE '{';
--> error INVALID_PARAMETER_VALUE.PATTERN

SELECT regexp_extract('a', 'a');
--> error INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX

SELECT regexp_replace('a', 'a', '$1');
--> error INVALID_REGEXP_REPLACE
