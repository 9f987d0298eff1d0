/* functions/scalar/arithmetic.c - the rows of the arithmetic operators, and their dense paths. */
#include "functions/scalar/arithmetic.h"

#include "functions/dense.h"
#include "functions/scalar/operands.h"
#include "functions/temporal.h"
#include "text/decimal.h"

#include <inttypes.h>

vn_outcome vn_integer_overflow(const vn_invocation *call, int64_t a, char symbol, int64_t b)
{
    const vn_type *type = call->bound->type;
    if (call->mode != VN_MODE_ANSI && !vn_type_is_ansi_interval(type))
        return call->mode == VN_MODE_TRY ? VN_NULL : VN_VALUE;
    const char *instead = symbol == '+' ? "add" : symbol == '-' ? "subtract" : "multiply";
    if (symbol && type->layout < VN_LAYOUT_I32)
        return VN_FAIL(call, BINARY_ARITHMETIC_OVERFLOW, VN_FORMAT("%" PRId64 "S", a),
                       VN_FORMAT("%c", symbol), VN_FORMAT("%" PRId64 "S", b),
                       VN_FORMAT("`try_%s`", instead));
    return VN_FAIL(call, ARITHMETIC_OVERFLOW, vn_type_sql(call->scratch->arena, type),
                   symbol ? VN_FORMAT(" With try_%s it is NULL instead.", instead) : "");
}

vn_outcome vn_decimal_overflow(const vn_invocation *call, vn_decimal a, char symbol, vn_decimal b)
{
    if (call->mode != VN_MODE_ANSI)
        return VN_NULL;
    char left[VN_FORMAT_SIZE + 1] = "";
    char right[VN_FORMAT_SIZE + 1] = "";
    vn_format_decimal(a.unscaled, a.scale, left);
    vn_format_decimal(b.unscaled, b.scale, right);
    const vn_type *type = call->bound->type;
    return VN_FAIL(call, DECIMAL_OVERFLOW,
                   symbol ? VN_FORMAT("%s %c %s", left, symbol, right) : left,
                   VN_FORMAT("%d", type->precision), VN_FORMAT("%d", type->scale));
}

