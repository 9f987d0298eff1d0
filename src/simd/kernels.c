/* simd/kernels.c - one table of kernels for each CPU level, built on first use. */
#include "simd/families.h"

#include <pthread.h>

static vn_kernels tables[VN_CPU_AVX512 + 1];

static void build_tables(void)
{
    for (size_t level = 0; level < VN_COUNT_OF(tables); level++) {
        vn_kernels *kernels = &tables[level];
        kernels->cpu = (vn_cpu)level;
        vn_choose_unpack_kernels(kernels);
        vn_choose_gather_kernels(kernels);
        vn_choose_compare_kernels(kernels);
        vn_choose_select_kernels(kernels);
        vn_choose_hash_kernels(kernels);
        vn_choose_probe_kernels(kernels);
        vn_choose_find_kernels(kernels);
    }
}

const vn_kernels *vn_kernels_for(vn_cpu cpu)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
    return &tables[cpu];
}
