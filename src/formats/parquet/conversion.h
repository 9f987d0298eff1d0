/* formats/parquet/conversion.h - from a leaf's stored values to those of a vector.
 *
 * Stored values are an array, aligned, of: a byte for each boolean, a vn_string for each byte
 * array, and `width` bytes for anything else. */
#ifndef VN_FORMATS_PARQUET_CONVERSION_H
#define VN_FORMATS_PARQUET_CONVERSION_H

#include "data/vector.h"
#include "formats/parquet/footer.h"

typedef struct {
    const vn_parquet_footer *footer;
    const vn_parquet_node *leaf;
    const vn_type *type;
    bool is_identity;       /* stored values already are the vector's */
    vn_i128 factor;         /* for a finer unit or a larger scale */
    int64_t first_readable; /* earlier dates or times are in the Julian calendar */
} vn_parquet_conversion;

/* False when the leaf cannot be read as `type`. */
bool vn_parquet_conversion_init(vn_arena *arena, const vn_parquet_footer *footer,
                                const vn_parquet_node *leaf, const vn_type *type,
                                vn_parquet_conversion *out);

/* Bytes for each stored value. */
size_t vn_parquet_stored_width(const vn_parquet_node *leaf);

/* `out` has room for `n` values of the type. Strings borrow from `stored`. */
VN_MUST_USE vn_status vn_parquet_convert(const vn_parquet_conversion *conversion,
                                         const void *stored, size_t n, void *out, vn_error *err);

#endif
