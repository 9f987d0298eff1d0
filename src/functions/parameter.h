/* functions/parameter.h - a form's signature, read from its text. form.h gives the notation. */
#ifndef VN_FUNCTIONS_PARAMETER_H
#define VN_FUNCTIONS_PARAMETER_H

#include "data/type.h"

/* X(identifier, word in a signature, words in an error) */
#define VN_PARAMETER_CLASSES(X)                                                                    \
    X(ANY, "any", "any type")                                                                      \
    X(ORDERED, "ordered", "any type")                                                              \
    X(COMMON, "T", "any type")                                                                     \
    X(NUMERIC, "numeric", "NUMERIC")                                                               \
    X(INTEGRAL, "integral", "INTEGRAL")                                                            \
    X(DECIMAL, "decimal", "DECIMAL")                                                               \
    X(YEAR_MONTH, "year_month", "INTERVAL YEAR TO MONTH")                                          \
    X(DAY_TIME, "day_time", "INTERVAL DAY TO SECOND")                                              \
    X(ARRAY, "array", "ARRAY")                                                                     \
    X(MAP, "map", "MAP")                                                                           \
    X(STRUCT, "struct", "STRUCT")

typedef enum {
#define X(id, word, description) VN_PARAMETER_##id,
    VN_PARAMETER_CLASSES(X)
#undef X
        VN_PARAMETER_TYPE,
} vn_parameter_kind;

typedef struct {
    vn_parameter_kind kind;
    const vn_type *type; /* of VN_PARAMETER_TYPE */
    bool is_constant;
} vn_parameter;

typedef struct {
    VN_LIST(vn_parameter) list;
    bool last_repeats;
    const char *result;
} vn_parameters;

vn_parameters vn_parameters_read(vn_arena *arena, const char *signature);
vn_parameter vn_parameter_read(vn_arena *arena, vn_bytes word);

bool vn_parameters_take(const vn_parameters *parameters, size_t n_arguments);

static inline vn_parameter vn_parameter_at(const vn_parameters *parameters, size_t index)
{
    return parameters->list.items[VN_MIN(index, parameters->list.count - 1)];
}

/* Whether an argument of this type needs no cast. */
bool vn_parameter_holds(vn_parameter parameter, const vn_type *type);

/* The type that an argument is implicitly cast to, which may be its own; NULL when none serves. */
const vn_type *vn_parameter_coerce(vn_arena *arena, vn_parameter parameter, const vn_type *type,
                                   bool ansi);

const char *vn_parameter_describe(vn_arena *arena, vn_parameter parameter);

#endif
