/* text/pattern.h - Java's datetime patterns ("yyyy-MM-dd HH:mm"), as far as Spark allows them.
 *
 * Names of months and days are American English. Parsing is strict, but ignores letter case. */
#ifndef VN_TEXT_PATTERN_H
#define VN_TEXT_PATTERN_H

#include "base/list.h"
#include "text/writer.h"
#include "text/zone.h"

/* A run of one letter, a bracket, or (when `letter` is NUL) text that stands for itself. */
typedef struct {
    char letter;
    int count;
    vn_bytes literal;
} vn_pattern_item;

typedef struct {
    VN_LIST(vn_pattern_item) items;
    bool has_era; /* then years count from 1 in both directions */
} vn_pattern;

enum {
    VN_PATTERN_MAX_SIZE = 4096,
    VN_PATTERN_MAX_NESTING = 16,
};

/* The pattern borrows `text`. Fewer letters are allowed for parsing. */
VN_MUST_USE vn_status vn_pattern_compile(vn_arena *arena, vn_bytes text, bool for_parsing,
                                         vn_pattern *out, vn_error *err);

void vn_pattern_format(const vn_pattern *pattern, int64_t instant, vn_zone *zone, vn_writer *out);

typedef struct {
    vn_wall_time wall;
    vn_zone *zone; /* NULL unless the text has one */
} vn_parsed_time;

bool vn_pattern_parse(const vn_pattern *pattern, vn_bytes text, vn_zone_cache *zones,
                      vn_parsed_time *out);

/* The words that a letter's values are written as, from `*first` on. NULL for a number. */
const char *const *vn_pattern_words(vn_pattern_item item, int *first);

#endif
