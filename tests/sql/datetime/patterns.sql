-- Java's datetime patterns.
SET spark.sql.session.timeZone = America/Los_Angeles;
--> key: string | value: string
--> 'spark.sql.session.timeZone' | 'America/Los_Angeles'

SELECT p, date_format(TIMESTAMP '2024-03-05 00:07:09.012345', p) a,
  date_format(TIMESTAMP '-0044-08-29 12:00:00', p) b
FROM VALUES ('y yy yyy yyyy yyyyy'), ('G GGGG y'), ('M MM MMM MMMM LLL'), ('d dd D DD DDD F'),
  ('E EEEE Q QQ QQQ QQQQ'), ('h K k H a'), ('m:ss S SSS SSSSSSSSS'), ('X XX XXX XXXX x'),
  ('Z ZZZZ ZZZZZ O OOOO'), ('VV'), ("'it''s' [HH]''"), ('') t(p);
--> p: string | a: string | b: string
--> "'it''s' [HH]''" | "it's 00'" | "it's 12'"
--> '' | '' | ''
--> 'E EEEE Q QQ QQQ QQQQ' | 'Tue Tuesday 1 01 Q1 1st quarter' | 'Wed Wednesday 3 03 Q3 3rd quarter'
--> 'G GGGG y' | 'AD Anno Domini 2024' | 'BC Before Christ 45'
--> 'M MM MMM MMMM LLL' | '3 03 Mar March Mar' | '8 08 Aug August Aug'
--> 'VV' | 'America/Los_Angeles' | 'America/Los_Angeles'
--> 'X XX XXX XXXX x' | '-08 -0800 -08:00 -0800 -08' | '-0752 -0752 -07:52 -075258 -0752'
--> 'Z ZZZZ ZZZZZ O OOOO' | '-0800 GMT-08:00 -08:00 GMT-8 GMT-08:00' | '-0752 GMT-07:52:58 -07:52:58 GMT-7:52:58 GMT-07:52:58'
--> 'd dd D DD DDD F' | '5 05 65 65 065 5' | '29 29 242 242 242 1'
--> 'h K k H a' | '12 0 24 0 AM' | '12 0 12 12 PM'
--> 'm:ss S SSS SSSSSSSSS' | '7:09 0 012 012345000' | '0:00 0 000 000000000'
--> 'y yy yyy yyyy yyyyy' | '2024 24 2024 2024 02024' | '-44 44 -044 -0044 -00044'

SELECT date_format(TIMESTAMP '2024-07-05 00:00:00', 'z zzzz') a, from_unixtime(0, 'd/M/y') b,
  unix_timestamp('1969-12-31 16:00:01') c, unix_timestamp(DATE '1970-01-01') d;
--> a: string | b: string | c: bigint | d: bigint
--> 'PDT Pacific Daylight Time' | '31/12/1969' | 1 | 28800

SELECT s, p, string(try_to_timestamp(s, p)) v
FROM VALUES ('20240229', 'yyyyMMdd'), ('2024-2-29', 'yyyy-MM-dd'), ('2024-2-9', 'y-M-d'),
  ('2023-02-29', 'yyyy-MM-dd'), ('2024-02-29 x', 'yyyy-MM-dd'), ('99', 'yy'), ('12345', 'yyyy'),
  ('+12345', 'yyyy'), ('2024 366', 'yyyy DDD'), ('2023 366', 'yyyy DDD'), ('2 60', 'M D'),
  ('FEB 1', 'MMM d'), ('February', 'MMM'), ('12 am', 'h a'), ('13 am', 'H a'), ('24', 'k'),
  ('24', 'H'), ('pm', 'a'), ('9.5', 's.SSS'), ('9.5555', 's.SSS'), ('9', 's[.SSS]'),
  ('1 +01:00', 'H XXX'), ('1 +01', 'H XXX'), ('1 Z', 'H X'), ('1 -0130', 'H Z'), ('1 GMT+2', 'H O'),
  ('1 Asia/Tokyo', 'H VV'), ('1 UTC', 'H z'), ('20240229131415123', 'yyyyMMddHHmmssSSS'),
  ('44 BC', 'y G') t(s, p);
--> s: string | p: string | v: string
--> '+12345' | 'yyyy' | '+12345-01-01 00:00:00'
--> '1 +01' | 'H XXX' | NULL
--> '1 +01:00' | 'H XXX' | '1969-12-31 16:00:00'
--> '1 -0130' | 'H Z' | '1969-12-31 18:30:00'
--> '1 Asia/Tokyo' | 'H VV' | '1969-12-31 08:00:00'
--> '1 GMT+2' | 'H O' | '1969-12-31 15:00:00'
--> '1 UTC' | 'H z' | '1969-12-31 17:00:00'
--> '1 Z' | 'H X' | '1969-12-31 17:00:00'
--> '12 am' | 'h a' | '1970-01-01 00:00:00'
--> '12345' | 'yyyy' | NULL
--> '13 am' | 'H a' | NULL
--> '2 60' | 'M D' | NULL
--> '2023 366' | 'yyyy DDD' | NULL
--> '2023-02-29' | 'yyyy-MM-dd' | NULL
--> '2024 366' | 'yyyy DDD' | '2024-12-31 00:00:00'
--> '2024-02-29 x' | 'yyyy-MM-dd' | NULL
--> '2024-2-29' | 'yyyy-MM-dd' | NULL
--> '2024-2-9' | 'y-M-d' | '2024-02-09 00:00:00'
--> '20240229' | 'yyyyMMdd' | '2024-02-29 00:00:00'
--> '20240229131415123' | 'yyyyMMddHHmmssSSS' | NULL
--> '24' | 'H' | NULL
--> '24' | 'k' | '1970-01-01 00:00:00'
--> '44 BC' | 'y G' | '-0043-01-01 00:00:00'
--> '9' | 's[.SSS]' | '1970-01-01 00:00:09'
--> '9.5' | 's.SSS' | '1970-01-01 00:00:09.5'
--> '9.5555' | 's.SSS' | NULL
--> '99' | 'yy' | '2099-01-01 00:00:00'
--> 'FEB 1' | 'MMM d' | '1970-02-01 00:00:00'
--> 'February' | 'MMM' | NULL
--> 'pm' | 'a' | '1970-01-01 12:00:00'

SELECT to_date('29/02/2024', 'dd/MM/yyyy') a, to_date('2024-02-29 10:00') b,
  string(to_timestamp_ntz('2024-03-10 02:30', 'yyyy-MM-dd HH:mm')) c;
--> a: date | b: date | c: string
--> 2024-02-29 | 2024-02-29 | '2024-03-10 02:30:00'

SELECT to_date('2023-02-29', 'yyyy-MM-dd');
--> error CANNOT_PARSE_TIMESTAMP

SELECT date_format(DATE '2024-01-01', 'YYYY');
--> error INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

SELECT date_format(DATE '2024-01-01', 'yyyy-MM-ddTHH');
--> error INVALID_DATETIME_PATTERN.WITH_SUGGESTION

SELECT to_timestamp('Mon', 'E');
--> error INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION
