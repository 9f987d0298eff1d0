-- The parts of a URL.
SELECT u, try_parse_url(u, 'PROTOCOL') a, try_parse_url(u, 'AUTHORITY') b,
  try_parse_url(u, 'USERINFO') c, try_parse_url(u, 'HOST') d, try_parse_url(u, 'PATH') e,
  try_parse_url(u, 'QUERY') f, try_parse_url(u, 'FILE') g, try_parse_url(u, 'REF') h,
  try_parse_url(u, 'QUERY', 'k') i, try_parse_url(u, 'host') j
FROM VALUES ('https://me:pw@example.org:8080/a/b%20c?j=1&k=#top'), ('example.org/a?k=2'), (''),
  ('mailto:me@example.org?k=1'), ('file:///tmp/é'), ('http://under_score.example/'), ('http://'),
  ('http://[2001:db8::1]:80?'), ('http://192.0.2.1'), ('http://a.1b'), ('http://a b'), (':x'),
  ('http://a/%zz'), ('http://a/[x]'), ('http://a?k=[x]#'), ('http://a#b#c'), ('http://a:x/') t(u);
--> u: string | a: string | b: string | c: string | d: string | e: string | f: string | g: string | h: string | i: string | j: string
--> '' | NULL | NULL | NULL | NULL | '' | NULL | '' | NULL | NULL | NULL
--> ':x' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'example.org/a?k=2' | NULL | NULL | NULL | NULL | 'example.org/a' | 'k=2' | 'example.org/a?k=2' | NULL | '2' | NULL
--> 'file:///tmp/é' | 'file' | NULL | NULL | NULL | '/tmp/é' | NULL | '/tmp/é' | NULL | NULL | NULL
--> 'http://' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'http://192.0.2.1' | 'http' | '192.0.2.1' | NULL | '192.0.2.1' | '' | NULL | '' | NULL | NULL | NULL
--> 'http://[2001:db8::1]:80?' | 'http' | '[2001:db8::1]:80' | NULL | '[2001:db8::1]' | '' | '' | '?' | NULL | NULL | NULL
--> 'http://a b' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'http://a#b#c' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'http://a.1b' | 'http' | 'a.1b' | NULL | NULL | '' | NULL | '' | NULL | NULL | NULL
--> 'http://a/%zz' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'http://a/[x]' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 'http://a:x/' | 'http' | 'a:x' | NULL | NULL | '/' | NULL | '/' | NULL | NULL | NULL
--> 'http://a?k=[x]#' | 'http' | 'a' | NULL | 'a' | '' | 'k=[x]' | '?k=[x]' | '' | '[x]' | NULL
--> 'http://under_score.example/' | 'http' | 'under_score.example' | NULL | NULL | '/' | NULL | '/' | NULL | NULL | NULL
--> 'https://me:pw@example.org:8080/a/b%20c?j=1&k=#top' | 'https' | 'me:pw@example.org:8080' | 'me:pw' | 'example.org' | '/a/b%20c' | 'j=1&k=' | '/a/b%20c?j=1&k=' | 'top' | '' | NULL
--> 'mailto:me@example.org?k=1' | 'mailto' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT parse_url('http://a b', 'HOST');
--> error INVALID_URL
