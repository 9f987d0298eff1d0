/* exec/row_bound.c - compares sort prefixes with the bound. */
#include "exec/row_bound.h"

#include "exec/sorter.h"

void vn_row_bound_tighten(vn_row_bound *bound, uint64_t prefix)
{
    uint64_t known = bound->prefix;
    while (prefix < known && !atomic_compare_exchange_weak(&bound->prefix, &known, prefix))
        continue;
}

uint64_t *vn_row_bound_test(const vn_row_bound *bound, const vn_scratch *scratch,
                            const vn_vector *key)
{
    size_t n = key->n_rows;
    vn_vector values = vn_vector_flatten(scratch, key);
    uint8_t *is_within = vn_arena_take(scratch->arena, n);
    vn_sort_key order = {&values, bound->descending, bound->nulls_first};
    vn_sort_prefixes_up_to(&order, bound->prefix, is_within);
    uint64_t *bits = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->bytes_to_bits(is_within, n, bits);
    return bits;
}

static bool admits_value(const vn_row_bound *bound, const vn_scratch *scratch,
                         const vn_value *value)
{
    vn_vector vector = vn_value_vector(scratch->arena, value, 1);
    return vn_bit_get(vn_row_bound_test(bound, scratch, &vector), 0);
}

bool vn_row_bound_admits(const vn_row_bound *bound, const vn_scratch *scratch,
                         const vn_statistics *known)
{
    const vn_value *best = bound->descending ? &known->max : &known->min;
    if (best->is_null || admits_value(bound, scratch, best))
        return true;
    vn_value null = vn_value_null(best->type);
    return known->n_nulls != 0 && admits_value(bound, scratch, &null);
}
