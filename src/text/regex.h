/* text/regex.h - regular expressions in Java's dialect, run by PCRE2. One thread uses a regex.
 *
 * The work and the stack of each search are bounded. What PCRE2 cannot do is refused by name. */
#ifndef VN_TEXT_REGEX_H
#define VN_TEXT_REGEX_H

#include "text/writer.h"

typedef struct vn_regex vn_regex;

/* `function` is named in the error for a pattern that is wrong. */
VN_MUST_USE vn_status vn_regex_compile(vn_arena *arena, vn_bytes pattern, const char *function,
                                       vn_regex **out, vn_error *err);

/* A walk over the matches in a text. Start with `vn_regex_search search = {regex, text};`. */
typedef struct {
    vn_regex *regex;
    vn_bytes text;
    size_t next;
    bool found;
} vn_regex_search;

/* Looks for the next match, and sets `search->found`. */
VN_MUST_USE vn_status vn_regex_find(vn_regex_search *search, vn_error *err);

/* A group of the match last found; 0 is all of it. Empty if the group took no part. */
vn_bytes vn_regex_group(const vn_regex_search *search, int group);

int vn_regex_count_groups(const vn_regex *regex);

/* Negative when there is none. */
int vn_regex_group_named(const vn_regex *regex, const char *name);

/* Writes the PCRE2 pattern that means what `pattern` does in Java. False if Java rejects it. */
bool vn_regex_translate(vn_bytes pattern, vn_writer *out);

#endif
