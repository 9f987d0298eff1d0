/* functions/scalar/radix.c - integers in other bases than ten. */
#include "functions/form.h"
#include "functions/result.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_BASE = 36 };

static vn_outcome give_digits(const vn_invocation *call, uint64_t value, unsigned base,
                              bool is_negative, vn_bytes *out)
{
    char text[1 + 64];
    size_t start = sizeof text;
    do {
        text[--start] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[value % base];
        value /= base;
    } while (value != 0);
    if (is_negative)
        text[--start] = '-';
    return vn_give_copy(call, (vn_bytes){text + start, sizeof text - start}, out);
}

static inline vn_outcome to_binary_digits(const vn_invocation *call, int64_t value, vn_bytes *out)
{
    return give_digits(call, (uint64_t)value, 2, false, out);
}

static int digit_value(unsigned char c)
{
    return isdigit(c) ? c - '0' : isalpha(c) ? toupper(c) - 'A' + 10 : MAX_BASE;
}

/* Reads 64 bits up to the first bad digit. A negative target base writes them with a sign. */
static inline vn_outcome convert(const vn_invocation *call, vn_bytes text, int32_t from, int32_t to,
                                 vn_bytes *out)
{
    size_t at = 0;
    while (at < text.size && text.data[at] == ' ')
        at++;
    if (at == text.size || from < 2 || from > MAX_BASE || llabs(to) < 2 || llabs(to) > MAX_BASE)
        return VN_NULL;
    bool has_minus = text.data[at] == '-';
    vn_u128 read = 0;
    for (at += has_minus; at < text.size && read <= UINT64_MAX; at++) {
        int digit = digit_value((unsigned char)text.data[at]);
        if (digit >= from)
            break;
        read = read * (unsigned)from + (unsigned)digit;
    }
    if (read > UINT64_MAX && call->mode == VN_MODE_ANSI)
        return VN_FAIL(call, ARITHMETIC_OVERFLOW, "64 bits in conv", "");

    uint64_t value = (uint64_t)VN_MIN(read, UINT64_MAX);
    bool has_top_bit = value > INT64_MAX;
    if (to < 0)
        return give_digits(call, has_top_bit ? -value : value, (unsigned)-to,
                           has_minus || has_top_bit, out);
    if (has_minus)
        value = has_top_bit ? UINT64_MAX : -value;
    return give_digits(call, value, (unsigned)to, false, out);
}

VN_KERNEL_1(to_binary_digits, vn_bytes, int64_t)
VN_KERNEL_3(convert, vn_bytes, vn_bytes, int32_t, int32_t)

const vn_function vn_radix_functions[] = {
    {"bin", VN_STRICT, VN_FORMS({"bigint -> string", to_binary_digits_kernel}),
     .example = "bin(13)", .answer = "1101"},
    {"conv", VN_STRICT | VN_NULLABLE | VN_CAN_FAIL,
     VN_FORMS({"string, int, int -> string", convert_kernel}), .example = "conv('-10', 16, -10)",
     .answer = "-16"},
    {0},
};
