/* data/vector.h - one column of a batch.
 *
 * A vector is a view: it owns nothing, and does not change once it has been handed on. Its arrays
 * come from arenas or buffers, so they have VN_SLACK after them.
 *
 * The slot of a NULL is always safe to read. A number there is junk, but a string is a valid
 * view, a list a valid range and a code a valid index. */
#ifndef VN_DATA_VECTOR_H
#define VN_DATA_VECTOR_H

#include "base/bits.h"
#include "data/string.h"
#include "data/type.h"
#include "simd/kernels.h"

enum { VN_BATCH_ROWS = 4096 };

typedef enum {
    VN_FLAT,       /* values[i] is row i */
    VN_CONSTANT,   /* a flat vector's row 0 (and bit 0 of validity) stands for every row */
    VN_DICTIONARY, /* values holds uint32_t codes, which index `dictionary` */
    VN_NARROW,     /* a decimal of over 18 digits whose values, for now, are all int64_t */
} vn_encoding;

typedef struct {
    uint32_t start;
    uint32_t count;
} vn_range;

typedef struct vn_vector vn_vector;

struct vn_vector {
    const vn_type *type;
    vn_encoding encoding;
    size_t n_rows;
    void *values;
    uint64_t *validity;          /* a set bit is a value; may be NULL when there are no NULLs */
    const vn_vector *children;   /* of a nested type: flat, one for each of type->fields */
    const vn_vector *dictionary; /* flat, not empty, not nested, without NULLs; may repeat values */
    uint64_t dictionary_id;      /* the same id means the same dictionary, in any batch */
};

/* At most VN_BATCH_ROWS rows. A batch lasts only for the call that it is passed to. */
typedef struct {
    size_t n_rows;
    size_t n_columns;
    const vn_vector *columns;
} vn_batch;

/* What one thread needs to make vectors. */
typedef struct {
    vn_arena *arena;
    const vn_kernels *kernels;
} vn_scratch;

uint64_t vn_dictionary_id_new(void);

/* Flat, without NULLs, with uninitialised values. The caller sets a nested type's children. */
vn_vector vn_vector_new(vn_arena *arena, const vn_type *type, size_t n_rows);

/* A constant NULL. */
vn_vector vn_vector_null(vn_arena *arena, const vn_type *type, size_t n_rows);

/* The same rows, VN_FLAT. A flat vector is returned as it is. */
vn_vector vn_vector_flatten(const vn_scratch *scratch, const vn_vector *vector);

/* Rows `rows[0..n)`, in the same encoding. String bytes and list elements are shared. */
vn_vector vn_vector_gather(const vn_scratch *scratch, const vn_vector *vector, const uint32_t *rows,
                           size_t n);

/* Rows [start, start + n), in the same encoding, sharing the values. */
vn_vector vn_vector_slice(vn_arena *arena, const vn_vector *vector, size_t start, size_t n);

/* The values of a type that fits a word, as int64_t. */
const int64_t *vn_vector_words(const vn_scratch *scratch, const vn_vector *vector);

vn_batch vn_batch_gather(const vn_scratch *scratch, const vn_batch *batch, const uint32_t *rows,
                         size_t n);
vn_batch vn_batch_slice(vn_arena *arena, const vn_batch *batch, size_t start, size_t n);

/* A bitmap with the first `n` bits set. */
uint64_t *vn_bits_all(vn_arena *arena, size_t n);

/* The set bits among the first `n`, as row numbers. */
uint32_t *vn_bits_select(const vn_scratch *scratch, const uint64_t *bits, size_t n, size_t *count);

/* first, first + 1, ... */
uint32_t *vn_rows_from(vn_arena *arena, size_t first, size_t n);

static inline bool vn_vector_is_null(const vn_vector *vector, size_t row)
{
    size_t bit = vector->encoding == VN_CONSTANT ? 0 : row;
    return vector->validity && !vn_bit_get(vector->validity, bit);
}

#define VN_VALUES(vector, type) ((type *)(vector)->values)

#endif
