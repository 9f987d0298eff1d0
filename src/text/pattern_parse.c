/* text/pattern_parse.c - reads a time by a datetime pattern. */
#include "text/number.h"
#include "text/pattern.h"
#include "text/scanner.h"

/* The letters that give a number; L counts as M. */
static const char field_letters[] = "GyMDdahKkHmsS";

/* All that an optional section may have to give back. */
typedef struct {
    vn_scanner in;
    unsigned found; /* a bit for each of field_letters */
    int64_t values[sizeof field_letters];
    vn_bytes zone_name;
} progress;

static size_t index_of(char letter)
{
    return (size_t)(strchr(field_letters, letter == 'L' ? 'M' : letter) - field_letters);
}

static bool has(const progress *p, char letter)
{
    return p->found >> index_of(letter) & 1;
}

static int64_t get(const progress *p, char letter, int64_t otherwise)
{
    return has(p, letter) ? p->values[index_of(letter)] : otherwise;
}

/* A field may be given twice, but not differently. */
static bool set(progress *p, char letter, int64_t value)
{
    bool agrees = get(p, letter, value) == value;
    p->found |= 1U << index_of(letter);
    p->values[index_of(letter)] = value;
    return agrees;
}

static bool scan_text(vn_scanner *in, vn_bytes text)
{
    bool is_there =
        vn_scan_rest(in).size >= text.size && strncasecmp(in->next, text.data, text.size) == 0;
    in->next += is_there ? text.size : 0;
    return is_there;
}

/* 0 unless the item is a number that always has that many digits. */
static int fixed_width(vn_pattern_item item)
{
    if (item.letter == 'D')
        return item.count == 3 ? 3 : 0;
    if (item.letter == 'S')
        return item.count == 1 ? 1 : 0;
    return item.count == 2 && strchr("yMLdhKkHms", item.letter) ? 2 : 0;
}

/* In "yyyyMMdd" the year leaves four digits for the fields that follow at once. */
static bool scan_number(const vn_pattern *pattern, size_t index, vn_scanner *in, int64_t *out)
{
    vn_pattern_item item = pattern->items.items[index];
    if (fixed_width(item) > 0)
        return vn_scan_digits(in, item.count, item.count, out);

    int64_t reserved = 0;
    for (size_t i = index + 1; i < pattern->items.count && fixed_width(pattern->items.items[i]);
         i++)
        reserved += fixed_width(pattern->items.items[i]);
    bool needs_plus = item.letter == 'y' && item.count >= 4;
    bool has_plus = needs_plus && vn_scan_char(in, '+');
    bool is_negative = !has_plus && vn_scan_char(in, '-');
    vn_scanner ahead = *in;
    int64_t available = (int64_t)vn_scan_while(&ahead, vn_is_digit).size - reserved;
    int most = item.letter == 'D' && item.count == 2 ? 3 : 18;
    int width = (int)VN_MAX(item.count, VN_MIN(available, most));
    if (!vn_scan_digits(in, width, width, out))
        return false;
    if (is_negative) {
        *out = -*out;
        return *out != 0;
    }
    return !needs_plus || has_plus == (width > item.count);
}

static bool scan_fraction(int most, vn_scanner *in, int64_t *micros)
{
    const char *start = in->next;
    bool is_there = vn_scan_digits(in, 1, most, micros);
    *micros = vn_fraction_micros((vn_bytes){start, (size_t)(in->next - start)});
    return is_there;
}

/* Steps over two digits and the colon before them, or over nothing. */
static bool scan_offset_field(vn_scanner *in, bool has_colon)
{
    vn_scanner ahead = *in;
    int64_t value;
    if ((has_colon && !vn_scan_char(&ahead, ':')) || !vn_scan_digits(&ahead, 2, 2, &value))
        return false;
    *in = ahead;
    return true;
}

static bool scan_offset(vn_pattern_item item, vn_scanner *in)
{
    bool is_named = item.letter == 'O' || (item.letter == 'Z' && item.count == 4);
    int count = item.letter == 'Z' && item.count <= 3 ? 2 : item.count;
    if (is_named && !scan_text(in, vn_bytes_of("GMT")))
        return false;
    if (!vn_scan_char(in, '+') && !vn_scan_char(in, '-')) {
        bool takes_z = item.letter == 'X' || (item.letter == 'Z' && count == 5);
        return is_named || (takes_z && scan_text(in, vn_bytes_of("Z")));
    }
    int64_t hours;
    bool has_colon = is_named || count == 3 || count == 5;
    if (!vn_scan_digits(in, is_named && count == 1 ? 1 : 2, 2, &hours))
        return false;
    if (!scan_offset_field(in, has_colon))
        return count == 1;
    if (is_named || count >= 4)
        scan_offset_field(in, has_colon);
    return true;
}

static bool is_zone_character(char c)
{
    return vn_is_letter(c) || vn_is_digit(c) || (c != '\0' && strchr("/_+-:", c));
}

