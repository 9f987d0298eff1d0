/* functions/scalar/string_search.c - whether, and where, one string holds another. */
#include "functions/form.h"
#include "text/like.h"
#include "text/utf8.h"

static vn_status compile_like(const vn_invocation *call, size_t row, vn_like_pattern *out)
{
    vn_bytes escape = call->n_arguments > 2 ? VN_AT(2, vn_bytes) : vn_bytes_of("\\");
    return vn_like_compile(call->scratch->arena, VN_AT(1, vn_bytes), escape, out, call->err);
}

static vn_status like_kernel(const vn_invocation *call, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    bool varies = call->arguments[1].encoding != VN_CONSTANT;
    vn_like_pattern pattern = {0};
    *out = vn_result_new(call);
    vn_arena_mark mark = vn_arena_save(arena);
    for (size_t row = 0; row < call->n_rows; row++) {
        if (!vn_is_live(call, row))
            continue;
        if (varies || !pattern.segments) {
            vn_arena_rewind(arena, mark);
            VN_TRY(compile_like(call, row, &pattern));
        }
        bool matches = vn_like_matches(&pattern, call->scratch->kernels, VN_AT(0, vn_bytes));
        vn_store_int8_t(out, row, matches);
    }
    return VN_OK;
}

static vn_status check_escape(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                              const vn_call_site *site, VN_MAYBE_UNUSED vn_signature *out,
                              vn_error *err)
{
    const vn_value *escape = site->arguments[2].constant;
    if (escape && !escape->is_null && escape->type->id == VN_TYPE_STRING &&
        vn_utf8_length(escape->bytes) == 1)
        return VN_OK;
    return VN_RAISE(err, INVALID_ESCAPE_CHAR, vn_call_site_text(arena, site));
}

static vn_outcome starts_with(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text,
                              vn_bytes part, int8_t *out)
{
    *out = vn_starts_with(text, part);
    return VN_VALUE;
}

static vn_outcome ends_with(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text, vn_bytes part,
                            int8_t *out)
{
    *out = vn_ends_with(text, part);
    return VN_VALUE;
}

static vn_outcome contains(const vn_invocation *call, vn_bytes text, vn_bytes part, int8_t *out)
{
    *out = call->scratch->kernels->find(text, part) != SIZE_MAX;
    return VN_VALUE;
}

/* Positions count characters from 1, and 0 is nowhere. */
static int32_t position_from(const vn_invocation *call, vn_bytes text, vn_bytes part, int32_t start)
{
    if (start < 1 || part.size == 0)
        return start >= 1;
    vn_bytes rest = vn_bytes_from(text, vn_utf8_offset(text, (size_t)start - 1));
    size_t at = call->scratch->kernels->find(rest, part);
    return at == SIZE_MAX ? 0 : start + (int32_t)vn_utf8_length((vn_bytes){rest.data, at});
}

static vn_outcome instr(const vn_invocation *call, vn_bytes text, vn_bytes part, int32_t *out)
{
    *out = position_from(call, text, part, 1);
    return VN_VALUE;
}

/* A NULL start gives 0, whatever the strings are. */
static vn_outcome locate(const vn_invocation *call, size_t row, int32_t *out)
{
    bool has_start = call->n_arguments > 2;
    if (has_start && vn_vector_is_null(&call->arguments[2], row))
        return VN_VALUE;
    if (vn_vector_is_null(&call->arguments[0], row) || vn_vector_is_null(&call->arguments[1], row))
        return VN_NULL;
    int32_t start = has_start ? VN_AT(2, int32_t) : 1;
    *out = position_from(call, VN_AT(1, vn_bytes), VN_AT(0, vn_bytes), start);
    return VN_VALUE;
}

static vn_outcome find_in_set(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes item,
                              vn_bytes list, int32_t *out)
{
    for (int32_t position = 1;; position++) {
        const char *comma = memchr(list.data, ',', list.size);
        vn_bytes first = {list.data, comma ? (size_t)(comma - list.data) : list.size};
        *out = vn_bytes_equal(first, item) ? position : 0;
        if (*out != 0 || !comma)
            return VN_VALUE;
        list = vn_bytes_from(list, first.size + 1);
    }
}

VN_KERNEL_2(starts_with, int8_t, vn_bytes, vn_bytes)
VN_KERNEL_2(ends_with, int8_t, vn_bytes, vn_bytes)
VN_KERNEL_2(contains, int8_t, vn_bytes, vn_bytes)
VN_KERNEL_2(instr, int32_t, vn_bytes, vn_bytes)
VN_KERNEL_N(locate, int32_t)
VN_KERNEL_2(find_in_set, int32_t, vn_bytes, vn_bytes)

#define PREDICATE_FORMS(kernel)                                                                    \
    VN_FORMS({"string, string -> boolean", kernel}, {"binary, binary -> boolean", kernel})

const vn_function vn_string_search_functions[] = {
    {"like", VN_STRICT,
     VN_FORMS({"string, string -> boolean", like_kernel, .print = "$1 LIKE $2"},
              {"string, string, string -> boolean", like_kernel, .print = "$1 LIKE $2 ESCAPE '$3'",
               .resolve = check_escape}),
     .op = VN_OP_LIKE, .example = "'Spark' LIKE 'S_a%'", .answer = "true"},
    {"ilike", VN_STRICT,
     VN_FORMS({"string, string -> ?", .sql = "like(lower($1), lower($2))"},
              {"string, string, string -> ?", .sql = "like(lower($1), lower($2), $3)"}),
     .print = "ilike($1, $2)", .example = "'Spark' ILIKE 's%K'", .answer = "true"},
    {"startswith", VN_STRICT, PREDICATE_FORMS(starts_with_kernel),
     .example = "startswith('Spark', 'Sp')", .answer = "true"},
    {"endswith", VN_STRICT, PREDICATE_FORMS(ends_with_kernel), .example = "endswith('Spark', 'rk')",
     .answer = "true"},
    {"contains", VN_STRICT, PREDICATE_FORMS(contains_kernel), .example = "contains('Spark', 'par')",
     .answer = "true"},
    {"instr", VN_STRICT, VN_FORMS({"string, string -> int", instr_kernel}),
     .example = "instr('Spark', 'ar')", .answer = "3"},
    {"locate", 0,
     VN_FORMS({"string, string -> int", locate_kernel, .print = "$0($1, $2, 1)"},
              {"string, string, int -> int", locate_kernel}),
     .aliases = "position", .example = "locate('a', 'banana', 3)", .answer = "4"},
    {"find_in_set", VN_STRICT, VN_FORMS({"string, string -> int", find_in_set_kernel}),
     .example = "find_in_set('b', 'a,b,c')", .answer = "2"},
    {0},
};
