/* data/value.h - one value of any type: a literal, a statistic, a cell. Not for hot loops. */
#ifndef VN_DATA_VALUE_H
#define VN_DATA_VALUE_H

#include "data/vector.h"

typedef struct {
    const vn_type *type;
    bool is_null;
    union {
        int64_t integer; /* every type that fits a word, except decimals */
        vn_i128 decimal; /* unscaled, whatever the precision */
        double real;     /* FLOAT too */
        vn_calendar_interval calendar;
        vn_bytes bytes;
        struct {
            const vn_vector *vector; /* flat */
            size_t row;
        } nested;
    };
} vn_value;

static inline vn_value vn_value_null(const vn_type *type)
{
    return (vn_value){.type = type, .is_null = true};
}

/* A value from its word, as vn_vector_words gives it. */
vn_value vn_value_of_word(const vn_type *type, int64_t word);
int64_t vn_value_word(const vn_value *value);

/* A row of a vector in any encoding. The value borrows from `*vector`. */
vn_value vn_vector_value(const vn_vector *vector, size_t row);

/* A constant vector. String bytes are copied into `arena`; nested values are borrowed. */
vn_vector vn_value_vector(vn_arena *arena, const vn_value *value, size_t n_rows);

/* A copy that borrows only its type. */
VN_MUST_USE vn_status vn_value_copy(vn_arena *arena, const vn_value *value, vn_value *out,
                                    vn_error *err);

/* Spark's ascending order of two values of one type: NULL is first, NaN is last and equals
 * itself, -0.0 equals 0.0, and arrays and structs compare item by item. */
int vn_value_compare(const vn_value *a, const vn_value *b);

/* The same for all values that compare equal. */
uint64_t vn_value_hash(const vn_value *value);

static inline int vn_double_compare(double a, double b)
{
    if (a != a || b != b)
        return (a != a) - (b != b);
    return (a > b) - (a < b);
}

/* A word that orders doubles as vn_double_compare does, and is equal exactly when they are. */
static inline int64_t vn_double_word(double real)
{
    int64_t bits;
    real += 0.0; /* -0.0 becomes 0.0 */
    memcpy(&bits, &real, sizeof bits);
    if (real != real)
        return INT64_MAX;
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

#endif
