/* exec/key_packing.h - several integer keys as bit fields of one word.
 *
 * Equal words then mean equal keys, so a hash table need not look at the keys themselves. */
#ifndef VN_EXEC_KEY_PACKING_H
#define VN_EXEC_KEY_PACKING_H

#include "data/column.h"

/* Holds a key's distance from `min`; all ones is NULL. With no bits it holds nothing. */
typedef struct {
    int64_t min;
    unsigned n_bits;
} vn_key_field;

/* The word of each row, or NULL if a key does not fit its field. The keys are flat. */
uint64_t *vn_pack_keys(const vn_key_field *fields, const vn_scratch *scratch, const vn_batch *keys);

/* Chooses fields for the keys of both, with room to spare. False if there are none. */
bool vn_choose_key_fields(vn_key_field *fields, const vn_scratch *scratch, const vn_table *known,
                          const vn_batch *keys);

#endif
