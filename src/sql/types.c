/* sql/types.c - data types and lists of columns. */
#include "sql/grammar.h"

static const struct {
    const char *name;
    vn_type_id id;
} simple_types[] = {
    {"BOOLEAN", VN_TYPE_BOOLEAN},
    {"TINYINT", VN_TYPE_TINYINT},
    {"BYTE", VN_TYPE_TINYINT},
    {"SMALLINT", VN_TYPE_SMALLINT},
    {"SHORT", VN_TYPE_SMALLINT},
    {"INT", VN_TYPE_INT},
    {"INTEGER", VN_TYPE_INT},
    {"BIGINT", VN_TYPE_BIGINT},
    {"LONG", VN_TYPE_BIGINT},
    {"FLOAT", VN_TYPE_FLOAT},
    {"REAL", VN_TYPE_FLOAT},
    {"DOUBLE", VN_TYPE_DOUBLE},
    {"STRING", VN_TYPE_STRING},
    {"BINARY", VN_TYPE_BINARY},
    {"DATE", VN_TYPE_DATE},
    {"TIMESTAMP WITHOUT TIME ZONE", VN_TYPE_TIMESTAMP_NTZ},
    {"TIMESTAMP", VN_TYPE_TIMESTAMP},
    {"TIMESTAMP_LTZ", VN_TYPE_TIMESTAMP},
    {"TIMESTAMP_NTZ", VN_TYPE_TIMESTAMP_NTZ},
    {"VOID", VN_TYPE_VOID},
};

static const vn_type *decimal_type(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    int precision = 10;
    int scale = 0;
    if (vn_sql_accept(parser, "(")) {
        precision = vn_sql_small_integer(parser);
        if (vn_sql_accept(parser, ","))
            scale = vn_sql_small_integer(parser);
        vn_sql_expect(parser, ")");
    }
    if (scale > precision)
        VN_SQL_FAIL(parser, first, SCALE_ABOVE_PRECISION, VN_FORMAT("%d", scale),
                    VN_FORMAT("%d", precision));
    if (precision > VN_DECIMAL_MAX_PRECISION)
        VN_SQL_FAIL(parser, first, TOO_MANY_DIGITS, VN_FORMAT("%d", precision),
                    VN_FORMAT("%d", VN_DECIMAL_MAX_PRECISION));
    if (precision == 0)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "decimals of no digits");
    return vn_decimal_type(parser->arena, precision, scale);
}

static bool accept_interval_unit(vn_parser *parser, vn_interval_unit *unit)
{
    static const char *const names[] = {"YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"};
    for (*unit = VN_INTERVAL_YEAR; *unit <= VN_INTERVAL_SECOND; (*unit)++) {
        if (vn_sql_accept(parser, names[*unit]))
            return true;
    }
    return false;
}

static const vn_type *interval_type(vn_parser *parser)
{
    vn_interval_unit first;
    if (!accept_interval_unit(parser, &first))
        return VN_TYPE(CALENDAR_INTERVAL);
    vn_interval_unit last = first;
    if (vn_sql_accept(parser, "TO")) {
        const vn_token *unit = parser->token;
        if (!accept_interval_unit(parser, &last) || last <= first ||
            (first < VN_INTERVAL_DAY) != (last < VN_INTERVAL_DAY)) {
            parser->token = unit;
            vn_sql_unexpected(parser, "a smaller unit of the same kind of interval");
        }
    }
    return vn_interval_type(parser->arena, first, last);
}

/* A cast to CHAR or VARCHAR is a cast to STRING: the length counts only in a table. */
static const vn_type *sized_string_type(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    if (!vn_sql_accept(parser, "("))
        VN_SQL_FAIL(parser, first, DATATYPE_MISSING_SIZE, vn_sql_source(parser, first));
    vn_sql_small_integer(parser);
    vn_sql_expect(parser, ")");
    if (parser->is_in_columns)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "columns of type CHAR or VARCHAR");
    return VN_TYPE(STRING);
}

