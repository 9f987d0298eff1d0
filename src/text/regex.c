/* text/regex.c - compiles and runs regular expressions with PCRE2's JIT. */
#include "text/regex.h"

#include "text/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MAX_STEPS = 100 * 1000 * 1000,
    FIRST_STACK_SIZE = 32 << 10,
    MAX_STACK_SIZE = 16 << 20,
};

struct vn_regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
};

static void release_regex(void *item)
{
    vn_regex *regex = item;
    pcre2_jit_stack_free(regex->stack);
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
}

static vn_status raise_pcre2(int code, vn_error *err)
{
    if (code == PCRE2_ERROR_MATCHLIMIT)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the steps of a regex search", "100 million");
    if (code == PCRE2_ERROR_JIT_STACKLIMIT || code == PCRE2_ERROR_HEAPLIMIT)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the stack of a regex search", "16 MiB");
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(code, reason, sizeof reason);
    return VN_RAISE(err, SYSTEM, "run a regex", (const char *)reason);
}

vn_status vn_regex_compile(vn_arena *arena, vn_bytes pattern, const char *function, vn_regex **out,
                           vn_error *err)
{
    vn_regex *regex = VN_NEW(arena, vn_regex);
    vn_arena_own(arena, regex, release_regex);
    vn_writer translated = vn_writer_on(vn_buffer_new(arena), err);
    bool is_valid = vn_regex_translate(pattern, &translated);
    VN_TRY(translated.status);
    int problem = 0;
    PCRE2_SIZE place;
    if (is_valid)
        regex->code = pcre2_compile((PCRE2_SPTR)vn_written(&translated).data, translated.size,
                                    PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &problem, &place, NULL);
    if (problem == PCRE2_ERROR_LOOKBEHIND_NOT_FIXED_LENGTH)
        return VN_RAISE(err, UNSUPPORTED, "a regex that looks behind by a varying length");
    if (!regex->code)
        return VN_RAISE(err, INVALID_REGEX, function,
                        VN_FORMAT("'%.*s'", (int)pattern.size, pattern.data));

    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); /* failing that, PCRE2 interprets */
    regex->match = pcre2_match_data_create_from_pattern(regex->code, NULL);
    regex->limits = pcre2_match_context_create(NULL);
    regex->stack = pcre2_jit_stack_create(FIRST_STACK_SIZE, MAX_STACK_SIZE, NULL);
    if (!regex->match || !regex->limits)
        return raise_pcre2(PCRE2_ERROR_NOMEMORY, err);
    pcre2_set_match_limit(regex->limits, MAX_STEPS);
    pcre2_set_heap_limit(regex->limits, MAX_STACK_SIZE >> 10);
    pcre2_jit_stack_assign(regex->limits, NULL, regex->stack);
    *out = regex;
    return VN_OK;
}

vn_status vn_regex_find(vn_regex_search *search, vn_error *err)
{
    vn_regex *regex = search->regex;
    vn_bytes text = search->text;
    search->found = false;
    if (search->next > text.size)
        return VN_OK;
    int result = pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.size, search->next, 0,
                             regex->match, regex->limits);
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? VN_OK : raise_pcre2(result, err);

    /* After an empty match Java moves on by a character, even if a longer one starts there too. */
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(regex->match);
    search->found = true;
    search->next = ends[1];
    if (ends[0] == ends[1])
        search->next += ends[1] < text.size ? vn_utf8_character(text, ends[1]).size : 1;
    return VN_OK;
}

vn_bytes vn_regex_group(const vn_regex_search *search, int group)
{
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(search->regex->match) + 2 * group;
    if (ends[0] == PCRE2_UNSET)
        return (vn_bytes){search->text.data, 0};
    return (vn_bytes){search->text.data + ends[0], ends[1] - ends[0]};
}

int vn_regex_count_groups(const vn_regex *regex)
{
    return (int)pcre2_get_ovector_count(regex->match) - 1;
}

int vn_regex_group_named(const vn_regex *regex, const char *name)
{
    return pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)name);
}
