/* sql/intervals.c - interval literals. The units that are written decide the type. */
#include "sql/grammar.h"

#include "text/calendar.h"
#include "text/interval.h"

typedef struct {
    const char *singular;
    const char *plural;
    vn_interval_unit unit;
} unit_word;

static const unit_word unit_words[] = {
    {"YEAR", "YEARS", VN_INTERVAL_YEAR},
    {"MONTH", "MONTHS", VN_INTERVAL_MONTH},
    {"DAY", "DAYS", VN_INTERVAL_DAY},
    {"HOUR", "HOURS", VN_INTERVAL_HOUR},
    {"MINUTE", "MINUTES", VN_INTERVAL_MINUTE},
    {"SECOND", "SECONDS", VN_INTERVAL_SECOND},
    {"WEEK", "WEEKS", VN_INTERVAL_DAY},
    {"MILLISECOND", "MILLISECONDS", VN_INTERVAL_SECOND},
    {"MICROSECOND", "MICROSECONDS", VN_INTERVAL_SECOND},
    {"NANOSECOND", "NANOSECONDS", VN_INTERVAL_SECOND}, /* known, to be refused as a unit */
};

static const unit_word *find_unit(const vn_token *token)
{
    for (size_t i = 0; i < VN_COUNT_OF(unit_words); i++) {
        if (VN_SQL_MATCH_ANY(token, unit_words[i].singular, unit_words[i].plural))
            return &unit_words[i];
    }
    return NULL;
}

/* The unit of the amount that starts at `token`; NULL when no amount and unit are there. */
static const vn_token *unit_of_amount(const vn_token *token)
{
    token += VN_SQL_MATCH_ANY(token, "+", "-");
    bool is_amount = token->kind == VN_TOKEN_NUMBER || token->kind == VN_TOKEN_STRING;
    return is_amount && find_unit(token + 1) ? token + 1 : NULL;
}

bool vn_sql_at_interval(const vn_parser *parser)
{
    return vn_sql_at(parser, "INTERVAL") && unit_of_amount(parser->token + 1);
}

/* `text` is amounts and units in turn. */
static vn_value of_units(vn_parser *parser, const vn_token *first, const char *text)
{
    vn_calendar_interval sum;
    vn_sql_check(parser, first,
                 vn_parse_multi_unit_interval(vn_bytes_of(text), &sum, parser->context->err));
    vn_interval_unit largest = VN_INTERVAL_SECOND;
    vn_interval_unit smallest = VN_INTERVAL_YEAR;
    vn_lexer lexer = {.next = text};
    for (vn_token word; (word = vn_lex(&lexer)).kind != VN_TOKEN_END;) {
        const unit_word *found = find_unit(&word);
        largest = found ? VN_MIN(largest, found->unit) : largest;
        smallest = found ? VN_MAX(smallest, found->unit) : smallest;
    }
    if (largest < VN_INTERVAL_DAY && smallest >= VN_INTERVAL_DAY)
        VN_SQL_FAIL(parser, first, MIXED_INTERVAL_UNITS, vn_sql_source(parser, first));

    vn_value value = {.type = vn_interval_type(parser->arena, largest, smallest)};
    vn_i128 micros = (vn_i128)sum.days * VN_MICROS_PER_DAY + sum.micros;
    if (micros > INT64_MAX || micros < INT64_MIN)
        VN_SQL_FAIL(parser, first, INTERVAL_SUM_OVERFLOW, "a day-time interval");
    value.integer = largest < VN_INTERVAL_DAY ? sum.months : (int64_t)micros;
    return value;
}

vn_value vn_sql_interval_of_text(vn_parser *parser, const vn_token *first, const char *text)
{
    vn_calendar_interval unused;
    if (vn_parse_multi_unit_interval(vn_bytes_of(text), &unused, parser->context->err) != VN_OK)
        VN_SQL_FAIL(parser, first, INVALID_TYPED_LITERAL, VN_FORMAT("'%s'", text), "\"INTERVAL\"");
    return of_units(parser, first, text);
}

/* A minus before a string turns the sign inside it. */
static const char *amount(vn_parser *parser)
{
    bool is_negated = !vn_sql_accept(parser, "+") && vn_sql_accept(parser, "-");
    const char *text = vn_token_value(parser->arena, parser->token++).data;
    if (!is_negated)
        return text;
    return *text == '-' ? text + 1 : vn_string_printf(parser->arena, "-%s", text + (*text == '+'));
}

static vn_value unit_to_unit(vn_parser *parser, const vn_token *first)
{
    const char *text = amount(parser);
    const vn_token *from = parser->token;
    if (from[-1].kind != VN_TOKEN_STRING)
        VN_SQL_FAIL(parser, first, UNQUOTED_INTERVAL_FIELDS);
    parser->token += 2;
    const unit_word *last = find_unit(parser->token);
    if (!last)
        vn_sql_unexpected(parser, "a unit of time");
    bool are_fields = vn_sql_match(from, vn_interval_unit_name(find_unit(from)->unit)) &&
                      vn_sql_accept(parser, vn_interval_unit_name(last->unit));
    if (!are_fields)
        vn_sql_unexpected(parser, "YEAR, MONTH, DAY, HOUR, MINUTE or SECOND on both sides of TO");
    if (unit_of_amount(parser->token))
        VN_SQL_FAIL(parser, first, INTERVAL_AFTER_FIELDS);

    vn_interval_unit largest = find_unit(from)->unit;
    if (last->unit <= largest || (largest < VN_INTERVAL_DAY) != (last->unit < VN_INTERVAL_DAY))
        VN_SQL_FAIL(parser, first, UNKNOWN_INTERVAL_FIELDS, text, vn_interval_unit_name(largest),
                    last->singular);
    vn_value value = {.type = vn_interval_type(parser->arena, largest, last->unit)};
    vn_sql_check(
        parser, first,
        vn_parse_interval(vn_bytes_of(text), value.type, &value.integer, parser->context->err));
    return value;
}

vn_value vn_sql_interval(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    if (vn_sql_match(unit_of_amount(parser->token) + 1, "TO"))
        return unit_to_unit(parser, first);

    vn_text text = {.arena = parser->arena};
    while (unit_of_amount(parser->token)) {
        const char *number = amount(parser);
        if (number[strspn(number, "0123456789+-. \t\n")] != '\0')
            VN_SQL_FAIL(parser, first, INTERVAL_AMOUNT_NOT_NUMERIC, number);
        vn_text_printf(&text, " %s %s", number, find_unit(parser->token++)->singular);
        if (vn_sql_at(parser, "TO"))
            VN_SQL_FAIL(parser, first, INTERVAL_AFTER_FIELDS);
    }
    return of_units(parser, first, vn_text_string(&text));
}
