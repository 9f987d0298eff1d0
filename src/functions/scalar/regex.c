/* functions/scalar/regex.c - matching, extracting, replacing and splitting by a regex. */
#include "text/regex.h"

#include "base/text.h"
#include "functions/form.h"
#include "functions/result.h"
#include "text/scanner.h"
#include "text/utf8.h"

typedef struct {
    const char *function;
    vn_buffer *buffer;
    vn_arena *arena; /* of the regex last used */
    vn_bytes pattern;
    vn_regex *regex;
} matcher;

static vn_status bind_matcher(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                              VN_MAYBE_UNUSED vn_error *err)
{
    matcher *self = VN_NEW(arena, matcher);
    *self = (matcher){site->function->name, vn_buffer_new(arena), vn_arena_child(arena)};
    bound->state = self;
    return VN_OK;
}

/* Finds the first match in `text` of the regex that is the second argument. */
static vn_status start_search(const vn_invocation *call, size_t row, vn_bytes text,
                              vn_regex_search *out)
{
    matcher *self = call->state;
    vn_bytes pattern = VN_AT(1, vn_bytes);
    if (!self->regex || !vn_bytes_equal(pattern, self->pattern)) {
        vn_arena_reset(self->arena);
        self->regex = NULL;
        VN_TRY(vn_regex_compile(self->arena, pattern, self->function, &self->regex, call->err));
        self->pattern = (vn_bytes){vn_string_copy(self->arena, pattern), pattern.size};
    }
    *out = (vn_regex_search){self->regex, text};
    return vn_regex_find(out, call->err);
}

static vn_outcome rlike(const vn_invocation *call, size_t row, int8_t *out)
{
    vn_regex_search search;
    if (start_search(call, row, VN_AT(0, vn_bytes), &search) != VN_OK)
        return VN_FAULT;
    *out = search.found;
    return VN_VALUE;
}

/* The group that the third argument names, by default the first. */
static vn_status chosen_group(const vn_invocation *call, size_t row, const vn_regex_search *search,
                              vn_bytes *out)
{
    int32_t group = call->n_arguments > 2 ? VN_AT(2, int32_t) : 1;
    int n_groups = vn_regex_count_groups(search->regex);
    if (group < 0 || group > n_groups)
        return VN_RAISE(call->err, REGEX_GROUP_INDEX, ((const matcher *)call->state)->function,
                        VN_FORMAT("%d", group), VN_FORMAT("%d", n_groups));
    *out = vn_regex_group(search, group);
    return VN_OK;
}

static vn_outcome regexp_extract(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_regex_search search;
    vn_status status = start_search(call, row, VN_AT(0, vn_bytes), &search);
    if (status == VN_OK && search.found)
        status = chosen_group(call, row, &search, out);
    return status == VN_OK ? VN_VALUE : VN_FAULT;
}

static vn_outcome regexp_count(const vn_invocation *call, size_t row, int32_t *out)
{
    vn_regex_search search;
    vn_status status = start_search(call, row, VN_AT(0, vn_bytes), &search);
    for (; status == VN_OK && search.found; status = vn_regex_find(&search, call->err))
        ++*out;
    return status == VN_OK ? VN_VALUE : VN_FAULT;
}

/* Spark counts this position in UTF-16, where a character of four bytes is two. */
static vn_outcome regexp_instr(const vn_invocation *call, size_t row, int32_t *out)
{
    vn_regex_search search;
    if (start_search(call, row, VN_AT(0, vn_bytes), &search) != VN_OK)
        return VN_FAULT;
    if (!search.found)
        return VN_VALUE;
    *out = 1;
    const char *start = vn_regex_group(&search, 0).data;
    for (const char *at = search.text.data; at < start; at++)
        *out += ((*at & 0xC0) != 0x80) + ((uint8_t)*at >= 0xF0);
    return VN_VALUE;
}

static bool is_name_character(char c)
{
    return vn_is_letter(c) || vn_is_digit(c);
}

/* After a $: "{name}", or as many digits as still number a group. Negative for neither. */
static int scan_group_reference(const vn_regex *regex, vn_scanner *in)
{
    if (vn_scan_char(in, '{')) {
        vn_bytes name = vn_scan_while(in, is_name_character);
        int group = vn_regex_group_named(regex, VN_FORMAT("%.*s", (int)name.size, name.data));
        return vn_scan_char(in, '}') ? group : -1;
    }
    int group = -1;
    while (vn_is_digit(vn_scan_peek(in))) {
        int longer = VN_MAX(group, 0) * 10 + (*in->next - '0');
        if (longer > vn_regex_count_groups(regex))
            break;
        group = longer;
        in->next++;
    }
    return group;
}

