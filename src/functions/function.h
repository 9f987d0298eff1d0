/* functions/function.h - the function table, as the rest of the engine sees it.
 *
 * The analyzer resolves a call: the function says which types it wants and what it returns. Each
 * thread that evaluates the call then binds it, and applies it to batches. */
#ifndef VN_FUNCTIONS_FUNCTION_H
#define VN_FUNCTIONS_FUNCTION_H

#include "base/settings.h"
#include "data/value.h"

/* The functions that the optimizer and the operators build or recognise. */
typedef enum {
    VN_OP_NONE,
    VN_OP_EQUAL, /* these six are in the order of vn_comparison */
    VN_OP_NOT_EQUAL,
    VN_OP_LESS,
    VN_OP_LESS_OR_EQUAL,
    VN_OP_GREATER,
    VN_OP_GREATER_OR_EQUAL,
    VN_OP_NULL_SAFE_EQUAL,
    VN_OP_NOT,
    VN_OP_IS_NULL,
    VN_OP_IS_NOT_NULL,
    VN_OP_IN, /* the value, then the list; the list's constants become a set when bound */
    VN_OP_LIKE,
    VN_OP_ADD,
    VN_OP_SUBTRACT,
    VN_OP_MULTIPLY,
    VN_OP_DIVIDE,
    VN_OP_COUNT, /* without arguments, count(*) */
    VN_OP_SUM,
    VN_OP_AVG,
    VN_OP_MIN,
    VN_OP_MAX,
    VN_OP_FIRST,
    VN_N_OPERATORS
} vn_operator;

enum {
    VN_STRICT = 1 << 0,   /* a NULL argument gives NULL */
    VN_CAN_FAIL = 1 << 1, /* some arguments raise an error */
    VN_NONDETERMINISTIC = 1 << 2,
    VN_AGGREGATE = 1 << 3,
    VN_NULLABLE = 1 << 4,     /* may give NULL although no argument is NULL */
    VN_NEVER_NULL = 1 << 5,   /* with neither of these, nullable when an argument is */
    VN_TRIES = 1 << 6,        /* always runs in VN_MODE_TRY */
    VN_TAKES_NARROW = 1 << 7, /* its kernels read VN_NARROW arguments */
};

typedef struct vn_form vn_form;

typedef struct vn_function {
    const char *name; /* in lower case; for an operator, its symbol */
    unsigned flags;
    const vn_form *forms; /* see functions/form.h */
    const char *aliases;  /* separated by spaces; without `print`, a call shows the name it used */
    const char *print;    /* a template for column names; by default "name($*)" */
    vn_operator op;
    const char *example; /* an SQL expression, and what it gives when cast to a string */
    const char *answer;
} vn_function;

/* What a bad value does: NULL or wrapping, an error, or NULL in all cases (try_cast). */
typedef enum {
    VN_MODE_LEGACY,
    VN_MODE_ANSI,
    VN_MODE_TRY,
} vn_mode;

/* What one query's functions share. */
typedef struct {
    const vn_settings *settings;
    const vn_kernels *kernels;
    int64_t now; /* when the query began, in microseconds since 1970 */
} vn_environment;

typedef struct {
    const vn_type *type;
    bool nullable;
    const vn_value *constant; /* NULL unless the argument is the same for every row */
    bool is_literal;          /* written as a literal, which changes its decimal precision */
    bool is_random;           /* computing it twice may give two values */
} vn_argument;

typedef struct {
    const vn_function *function;
    vn_mode mode;
    size_t n_arguments;
    const vn_argument *arguments;
} vn_call_site;

typedef struct {
    const vn_type **argument_types; /* the caller casts each argument that differs */
    bool *needs_literal;            /* and then folds those marked here; may be NULL */
    const vn_type *type;
    bool nullable;

    /* When set, the call is never bound and has no type of its own: the caller casts the arguments
     * and puts this SQL expression in its place, with $1, $2, ... standing for them. */
    const char *sql;
} vn_signature;

/* By name in any letter case, or by symbol; NULL when there is none. */
const vn_function *vn_function_find(const char *name);
const vn_function *vn_function_of(vn_operator op);

/* A call as Spark shows it in a column's name, given its arguments shown likewise. */
const char *vn_function_print(vn_arena *arena, const vn_function *function, vn_names arguments);

/* Applies Spark's implicit casts and result type rules, or says why the call is wrong. */
VN_MUST_USE vn_status vn_function_resolve(vn_arena *arena, const vn_environment *environment,
                                          const vn_call_site *site, vn_signature *out,
                                          vn_error *err);

/* A scalar function or a cast, ready for one thread to apply. */
typedef struct vn_bound vn_bound;

/* `site` has the types that resolving asked for, and `type` is the result it promised. */
VN_MUST_USE vn_status vn_function_bind(vn_arena *arena, const vn_environment *environment,
                                       const vn_call_site *site, const vn_type *type,
                                       vn_bound **out, vn_error *err);
VN_MUST_USE vn_status vn_cast_bind(vn_arena *arena, const vn_environment *environment,
                                   const vn_type *from, const vn_type *to, vn_mode mode,
                                   vn_bound **out, vn_error *err);

/* How many of the call's `n_arguments` need to be passed: a long IN list is read only once. */
size_t vn_bound_arity(const vn_bound *bound, size_t n_arguments);

/* Takes arguments in any encoding, of any length. Only rows set in `active` (all, when that is
 * NULL) may raise an error; the others get any result that is safe to read. `*out` may share
 * memory with the arguments and with `bound`. */
VN_MUST_USE vn_status vn_bound_apply(vn_bound *bound, const vn_scratch *scratch,
                                     const vn_batch *arguments, const uint64_t *active,
                                     vn_vector *out, vn_error *err);

#endif
