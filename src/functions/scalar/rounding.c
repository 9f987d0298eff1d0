/* functions/scalar/rounding.c - the rows of round, bround, floor and ceil. */
#include "functions/scalar/rounding.h"

#include "functions/form.h"

VN_KERNEL_1(vn_round_decimal, vn_i128, vn_i128)
VN_KERNEL_1(vn_round_integer, vn_word, vn_word)
VN_KERNEL_1(vn_round_real, vn_real, vn_real)
VN_KERNEL_1(vn_real_to_whole, int64_t, double)

static int64_t places_of(const vn_call_site *site)
{
    const vn_value *places = site->n_arguments > 1 ? site->arguments[1].constant : NULL;
    return places && !places->is_null ? places->integer : 0;
}

/* There is one more digit before the point, for 9.9 becoming 10. */
static vn_status resolve_rounded(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                 vn_signature *out, VN_NO_ERROR)
{
    const vn_type *type = out->argument_types[0];
    if (type->id != VN_TYPE_DECIMAL)
        return VN_OK;
    int64_t places = places_of(site);
    int64_t whole = VN_MAX(type->precision - type->scale, -places) + 1;
    int scale = (int)VN_MIN(type->scale, VN_MAX(places, 0));
    out->type = vn_decimal_type(arena, (int)VN_MIN(whole + scale, VN_DECIMAL_MAX_PRECISION), scale);
    return VN_OK;
}

static vn_status resolve_whole(vn_arena *arena, const vn_environment *environment,
                               const vn_call_site *site, vn_signature *out, vn_error *err)
{
    bool is_whole = out->argument_types[0]->scale == 0;
    return is_whole ? VN_OK : resolve_rounded(arena, environment, site, out, err);
}

static vn_status bind_rule(vn_arena *arena, const vn_call_site *site, vn_rounding_rule rule,
                           vn_bound *bound)
{
    vn_rounding how = {rule, places_of(site)};
    bound->state = vn_arena_copy(arena, &how, sizeof how);
    if (bound->kernel)
        return VN_OK;
    if (bound->type->id == VN_TYPE_DECIMAL)
        bound->kernel = vn_round_decimal_kernel;
    else if (vn_type_is_floating(bound->type))
        bound->kernel = vn_round_real_kernel;
    else
        bound->kernel = vn_round_integer_kernel;
    return VN_OK;
}

#define BINDER(name, rule)                                                                         \
    static vn_status name(vn_arena *arena, const vn_call_site *site, vn_bound *bound, VN_NO_ERROR) \
    {                                                                                              \
        return bind_rule(arena, site, rule, bound);                                                \
    }

BINDER(bind_half_up, VN_HALF_UP)
BINDER(bind_half_even, VN_HALF_EVEN)
BINDER(bind_floor, VN_FLOOR)
BINDER(bind_ceiling, VN_CEILING)

#define TO_NEAREST(binder)                                                                         \
    VN_FORMS(                                                                                      \
        {"numeric -> $1", .print = "$0($1, 0)", .resolve = resolve_rounded, .bind = (binder)},     \
        {"numeric, constant int -> $1", .resolve = resolve_rounded, .bind = (binder)})

#define ONE_WAY(binder, name)                                                                      \
    VN_FORMS(                                                                                      \
        {"double -> bigint", vn_real_to_whole_kernel, .print = name "($1)", .bind = (binder)},     \
        {"decimal -> $1", .resolve = resolve_whole, .bind = (binder)},                             \
        {"bigint -> bigint", .bind = (binder)},                                                    \
        {"decimal, constant int -> $1", .resolve = resolve_rounded, .bind = (binder)})

enum { ROUNDS = VN_STRICT | VN_NULLABLE | VN_CAN_FAIL | VN_TAKES_NARROW };

const vn_function vn_rounding_functions[] = {
    {"round", ROUNDS, TO_NEAREST(bind_half_up), .example = "round(2.675D, 2)", .answer = "2.68"},
    {"bround", ROUNDS, TO_NEAREST(bind_half_even), .example = "bround(25, -1)", .answer = "20"},
    {"floor", ROUNDS, ONE_WAY(bind_floor, "FLOOR"), .example = "floor(-0.1)", .answer = "-1"},
    {"ceil", ROUNDS, ONE_WAY(bind_ceiling, "CEIL"), .example = "ceil(3.141, 2)", .answer = "3.15"},
    {"ceiling", ROUNDS, ONE_WAY(bind_ceiling, "ceiling"), .example = "ceiling(0.1D)",
     .answer = "1"},
    {0},
};
