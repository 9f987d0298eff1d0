/* text/pattern_format.c - writes an instant by a datetime pattern. */
#include "text/decimal.h"
#include "text/pattern.h"

#include <stdlib.h>

typedef struct {
    int64_t instant;
    vn_zone *zone;
    vn_wall_time wall;
    vn_civil date;
    bool has_era;
} moment;

static int64_t field_value(const moment *at, char letter)
{
    int64_t hour = at->wall.micros / VN_MICROS_PER_HOUR;
    switch (letter) {
    case 'G':
        return at->date.year > 0;
    case 'y':
        return at->has_era && at->date.year <= 0 ? 1 - at->date.year : at->date.year;
    case 'Q':
    case 'q':
        return (at->date.month + 2) / 3;
    case 'M':
    case 'L':
        return at->date.month;
    case 'D':
        return vn_day_of_year((int32_t)at->wall.days);
    case 'd':
        return at->date.day;
    case 'E':
        return vn_weekday(at->wall.days);
    case 'F':
        return (at->date.day - 1) % 7 + 1;
    case 'a':
        return hour / 12;
    case 'h':
        return (hour + 11) % 12 + 1;
    case 'K':
        return hour % 12;
    case 'k':
        return (hour + 23) % 24 + 1;
    case 'H':
        return hour;
    case 'm':
        return at->wall.micros / VN_MICROS_PER_MINUTE % 60;
    default:
        return at->wall.micros / VN_MICROS_PER_SECOND % 60;
    }
}

static size_t format_year(int64_t year, int width, char *out)
{
    uint64_t magnitude = (uint64_t)labs(year);
    if (width == 2)
        return vn_format_padded(magnitude % 100, 2, out);
    size_t size = 0;
    if (year < 0 || (width >= 4 && year >= vn_powers_of_ten[width]))
        out[size++] = year < 0 ? '-' : '+';
    return size + vn_format_padded(magnitude, width, out + size);
}

/* X, x, Z and O. They differ in colons, in what they leave out, and in their word for zero. */
static size_t format_offset(vn_pattern_item item, int32_t offset, char *out)
{
    bool is_named = item.letter == 'O' || (item.letter == 'Z' && item.count == 4);
    int count = item.letter == 'Z' && item.count <= 3 ? 2 : item.count;
    size_t size = is_named ? vn_format_word("GMT", out) : 0;
    if (offset == 0 && is_named)
        return size;
    if (offset == 0 && (item.letter == 'X' || (item.letter == 'Z' && count == 5)))
        return vn_format_word("Z", out);

    uint64_t seconds = (uint64_t)abs(offset);
    const char *colon = is_named || count == 3 || count == 5 ? ":" : "";
    bool has_seconds = seconds % 60 != 0 && (is_named || count >= 4);
    out[size++] = offset < 0 ? '-' : '+';
    size += vn_format_padded(seconds / 3600, is_named && count == 1 ? 1 : 2, out + size);
    if (count > 1 || has_seconds || seconds / 60 % 60 != 0) {
        size += vn_format_word(colon, out + size);
        size += vn_format_padded(seconds / 60 % 60, 2, out + size);
    }
    if (has_seconds) {
        size += vn_format_word(colon, out + size);
        size += vn_format_padded(seconds % 60, 2, out + size);
    }
    return size;
}

static size_t format_item(const moment *at, vn_pattern_item item, char *out)
{
    switch (item.letter) {
    case '[':
    case ']':
        return 0;
    case 'y':
        return format_year(field_value(at, 'y'), item.count, out);
    case 'S':
        vn_format_padded((uint64_t)(at->wall.micros % VN_MICROS_PER_SECOND * 1000), 9, out);
        return (size_t)item.count;
    case 'V':
        return vn_format_word(vn_zone_id(at->zone), out);
    case 'z':
        return vn_zone_title(at->zone, at->instant, item.count == 4, out);
    case 'X':
    case 'x':
    case 'Z':
    case 'O':
        return format_offset(item, vn_zone_offset(at->zone, at->instant), out);
    default: {
        int first;
        const char *const *words = vn_pattern_words(item, &first);
        int64_t value = field_value(at, item.letter);
        return words ? vn_format_word(words[value - first], out)
                     : vn_format_padded((uint64_t)value, item.count, out);
    }
    }
}

void vn_pattern_format(const vn_pattern *pattern, int64_t instant, vn_zone *zone, vn_writer *out)
{
    vn_wall_time wall = vn_zone_wall_time(zone, instant);
    moment at = {instant, zone, wall, vn_civil_of((int32_t)wall.days), pattern->has_era};
    VN_FOR_EACH (item, pattern->items) {
        char text[VN_FORMAT_SIZE];
        vn_bytes piece =
            item.letter ? (vn_bytes){text, format_item(&at, item, text)} : item.literal;
        if (item.letter == 'z' && piece.size == 0)
            out->status = VN_RAISE(out->err, UNSUPPORTED,
                                   VN_FORMAT("the pattern letter z in %s", vn_zone_id(zone)));
        vn_write_bytes(out, piece);
    }
}