static bool write_replacement(const vn_regex_search *search, vn_bytes replacement, vn_writer *out)
{
    for (vn_scanner in = vn_scanner_of(replacement); !vn_scan_done(&in);) {
        if (vn_scan_char(&in, '$')) {
            int group = scan_group_reference(search->regex, &in);
            if (group < 0)
                return false;
            vn_write_bytes(out, vn_regex_group(search, group));
        } else if (vn_scan_char(&in, '\\') && vn_scan_done(&in)) {
            return false;
        } else {
            vn_write_char(out, *in.next++);
        }
    }
    return true;
}

static vn_bytes span(const char *start, const char *end)
{
    return (vn_bytes){start, (size_t)(end - start)};
}

static vn_outcome regexp_replace(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_bytes replacement = VN_AT(2, vn_bytes);
    size_t n_skipped = call->n_arguments > 3 ? (size_t)VN_AT(3, int32_t) - 1 : 0;
    vn_bytes searched = vn_bytes_from(text, vn_utf8_offset(text, n_skipped));
    vn_regex_search search;
    if (start_search(call, row, searched, &search) != VN_OK)
        return VN_FAULT;
    *out = text;
    if (!search.found || (n_skipped > 0 && searched.size == 0))
        return VN_VALUE;

    vn_writer writer = vn_writer_on(((const matcher *)call->state)->buffer, call->err);
    const char *copied = text.data;
    while (search.found) {
        vn_bytes match = vn_regex_group(&search, 0);
        vn_write_bytes(&writer, span(copied, match.data));
        copied = match.data + match.size;
        if (!write_replacement(&search, replacement, &writer))
            return VN_FAIL(call, INVALID_REGEXP_REPLACE,
                           VN_FORMAT("%.*s", (int)replacement.size, replacement.data));
        if (vn_regex_find(&search, call->err) != VN_OK)
            return VN_FAULT;
    }
    vn_write_bytes(&writer, span(copied, text.data + text.size));
    return vn_give_written(call, &writer, out);
}

static vn_status check_position(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                                const vn_call_site *site, VN_MAYBE_UNUSED vn_signature *out,
                                vn_error *err)
{
    const vn_value *position = site->arguments[3].constant;
    if (position->is_null || !vn_type_is_integral(position->type) || position->integer > 0)
        return VN_OK;
    return VN_RAISE(err, POSITION_OUT_OF_RANGE, vn_call_site_text(arena, site),
                    VN_FORMAT("%ld", position->integer));
}

/* Appends one row's strings to `pieces`. */
typedef vn_status piece_finder(const vn_invocation *call, size_t row, vn_column_builder *pieces);

static vn_status add_piece(const vn_invocation *call, vn_column_builder *pieces, vn_bytes piece)
{
    return vn_column_append_value(pieces, &(vn_value){VN_TYPE(STRING), .bytes = piece}, call->err);
}

static vn_status collect_pieces(const vn_invocation *call, piece_finder *find, vn_vector *out)
{
    vn_column_builder *pieces = vn_column_builder_new(call->scratch->arena, VN_TYPE(STRING));
    *out = vn_vector_new(call->scratch->arena, call->bound->type, call->n_rows);
    out->children = vn_column_vector(pieces);
    for (size_t row = 0; row < call->n_rows; row++) {
        uint32_t start = (uint32_t)out->children->n_rows;
        if (vn_is_live(call, row))
            VN_TRY(find(call, row, pieces));
        VN_VALUES(out, vn_range)[row] = (vn_range){start, (uint32_t)out->children->n_rows - start};
    }
    return VN_OK;
}

static vn_status find_groups(const vn_invocation *call, size_t row, vn_column_builder *pieces)
{
    vn_regex_search search;
    VN_TRY(start_search(call, row, VN_AT(0, vn_bytes), &search));
    while (search.found) {
        vn_bytes group;
        VN_TRY(chosen_group(call, row, &search, &group));
        VN_TRY(add_piece(call, pieces, group));
        VN_TRY(vn_regex_find(&search, call->err));
    }
    return VN_OK;
}

