/* Runs of bytes and of three-byte pixels, to and from lanes. */
#pragma once

#include "base/simd/lanes.h"

/* One byte to each lane. */
LANES_INLINE Ints lanes_load_bytes(const uint8_t *source)
{
#if LANES == 8
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadu_si64(source));
#else
    typedef uint8_t Narrow __attribute__((vector_size(LANES)));
    typedef uint16_t Halves __attribute__((vector_size(2 * LANES)));
    Narrow narrow;
    memcpy(&narrow, source, sizeof narrow);
    return __builtin_convertvector(__builtin_convertvector(narrow, Halves), Ints);
#endif
}

/* The reverse of lanes_store_triples, with 0 in each high byte. It may read the 8 bytes after them. */
LANES_INLINE Ints lanes_load_triples(const uint8_t *source)
{
#if LANES == 8
    __m128i spread = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
    __m256i halves =
        _mm256_set_m128i(_mm_loadu_si128((const void *)(source + 12)), _mm_loadu_si128((const void *)source));
    return (Ints)_mm256_shuffle_epi8(halves, _mm256_set_m128i(spread, spread));
#else
    return lanes_gather_bytes(source, lanes_count_from(0) * 3) & 0xFFFFFF;
#endif
}

/* As lanes_store_triples, from three numbers that must be under 256. Negative ones and NaN become 0. */
LANES_INLINE void lanes_store_three(uint8_t *target, Floats first, Floats second, Floats third)
{
#if LANES == 8
    __m256i last = _mm256_cvttps_epi32(third);
    __m256i planes =
        _mm256_packus_epi16(_mm256_packs_epi32(_mm256_cvttps_epi32(first), _mm256_cvttps_epi32(second)),
                            _mm256_packs_epi32(last, last));
    __m128i weave = _mm_setr_epi8(0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11, 0, 0, 0, 0);
    __m256i halves = _mm256_shuffle_epi8(planes, _mm256_set_m128i(weave, weave));
    _mm_storeu_si128((void *)target, _mm256_castsi256_si128(halves));
    _mm_storeu_si128((void *)(target + 12), _mm256_extracti128_si256(halves, 1));
#else
    lanes_store_triples(target, lanes_to_ints(lanes_max(first, splat(0))) |
                                    lanes_to_ints(lanes_max(second, splat(0))) << 8 |
                                    lanes_to_ints(lanes_max(third, splat(0))) << 16);
#endif
}