static bool scan_zone(vn_pattern_item item, progress *p)
{
    const char *start = p->in.next;
    bool is_there = item.letter == 'V' || item.letter == 'z'
                        ? vn_scan_while(&p->in, is_zone_character).size > 0
                        : scan_offset(item, &p->in);
    p->zone_name = (vn_bytes){start, (size_t)(p->in.next - start)};
    if (vn_is_word(p->zone_name, "z"))
        p->zone_name = vn_bytes_of("UTC");
    return is_there;
}

static bool scan_item(const vn_pattern *pattern, size_t index, progress *p)
{
    vn_pattern_item item = pattern->items.items[index];
    if (!item.letter)
        return scan_text(&p->in, item.literal);
    if (strchr("VzOXxZ", item.letter))
        return scan_zone(item, p);

    int first;
    const char *const *words = vn_pattern_words(item, &first);
    for (int i = 0; words && words[i]; i++) {
        if (scan_text(&p->in, vn_bytes_of(words[i])))
            return set(p, item.letter, first + i);
    }
    int64_t value;
    if (item.letter == 'S')
        return scan_fraction(item.count, &p->in, &value) && set(p, 'S', value);
    return !words && scan_number(pattern, index, &p->in, &value) &&
           set(p, item.letter, item.letter == 'y' && item.count == 2 ? 2000 + value : value);
}

/* Goes through the items up to the bracket that closes the section, even after a mismatch. */
static bool scan_section(const vn_pattern *pattern, size_t *index, progress *p)
{
    bool matches = true;
    for (; *index < pattern->items.count && pattern->items.items[*index].letter != ']'; ++*index) {
        if (pattern->items.items[*index].letter != '[') {
            matches = matches && scan_item(pattern, *index, p);
            continue;
        }
        progress attempt = *p;
        ++*index;
        if (scan_section(pattern, index, &attempt))
            *p = attempt;
    }
    return matches;
}

static bool within(const progress *p, char letter, int64_t least, int64_t most)
{
    return get(p, letter, least) >= least && get(p, letter, least) <= most;
}

static bool resolve_date(const vn_pattern *pattern, progress *p, int64_t *days)
{
    if (!within(p, 'y', pattern->has_era ? 1 : -999999999, 999999999) || !within(p, 'M', 1, 12) ||
        !within(p, 'd', 1, 31))
        return false;
    int64_t year = get(p, 'y', 1970);
    if (has(p, 'y') && get(p, 'G', 1) == 0)
        year = 1 - year;
    if (has(p, 'D')) {
        if (!within(p, 'D', 1, 365 + vn_is_leap_year(year)))
            return false;
        /* The calendar repeats every 400 years, and not every year has an int32_t day. */
        int64_t new_year = vn_days_of((vn_civil){(int32_t)(year % 400), 1, 1});
        vn_civil same = vn_civil_of((int32_t)(new_year + get(p, 'D', 1) - 1));
        if (!set(p, 'M', same.month) || !set(p, 'd', same.day))
            return false;
    }
    vn_civil date = {(int32_t)year, (int32_t)get(p, 'M', 1), (int32_t)get(p, 'd', 1)};
    *days = vn_days_of(date);
    return vn_civil_is_valid(date);
}

static bool resolve_time(progress *p, int64_t *micros)
{
    if (!within(p, 'h', 1, 12) || !within(p, 'K', 0, 11) || !within(p, 'k', 1, 24) ||
        !within(p, 'H', 0, 23) || !within(p, 'm', 0, 59) || !within(p, 's', 0, 59))
        return false;
    if (has(p, 'k') && !set(p, 'H', get(p, 'k', 0) % 24))
        return false;
    if (has(p, 'h') && !set(p, 'K', get(p, 'h', 0) % 12))
        return false;
    int64_t hour = get(p, 'H', 12 * get(p, 'a', 0) + get(p, 'K', 0));
    *micros = hour * VN_MICROS_PER_HOUR + get(p, 'm', 0) * VN_MICROS_PER_MINUTE +
              get(p, 's', 0) * VN_MICROS_PER_SECOND + get(p, 'S', 0);
    return set(p, 'a', hour / 12) && set(p, 'K', hour % 12);
}

bool vn_pattern_parse(const vn_pattern *pattern, vn_bytes text, vn_zone_cache *zones,
                      vn_parsed_time *out)
{
    progress p = {.in = vn_scanner_of(text)};
    size_t index = 0;
    *out = (vn_parsed_time){0};
    if (!scan_section(pattern, &index, &p) || !vn_scan_done(&p.in))
        return false;
    vn_error unknown;
    if (p.zone_name.size > 0 &&
        vn_zone_cache_open(zones, p.zone_name, &out->zone, &unknown) != VN_OK)
        return false;
    return resolve_date(pattern, &p, &out->wall.days) && resolve_time(&p, &out->wall.micros);
}
