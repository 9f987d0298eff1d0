/* functions/scalar/math.c - the rows of the functions on doubles. */
#include "functions/scalar/math.h"

#include "functions/form.h"

#define X(name, ...) VN_KERNEL_1(vn_##name, double, double)
VN_UNARY_MATH(X)
#undef X

#define X(name, ...) VN_KERNEL_2(vn_##name, double, double, double)
VN_BINARY_MATH(X)
#undef X

VN_KERNEL_1(vn_interval_signum, double, vn_word)
VN_KERNEL_1(vn_factorial, int64_t, int32_t)
VN_KERNEL_4(vn_width_bucket, int64_t, double, double, double, int64_t)
VN_KERNEL_4(vn_interval_bucket, int64_t, vn_word, vn_word, vn_word, int64_t)

/* Spark's schema calls most of these nullable, though only the logarithms are. */
enum { MATH = VN_STRICT | VN_NULLABLE };

#define UNARY(name) VN_FORMS({"double -> double", vn_##name##_kernel})
#define BINARY(name) VN_FORMS({"double, double -> double", vn_##name##_kernel})

static const vn_form signum_forms[] = {
    {"double -> double", vn_signum_kernel},
    {"year_month -> double", vn_interval_signum_kernel},
    {"day_time -> double", vn_interval_signum_kernel},
    {0},
};

const vn_function vn_math_functions[] = {
    {"pi", 0, VN_FORMS({"-> ?", .sql = "3.141592653589793D"}), .print = "PI()", .example = "pi()",
     .answer = "3.141592653589793"},
    {"e", 0, VN_FORMS({"-> ?", .sql = "2.718281828459045D"}), .print = "E()", .example = "e()",
     .answer = "2.718281828459045"},
    {"sqrt", MATH, UNARY(sqrt), .print = "SQRT($1)", .example = "sqrt(4)", .answer = "2.0"},
    {"cbrt", MATH, UNARY(cbrt), .print = "CBRT($1)", .example = "cbrt(-8)", .answer = "-2.0"},
    {"exp", MATH, UNARY(exp), .print = "EXP($1)", .example = "exp(0)", .answer = "1.0"},
    {"expm1", MATH, UNARY(expm1), .print = "EXPM1($1)", .example = "expm1(0)", .answer = "0.0"},
    {"ln", MATH, UNARY(ln), .example = "ln(0)", .answer = "NULL"},
    {"log2", MATH, UNARY(log2), .print = "LOG2($1)", .example = "log2(8)", .answer = "3.0"},
    {"log10", MATH, UNARY(log10), .print = "LOG10($1)", .example = "log10(1000)", .answer = "3.0"},
    {"log1p", MATH, UNARY(log1p), .print = "LOG1P($1)", .example = "log1p(0)", .answer = "0.0"},
    {"sin", MATH, UNARY(sin), .print = "SIN($1)", .example = "sin(0)", .answer = "0.0"},
    {"cos", MATH, UNARY(cos), .print = "COS($1)", .example = "cos(0)", .answer = "1.0"},
    {"tan", MATH, UNARY(tan), .print = "TAN($1)", .example = "tan(0)", .answer = "0.0"},
    {"cot", MATH, UNARY(cot), .print = "COT($1)", .example = "cot(0)", .answer = "Infinity"},
    {"sec", MATH, UNARY(sec), .print = "SEC($1)", .example = "sec(0)", .answer = "1.0"},
    {"csc", MATH, UNARY(csc), .print = "CSC($1)", .example = "csc(0)", .answer = "Infinity"},
    {"asin", MATH, UNARY(asin), .print = "ASIN($1)", .example = "asin(2)", .answer = "NaN"},
    {"acos", MATH, UNARY(acos), .print = "ACOS($1)", .example = "acos(1)", .answer = "0.0"},
    {"atan", MATH, UNARY(atan), .print = "ATAN($1)", .example = "atan(1)",
     .answer = "0.7853981633974483"},
    {"sinh", MATH, UNARY(sinh), .print = "SINH($1)", .example = "sinh(0)", .answer = "0.0"},
    {"cosh", MATH, UNARY(cosh), .print = "COSH($1)", .example = "cosh(0)", .answer = "1.0"},
    {"tanh", MATH, UNARY(tanh), .print = "TANH($1)", .example = "tanh(100)", .answer = "1.0"},
    {"asinh", MATH, UNARY(asinh), .print = "ASINH($1)", .example = "asinh(0)", .answer = "0.0"},
    {"acosh", MATH, UNARY(acosh), .print = "ACOSH($1)", .example = "acosh(1)", .answer = "0.0"},
    {"atanh", MATH, UNARY(atanh), .print = "ATANH($1)", .example = "atanh(1)",
     .answer = "Infinity"},
    {"degrees", MATH, UNARY(degrees), .print = "DEGREES($1)", .example = "degrees(pi())",
     .answer = "180.0"},
    {"radians", MATH, UNARY(radians), .print = "RADIANS($1)", .example = "radians(180)",
     .answer = "3.141592653589793"},
    {"rint", MATH, UNARY(rint), .example = "rint(2.5)", .answer = "2.0"},
    {"signum", MATH, signum_forms, .print = "SIGNUM($1)", .example = "signum(-3)",
     .answer = "-1.0"},
    {"sign", MATH, signum_forms, .example = "sign(INTERVAL '2' DAY)", .answer = "1.0"},
    {"log", MATH,
     VN_FORMS({"double -> double", vn_ln_kernel, .print = "LOG(E(), $1)"},
              {"double, double -> double", vn_log_kernel, .print = "LOG($1, $2)"}),
     .example = "log(2, 8)", .answer = "3.0"},
    {"power", VN_STRICT, BINARY(power), .print = "POWER($1, $2)", .example = "power(2, 10)",
     .answer = "1024.0"},
    {"pow", VN_STRICT, BINARY(power), .example = "pow(4, -0.5)", .answer = "0.5"},
    {"atan2", VN_STRICT, BINARY(atan2), .print = "ATAN2($1, $2)", .example = "atan2(0, -1)",
     .answer = "3.141592653589793"},
    {"hypot", VN_STRICT, BINARY(hypot), .print = "HYPOT($1, $2)", .example = "hypot(3, 4)",
     .answer = "5.0"},
    {"factorial", MATH, VN_FORMS({"int -> bigint", vn_factorial_kernel}), .example = "factorial(5)",
     .answer = "120"},
    {"width_bucket", MATH,
     VN_FORMS({"double, double, double, bigint -> bigint", vn_width_bucket_kernel},
              {"year_month, year_month, year_month, bigint -> bigint", vn_interval_bucket_kernel},
              {"day_time, day_time, day_time, bigint -> bigint", vn_interval_bucket_kernel}),
     .example = "width_bucket(5.3, 0.2, 10.6, 5)", .answer = "3"},
    {0},
};
