-- Charsets, hexadecimal, Base64 and URL encoding.
SELECT c, encode('aé', c) e, decode(encode('aé', c), c) d
FROM VALUES ('utf-8'), ('ISO-8859-1'), ('UTF-16'), ('UTF-16LE'), ('UTF-16BE'), ('UTF-32') t(c);
--> c: string | e: binary | d: string
--> 'ISO-8859-1' | x'61e9' | 'aé'
--> 'UTF-16' | x'feff006100e9' | 'aé'
--> 'UTF-16BE' | x'006100e9' | 'aé'
--> 'UTF-16LE' | x'6100e900' | 'aé'
--> 'UTF-32' | x'00000061000000e9' | 'aé'
--> 'utf-8' | x'61c3a9' | 'aé'

SELECT decode(X'FFFE6100', 'UTF-16') a, decode(X'0061', 'UTF-16') b, decode(2, 1, 'x', 2, 'y') c,
  decode(3, 1, 'x', 'other') d;
--> a: string | b: string | c: string | d: string
--> 'a' | 'a' | 'y' | 'other'

SELECT encode('é', 'US-ASCII');
--> error MALFORMED_CHARACTER_CODING

SELECT decode(X'80', 'UTF-8');
--> error MALFORMED_CHARACTER_CODING

SELECT encode('a', 'EBCDIC');
--> error INVALID_PARAMETER_VALUE.CHARSET

SELECT hex(b) h, is_valid_utf8(b) v, hex(make_valid_utf8(b)) m
FROM VALUES (X'C3A9'), (X'C3'), (X'E28241'), (X'C080'), (X'F4908080') t(b);
--> h: string | v: boolean | m: string
--> 'C080' | false | 'EFBFBDEFBFBD'
--> 'C3' | false | 'EFBFBD'
--> 'C3A9' | true | 'C3A9'
--> 'E28241' | false | 'EFBFBD41'
--> 'F4908080' | false | 'EFBFBDEFBFBDEFBFBDEFBFBD'

SELECT s, unhex(s) h, try_to_binary(s, 'base64') b
FROM VALUES (''), ('A'), ('abc'), ('YQ=='), ('YQ='), ('YW Jj'), ('Y*Q'), ('YQ==YQ'),
  ('YQ== '), ('YQ= =') t(s);
--> s: string | h: binary | b: binary
--> '' | x'' | x''
--> 'A' | x'0a' | NULL
--> 'Y*Q' | NULL | NULL
--> 'YQ= =' | NULL | NULL
--> 'YQ=' | NULL | NULL
--> 'YQ== ' | NULL | NULL
--> 'YQ==' | NULL | x'61'
--> 'YQ==YQ' | NULL | NULL
--> 'YW Jj' | NULL | x'616263'
--> 'abc' | x'0abc' | x'69b7'

SELECT hex(-1) a, hex('é') b, base64(repeat('x', 58)) c, unbase64('Y*Q') d, url_encode('é ~*/') e,
  url_decode('%C3%A9+%ff') f, try_url_decode('%4') g;
--> a: string | b: string | c: string | d: binary | e: string | f: string | g: string
--> 'FFFFFFFFFFFFFFFF' | 'C3A9' | 'eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4\r\neA==' | x'61' | '%C3%A9+%7E*%2F' | 'é �' | NULL

SELECT to_binary('xy', 'hex');
--> error CONVERSION_INVALID_INPUT

SELECT to_binary('00', 'octal');
--> error DATATYPE_MISMATCH.INVALID_ARG_VALUE
