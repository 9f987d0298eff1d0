/* functions/form.h - one way to call a function, and what computes it.
 *
 * A signature reads "string, int -> string". A parameter is one of
 *   a type         boolean, tinyint, ..., timestamp_ntz, interval (the calendar kind), "array<T>"
 *                  for such a type T
 *   a class        any, numeric, integral, decimal, year_month, day_time, array, map, struct,
 *                  or ordered (anything without a map)
 *   T              the wider type of all the arguments marked T
 * "constant" before it asks for a value that is the same in every row, and "..." after the last
 * lets it stand any number of times, or not at all. The result is a type, T, "$2" for the type of
 * that argument, or "?" when `resolve` or `sql` decides.
 *
 * A call takes the form that needs the fewest casts, and of several such the first. */
#ifndef VN_FUNCTIONS_FORM_H
#define VN_FUNCTIONS_FORM_H

#include "functions/aggregate.h"
#include "functions/kernel.h"

/* `*out` holds what the signature says, to be checked further or changed. */
typedef vn_status vn_resolver(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err);

/* `*bound` is filled in already; this may set its state or pick another kernel. */
typedef vn_status vn_binder(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                            vn_error *err);

/* `*out` has its type and mode already. */
typedef vn_status vn_accumulator_maker(vn_arena *arena, const vn_call_site *site,
                                       vn_accumulator *out, vn_error *err);

/* Parameters of those for which a function has no use. */
#define VN_NO_ARENA VN_MAYBE_UNUSED vn_arena *arena
#define VN_NO_ENVIRONMENT VN_MAYBE_UNUSED const vn_environment *environment
#define VN_NO_SITE VN_MAYBE_UNUSED const vn_call_site *site
#define VN_NO_ERROR VN_MAYBE_UNUSED vn_error *err

struct vn_form {
    const char *signature;
    vn_kernel *kernel;

    /* What Spark defines the call as, such as "coalesce($1, $2)". See vn_signature. */
    const char *sql;

    /* In place of the row's `print`, for calls with this many arguments. In a template, $1 is the
     * first argument, $* all of them, $2* all from the second on, and $0 the name used. */
    const char *print;

    vn_resolver *resolve;             /* optional */
    vn_binder *bind;                  /* optional */
    vn_accumulator_maker *accumulate; /* for an aggregate, in place of `kernel` */
    const char *unsupported; /* in place of all these: the name under which it is refused */
};

#define VN_FORMS(...) ((const vn_form[]){__VA_ARGS__, {0}})

/* Each family's rows, which end with {0}. */
#define VN_FAMILY(id, title) extern const vn_function vn_##id##_functions[];
#include "functions/families.def"
#undef VN_FAMILY

typedef struct {
    const char *title;
    const vn_function *functions;
} vn_family;

/* Ends with {0}. */
extern const vn_family vn_families[];

/* For `resolve`: the error for argument `index` (from 0) not being `required`, as in "\"INT\"". */
VN_MUST_USE vn_status vn_raise_argument_type(vn_arena *arena, const vn_call_site *site,
                                             size_t index, const char *required, vn_error *err);

/* A `resolve` for a form that takes no implicit casts, but of an untyped NULL. */
vn_resolver vn_resolve_without_casts;

/* For `resolve`: the error for arguments that have no type in common. */
VN_MUST_USE vn_status vn_raise_different_types(vn_arena *arena, const vn_call_site *site,
                                               vn_error *err);

VN_MUST_USE vn_status vn_require_ordered(vn_arena *arena, const vn_call_site *site,
                                         const vn_type *type, vn_error *err);

/* For an error's parameter: "\"INT\"". */
const char *vn_type_quoted(vn_arena *arena, const vn_type *type);

/* For an error's sqlExpr: the call, with types in place of the arguments. */
const char *vn_call_site_text(vn_arena *arena, const vn_call_site *site);

#endif
