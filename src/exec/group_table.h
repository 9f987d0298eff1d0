/* exec/group_table.h - numbers the distinct keys that one thread sees, and holds their states. */
#ifndef VN_EXEC_GROUP_TABLE_H
#define VN_EXEC_GROUP_TABLE_H

#include "base/buffer.h"
#include "data/column.h"
#include "exec/key_packing.h"
#include "exec/keys.h"

/* A hash's top bits choose a partition, and the bits below them a slot. */
enum { VN_GROUP_PARTITION_BITS = 8 };

typedef struct {
    vn_table_builder keys; /* row g is group g */
    vn_buffer *states;     /* `stride` bytes for each group, zero when it is new */
    size_t stride;
    vn_key_field *fields; /* NULL once the keys have proved not to fit in a word */
    vn_buffer *slots;
    size_t n_slots;
    size_t n_slotted; /* groups from this one on have no slot yet */
    int64_t last_key; /* the greatest key, as long as `is_ascending` */
    bool is_ascending;
} vn_group_table;

vn_group_table vn_group_table_new(vn_arena *arena, vn_fields keys, size_t stride);

/* Sets each row's group, adding the groups that are new in the order of their first rows. */
VN_MUST_USE vn_status vn_group_table_find(vn_group_table *table, const vn_scratch *scratch,
                                          const vn_batch *keys, uint32_t *groups, vn_error *err);

/* Forgets the groups and keeps the memory. */
void vn_group_table_reset(vn_group_table *table);

#endif
