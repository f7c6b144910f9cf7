/* Turning a square of floats about its diagonal. */
#pragma once

#include "base/simd/lanes.h"

/* Lane j of square[i] changes places with lane i of square[j]. */
LANES_INLINE void lanes_transpose(Floats square[LANES])
{
#if defined(X86) && LANES <= 8
#pragma GCC unroll 2
    for (Floats *four = square; four < square + LANES; four += 4) {
        Floats a = X86(unpacklo_ps)(four[0], four[1]), b = X86(unpacklo_ps)(four[2], four[3]);
        Floats c = X86(unpackhi_ps)(four[0], four[1]), d = X86(unpackhi_ps)(four[2], four[3]);
        four[0] = X86(shuffle_ps)(a, b, 0x44);
        four[1] = X86(shuffle_ps)(a, b, 0xEE);
        four[2] = X86(shuffle_ps)(c, d, 0x44);
        four[3] = X86(shuffle_ps)(c, d, 0xEE);
    }
#if LANES == 8
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        Floats low = _mm256_insertf128_ps(square[i], _mm256_castps256_ps128(square[i + 4]), 1);
        square[i + 4] = _mm256_insertf128_ps(square[i + 4], _mm256_extractf128_ps(square[i], 1), 0);
        square[i] = low;
    }
#endif
#else
    for (int i = 0; i < LANES; i++)
        for (int j = 0; j < i; j++) {
            float other = square[i][j];
            square[i][j] = square[j][i];
            square[j][i] = other;
        }
#endif
}
