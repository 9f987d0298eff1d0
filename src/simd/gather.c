/* simd/gather.c - values picked by position. */
#include "simd/families.h"

static void gather_8_portable(const uint8_t *values, const uint32_t *at, size_t n, uint8_t *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

static void gather_32_portable(const uint32_t *values, const uint32_t *at, size_t n, uint32_t *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

static void gather_64_portable(const uint64_t *values, const uint32_t *at, size_t n, uint64_t *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

void vn_choose_gather_kernels(vn_kernels *kernels)
{
    kernels->gather_8 = gather_8_portable;
    kernels->gather_32 = gather_32_portable;
    kernels->gather_64 = gather_64_portable;
}
