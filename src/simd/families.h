/* simd/families.h - what the files of this folder share. Not for use outside it. */
#ifndef VN_SIMD_FAMILIES_H
#define VN_SIMD_FAMILIES_H

#include "base/arena.h"
#include "base/bits.h"
#include "simd/kernels.h"

/* A test that emulates AVX-512 brings its own intrinsics. */
#if VN_X86_64 && !defined(VN_EMULATED_INTRINSICS)
#include <immintrin.h>
#endif

/* Each sets its members of `kernels` to the best versions that `kernels->cpu` can run. */
void vn_choose_unpack_kernels(vn_kernels *kernels);
void vn_choose_gather_kernels(vn_kernels *kernels);
void vn_choose_compare_kernels(vn_kernels *kernels);
void vn_choose_select_kernels(vn_kernels *kernels);
void vn_choose_hash_kernels(vn_kernels *kernels);
void vn_choose_probe_kernels(vn_kernels *kernels);
void vn_choose_find_kernels(vn_kernels *kernels);

#endif
