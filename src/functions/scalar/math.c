/* functions/scalar/math.c - the rows of the functions on doubles. */
#include "functions/scalar/math.h"

#include "functions/form.h"

VN_KERNEL_1(vn_ln, double, double)
VN_KERNEL_2(vn_log, double, double, double)

const vn_function vn_math_functions[] = {
    {"ln", VN_STRICT | VN_NULLABLE, VN_FORMS({"double -> double", vn_ln_kernel}),
     .example = "ln(1)", .answer = "0.0"},
    {"log", VN_STRICT | VN_NULLABLE,
     VN_FORMS({"double -> ?", .sql = "ln($1)", .print = "ln($1)"},
              {"double, double -> double", vn_log_kernel, .print = "LOG($1, $2)"}),
     .example = "log(2, 8)", .answer = "3.0"},
    {0},
};
