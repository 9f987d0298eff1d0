/* formats/parquet/plain.h - values in the PLAIN encoding, to stored values (see conversion.h). */
#ifndef VN_FORMATS_PARQUET_PLAIN_H
#define VN_FORMATS_PARQUET_PLAIN_H

#include "data/vector.h"
#include "formats/parquet/schema.h"

/* Some of a page's values: `first + at[i]` for `at` ascending, or `n` in a row if `at` is NULL. */
typedef struct {
    size_t first;
    const uint32_t *at;
    size_t n;
} vn_picks;

static inline size_t vn_pick(vn_picks picks, size_t i)
{
    return picks.first + (picks.at ? picks.at[i] : i);
}

/* Byte arrays can only be walked, so for them `bytes` starts at value `next_index`. */
typedef struct {
    vn_cursor bytes;
    size_t next_index;
} vn_plain;

/* Whether the picked values can be used where they are. */
static inline bool vn_plain_is_in_place(const vn_parquet_node *leaf, vn_picks picks)
{
    return leaf->width > 0 && !picks.at;
}

/* The picked values, at least one: in place, or else written to `room`. NULL if the page ends
 * too soon. No call may go back to before the end of an earlier one's picks. */
const void *vn_plain_read(vn_plain *plain, const vn_parquet_node *leaf, const vn_kernels *kernels,
                          vn_picks picks, void *room);

#endif
