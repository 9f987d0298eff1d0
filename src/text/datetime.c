/* text/datetime.c - dates and timestamps, as casts and literals read and print them. */
#include "text/datetime.h"

#include "text/scanner.h"

/* `*has_day` says whether the date was whole, so that a time may follow. */
static bool scan_date(vn_scanner *in, int max_year_digits, int64_t *days, bool *has_day)
{
    bool is_negative = vn_scan_minus(in);
    int64_t year;
    int64_t month = 1;
    int64_t day = 1;
    if (!vn_scan_digits(in, 4, max_year_digits, &year))
        return false;
    if (vn_scan_char(in, '-') && !vn_scan_digits(in, 1, 2, &month))
        return false;
    *has_day = vn_scan_char(in, '-');
    if (*has_day && !vn_scan_digits(in, 1, 2, &day))
        return false;

    vn_civil date = {(int32_t)(is_negative ? -year : year), (int32_t)month, (int32_t)day};
    *days = vn_days_of(date);
    return vn_civil_is_valid(date);
}

static bool scan_time_separator(vn_scanner *in)
{
    return vn_scan_char(in, ' ') || vn_scan_char(in, 'T');
}

bool vn_parse_date(vn_bytes text, int32_t *out)
{
    vn_scanner in = vn_scanner_of(vn_trim_blanks(text));
    int64_t days;
    bool has_day;
    if (!scan_date(&in, 7, &days, &has_day))
        return false;
    *out = (int32_t)days;
    return *out == days && (vn_scan_done(&in) || (has_day && scan_time_separator(&in)));
}

typedef struct {
    bool has_date;
    vn_wall_time wall;
    vn_bytes zone_name;
} timestamp_parts;

/* h[:m[:s[.fraction][zone]]], up to the end. */
static bool scan_time(vn_scanner *in, timestamp_parts *out)
{
    int64_t hour;
    int64_t minute = 0;
    int64_t second = 0;
    int64_t fraction = 0;
    if (!vn_scan_digits(in, 1, 2, &hour))
        return false;
    if (vn_scan_char(in, ':') && !vn_scan_digits(in, 1, 2, &minute))
        return false;
    if (vn_scan_char(in, ':')) {
        if (!vn_scan_digits(in, 1, 2, &second))
            return false;
        if (vn_scan_char(in, '.'))
            fraction = vn_fraction_micros(vn_scan_while(in, vn_is_digit));
        out->zone_name = vn_trim_blanks(vn_scan_rest(in));
    } else if (!vn_scan_done(in)) {
        return false;
    }
    out->wall.micros = ((hour * 60 + minute) * 60 + second) * VN_MICROS_PER_SECOND + fraction;
    return hour < 24 && minute < 60 && second < 60;
}

static bool starts_with_hour(vn_scanner in)
{
    int64_t hour;
    return vn_scan_digits(&in, 1, 2, &hour) && vn_scan_peek(&in) == ':';
}

static bool read_timestamp(vn_bytes text, timestamp_parts *out)
{
    vn_scanner in = vn_scanner_of(vn_trim_blanks(text));
    *out = (timestamp_parts){0};
    if (vn_scan_char(&in, 'T') || starts_with_hour(in))
        return scan_time(&in, out);

    bool has_day;
    out->has_date = true;
    if (!scan_date(&in, 6, &out->wall.days, &has_day))
        return false;
    return vn_scan_done(&in) || (has_day && scan_time_separator(&in) && scan_time(&in, out));
}

bool vn_parse_timestamp(vn_arena *scratch, vn_bytes text, vn_zone *zone, int64_t now, int64_t *out)
{
    timestamp_parts parts;
    if (!read_timestamp(text, &parts))
        return false;

    vn_arena_mark mark = vn_arena_save(scratch);
    if (parts.zone_name.size > 0)
        zone = vn_zone_find(scratch, parts.zone_name);
    if (zone && !parts.has_date)
        parts.wall.days = vn_zone_wall_time(zone, now).days;
    bool is_valid = zone && vn_zone_instant(zone, parts.wall, out);
    vn_arena_rewind(scratch, mark);
    return is_valid;
}

bool vn_parse_timestamp_ntz(vn_arena *scratch, vn_bytes text, int64_t *out)
{
    timestamp_parts parts;
    if (!read_timestamp(text, &parts) || !parts.has_date)
        return false;

    vn_arena_mark mark = vn_arena_save(scratch);
    bool is_valid = parts.zone_name.size == 0 || vn_zone_find(scratch, parts.zone_name);
    vn_arena_rewind(scratch, mark);
    return is_valid && vn_zone_instant(vn_zone_utc(), parts.wall, out);
}

bool vn_timestamp_names_zone(vn_bytes text)
{
    timestamp_parts parts;
    return read_timestamp(text, &parts) && parts.zone_name.size > 0;
}

bool vn_parse_special_time(vn_bytes text, vn_zone *zone, int64_t now, vn_wall_time *out)
{
    static const char *const days_around[] = {"yesterday", "today", "tomorrow"};
    text = vn_trim_blanks(text);
    *out = vn_is_word(text, "epoch") ? (vn_wall_time){0} : vn_zone_wall_time(zone, now);
    for (int i = 0; i < 3; i++) {
        if (vn_is_word(text, days_around[i])) {
            *out = (vn_wall_time){out->days + i - 1, 0};
            return true;
        }
    }
    return vn_is_word(text, "epoch") || vn_is_word(text, "now");
}

static size_t format_field(char separator, int64_t value, char *out)
{
    out[0] = separator;
    out[1] = (char)('0' + value / 10);
    out[2] = (char)('0' + value % 10);
    return 3;
}

size_t vn_format_date(int32_t days, char *out)
{
    vn_civil date = vn_civil_of(days);
    size_t size = 0;
    if (date.year < 0 || date.year > 9999)
        out[size++] = date.year < 0 ? '-' : '+';
    size += vn_format_padded((uint64_t)(date.year < 0 ? -date.year : date.year), 4, out + size);
    size += format_field('-', date.month, out + size);
    return size + format_field('-', date.day, out + size);
}

size_t vn_format_timestamp(int64_t micros, vn_zone *zone, char *out)
{
    vn_wall_time wall = vn_zone_wall_time(zone, micros);
    size_t size = vn_format_date((int32_t)wall.days, out);
    size += format_field(' ', wall.micros / VN_MICROS_PER_HOUR, out + size);
    size += format_field(':', wall.micros / VN_MICROS_PER_MINUTE % 60, out + size);
    size += format_field(':', wall.micros / VN_MICROS_PER_SECOND % 60, out + size);
    return size + vn_format_fraction(wall.micros % VN_MICROS_PER_SECOND, out + size);
}
