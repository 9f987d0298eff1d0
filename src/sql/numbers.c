/* sql/numbers.c - numerals. Without a suffix, a whole number is the narrowest of INT, BIGINT and
 * DECIMAL that holds it, a fraction is a DECIMAL, and an exponent makes a DOUBLE. */
#include "sql/grammar.h"

#include "text/decimal.h"

#include <float.h>
#include <math.h>

typedef struct {
    vn_parser *parser;
    const vn_token *first;
    vn_bytes digits; /* with the sign and without the suffix; a NUL follows */
} numeral;

static vn_value integer(const numeral *number, const vn_type *type, int64_t largest)
{
    vn_value value = {.type = type};
    if (!vn_parse_integer(number->digits, false, &value.integer) || value.integer > largest ||
        value.integer < -largest - 1)
        VN_SQL_FAIL(number->parser, number->first, NUMERAL_OUT_OF_RANGE, number->digits.data,
                    vn_type_name(number->parser->arena, type),
                    VN_FORMAT("%lld", (long long)(-largest - 1)),
                    VN_FORMAT("%lld", (long long)largest));
    return value;
}

static vn_value floating(const numeral *number, const vn_type *type)
{
    bool is_float = type->id == VN_TYPE_FLOAT;
    vn_value value = {.type = type};
    float narrow = 0;
    if (!is_float)
        vn_parse_double(number->digits, &value.real);
    else if (vn_parse_float(number->digits, &narrow))
        value.real = narrow;
    double largest = is_float ? FLT_MAX : DBL_MAX;
    if (isinf(value.real))
        VN_SQL_FAIL(number->parser, number->first, NUMERAL_OUT_OF_RANGE, number->digits.data,
                    vn_type_name(number->parser->arena, type), VN_FORMAT("%.16E", -largest),
                    VN_FORMAT("%.16E", largest));
    return value;
}

static vn_value decimal(const numeral *number)
{
    int precision = 0;
    int scale = 0;
    vn_value value = {0};
    if (!vn_decimal_shape(number->digits, &precision, &scale) ||
        precision > VN_DECIMAL_MAX_PRECISION ||
        vn_parse_decimal(number->digits, precision, scale, &value.decimal) != VN_DECIMAL_PARSED)
        VN_SQL_FAIL(number->parser, number->first, TOO_MANY_DIGITS, VN_FORMAT("%d", precision),
                    VN_FORMAT("%d", VN_DECIMAL_MAX_PRECISION));
    value.type = vn_decimal_type(number->parser->arena, precision, scale);
    return value;
}

static vn_value without_suffix(const numeral *number)
{
    int64_t whole;
    if (strpbrk(number->digits.data, "eE"))
        return floating(number, VN_TYPE(DOUBLE));
    if (strchr(number->digits.data, '.') || !vn_parse_integer(number->digits, false, &whole))
        return decimal(number);
    bool fits_int = whole >= INT32_MIN && whole <= INT32_MAX;
    return (vn_value){.type = fits_int ? VN_TYPE(INT) : VN_TYPE(BIGINT), .integer = whole};
}

vn_value vn_sql_number(vn_parser *parser)
{
    numeral number = {.parser = parser, .first = parser->token};
    const char *sign = vn_sql_accept(parser, "-") ? "-" : "";
    if (parser->token->kind != VN_TOKEN_NUMBER)
        vn_sql_unexpected(parser, "a number");
    vn_bytes text = parser->token++->text;
    char *digits = vn_string_printf(parser->arena, "%s%.*s", sign, (int)text.size, text.data);
    number.digits = (vn_bytes){digits, strspn(digits, "0123456789.eE+-")};
    char suffix = digits[number.digits.size];
    digits[number.digits.size] = '\0';

    switch (suffix | 0x20) {
    case 'y':
        return integer(&number, VN_TYPE(TINYINT), INT8_MAX);
    case 's':
        return integer(&number, VN_TYPE(SMALLINT), INT16_MAX);
    case 'l':
        return integer(&number, VN_TYPE(BIGINT), INT64_MAX);
    case 'f':
        return floating(&number, VN_TYPE(FLOAT));
    case 'd':
        return floating(&number, VN_TYPE(DOUBLE));
    case 'b':
        return decimal(&number);
    default:
        return without_suffix(&number);
    }
}

int vn_sql_small_integer(vn_parser *parser)
{
    const vn_token *token = parser->token;
    int64_t value;
    if (token->kind != VN_TOKEN_NUMBER || !vn_parse_integer(token->text, false, &value) ||
        value > INT32_MAX)
        vn_sql_unexpected(parser, "a small whole number");
    parser->token++;
    return (int)value;
}