VN_KERNEL_2(vn_add_integers, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_subtract_integers, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_multiply_integers, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_integer_quotient, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_integer_remainder, vn_word, vn_word, vn_word)
VN_KERNEL_2(vn_integer_modulo, vn_word, vn_word, vn_word)
VN_KERNEL_1(vn_negate_integer, vn_word, vn_word)
VN_KERNEL_1(vn_abs_integer, vn_word, vn_word)
VN_KERNEL_2(vn_add_reals, vn_real, vn_real, vn_real)
VN_KERNEL_2(vn_subtract_reals, vn_real, vn_real, vn_real)
VN_KERNEL_2(vn_multiply_reals, vn_real, vn_real, vn_real)
VN_KERNEL_2(vn_divide_reals, vn_real, vn_real, vn_real)
VN_KERNEL_2(vn_real_remainder, vn_real, vn_real, vn_real)
VN_KERNEL_2(vn_real_modulo, vn_real, vn_real, vn_real)
VN_KERNEL_1(vn_negate_real, vn_real, vn_real)
VN_KERNEL_1(vn_abs_real, vn_real, vn_real)
VN_KERNEL_2(vn_add_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_2(vn_subtract_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_2(vn_multiply_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_2(vn_divide_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_2(vn_quotient_of_decimals, int64_t, vn_i128, vn_i128)
VN_KERNEL_2(vn_remainder_of_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_2(vn_modulo_of_decimals, vn_i128, vn_i128, vn_i128)
VN_KERNEL_1(vn_negate_decimal, vn_i128, vn_i128)
VN_KERNEL_1(vn_abs_decimal, vn_i128, vn_i128)
VN_KERNEL_1(vn_negate_interval, vn_calendar_interval, vn_calendar_interval)

/* One operation's kernel for each kind of number. */
typedef struct {
    vn_kernel *integers;
    vn_kernel *reals;
    vn_kernel *decimals;
    vn_operator op; /* when it has a dense loop */
} operation;

static vn_kernel *kernel_for(const operation *self, const vn_type *type)
{
    if (type->id == VN_TYPE_DECIMAL)
        return self->decimals;
    return vn_type_is_floating(type) ? self->reals : self->integers;
}

static bool dense_numbers(const vn_invocation *call, vn_operator op, vn_vector *out)
{
    const vn_type *type = call->bound->type;
    if (type->layout < VN_LAYOUT_I32 || type->layout == VN_LAYOUT_F32)
        return false;
    *out = vn_vector_new(call->scratch->arena, type, call->n_rows);
    bool is_exact = vn_dense_arithmetic(
        call->scratch->kernels->cpu, op, type->layout, vn_operand_of(&call->arguments[0]),
        vn_operand_of(&call->arguments[1]), call->n_rows, out->values);
    return is_exact || (call->mode == VN_MODE_LEGACY && op != VN_OP_DIVIDE);
}

/* Multiplies by 10^shift, if that stays within int64_t. */
static bool scale_up(const vn_invocation *call, int shift, vn_operand *operand)
{
    if (shift == 0 || shift > VN_DECIMAL_MAX_I64_PRECISION)
        return shift == 0;
    int64_t factor = (int64_t)vn_powers_of_ten[shift];
    size_t n = operand->is_constant ? 1 : call->n_rows;
    int64_t *scaled = VN_UNINITIALISED(call->scratch->arena, int64_t, n);
    bool fits = vn_dense_arithmetic(call->scratch->kernels->cpu, VN_OP_MULTIPLY, VN_LAYOUT_I64,
                                    *operand, (vn_operand){&factor, true}, n, scaled);
    operand->values = scaled;
    return fits;
}

/* A result that needs no rounding and fits an int64_t also fits its type: up to 18 digits, the
 * type has room for any operands. */
static bool dense_decimals(const vn_invocation *call, vn_operator op, vn_vector *out)
{
    const vn_type *type = call->bound->type;
    int a_scale = call->arguments[0].type->scale;
    int b_scale = call->arguments[1].type->scale;
    int scale = op == VN_OP_MULTIPLY ? a_scale + b_scale : VN_MAX(a_scale, b_scale);
    vn_operand a;
    vn_operand b;
    if (op == VN_OP_DIVIDE || scale != type->scale ||
        !vn_decimal_operand(&call->arguments[0], &a) ||
        !vn_decimal_operand(&call->arguments[1], &b))
        return false;
    if (op != VN_OP_MULTIPLY &&
        !(scale_up(call, scale - a_scale, &a) && scale_up(call, scale - b_scale, &b)))
        return false;
    *out = (vn_vector){.type = type,
                       .encoding = type->layout == VN_LAYOUT_I64 ? VN_FLAT : VN_NARROW,
                       .n_rows = call->n_rows,
                       .values = VN_UNINITIALISED(call->scratch->arena, int64_t, call->n_rows)};
    return vn_dense_arithmetic(call->scratch->kernels->cpu, op, VN_LAYOUT_I64, a, b, call->n_rows,
                               out->values);
}

static vn_status try_dense_first(const vn_invocation *call, vn_vector *out)
{
    const operation *self = call->state;
    const vn_type *type = call->bound->type;
    bool is_done = type->id == VN_TYPE_DECIMAL ? dense_decimals(call, self->op, out)
                                               : dense_numbers(call, self->op, out);
    return is_done ? VN_OK : kernel_for(self, type)(call, out);
}

static vn_status bind_operation(vn_arena *arena, const vn_call_site *site, operation self,
                                vn_bound *bound, vn_error *err)
{
    const vn_type *type = site->arguments[0].type;
    if (self.op == VN_OP_NONE) {
        bound->kernel = kernel_for(&self, type);
    } else if (vn_type_is_temporal(type) || vn_type_is_temporal(site->arguments[1].type)) {
        vn_bound *temporal;
        VN_TRY(vn_temporal_bind(arena, bound->environment, site, bound->type, &temporal, err));
        *bound = *temporal;
    } else {
        bound->kernel = try_dense_first;
        bound->state = vn_arena_copy(arena, &self, sizeof self);
    }
    return VN_OK;
}

#define BINDER(name, ...)                                                                          \
    static vn_status name(vn_arena *arena, const vn_call_site *site, vn_bound *bound,              \
                          vn_error *err)                                                           \
    {                                                                                              \
        return bind_operation(arena, site, (operation){__VA_ARGS__}, bound, err);                  \
    }

BINDER(bind_add, vn_add_integers_kernel, vn_add_reals_kernel, vn_add_decimals_kernel, VN_OP_ADD)
BINDER(bind_subtract, vn_subtract_integers_kernel, vn_subtract_reals_kernel,
       vn_subtract_decimals_kernel, VN_OP_SUBTRACT)
BINDER(bind_multiply, vn_multiply_integers_kernel, vn_multiply_reals_kernel,
       vn_multiply_decimals_kernel, VN_OP_MULTIPLY)
BINDER(bind_divide, NULL, vn_divide_reals_kernel, vn_divide_decimals_kernel, VN_OP_DIVIDE)
BINDER(bind_quotient, vn_integer_quotient_kernel, NULL, vn_quotient_of_decimals_kernel)
BINDER(bind_remainder, vn_integer_remainder_kernel, vn_real_remainder_kernel,
       vn_remainder_of_decimals_kernel)
BINDER(bind_modulo, vn_integer_modulo_kernel, vn_real_modulo_kernel, vn_modulo_of_decimals_kernel)
BINDER(bind_negate, vn_negate_integer_kernel, vn_negate_real_kernel, vn_negate_decimal_kernel)
BINDER(bind_abs, vn_abs_integer_kernel, vn_abs_real_kernel, vn_abs_decimal_kernel)

static vn_status unchanged(const vn_invocation *call, vn_vector *out)
{
    *out = call->arguments[0];
    return VN_OK;
}

enum {
    ARITHMETIC = VN_STRICT | VN_CAN_FAIL | VN_TAKES_NARROW,
    DIVISION = ARITHMETIC | VN_NULLABLE,
    TRYING = VN_STRICT | VN_TRIES | VN_TAKES_NARROW,
};

#define OPERANDS(resolver, binder) "any, any -> ?", .resolve = (resolver), .bind = (binder)

const vn_function vn_arithmetic_functions[] = {
    {"+", ARITHMETIC,
     VN_FORMS({OPERANDS(vn_resolve_sum, bind_add)},
              {"any -> ?", .sql = "positive($1)", .print = "(+ $1)"}),
     .print = "($1 + $2)", .op = VN_OP_ADD, .example = "1 + 2.5", .answer = "3.5"},
    {"-", ARITHMETIC,
     VN_FORMS({OPERANDS(vn_resolve_sum, bind_subtract)},
              {"any -> ?", .sql = "negative($1)", .print = "(- $1)"}),
     .print = "($1 - $2)", .op = VN_OP_SUBTRACT, .example = "1 - 0.05", .answer = "0.95"},
    {"*", ARITHMETIC, VN_FORMS({OPERANDS(vn_resolve_product, bind_multiply)}), .print = "($1 * $2)",
     .op = VN_OP_MULTIPLY, .example = "1.5 * 1.5", .answer = "2.25"},
    {"/", DIVISION, VN_FORMS({OPERANDS(vn_resolve_ratio, bind_divide)}), .print = "($1 / $2)",
     .op = VN_OP_DIVIDE, .example = "2.0 / 3", .answer = "0.666667"},
    {"div", DIVISION, VN_FORMS({OPERANDS(vn_resolve_quotient, bind_quotient)}),
     .print = "($1 div $2)", .example = "7 div -2", .answer = "-3"},
    {"%", DIVISION, VN_FORMS({OPERANDS(vn_resolve_remainder, bind_remainder)}),
     .print = "($1 % $2)", .example = "-7 % 3", .answer = "-1"},
    {"mod", DIVISION, VN_FORMS({"any, any -> ?", .sql = "$1 % $2"}), .example = "mod(2, 1.8)",
     .answer = "0.2"},
    {"pmod", DIVISION, VN_FORMS({OPERANDS(vn_resolve_remainder, bind_modulo)}),
     .example = "pmod(-7, 3)", .answer = "2"},
    {"negative", ARITHMETIC,
     VN_FORMS({"numeric -> $1", .bind = bind_negate}, {"day_time -> $1", vn_negate_integer_kernel},
              {"year_month -> $1", vn_negate_integer_kernel},
              {"interval -> $1", vn_negate_interval_kernel}),
     .example = "negative(1.5)", .answer = "-1.5"},
    {"positive", VN_STRICT | VN_TAKES_NARROW,
     VN_FORMS({"numeric -> $1", unchanged}, {"day_time -> $1", unchanged},
              {"year_month -> $1", unchanged}, {"interval -> $1", unchanged}),
     .print = "(+ $1)", .example = "positive('1')", .answer = "1.0"},
    {"abs", ARITHMETIC,
     VN_FORMS({"numeric -> $1", .bind = bind_abs}, {"day_time -> $1", vn_abs_integer_kernel},
              {"year_month -> $1", vn_abs_integer_kernel}),
     .example = "abs(-1.5)", .answer = "1.5"},
    {"try_add", TRYING, VN_FORMS({OPERANDS(vn_resolve_sum, bind_add)}), .op = VN_OP_ADD,
     .example = "try_add(2147483647, 1)", .answer = "NULL"},
    {"try_subtract", TRYING, VN_FORMS({OPERANDS(vn_resolve_sum, bind_subtract)}),
     .op = VN_OP_SUBTRACT, .example = "try_subtract(-2147483648, 1)", .answer = "NULL"},
    {"try_multiply", TRYING, VN_FORMS({OPERANDS(vn_resolve_product, bind_multiply)}),
     .op = VN_OP_MULTIPLY, .example = "try_multiply(100Y, 2Y)", .answer = "NULL"},
    {"try_divide", TRYING, VN_FORMS({OPERANDS(vn_resolve_ratio, bind_divide)}), .op = VN_OP_DIVIDE,
     .example = "try_divide(1, 0)", .answer = "NULL"},
    {"try_mod", TRYING, VN_FORMS({OPERANDS(vn_resolve_remainder, bind_remainder)}),
     .example = "try_mod(1, 0)", .answer = "NULL"},
    {0},
};
