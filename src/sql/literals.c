/* sql/literals.c - constants: strings, keywords, and a type's name before a string. */
#include "sql/grammar.h"

#include "text/datetime.h"

#include <ctype.h>

/* Strings that follow each other are one. */
static vn_bytes string(vn_parser *parser)
{
    if (parser->token->kind != VN_TOKEN_STRING)
        vn_sql_unexpected(parser, "a string");
    if (parser->token[1].kind != VN_TOKEN_STRING)
        return vn_token_value(parser->arena, parser->token++);
    vn_text joined = {.arena = parser->arena};
    while (parser->token->kind == VN_TOKEN_STRING)
        vn_text_append_bytes(&joined, vn_token_value(parser->arena, parser->token++));
    return (vn_bytes){vn_text_string(&joined), joined.size};
}

const char *vn_sql_text(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_bytes text = string(parser);
    if (strlen(text.data) != text.size)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "the NUL character in this place");
    return text.data;
}

const vn_node *vn_sql_text_literal(vn_parser *parser, const vn_token *first, const char *text)
{
    return VN_SQL_MAKE(parser, first, literal,
                       .value = {.type = VN_TYPE(STRING), .bytes = vn_bytes_of(text)});
}

/* An odd number of digits reads as if a zero came first. */
static bool read_hex(vn_arena *arena, vn_bytes digits, vn_bytes *out)
{
    size_t size = (digits.size + 1) / 2;
    char *bytes = vn_arena_zeroed(arena, size + 1);
    for (size_t i = 0; i < digits.size; i++) {
        int digit = (unsigned char)digits.data[i];
        if (!isxdigit(digit))
            return false;
        char *byte = &bytes[(i + digits.size % 2) / 2];
        *byte = (char)(*byte << 4 | (isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10));
    }
    *out = (vn_bytes){bytes, size};
    return true;
}

/* `out` comes with its type: a date, or a timestamp of either kind. */
static bool read_moment(vn_parser *parser, const vn_token *first, vn_bytes text, vn_value *out)
{
    const vn_context *context = parser->context;
    int64_t now = context->environment.now;
    vn_zone *zone;
    vn_sql_check(
        parser, first,
        vn_session_zone(parser->arena, context->environment.settings, &zone, context->err));

    vn_wall_time special;
    bool is_special = vn_parse_special_time(text, zone, now, &special);
    if (out->type->id == VN_TYPE_DATE) {
        int32_t days = is_special ? (int32_t)special.days : 0;
        bool is_valid = is_special || vn_parse_date(text, &days);
        out->integer = days;
        return is_valid;
    }
    bool has_zone = out->type->id == VN_TYPE_TIMESTAMP;
    if (is_special)
        return vn_zone_instant(has_zone ? zone : vn_zone_utc(), special, &out->integer);
    if (has_zone)
        return vn_parse_timestamp(parser->arena, text, zone, now, &out->integer);
    return vn_parse_timestamp_ntz(parser->arena, text, &out->integer);
}

static vn_value typed_literal(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const char *name = vn_sql_source(parser, first);
    vn_sql_refuse(parser, "TIME", "the type TIME");
    parser->token++;
    const char *text = vn_sql_text(parser);
    vn_value value = {0};
    if (vn_sql_match(first, "INTERVAL"))
        return vn_sql_interval_of_text(parser, first, text);
    if (vn_sql_match(first, "X"))
        value.type = VN_TYPE(BINARY);
    else if (vn_sql_match(first, "DATE"))
        value.type = VN_TYPE(DATE);
    else if (vn_sql_match(first, "TIMESTAMP_NTZ"))
        value.type = VN_TYPE(TIMESTAMP_NTZ);
    else if (VN_SQL_MATCH_ANY(first, "TIMESTAMP", "TIMESTAMP_LTZ"))
        value.type = VN_TYPE(TIMESTAMP);
    else
        VN_SQL_FAIL(parser, first, UNSUPPORTED_TYPED_LITERAL, VN_FORMAT("\"%s\"", name),
                    "DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_LTZ, INTERVAL and X");

    bool is_valid = value.type->id == VN_TYPE_BINARY
                        ? read_hex(parser->arena, vn_bytes_of(text), &value.bytes)
                        : read_moment(parser, first, vn_bytes_of(text), &value);
    if (!is_valid)
        VN_SQL_FAIL(parser, first, INVALID_TYPED_LITERAL, VN_FORMAT("'%s'", text),
                    VN_FORMAT("\"%s\"", name));
    return value;
}

const vn_node *vn_sql_optional_literal(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_value value;
    if (first[vn_sql_at(parser, "-")].kind == VN_TOKEN_NUMBER)
        value = vn_sql_number(parser);
    else if (first->kind == VN_TOKEN_STRING)
        value = (vn_value){.type = VN_TYPE(STRING), .bytes = string(parser)};
    else if (first->kind != VN_TOKEN_WORD)
        return NULL;
    else if (vn_sql_accept(parser, "NULL"))
        value = vn_value_null(VN_TYPE(VOID));
    else if (vn_sql_accept(parser, "TRUE") || vn_sql_accept(parser, "FALSE"))
        value = vn_value_of_word(VN_TYPE(BOOLEAN), vn_sql_match(first, "TRUE") != NULL);
    else if (vn_sql_at_interval(parser))
        value = vn_sql_interval(parser);
    else if (first[1].kind == VN_TOKEN_STRING && !vn_sql_at(parser, "CASE"))
        value = typed_literal(parser);
    else
        return NULL;
    return VN_SQL_MAKE(parser, first, literal, .value = value);
}