/* An empty match at the start splits nothing off, nor does the empty regex at the end. */
static vn_status find_gaps(const vn_invocation *call, size_t row, vn_column_builder *pieces)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    int64_t limit = call->n_arguments > 2 ? VN_AT(2, int32_t) : 0;
    const char *start = text.data;
    const char *end = text.data + text.size;
    vn_regex_search search;
    VN_TRY(start_search(call, row, text, &search));
    while (search.found && limit != 1) {
        vn_bytes match = vn_regex_group(&search, 0);
        bool is_last = match.data == end && VN_AT(1, vn_bytes).size == 0;
        if (match.data + match.size > text.data && !is_last) {
            VN_TRY(add_piece(call, pieces, span(start, match.data)));
            start = match.data + match.size;
            limit--;
        }
        VN_TRY(vn_regex_find(&search, call->err));
    }
    return add_piece(call, pieces, span(start, end));
}

static vn_status regexp_extract_all_kernel(const vn_invocation *call, vn_vector *out)
{
    return collect_pieces(call, find_groups, out);
}

static vn_status split_kernel(const vn_invocation *call, vn_vector *out)
{
    return collect_pieces(call, find_gaps, out);
}

static vn_status resolve_split(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                               VN_MAYBE_UNUSED const vn_call_site *site, vn_signature *out,
                               VN_MAYBE_UNUSED vn_error *err)
{
    out->type = vn_array_type(arena, VN_TYPE(STRING), false);
    return VN_OK;
}

VN_KERNEL_N(rlike, int8_t)
VN_KERNEL_N(regexp_extract, vn_bytes)
VN_KERNEL_N(regexp_count, int32_t)
VN_KERNEL_N(regexp_instr, int32_t)
VN_KERNEL_N(regexp_replace, vn_bytes)

#define MATCHES (VN_STRICT | VN_CAN_FAIL)
#define FORM(signature, ...) {signature, __VA_ARGS__, .bind = bind_matcher}

const vn_function vn_regex_functions[] = {
    {"rlike", MATCHES, VN_FORMS(FORM("string, string -> boolean", rlike_kernel)),
     .print = "RLIKE($*)", .example = "'Spark' RLIKE '^S.+k$'", .answer = "true"},
    {"regexp", MATCHES, VN_FORMS(FORM("string, string -> boolean", rlike_kernel)),
     .print = "REGEXP($*)", .example = "regexp('a1', '[0-9]')", .answer = "true"},
    {"regexp_like", MATCHES, VN_FORMS(FORM("string, string -> boolean", rlike_kernel)),
     .print = "REGEXP_LIKE($*)", .example = "regexp_like('a1', '^[0-9]')", .answer = "false"},
    {"regexp_extract", MATCHES,
     VN_FORMS(FORM("string, string -> string", regexp_extract_kernel, .print = "$0($*, 1)"),
              FORM("string, string, int -> string", regexp_extract_kernel)),
     .example = "regexp_extract('10-20', '(.+)-(.+)', 2)", .answer = "20"},
    {"regexp_extract_all", MATCHES,
     VN_FORMS(
         FORM("string, string -> array<string>", regexp_extract_all_kernel, .print = "$0($*, 1)"),
         FORM("string, string, int -> array<string>", regexp_extract_all_kernel)),
     .example = "regexp_extract_all('a1 b2', '([a-z])[0-9]')", .answer = "[a, b]"},
    {"regexp_substr", MATCHES | VN_NULLABLE,
     VN_FORMS({"string, string -> ?", .sql = "nullif(regexp_extract($1, $2, 0), '')"}),
     .example = "regexp_substr('a12b', '[0-9]+')", .answer = "12"},
    {"regexp_count", MATCHES, VN_FORMS(FORM("string, string -> int", regexp_count_kernel)),
     .example = "regexp_count('banana', 'an')", .answer = "2"},
    {"regexp_instr", MATCHES,
     VN_FORMS(FORM("string, string -> int", regexp_instr_kernel, .print = "$0($*, 0)"),
              FORM("string, string, int -> int", regexp_instr_kernel)),
     .example = "regexp_instr('banana', 'n')", .answer = "3"},
    {"regexp_replace", MATCHES,
     VN_FORMS(FORM("string, string, string -> string", regexp_replace_kernel, .print = "$0($*, 1)"),
              FORM("string, string, string, constant int -> string", regexp_replace_kernel,
                   .resolve = check_position)),
     .example = "regexp_replace('10-20', '(.+)-(.+)', '$2-$1')", .answer = "20-10"},
    {"split", MATCHES,
     VN_FORMS(
         FORM("string, string -> ?", split_kernel, .print = "$0($*, -1)", .resolve = resolve_split),
         FORM("string, string, int -> ?", split_kernel, .resolve = resolve_split)),
     .example = "split('a,b;c', '[,;]')", .answer = "[a, b, c]"},
    {0},
};
