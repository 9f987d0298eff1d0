/* functions/scalar/bitwise.c - the rows of the functions on an integer's bits. */
#include "functions/scalar/bitwise.h"

#include "functions/scalar/operands.h"

VN_KERNEL_2(vn_bitwise_and, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_bitwise_or, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_bitwise_xor, vn_word, vn_word, vn_word)
VN_KERNEL_1(vn_bitwise_not, vn_word, vn_word)
VN_KERNEL_2(vn_shift_left, vn_word, vn_word, int32_t)
VN_KERNEL_2(vn_shift_right, vn_word, vn_word, int32_t)
VN_KERNEL_2(vn_shift_right_unsigned, vn_word, vn_word, int32_t)
VN_KERNEL_1(vn_count_bits, int32_t, vn_word)
VN_KERNEL_2(vn_get_bit, int8_t, vn_word, int32_t)

#define COMBINES(kernel) VN_FORMS({"any, any -> ?", kernel, .resolve = vn_resolve_bitwise})
#define SHIFTS(kernel) VN_FORMS({"int, int -> int", kernel}, {"bigint, int -> bigint", kernel})

const vn_function vn_bitwise_functions[] = {
    {"&", VN_STRICT, COMBINES(vn_bitwise_and_kernel), .print = "($1 & $2)", .example = "3 & 5",
     .answer = "1"},
    {"|", VN_STRICT, COMBINES(vn_bitwise_or_kernel), .print = "($1 | $2)", .example = "3 | 5",
     .answer = "7"},
    {"^", VN_STRICT, COMBINES(vn_bitwise_xor_kernel), .print = "($1 ^ $2)", .example = "3 ^ 5",
     .answer = "6"},
    {"~", VN_STRICT, VN_FORMS({"integral -> $1", vn_bitwise_not_kernel}), .print = "~$1",
     .example = "~0", .answer = "-1"},
    {"<<", VN_STRICT, SHIFTS(vn_shift_left_kernel), .print = "($1 << $2)", .example = "1 << 33",
     .answer = "2"},
    {">>", VN_STRICT, SHIFTS(vn_shift_right_kernel), .print = "($1 >> $2)", .example = "-8 >> 1",
     .answer = "-4"},
    {">>>", VN_STRICT, SHIFTS(vn_shift_right_unsigned_kernel), .print = "($1 >>> $2)",
     .example = "-1 >>> 28", .answer = "15"},
    {"shiftleft", VN_STRICT, SHIFTS(vn_shift_left_kernel), .example = "shiftleft(1L, 33)",
     .answer = "8589934592"},
    {"shiftright", VN_STRICT, SHIFTS(vn_shift_right_kernel), .example = "shiftright(4, 1)",
     .answer = "2"},
    {"shiftrightunsigned", VN_STRICT, SHIFTS(vn_shift_right_unsigned_kernel),
     .example = "shiftrightunsigned(-1L, 60)", .answer = "15"},
    {"bit_count", VN_STRICT,
     VN_FORMS({"integral -> int", vn_count_bits_kernel},
              {"boolean -> int", vn_count_bits_kernel, .resolve = vn_resolve_without_casts}),
     .example = "bit_count(7)", .answer = "3"},
    {"bit_get", VN_STRICT | VN_CAN_FAIL, VN_FORMS({"integral, int -> tinyint", vn_get_bit_kernel}),
     .aliases = "getbit", .example = "bit_get(11, 2)", .answer = "0"},
    {0},
};
