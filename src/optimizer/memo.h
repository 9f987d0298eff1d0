/* optimizer/memo.h - remembers a number for each key. All zero is empty. */
#ifndef VN_OPTIMIZER_MEMO_H
#define VN_OPTIMIZER_MEMO_H

#include "base/arena.h"

typedef struct {
    struct vn_memo_entry *entries;
    size_t count;
    size_t capacity;
} vn_memo;

bool vn_memo_get(const vn_memo *memo, uint64_t key, double *out);
void vn_memo_put(vn_arena *arena, vn_memo *memo, uint64_t key, double value);

#endif
