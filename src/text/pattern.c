/* text/pattern.c - reads and checks a datetime pattern. */
#include "text/pattern.h"

#include "text/scanner.h"

const char *const *vn_pattern_words(vn_pattern_item item, int *first)
{
    static const char *const months[2][13] = {
        {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"},
        {"January", "February", "March", "April", "May", "June", "July", "August", "September",
         "October", "November", "December"},
    };
    static const char *const days[2][8] = {
        {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"},
        {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"},
    };
    static const char *const quarters[2][5] = {
        {"Q1", "Q2", "Q3", "Q4"},
        {"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"},
    };
    static const char *const eras[2][3] = {{"BC", "AD"}, {"Before Christ", "Anno Domini"}};
    static const char *const halves[3] = {"AM", "PM"};

    bool is_full = item.count == 4;
    *first = strchr("MLQq", item.letter) != NULL;
    switch (item.letter) {
    case 'M':
    case 'L':
        return item.count > 2 ? months[is_full] : NULL;
    case 'Q':
    case 'q':
        return item.count > 2 ? quarters[is_full] : NULL;
    case 'E':
        return days[is_full];
    case 'G':
        return eras[is_full];
    case 'a':
        return halves;
    default:
        return NULL;
    }
}

static bool is_allowed(vn_pattern_item item, bool for_parsing)
{
    static const int8_t longest['z' + 1] = {
        ['G'] = 4, ['y'] = 6, ['D'] = 3, ['M'] = 4, ['L'] = 4, ['d'] = 2, ['Q'] = 4, ['q'] = 4,
        ['E'] = 4, ['F'] = 1, ['a'] = 1, ['h'] = 2, ['K'] = 2, ['k'] = 2, ['H'] = 2, ['m'] = 2,
        ['s'] = 2, ['S'] = 9, ['V'] = 2, ['z'] = 4, ['O'] = 4, ['X'] = 5, ['x'] = 5, ['Z'] = 5,
    };
    if (for_parsing && strchr("EFQq", item.letter))
        return false;
    if ((item.letter == 'V' && item.count == 1) || (item.letter == 'O' && item.count % 3 != 1))
        return false;
    return item.count <= longest[(int)item.letter];
}

static void add_literal(vn_arena *arena, const char *start, const char *end, vn_pattern *out)
{
    VN_PUSH(arena, &out->items, (vn_pattern_item){.literal = {start, (size_t)(end - start)}});
}

/* After an opening quote. Two quotes in a row stand for one. */
static bool read_quoted(vn_arena *arena, vn_scanner *in, vn_pattern *out)
{
    if (vn_scan_char(in, '\'')) {
        add_literal(arena, in->next - 1, in->next, out);
        return true;
    }
    for (bool is_doubled = true; is_doubled;) {
        const char *start = in->next;
        const char *quote = memchr(start, '\'', vn_scan_rest(in).size);
        if (!quote)
            return false;
        in->next = quote + 1;
        is_doubled = vn_scan_char(in, '\'');
        add_literal(arena, start, quote + is_doubled, out);
    }
    return true;
}

vn_status vn_pattern_compile(vn_arena *arena, vn_bytes text, bool for_parsing, vn_pattern *out,
                             vn_error *err)
{
    if (text.size > VN_PATTERN_MAX_SIZE)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the size of a datetime pattern", "4096 bytes");
    *out = (vn_pattern){0};
    bool is_valid = true;
    bool was_valid = true; /* for SimpleDateFormat, which Spark 2 used */
    int depth = 0;
    for (vn_scanner in = vn_scanner_of(text); !vn_scan_done(&in);) {
        vn_pattern_item item = {*in.next++, 1};
        if (vn_is_letter(item.letter)) {
            while (vn_scan_char(&in, item.letter))
                item.count++;
            is_valid &= is_allowed(item, for_parsing);
            was_valid &= strchr("GyYMLwWDdFEuaHkKhmsSzZ", item.letter) ||
                         (item.letter == 'X' && item.count <= 3);
            out->has_era |= item.letter == 'G';
            VN_PUSH(arena, &out->items, item);
        } else if (item.letter == '[' || item.letter == ']') {
            depth += item.letter == '[' ? 1 : -1;
            if (depth > VN_PATTERN_MAX_NESTING)
                return VN_RAISE(err, LIMIT_EXCEEDED, "nested brackets in a datetime pattern", "16");
            is_valid &= depth >= 0;
            VN_PUSH(arena, &out->items, item);
        } else if (item.letter != '\'') {
            is_valid &= item.letter != '{' && item.letter != '}' && item.letter != '#';
            add_literal(arena, in.next - 1, in.next, out);
        } else if (!read_quoted(arena, &in, out)) {
            is_valid = false;
            was_valid = false;
        }
    }
    if (is_valid)
        return VN_OK;
    const char *shown = VN_FORMAT("'%.*s'", (int)text.size, text.data);
    return was_valid ? VN_RAISE(err, DATETIME_PATTERN_RETIRED, shown)
                     : VN_RAISE(err, INVALID_DATETIME_PATTERN, shown);
}
