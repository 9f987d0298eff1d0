/* functions/scalar/datetime_text.c - dates and timestamps to and from text, by patterns. */
#include "base/text.h"
#include "functions/form.h"
#include "functions/result.h"
#include "functions/scalar/temporal_arithmetic.h"
#include "text/pattern.h"
#include "text/utf8.h"

typedef struct {
    vn_zone *zone;
    vn_zone_cache *named_zones;
    vn_buffer *buffer;
    vn_arena *arena; /* of the pattern last used */
    vn_bytes source;
    vn_pattern pattern;
} formatter;

static vn_status bind_formatter(vn_arena *arena, VN_MAYBE_UNUSED const vn_call_site *site,
                                vn_bound *bound, vn_error *err)
{
    formatter *self = VN_NEW(arena, formatter);
    *self = (formatter){.named_zones = vn_zone_cache_new(arena),
                        .buffer = vn_buffer_new(arena),
                        .arena = vn_arena_child(arena)};
    bound->state = self;
    return vn_session_zone(arena, bound->environment->settings, &self->zone, err);
}

/* The pattern is the second argument. */
static vn_status use_pattern(const vn_invocation *call, size_t row, bool for_parsing)
{
    formatter *self = call->state;
    vn_bytes source =
        call->n_arguments > 1 ? VN_AT(1, vn_bytes) : vn_bytes_of("yyyy-MM-dd HH:mm:ss");
    if (self->source.data && vn_bytes_equal(source, self->source))
        return VN_OK;
    vn_arena_reset(self->arena);
    self->source = (vn_bytes){0};
    source.data = vn_string_copy(self->arena, source);
    VN_TRY(vn_pattern_compile(self->arena, source, for_parsing, &self->pattern, call->err));
    self->source = source;
    return VN_OK;
}

static vn_outcome format_instant(const vn_invocation *call, size_t row, int64_t instant,
                                 vn_bytes *out)
{
    formatter *self = call->state;
    if (use_pattern(call, row, false) != VN_OK)
        return VN_FAULT;
    vn_writer writer = vn_writer_on(self->buffer, call->err);
    vn_pattern_format(&self->pattern, instant, self->zone, &writer);
    return vn_give_written(call, &writer, out);
}

static vn_outcome date_format(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return format_instant(call, row, VN_AT(0, int64_t), out);
}

static vn_outcome from_unixtime(const vn_invocation *call, size_t row, vn_bytes *out)
{
    uint64_t wrapped = (uint64_t)VN_AT(0, int64_t) * VN_MICROS_PER_SECOND;
    return format_instant(call, row, (int64_t)wrapped, out);
}

static vn_outcome parse_timestamp(const vn_invocation *call, size_t row, int64_t *out)
{
    formatter *self = call->state;
    if (use_pattern(call, row, true) != VN_OK)
        return VN_FAULT;
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_parsed_time parsed;
    if (!vn_pattern_parse(&self->pattern, text, self->named_zones, &parsed))
        return VN_BAD_VALUE(call, CANNOT_PARSE_TIMESTAMP,
                            VN_FORMAT("%.*s", (int)text.size, text.data), self->source.data);
    vn_zone *zone = parsed.zone ? parsed.zone : self->zone;
    if (call->bound->type->id == VN_TYPE_TIMESTAMP_NTZ)
        zone = vn_zone_utc();
    return vn_zone_instant(zone, parsed.wall, out) ? VN_VALUE : vn_temporal_overflow(call);
}

/* Unlike unix_seconds, this rounds towards zero. A timestamp needs no pattern, and ignores it. */
static vn_outcome unix_timestamp(const vn_invocation *call, size_t row, int64_t *out)
{
    vn_outcome outcome = VN_VALUE;
    if (call->arguments[0].type->id == VN_TYPE_STRING)
        outcome = parse_timestamp(call, row, out);
    else
        *out = VN_AT(0, int64_t);
    *out /= VN_MICROS_PER_SECOND;
    return outcome;
}

VN_KERNEL_N(date_format, vn_bytes)
VN_KERNEL_N(from_unixtime, vn_bytes)
VN_KERNEL_N(parse_timestamp, int64_t)
VN_KERNEL_N(unix_timestamp, int64_t)

#define PARSES (VN_STRICT | VN_NULLABLE | VN_CAN_FAIL)
#define WITH_DEFAULT_PATTERN "$0($1, yyyy-MM-dd HH:mm:ss)"

