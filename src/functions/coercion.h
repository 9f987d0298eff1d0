/* functions/coercion.h - the casts that Spark inserts unasked. `ansi` is spark.sql.ansi.enabled.
 *
 * Each function gives the type to cast to, or NULL when there is none. */
#ifndef VN_FUNCTIONS_COERCION_H
#define VN_FUNCTIONS_COERCION_H

#include "functions/function.h"

/* For CASE, COALESCE, IN, set operations and arrays. A string meets other atomic types: in ANSI
 * mode it gives way to them, and otherwise they give way to it. */
const vn_type *vn_wider_type(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi);

/* The same for any number of types. That of none is VOID. */
const vn_type *vn_wider_type_of(vn_arena *arena, const vn_type *const *types, size_t n, bool ansi);

/* For VALUES, greatest and least, where a string meets only strings. */
const vn_type *vn_wider_type_without_strings(vn_arena *arena, const vn_type *a, const vn_type *b,
                                             bool ansi);

/* For the operands of a comparison. */
const vn_type *vn_comparison_type(vn_arena *arena, const vn_argument *a, const vn_argument *b,
                                  bool ansi);

/* Whether an argument of type `from` is accepted for a parameter of type `to`. */
bool vn_casts_implicitly(const vn_type *from, const vn_type *to, bool ansi);

/* The decimal type that Spark takes for a numeric type: DECIMAL(10,0) for INT. */
const vn_type *vn_as_decimal_type(vn_arena *arena, const vn_type *type);

/* The same beside a decimal operand, where an integer literal has just the digits it needs. */
const vn_type *vn_decimal_operand_type(vn_arena *arena, const vn_argument *operand);

/* Whether values can be sorted, compared and grouped: anything without a map or a calendar
 * interval. */
bool vn_type_is_ordered(const vn_type *type);

static inline bool vn_is_ansi(const vn_environment *environment)
{
    return vn_setting_flag(environment->settings, VN_SETTING_ANSI);
}

#endif
