/* tests/simd/kernels_test.c - the kernels of every level that this processor can run. */
#include "simd/kernel_properties.h"

int main(void)
{
    int n_failed = 0;
    for (vn_cpu cpu = VN_CPU_PORTABLE; cpu <= vn_cpu_detect(); cpu++)
        n_failed += run_kernel_tests(vn_cpu_name(cpu), cpu);
    return n_failed;
}
