/* simd/probe.c - which keys are in a set of positions. */
#include "simd/families.h"

static VN_ALWAYS_INLINE uint64_t contains(const vn_rank_block *set, uint64_t n_positions,
                                          uint64_t position)
{
    bool inside = position < n_positions;
    position = inside ? position : 0;
    return inside & (set[position / 32].bits >> (position % 32));
}

static void probe_32_portable(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                              const int32_t *words, size_t n, uint64_t *found)
{
    for (size_t start = 0; start < n; start += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            bits |= contains(set, n_positions, (uint64_t)words[start + i] - (uint64_t)base) << i;
        found[start / 64] = bits;
    }
}

static void probe_64_portable(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                              const int64_t *words, size_t n, uint64_t *found)
{
    for (size_t start = 0; start < n; start += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            bits |= contains(set, n_positions, (uint64_t)words[start + i] - (uint64_t)base) << i;
        found[start / 64] = bits;
    }
}

void vn_choose_probe_kernels(vn_kernels *kernels)
{
    kernels->probe_32 = probe_32_portable;
    kernels->probe_64 = probe_64_portable;
}
