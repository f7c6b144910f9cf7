#include "base/simd/simd.h"

static SimdLevel chosen_level = SIMD_BASELINE;

bool simd_supported(SimdLevel level)
{
#ifdef HAVE_AVX512
    if (level == SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
#ifdef HAVE_AVX
    if (level == SIMD_AVX2) return __builtin_cpu_supports("avx2");
#endif
#ifdef WITHOUT_SCALAR
    if (level == SIMD_SCALAR) return false;
#endif
    return level < SIMD_AVX2;
}

SimdLevel simd_best(void)
{
    return simd_supported(SIMD_AVX512) ? SIMD_AVX512 : simd_supported(SIMD_AVX2) ? SIMD_AVX2 : SIMD_BASELINE;
}

void simd_use(SimdLevel level) { chosen_level = level; }

SimdLevel simd_level(void) { return chosen_level; }
