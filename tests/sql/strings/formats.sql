-- Numbers in the formats of to_char, to_number, format_number and format_string.
SELECT v, to_char(v, '999.99') a, to_char(v, 'S0,000.00') b, to_char(v, '$9,999D99PR') c,
  to_char(v, 'MI9G999.99') d, to_char(v, '9,099.99MI') e, to_char(v, '9999S') f, to_char(v, '9999.') g
FROM VALUES (0), (0.5), (-0.5), (5), (-5), (1234), (-1234.56), (12345), (0.125) t(v);
--> v: decimal(13,3) | a: string | b: string | c: string | d: string | e: string | f: string | g: string
--> -0.500 | '  0.50' | '-0,000.50' | '<$    0.50>' | '     -.50' | '  000.50-' | '####-' | '#### '
--> -1234.560 | '###.##' | '-1,234.56' | '<$1,234.56>' | '-1,234.56' | '1,234.56-' | '####-' | '#### '
--> -5.000 | '  5.00' | '-0,005.00' | '<$    5.00>' | '    -5.00' | '  005.00-' | '   5-' | '   5 '
--> 0.000 | '  0.00' | '+0,000.00' | '$    0.00  ' | '     0.00' | '  000.00 ' | '+    ' | '   0 '
--> 0.125 | '###.##' | '+# ###.##' | '$# ###.##  ' | ' # ###.##' | '# ###.## ' | '####+' | '#### '
--> 0.500 | '  0.50' | '+0,000.50' | '$    0.50  ' | '     0.50' | '  000.50 ' | '####+' | '#### '
--> 1234.000 | '###.##' | '+1,234.00' | '$1,234.00  ' | ' 1,234.00' | '1,234.00 ' | '1234+' | '1234 '
--> 12345.000 | '###.##' | '+# ###.##' | '$# ###.##  ' | ' # ###.##' | '# ###.## ' | '####+' | '#### '
--> 5.000 | '  5.00' | '+0,005.00' | '$    5.00  ' | '     5.00' | '  005.00 ' | '   5+' | '   5 '

SELECT to_char(X'4142', 'hex') a, to_char(DATE '2024-02-29', 'd/M') b, to_char(1.5D, '9.9') c;
--> a: string | b: string | c: string
--> '4142' | '29/2' | '1.5'

SELECT s, try_to_number(s, '9,999.99') a, try_to_number(s, '000') b, try_to_number(s, 'S$99') c,
  try_to_number(s, '99PR') d, try_to_number(s, '99MI') e
FROM VALUES ('1,234.5'), ('1234'), ('012'), (' 1 2 '), (',1'), (',,1'), ('.5'), ('1.555'), ('-$1'),
  ('$1'), ('<1>'), ('<1'), ('1-'), (''), ('1,') t(s);
--> s: string | a: decimal(6,2) | b: decimal(3,0) | c: decimal(2,0) | d: decimal(2,0) | e: decimal(2,0)
--> ' 1 2 ' | 12.00 | NULL | NULL | 12 | 12
--> '$1' | NULL | NULL | 1 | NULL | NULL
--> '' | NULL | NULL | NULL | NULL | NULL
--> ',,1' | NULL | NULL | NULL | NULL | NULL
--> ',1' | 1.00 | NULL | NULL | NULL | NULL
--> '-$1' | NULL | NULL | -1 | NULL | NULL
--> '.5' | 0.50 | NULL | NULL | NULL | NULL
--> '012' | 12.00 | 12 | NULL | NULL | NULL
--> '1,' | 1.00 | NULL | NULL | NULL | NULL
--> '1,234.5' | 1234.50 | NULL | NULL | NULL | NULL
--> '1-' | NULL | NULL | NULL | NULL | -1
--> '1.555' | NULL | NULL | NULL | NULL | NULL
--> '1234' | NULL | NULL | NULL | NULL | NULL
--> '<1' | NULL | NULL | NULL | NULL | NULL
--> '<1>' | NULL | NULL | NULL | -1 | NULL

SELECT to_number('x', '9');
--> error INVALID_FORMAT.MISMATCH_INPUT

SELECT to_number('1', '9S9');
--> error INVALID_FORMAT.UNEXPECTED_TOKEN

SELECT to_char(1, '9,,9');
--> error INVALID_FORMAT.CONT_THOUSANDS_SEPS

SELECT v, format_number(v, 0) a, format_number(v, 2) b, format_number(double(v), 2) c,
  format_number(v, '#.##') d, format_number(v, '#,##00.0#') e, format_number(v, '#') f
FROM VALUES (0), (0.5), (2.5), (-0.001), (1.005), (1.015), (0.125), (1234567.895) t(v);
--> v: decimal(13,3) | a: string | b: string | c: string | d: string | e: string | f: string
--> -0.001 | '-0' | '-0.00' | '-0.00' | '-0' | '-00.0' | '-0'
--> 0.000 | '0' | '0.00' | '0.00' | '0' | '00.0' | '0'
--> 0.125 | '0' | '0.12' | '0.12' | '0.12' | '00.12' | '0'
--> 0.500 | '0' | '0.50' | '0.50' | '0.5' | '00.5' | '0'
--> 1.005 | '1' | '1.00' | '1.00' | '1' | '01.0' | '1'
--> 1.015 | '1' | '1.02' | '1.01' | '1.02' | '01.02' | '1'
--> 1234567.895 | '1,234,568' | '1,234,567.90' | '1,234,567.90' | '1234567.9' | '123,4567.9' | '1234568'
--> 2.500 | '2' | '2.50' | '2.50' | '2.5' | '02.5' | '2'

SELECT format_number(1e22, 1) a, format_number(double('-inf'), 1) b, format_number(1, -1) c;
--> a: string | b: string | c: string
--> '10,000,000,000,000,000,000,000.0' | '-∞' | NULL

SELECT format_string('%5s|%-5s|%.2s|%05d|%,d|%+d|%(d|%x|%04X|%o|%b|%c|%%|%2$s|%<S', 'é', 'b', 'cde',
  -42, 1234567, 1, -1, -1, 255L, 8, NULL, 65) v;
--> v: string
--> '    é|b    |cd|-0042|1,234,567|+1|(1)|ffffffff|00FF|10|false|A|%|b|B'

SELECT format_string('%f|%<.1f|%<,.2f|%<e|%<.0E|%<012.3f|%<s', v) v
FROM VALUES (0D), (0.25D), (-1234.565D), (9.9999999D), (1e-9), (double('nan')), (NULL) t(v);
--> v: string
--> '-1234.565000|-1234.6|-1,234.57|-1.234565e+03|-1E+03|-0001234.565|-1234.565'
--> '0.000000|0.0|0.00|0.000000e+00|0E+00|00000000.000|0.0'
--> '0.000000|0.0|0.00|1.000000e-09|1E-09|00000000.000|1.0E-9'
--> '0.250000|0.3|0.25|2.500000e-01|3E-01|00000000.250|0.25'
--> '10.000000|10.0|10.00|1.000000e+01|1E+01|00000010.000|9.9999999'
--> 'NaN|NaN|NaN|NaN|NAN|         NaN|NaN'
--> 'null|n|nu|null||         nul|null'

SELECT format_string('%0$s', 'a');
--> error INVALID_PARAMETER_VALUE.ZERO_INDEX
