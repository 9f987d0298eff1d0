/* functions/value_set.c - open addressing, at most half full. */
#include "functions/value_set.h"

vn_status vn_value_set_new(vn_arena *arena, size_t capacity, vn_value_set *out, vn_error *err)
{
    *out = (vn_value_set){.n_slots = 2 * capacity + 1};
    VN_TRY(VN_ALLOC(arena, capacity, &out->values, err));
    VN_TRY(VN_ALLOC(arena, out->n_slots, &out->slots, err));
    memset(out->slots, 0, out->n_slots * sizeof *out->slots);
    return VN_OK;
}

/* The slot that has the value, or else the free one where it belongs. */
static vn_value_slot *find(const vn_value_set *set, const vn_value *value, uint64_t hash)
{
    size_t at = (size_t)((vn_u128)hash * set->n_slots >> 64);
    while (true) {
        vn_value_slot *slot = &set->slots[at];
        if (slot->number == 0 || (slot->tag == (uint32_t)hash &&
                                  vn_value_compare(&set->values[slot->number - 1], value) == 0))
            return slot;
        at = at + 1 == set->n_slots ? 0 : at + 1;
    }
}

size_t vn_value_set_add(vn_value_set *set, const vn_value *value)
{
    uint64_t hash = vn_hash_word(vn_value_hash(value));
    vn_value_slot *slot = find(set, value, hash);
    if (slot->number == 0) {
        set->values[set->count++] = *value;
        *slot = (vn_value_slot){(uint32_t)hash, (uint32_t)set->count};
    }
    return slot->number - 1;
}

bool vn_value_set_has(const vn_value_set *set, const vn_value *value)
{
    return find(set, value, vn_hash_word(vn_value_hash(value)))->number != 0;
}
