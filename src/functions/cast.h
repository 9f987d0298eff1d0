/* functions/cast.h - which casts exist, and values as text. vn_cast_bind is in function.h. */
#ifndef VN_FUNCTIONS_CAST_H
#define VN_FUNCTIONS_CAST_H

#include "functions/function.h"

bool vn_cast_is_allowed(const vn_type *from, const vn_type *to, vn_mode mode);

/* Whether Spark's schema calls the result nullable even when the argument is not. */
bool vn_cast_is_nullable(const vn_type *from, const vn_type *to, vn_mode mode);

/* Whether some value raises an error. */
bool vn_cast_can_fail(const vn_type *from, const vn_type *to, vn_mode mode);

typedef enum {
    VN_STYLE_CAST,  /* CAST AS STRING: [1, null]; NULL stays NULL */
    VN_STYLE_SHOW,  /* show(): [1, NULL]; binary as [0A FF]; NULL becomes "NULL" */
    VN_STYLE_SHELL, /* spark-sql: [1,null], {"a":"x"}; NULL becomes "NULL" */
} vn_text_style;

/* Binds a conversion from `from` to STRING, which takes one argument. */
VN_MUST_USE vn_status vn_to_text_bind(vn_arena *arena, const vn_environment *environment,
                                      const vn_type *from, vn_text_style style, vn_bound **out,
                                      vn_error *err);

/* One value as CAST AS STRING gives it, followed by a NUL, in `arena`. NULL gives "NULL". */
VN_MUST_USE vn_status vn_value_text(vn_arena *arena, const vn_environment *environment,
                                    const vn_value *value, vn_bytes *out, vn_error *err);

/* A value as SQL writes it, for messages: 'abc', 5L, 1.5BD, DATE '2020-01-01'. */
const char *vn_value_sql(vn_arena *arena, const vn_environment *environment, const vn_value *value);

#endif