static vn_fields fields(vn_parser *parser)
{
    vn_fields list = {0};
    do {
        vn_field field = {.name = vn_sql_defined_name(parser)};
        vn_sql_accept(parser, ":");
        field.type = vn_sql_type(parser);
        field.nullable = !vn_sql_accept(parser, "NOT NULL");
        vn_sql_refuse(parser, "COMMENT", "comments on columns");
        VN_PUSH(parser->arena, &list, field);
    } while (vn_sql_accept(parser, ","));
    return list;
}

static const vn_type *nested_type(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_type *type;
    if (vn_sql_accept(parser, "STRUCT <>") || vn_sql_accept(parser, "STRUCT < >"))
        return vn_struct_type(parser->arena, (vn_fields){0});
    if (vn_sql_accept(parser, "STRUCT <")) {
        type = vn_struct_type(parser->arena, fields(parser));
    } else if (vn_sql_accept(parser, "ARRAY <")) {
        type = vn_array_type(parser->arena, vn_sql_type(parser), true);
    } else if (vn_sql_accept(parser, "MAP <")) {
        const vn_type *key = vn_sql_type(parser);
        vn_sql_expect(parser, ",");
        type = vn_map_type(parser->arena, key, vn_sql_type(parser), true);
    } else if (vn_sql_at(parser, "STRUCT")) {
        VN_SQL_FAIL(parser, first, INCOMPLETE_STRUCT_TYPE);
    } else if (vn_sql_at(parser, "ARRAY")) {
        VN_SQL_FAIL(parser, first, INCOMPLETE_ARRAY_TYPE, "<INT>");
    } else {
        VN_SQL_FAIL(parser, first, INCOMPLETE_MAP_TYPE);
    }
    vn_sql_expect_closing_angle(parser);
    return type;
}

static const vn_type *optional_simple_type(vn_parser *parser)
{
    const vn_token *first = parser->token;
    for (size_t i = 0; i < VN_COUNT_OF(simple_types); i++) {
        if (!vn_sql_accept(parser, simple_types[i].name))
            continue;
        vn_sql_refuse(parser, "COLLATE", "collations");
        if (!vn_sql_at(parser, "("))
            return &vn_simple_types[simple_types[i].id];
        parser->token = first;
    }
    return NULL;
}

static const vn_type *any_type(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_type *simple = optional_simple_type(parser);
    if (simple)
        return simple;
    if (VN_SQL_MATCH_ANY(first, "DECIMAL", "DEC", "NUMERIC"))
        return decimal_type(parser);
    if (VN_SQL_MATCH_ANY(first, "CHAR", "CHARACTER", "VARCHAR"))
        return sized_string_type(parser);
    if (VN_SQL_MATCH_ANY(first, "ARRAY", "MAP", "STRUCT"))
        return nested_type(parser);
    if (vn_sql_accept(parser, "INTERVAL"))
        return interval_type(parser);
    if (!vn_sql_is_name(first))
        vn_sql_unexpected(parser, "a data type");

    const char *name = vn_sql_source(parser, first);
    if (VN_SQL_MATCH_ANY(first, "VARIANT", "TIME", "GEOMETRY", "GEOGRAPHY"))
        VN_SQL_FAIL(parser, first, UNSUPPORTED, VN_FORMAT("the type %s", name));
    VN_SQL_FAIL(parser, first, UNKNOWN_TYPE_NAME, VN_FORMAT("\"%s\"", name));
}

const vn_type *vn_sql_type(vn_parser *parser)
{
    vn_sql_descend(parser);
    const vn_type *type = any_type(parser);
    vn_sql_ascend(parser);
    return type;
}

const vn_type *vn_sql_columns(vn_parser *parser)
{
    parser->is_in_columns = true;
    const vn_type *columns = vn_struct_type(parser->arena, fields(parser));
    parser->is_in_columns = false;
    return columns;
}
