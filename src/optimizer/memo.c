/* optimizer/memo.c - open addressing, at most half full. */
#include "optimizer/memo.h"

#include "simd/kernels.h"

typedef struct vn_memo_entry {
    uint64_t key;
    double value;
    bool is_used;
} entry;

static entry *find_entry(const vn_memo *memo, uint64_t key)
{
    size_t at = (size_t)(vn_hash_word(key) >> 32) & (memo->capacity - 1);
    while (memo->entries[at].is_used && memo->entries[at].key != key)
        at = (at + 1) & (memo->capacity - 1);
    return &memo->entries[at];
}

bool vn_memo_get(const vn_memo *memo, uint64_t key, double *out)
{
    const entry *found = memo->count > 0 ? find_entry(memo, key) : NULL;
    if (!found || !found->is_used)
        return false;
    *out = found->value;
    return true;
}

void vn_memo_put(vn_arena *arena, vn_memo *memo, uint64_t key, double value)
{
    if (2 * memo->count >= memo->capacity) {
        vn_memo old = *memo;
        memo->capacity = VN_MAX(2 * old.capacity, 64);
        memo->entries = VN_ZEROED(arena, entry, memo->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].is_used)
                *find_entry(memo, old.entries[i].key) = old.entries[i];
        }
    }
    entry *found = find_entry(memo, key);
    memo->count += !found->is_used;
    *found = (entry){key, value, true};
}
