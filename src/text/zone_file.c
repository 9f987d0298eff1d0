/* text/zone_file.c - reads TZif: a list of transitions, and a yearly rule for the time after. */
#include "text/zone_file.h"

#include "text/calendar.h"
#include "text/scanner.h"

#include <stdio.h>

enum { MAX_FILE_SIZE = 16384, HEADER_SIZE = 44, TYPE_SIZE = 6 };

/* "M3.5.0/2": in March, on the last Sunday, at two o'clock. */
typedef struct {
    int64_t month;
    int64_t week;
    int64_t weekday;
    int64_t second;
} yearly_change;

struct vn_zone_file {
    size_t n_transitions;
    const uint8_t *times;
    const uint8_t *type_indexes;
    const uint8_t *types;
    bool changes_yearly;
    int64_t offsets[2];       /* standard time, and summer time */
    yearly_change changes[2]; /* when each of the two ends */
};

static int64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return (int64_t)value;
}

static bool scan_abbreviation(vn_scanner *in)
{
    if (!vn_scan_char(in, '<'))
        return vn_scan_while(in, vn_is_letter).size > 0;
    vn_scan_minus(in);
    vn_scan_while(in, vn_is_digit);
    return vn_scan_char(in, '>');
}

/* [+-]h[:m[:s]] */
static int64_t scan_seconds(vn_scanner *in)
{
    bool is_negative = vn_scan_minus(in);
    int64_t total = 0;
    for (int64_t unit = 3600, count; unit > 0 && vn_scan_digits(in, 1, 3, &count); unit /= 60) {
        total += unit * count;
        vn_scan_char(in, ':');
    }
    return is_negative ? -total : total;
}

static bool scan_change(vn_scanner *in, yearly_change *out)
{
    bool is_valid = vn_scan_char(in, ',') && vn_scan_char(in, 'M') &&
                    vn_scan_digits(in, 1, 2, &out->month) && vn_scan_char(in, '.') &&
                    vn_scan_digits(in, 1, 1, &out->week) && vn_scan_char(in, '.') &&
                    vn_scan_digits(in, 1, 1, &out->weekday);
    out->second = vn_scan_char(in, '/') ? scan_seconds(in) : 7200;
    return is_valid;
}

/* "CET-1CEST,M3.5.0,M10.5.0/3", on a line of its own. Its offsets count westwards. */
static bool scan_yearly_rule(vn_scanner in, vn_zone_file *file)
{
    if (!vn_scan_char(&in, '\n') || !scan_abbreviation(&in))
        return false;
    file->offsets[0] = -scan_seconds(&in);
    file->changes_yearly = scan_abbreviation(&in);
    if (!file->changes_yearly)
        return true;
    file->offsets[1] = vn_scan_peek(&in) == ',' ? file->offsets[0] + 3600 : -scan_seconds(&in);
    return scan_change(&in, &file->changes[0]) && scan_change(&in, &file->changes[1]);
}

/* Steps over a header and its data. A file has two such blocks, with times of 4 and of 8 bytes. */
static bool scan_block(vn_scanner *in, size_t time_size, vn_zone_file *file)
{
    enum { UT_FLAGS, STANDARD_FLAGS, LEAP_SECONDS, TRANSITIONS, TYPES, CHARACTERS, N_COUNTS };
    const uint8_t *header = (const uint8_t *)in->next;
    if (vn_scan_rest(in).size < HEADER_SIZE || memcmp(header, "TZif", 4) != 0)
        return false;
    size_t counts[N_COUNTS];
    for (size_t i = 0; i < N_COUNTS; i++)
        counts[i] = (size_t)big_endian(header + HEADER_SIZE - 4 * (N_COUNTS - i), 4);
    size_t size = HEADER_SIZE + counts[TRANSITIONS] * (time_size + 1) + counts[TYPES] * TYPE_SIZE +
                  counts[CHARACTERS] + counts[LEAP_SECONDS] * (time_size + 4) +
                  counts[STANDARD_FLAGS] + counts[UT_FLAGS];
    if (size > vn_scan_rest(in).size || counts[TYPES] == 0)
        return false;
    in->next += size;

    file->n_transitions = counts[TRANSITIONS];
    file->times = header + HEADER_SIZE;
    file->type_indexes = file->times + file->n_transitions * time_size;
    file->types = file->type_indexes + file->n_transitions;
    for (size_t i = 0; i < file->n_transitions; i++) {
        if (file->type_indexes[i] >= counts[TYPES])
            return false;
    }
    return true;
}

const vn_zone_file *vn_zone_file_read(vn_arena *arena, const char *name)
{
    FILE *stream = fopen(VN_FORMAT("/usr/share/zoneinfo/%s", name), "rbe");
    if (!stream)
        return NULL;
    char bytes[MAX_FILE_SIZE];
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);

    vn_scanner in = vn_scanner_of((vn_bytes){vn_arena_copy(arena, bytes, size), size});
    vn_zone_file *file = VN_NEW(arena, vn_zone_file);
    bool is_sound =
        scan_block(&in, 4, file) && scan_block(&in, 8, file) && scan_yearly_rule(in, file);
    return is_sound ? file : NULL;
}

/* Week 5 is the last, whether that is the fourth or the fifth. */
static int64_t wall_second_of(yearly_change change, int32_t year)
{
    int64_t first = vn_days_of((vn_civil){year, (int32_t)change.month, 1});
    int64_t day = vn_floor_mod(change.weekday - 1 - vn_weekday(first), 7) + 7 * (change.week - 1);
    if (day >= vn_days_in_month(year, (int32_t)change.month))
        day -= 7;
    return (first + day) * 86400 + change.second;
}

static vn_stretch yearly_stretch(const vn_zone_file *file, int64_t second)
{
    vn_stretch found = {INT64_MIN, INT64_MAX, (int32_t)file->offsets[0]};
    int32_t this_year = vn_civil_of((int32_t)vn_floor_div(second, 86400)).year;
    for (int32_t year = this_year - 1; file->changes_yearly && year <= this_year + 1; year++) {
        for (size_t ending = 0; ending < 2; ending++) {
            int64_t change = wall_second_of(file->changes[ending], year) - file->offsets[ending];
            if (change > second)
                found.end = VN_MIN(found.end, change);
            else if (change > found.start)
                found = (vn_stretch){change, found.end, (int32_t)file->offsets[1 - ending]};
        }
    }
    return found;
}

vn_stretch vn_zone_file_stretch(const vn_zone_file *file, int64_t second)
{
    size_t n_past = 0;
    for (size_t end = file->n_transitions; n_past < end;) {
        size_t middle = (n_past + end) / 2;
        if (big_endian(file->times + 8 * middle, 8) <= second)
            n_past = middle + 1;
        else
            end = middle;
    }
    int64_t start = n_past > 0 ? big_endian(file->times + 8 * (n_past - 1), 8) : INT64_MIN;
    if (n_past == file->n_transitions) {
        vn_stretch found = yearly_stretch(file, second);
        found.start = VN_MAX(found.start, start);
        return found;
    }
    size_t type = n_past > 0 ? file->type_indexes[n_past - 1] : 0;
    return (vn_stretch){start, big_endian(file->times + 8 * n_past, 8),
                        (int32_t)big_endian(file->types + TYPE_SIZE * type, 4)};
}
