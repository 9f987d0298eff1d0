/* text/interval.c - year-month and day-time intervals to and from text. */
#include "text/interval.h"

#include "text/calendar.h"
#include "text/scanner.h"

static const struct {
    const char *name;
    int64_t size;
    int max_leading_digits;
    char separator; /* before a field that does not lead */
    int64_t limit;  /* of such a field */
} units[] = {
    [VN_INTERVAL_YEAR] = {"YEAR", 12, 18},
    [VN_INTERVAL_MONTH] = {"MONTH", 1, 18, '-', 12},
    [VN_INTERVAL_DAY] = {"DAY", VN_MICROS_PER_DAY, 9},
    [VN_INTERVAL_HOUR] = {"HOUR", VN_MICROS_PER_HOUR, 10, ' ', 24},
    [VN_INTERVAL_MINUTE] = {"MINUTE", VN_MICROS_PER_MINUTE, 12, ':', 60},
    [VN_INTERVAL_SECOND] = {"SECOND", VN_MICROS_PER_SECOND, 13, ':', 60},
};

int64_t vn_interval_unit_size(vn_interval_unit unit)
{
    return units[unit].size;
}

const char *vn_interval_unit_name(vn_interval_unit unit)
{
    return units[unit].name;
}

/* Steps over `word` and the blanks after it. */
static bool scan_keyword(vn_scanner *in, const char *word)
{
    bool is_there = vn_is_word(vn_scan_while(in, vn_is_letter), word);
    vn_scan_while(in, vn_is_blank);
    return is_there;
}

static bool scan_qualifier(vn_scanner *in, const vn_type *type)
{
    if (vn_scan_while(in, vn_is_blank).size == 0 || !scan_keyword(in, units[type->first_unit].name))
        return false;
    return type->first_unit == type->last_unit ||
           (scan_keyword(in, "to") && scan_keyword(in, units[type->last_unit].name));
}

/* Clears `*in_range` if a field is too large for its place. */
static bool scan_fields(vn_scanner *in, const vn_type *type, vn_i128 *out, bool *in_range)
{
    bool is_negative = vn_scan_minus(in);
    vn_i128 total = 0;
    for (vn_interval_unit unit = type->first_unit; unit <= type->last_unit; unit++) {
        bool leads = unit == type->first_unit;
        int max_digits = leads || unit == VN_INTERVAL_MONTH ? units[unit].max_leading_digits : 2;
        int64_t field;
        if (!leads && !vn_scan_char(in, units[unit].separator))
            return false;
        if (!vn_scan_digits(in, 1, max_digits, &field))
            return false;
        *in_range &= leads || field < units[unit].limit;
        total += (vn_i128)field * units[unit].size;
    }
    if (type->last_unit == VN_INTERVAL_SECOND && vn_scan_char(in, '.')) {
        vn_bytes digits = vn_scan_while(in, vn_is_digit);
        if (digits.size < 1 || digits.size > 9)
            return false;
        total += vn_fraction_micros(digits);
    }
    *out = is_negative ? -total : total;
    return true;
}

static bool scan_interval(vn_scanner *in, const vn_type *type, vn_i128 *out, bool *in_range)
{
    if (!vn_is_letter(vn_scan_peek(in)))
        return scan_fields(in, type, out, in_range);
    if (!scan_keyword(in, "interval"))
        return false;
    bool is_negative = vn_scan_minus(in);
    if (!vn_scan_char(in, '\'') || !scan_fields(in, type, out, in_range) || !vn_scan_char(in, '\''))
        return false;
    *out = is_negative ? -*out : *out;
    return scan_qualifier(in, type);
}

static size_t format_qualifier(const vn_type *type, char *out)
{
    size_t size = vn_format_word(units[type->first_unit].name, out);
    if (type->first_unit != type->last_unit) {
        size += vn_format_word(" TO ", out + size);
        size += vn_format_word(units[type->last_unit].name, out + size);
    }
    return size;
}

vn_status vn_parse_interval(vn_bytes text, const vn_type *type, int64_t *out, vn_error *err)
{
    vn_scanner in = vn_scanner_of(vn_trim_blanks(text));
    vn_i128 value = 0;
    bool in_range = true;
    bool is_valid = scan_interval(&in, type, &value, &in_range) && vn_scan_done(&in);
    bool is_months = type->id == VN_TYPE_YEAR_MONTH_INTERVAL;
    *out = is_months ? (int32_t)value : (int64_t)value;
    if (is_valid && in_range && *out == value)
        return VN_OK;

    const char *input = VN_FORMAT("%.*s", (int)text.size, text.data);
    char qualifier[VN_FORMAT_SIZE] = {0};
    format_qualifier(type, qualifier);
    if (is_valid)
        return is_months ? VN_RAISE(err, INTERVAL_MONTHS_OUT_OF_RANGE, input, qualifier)
                         : VN_RAISE(err, INTERVAL_TIME_OUT_OF_RANGE, input, qualifier);
    return is_months ? VN_RAISE(err, INTERVAL_MONTHS_UNMATCHED, input, qualifier)
                     : VN_RAISE(err, INTERVAL_TIME_UNMATCHED, input, qualifier);
}

/* The sign and the fields from `first` to `last`. `*rest` is what is left of the magnitude. */
static size_t format_fields(int64_t value, vn_interval_unit first, vn_interval_unit last,
                            uint64_t *rest, char *out)
{
    size_t size = 0;
    if (value < 0)
        out[size++] = '-';
    *rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (vn_interval_unit unit = first; unit <= last; unit++) {
        uint64_t unit_size = (uint64_t)units[unit].size;
        if (unit != first)
            out[size++] = units[unit].separator;
        size += vn_format_padded(*rest / unit_size, unit >= VN_INTERVAL_HOUR ? 2 : 1, out + size);
        *rest %= unit_size;
    }
    return size;
}

size_t vn_format_interval(int64_t value, const vn_type *type, char *out)
{
    uint64_t rest;
    size_t size = vn_format_word("INTERVAL '", out);
    size += format_fields(value, type->first_unit, type->last_unit, &rest, out + size);
    if (type->last_unit == VN_INTERVAL_SECOND)
        size += vn_format_fraction((int64_t)rest, out + size);
    size += vn_format_word("' ", out + size);
    return size + format_qualifier(type, out + size);
}

size_t vn_format_interval_hive(int64_t value, const vn_type *type, char *out)
{
    uint64_t rest;
    if (type->id == VN_TYPE_YEAR_MONTH_INTERVAL)
        return format_fields(value, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH, &rest, out);
    size_t size = format_fields(value, VN_INTERVAL_DAY, VN_INTERVAL_SECOND, &rest, out);
    out[size++] = '.';
    return size + vn_format_padded(rest * 1000, 9, out + size);
}
