/* text/calendar_interval.c - intervals written as a list of amounts: "1 year -2 days". */
#include "text/calendar.h"
#include "text/interval.h"
#include "text/scanner.h"

typedef struct {
    const char *name;
    vn_calendar_interval size;
} unit;

static const unit units[] = {
    {"year", {.months = 12}},
    {"month", {.months = 1}},
    {"week", {.days = 7}},
    {"day", {.days = 1}},
    {"hour", {.micros = VN_MICROS_PER_HOUR}},
    {"minute", {.micros = VN_MICROS_PER_MINUTE}},
    {"second", {.micros = VN_MICROS_PER_SECOND}},
    {"millisecond", {.micros = 1000}},
    {"microsecond", {.micros = 1}},
};

static const unit *find_unit(vn_bytes word)
{
    if ((word.data[word.size - 1] | 0x20) == 's')
        word.size--;
    for (size_t i = 0; i < VN_COUNT_OF(units); i++) {
        if (vn_is_word(word, units[i].name))
            return &units[i];
    }
    return NULL;
}

static bool is_not_blank(char c)
{
    return !vn_is_blank(c);
}

/* Steps over a word and the blanks after it. */
static vn_bytes scan_word(vn_scanner *in)
{
    vn_bytes word = vn_scan_while(in, is_not_blank);
    vn_scan_while(in, vn_is_blank);
    return word;
}

#define REFUSE(id, word)                                                                           \
    VN_RAISE(err, id, VN_FORMAT("%.*s", (int)input.size, input.data),                              \
             VN_FORMAT("%.*s", (int)(word).size, (word).data))

typedef struct {
    int64_t whole;
    int64_t micros; /* of a fraction of a second */
} amount;

static vn_status scan_amount(vn_bytes input, vn_scanner *in, amount *out, vn_error *err)
{
    vn_bytes sign = {in->next, 1};
    char first = *in->next;
    bool is_negative = vn_scan_minus(in);
    vn_scan_while(in, vn_is_blank);
    if (vn_scan_done(in))
        return REFUSE(INTERVAL_MISSING_NUMBER, sign);

    vn_bytes word = scan_word(in);
    if (!vn_is_digit(first) && first != '.' && first != '+' && first != '-')
        return REFUSE(INTERVAL_UNRECOGNIZED_NUMBER, word);
    vn_scanner number = vn_scanner_of(word);
    vn_bytes whole = vn_scan_while(&number, vn_is_digit);
    vn_bytes fraction = {0};
    if (vn_scan_char(&number, '.'))
        fraction = vn_scan_while(&number, vn_is_digit);

    *out = (amount){.micros = vn_fraction_micros(fraction)};
    if (whole.size > 0 && !vn_parse_integer(whole, false, &out->whole))
        return REFUSE(INTERVAL_SUM_OUT_OF_RANGE, word);
    if (fraction.size > 9)
        return REFUSE(INTERVAL_INVALID_PRECISION, word);
    if (!vn_scan_done(&number) || whole.size + fraction.size == 0)
        return REFUSE(INTERVAL_INVALID_VALUE, word);
    if (vn_scan_done(in))
        return REFUSE(INTERVAL_MISSING_UNIT, word);
    if (is_negative)
        *out = (amount){-out->whole, -out->micros};
    return VN_OK;
}

static bool add_amount(vn_calendar_interval *sum, amount count, vn_calendar_interval size)
{
    vn_i128 whole = count.whole;
    return !__builtin_add_overflow(sum->months, whole * size.months, &sum->months) &&
           !__builtin_add_overflow(sum->days, whole * size.days, &sum->days) &&
           !__builtin_add_overflow(sum->micros, whole * size.micros + count.micros, &sum->micros);
}

vn_status vn_parse_multi_unit_interval(vn_bytes input, vn_calendar_interval *out, vn_error *err)
{
    static const char prefix[] = "interval";
    vn_scanner in = vn_scanner_of(vn_trim_blanks(input));
    vn_bytes head = {in.next, VN_MIN(vn_scan_rest(&in).size, sizeof prefix - 1)};
    if (vn_is_word(head, prefix)) {
        vn_bytes word = scan_word(&in);
        if (word.size != head.size)
            return REFUSE(INTERVAL_INVALID_PREFIX, word);
    }
    if (vn_scan_done(&in))
        return VN_RAISE(err, INTERVAL_IS_EMPTY, VN_FORMAT("%.*s", (int)input.size, input.data));

    *out = (vn_calendar_interval){0};
    while (!vn_scan_done(&in)) {
        amount count;
        VN_TRY(scan_amount(input, &in, &count, err));
        vn_bytes word = scan_word(&in);
        const unit *found = find_unit(word);
        if (count.micros != 0 && (word.data[0] | 0x20) != 's')
            return REFUSE(INTERVAL_INVALID_FRACTION, word);
        if (!found)
            return REFUSE(INTERVAL_INVALID_UNIT, word);
        if (!add_amount(out, count, found->size))
            return REFUSE(INTERVAL_SUM_OUT_OF_RANGE, word);
    }
    return VN_OK;
}

static size_t format_amount(int64_t count, const char *unit_name, char *out)
{
    if (count == 0)
        return 0;
    size_t size = vn_format_integer(count, out);
    return size + vn_format_word(unit_name, out + size);
}

size_t vn_format_calendar_interval(vn_calendar_interval interval, char *out)
{
    size_t size = format_amount(interval.months / 12, " years ", out);
    size += format_amount(interval.months % 12, " months ", out + size);
    size += format_amount(interval.days, " days ", out + size);
    size += format_amount(interval.micros / VN_MICROS_PER_HOUR, " hours ", out + size);
    size += format_amount(interval.micros / VN_MICROS_PER_MINUTE % 60, " minutes ", out + size);

    int64_t micros = interval.micros % VN_MICROS_PER_MINUTE;
    if (micros == 0 && size > 0)
        return size - 1;
    if (micros < 0) {
        out[size++] = '-';
        micros = -micros;
    }
    size += vn_format_integer(micros / VN_MICROS_PER_SECOND, out + size);
    size += vn_format_fraction(micros % VN_MICROS_PER_SECOND, out + size);
    return size + vn_format_word(" seconds", out + size);
}