/* What is a date or a timestamp already is just cast. */
#define CAST_FORMS(cast)                                                                           \
    {"string -> ?", .sql = cast}, {"date -> ?", .sql = cast}, {"timestamp -> ?", .sql = cast},     \
        {"timestamp_ntz -> ?", .sql = cast}, {"date, string -> ?", .sql = cast},                   \
        {"timestamp, string -> ?", .sql = cast},                                                   \
    {                                                                                              \
        "timestamp_ntz, string -> ?", .sql = cast                                                  \
    }

#define UNIX_TIMESTAMP_FORMS                                                                       \
    {"string -> bigint", unix_timestamp_kernel, .print = WITH_DEFAULT_PATTERN,                     \
     .bind = bind_formatter},                                                                      \
        {"timestamp -> bigint", unix_timestamp_kernel},                                            \
        {"timestamp_ntz -> bigint", unix_timestamp_kernel},                                        \
        {"date -> ?", .sql = "unix_timestamp(CAST($1 AS TIMESTAMP))"},                             \
        {"string, string -> bigint", unix_timestamp_kernel, .bind = bind_formatter},               \
        {"timestamp, string -> ?", .sql = "unix_timestamp($1)"},                                   \
        {"timestamp_ntz, string -> ?", .sql = "unix_timestamp($1)"},                               \
        {"date, string -> ?", .sql = "unix_timestamp($1)"}

#define PARSING_FORM(type)                                                                         \
    {"string, string -> " type, parse_timestamp_kernel, .bind = bind_formatter}

const vn_function vn_datetime_text_functions[] = {
    {"date_format", VN_STRICT,
     VN_FORMS({"timestamp, string -> string", date_format_kernel, .bind = bind_formatter}),
     .example = "date_format('2024-02-29', 'EEEE d MMM')", .answer = "Thursday 29 Feb"},
    {"from_unixtime", VN_STRICT | VN_NULLABLE,
     VN_FORMS({"bigint -> string", from_unixtime_kernel, .print = WITH_DEFAULT_PATTERN,
               .bind = bind_formatter},
              {"bigint, string -> string", from_unixtime_kernel, .bind = bind_formatter}),
     .example = "from_unixtime(86400)", .answer = "1970-01-02 00:00:00"},
    {"to_timestamp", PARSES,
     VN_FORMS(PARSING_FORM("timestamp"), CAST_FORMS("CAST($1 AS TIMESTAMP)"),
              {"numeric -> ?", .sql = "CAST($1 AS TIMESTAMP)"}),
     .aliases = "to_timestamp_ltz", .example = "to_timestamp('1/2/24 3 PM', 'd/M/yy h a')",
     .answer = "2024-02-01 15:00:00"},
    {"try_to_timestamp", PARSES | VN_TRIES,
     VN_FORMS(PARSING_FORM("timestamp"), CAST_FORMS("TRY_CAST($1 AS TIMESTAMP)"),
              {"numeric -> ?", .sql = "TRY_CAST($1 AS TIMESTAMP)"}),
     .example = "try_to_timestamp('noon', 'HH')", .answer = "NULL"},
    {"to_timestamp_ntz", PARSES,
     VN_FORMS(PARSING_FORM("timestamp_ntz"), CAST_FORMS("CAST($1 AS TIMESTAMP_NTZ)")),
     .example = "to_timestamp_ntz('20240229', 'yyyyMMdd')", .answer = "2024-02-29 00:00:00"},
    {"to_date", PARSES,
     VN_FORMS({"string, string -> ?", .sql = "CAST(to_timestamp($1, $2) AS DATE)"},
              CAST_FORMS("CAST($1 AS DATE)")),
     .example = "to_date('29.02.2024', 'dd.MM.yyyy')", .answer = "2024-02-29"},
    {"try_to_date", PARSES | VN_TRIES,
     VN_FORMS({"string, string -> ?", .sql = "CAST(try_to_timestamp($1, $2) AS DATE)"},
              CAST_FORMS("TRY_CAST($1 AS DATE)")),
     .example = "try_to_date('2023-02-29')", .answer = "NULL"},
    {"unix_timestamp", PARSES,
     VN_FORMS(UNIX_TIMESTAMP_FORMS,
              {"-> ?", .sql = "unix_timestamp(current_timestamp())",
               .print = "unix_timestamp(current_timestamp(), yyyy-MM-dd HH:mm:ss)"}),
     .example = "unix_timestamp('1970-01-02 00:00:00')", .answer = "86400"},
    {"to_unix_timestamp", PARSES, VN_FORMS(UNIX_TIMESTAMP_FORMS),
     .example = "to_unix_timestamp('02/01/1970', 'dd/MM/yyyy')", .answer = "86400"},
    {0},
};
