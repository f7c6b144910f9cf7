/* Vectors of the native width, for *_kernel.c files alone. Only this file knows an instruction set.
 * Every function gives a lane the same bits at any width. A branch on lanes_any or lanes_all may skip
 * work, but must not change any lane's result. */
#pragma once

#ifndef LANES_OPENCL /* lanes_opencl.h stands in on a device */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/simd/simd.h"

#if defined(LANES_AVX512)
#include <immintrin.h>
#define LANES 16
#define KERNEL(name) name##_avx512
#define X86(operation) _mm512_##operation
#elif defined(LANES_AVX2)
#include <immintrin.h>
#define LANES 8
#define KERNEL(name) name##_avx2
#define X86(operation) _mm256_##operation
#elif defined(LANES_SCALAR)
#define LANES 1
#define KERNEL(name) name##_scalar
#else
#define LANES 4
#define KERNEL(name) name##_baseline
#if defined(__SSE2__)
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANES_NEON
#endif
#endif

#define LANES_INLINE static inline __attribute__((always_inline, unused))

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES))); /* a comparison gives -1 or 0 in each */
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint8_t Bytes __attribute__((vector_size(LANES == 1 ? 1 : 4 * LANES)));

/* Subtracting zero is exact for -0 too, so compilers reduce it to a broadcast. */
LANES_INLINE Floats splat(float value) { return value - (Floats){0}; }
LANES_INLINE Ints splat_int(int32_t value) { return value + (Ints){0}; }

LANES_INLINE Floats lanes_load(const float *source)
{
    Floats values;
    memcpy(&values, source, sizeof values);
    return values;
}

LANES_INLINE Ints lanes_load_ints(const void *source)
{
    Ints values;
    memcpy(&values, source, sizeof values);
    return values;
}

LANES_INLINE void lanes_store(float *target, Floats values) { memcpy(target, &values, sizeof values); }
LANES_INLINE void lanes_store_ints(void *target, Ints values) { memcpy(target, &values, sizeof values); }

/* first, first + 1, first + 2, ... */
LANES_INLINE Ints lanes_count_from(int first)
{
    static const int32_t STEPS[WIDE_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load_ints(STEPS) + first;
}

LANES_INLINE Floats lanes_to_floats(Ints values) { return __builtin_convertvector(values, Floats); }
/* Rounds toward zero. Clamp first: values out of range convert differently from CPU to CPU. */
LANES_INLINE Ints lanes_to_ints(Floats values) { return __builtin_convertvector(values, Ints); }

/* The same bits as another type. OpenCL has no casts between vectors, so sweeps use these. */
LANES_INLINE Ints lanes_bits(Floats values) { return (Ints)values; }
LANES_INLINE Floats lanes_from_bits(Ints bits) { return (Floats)bits; }
LANES_INLINE Words lanes_unsigned(Ints values) { return (Words)values; }
LANES_INLINE Ints lanes_signed(Words values) { return (Ints)values; }

#if LANES == 1
/* gcc 12's range propagation can take a one-lane comparison for always false, so the mask is
 * hidden from it. */
LANES_INLINE bool lane_is_set(Ints mask)
{
    int32_t bits = mask[0];
    __asm__("" : "+r"(bits));
    return bits != 0;
}
#endif

LANES_INLINE Ints lanes_select_ints(Ints mask, Ints yes, Ints no) { return (yes & mask) | (no & ~mask); }

LANES_INLINE Floats lanes_select(Ints mask, Floats yes, Floats no)
{
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (Floats)mask);
#elif LANES == 1
    return (Floats){lane_is_set(mask) ? yes[0] : no[0]};
#else
    return (Floats)lanes_select_ints(mask, (Ints)yes, (Ints)no);
#endif
}

/* `values` where the mask is set, and zero elsewhere. */
LANES_INLINE Floats lanes_keep(Ints mask, Floats values) { return (Floats)((Ints)values & mask); }

LANES_INLINE bool lanes_any(Ints mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(X86)
    return X86(movemask_ps)((Floats)mask) != 0;
#elif LANES == 1
    return lane_is_set(mask);
#else
    int32_t any = 0;
    for (int lane = 0; lane < LANES; lane++)
        any |= mask[lane];
    return any != 0;
#endif
}

LANES_INLINE bool lanes_all(Ints mask) { return !lanes_any(~mask); }

/* Both give `b` where either is NaN. */
LANES_INLINE Floats lanes_min(Floats a, Floats b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#elif LANES == 1
    return (Floats){a[0] < b[0] ? a[0] : b[0]};
#else
    return lanes_select(a < b, a, b);
#endif
}

LANES_INLINE Floats lanes_max(Floats a, Floats b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#elif LANES == 1
    return (Floats){a[0] > b[0] ? a[0] : b[0]};
#else
    return lanes_select(a > b, a, b);
#endif
}

LANES_INLINE Floats lanes_abs(Floats values) { return (Floats)((Ints)values & INT32_MAX); }

LANES_INLINE Floats lanes_sqrt(Floats values)
{
#if defined(X86)
    return X86(sqrt_ps)(values);
#elif defined(LANES_NEON)
    return vsqrtq_f32(values);
#else
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = sqrtf(values[lane]);
    return values;
#endif
}

/* The whole number at or below each value, which must fit an int. */
LANES_INLINE Ints lanes_floor(Floats values)
{
#if LANES == 16
    return (Ints)_mm512_cvt_roundps_epi32(values, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif LANES == 8
    return lanes_to_ints(_mm256_floor_ps(values));
#else
    Ints whole = lanes_to_ints(values);
    return whole + (lanes_to_floats(whole) > values);
#endif
}

/* The same as a float, for any value. A zero may have either sign. */
LANES_INLINE Floats lanes_round_down(Floats values)
{
#if LANES == 16
    return _mm512_floor_ps(values);
#elif LANES == 8
    return _mm256_floor_ps(values);
#elif defined(LANES_NEON)
    return vrndmq_f32(values);
#else
    Ints small = lanes_abs(values) < 0x1p23f;
    return lanes_select(small, lanes_to_floats(lanes_floor(lanes_keep(small, values))), values);
#endif
}

/* The sum of each two neighbours in the run of `first` and then `second`. */
LANES_INLINE Floats lanes_add_pairs(Floats first, Floats second)
{
    float run[2 * LANES];
    lanes_store(run, first);
    lanes_store(run + LANES, second);
    Floats sums = {0};
    for (size_t lane = 0; lane < LANES; lane++)
        sums[lane] = run[2 * lane] + run[2 * lane + 1];
    return sums;
}

/* Reading each lane back from memory is quicker than the extractions that compilers would choose. */
LANES_INLINE void lanes_spill(int32_t lanes[LANES], Ints values)
{
    lanes_store_ints(lanes, values);
    __asm__("" : "+m"(*(int32_t(*)[LANES])lanes));
}

/* The 32 bits at each byte offset from `base`. */
LANES_INLINE Ints lanes_gather_bytes(const void *base, Ints offsets)
{
#if LANES == 16
    int32_t at[LANES]; /* at this width plain loads beat the gather instruction */
    lanes_spill(at, offsets);
    __m128i quarters[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        int32_t four[4];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 4; lane++)
            memcpy(&four[lane], (const char *)base + at[4 * i + lane], sizeof *four);
        quarters[i] = _mm_setr_epi32(four[0], four[1], four[2], four[3]);
    }
    return (Ints)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_set_m128i(quarters[1], quarters[0])),
                                    _mm256_set_m128i(quarters[3], quarters[2]), 1);
#elif LANES == 8
    return (Ints)_mm256_i32gather_epi32(base, (__m256i)offsets, 1);
#else
    int32_t values[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&values[lane], (const char *)base + offsets[lane], sizeof *values);
    return lanes_load_ints(values);
#endif
}

LANES_INLINE Floats lanes_gather(const float *values, Ints indices)
{
    return (Floats)lanes_gather_bytes(values, indices << 2);
}

typedef struct {
    Ints first, second;
} IntPairs;

/* The word at each index and the one after it. Plain loads are quicker than two gathers. */
LANES_INLINE IntPairs lanes_gather_pairs(const void *words, Ints indices)
{
    int32_t at[LANES];
    lanes_spill(at, indices);
    const int32_t *source = words;
#if LANES == 16
    __m512 quarters[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        __m128i pairs[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            pairs[i] = _mm_unpacklo_epi64(_mm_loadu_si64(source + at[4 * i + 2 * half]),
                                          _mm_loadu_si64(source + at[4 * i + 2 * half + 1]));
        quarters[half] =
            (__m512)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_set_m128i(pairs[1], pairs[0])),
                                       _mm256_set_m128i(pairs[3], pairs[2]), 1);
    }
    return (IntPairs){(Ints)_mm512_shuffle_ps(quarters[0], quarters[1], 0x88),
                      (Ints)_mm512_shuffle_ps(quarters[0], quarters[1], 0xDD)};
#elif LANES == 8
    __m128i pairs[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        pairs[i] =
            _mm_unpacklo_epi64(_mm_loadu_si64(source + at[2 * i]), _mm_loadu_si64(source + at[2 * i + 1]));
    Floats low = (Floats)_mm256_set_m128i(pairs[2], pairs[0]),
           high = (Floats)_mm256_set_m128i(pairs[3], pairs[1]);
    return (IntPairs){(Ints)_mm256_shuffle_ps(low, high, 0x88), (Ints)_mm256_shuffle_ps(low, high, 0xDD)};
#else
    int32_t first[LANES], second[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        memcpy(&first[lane], source + at[lane], sizeof *source);
        memcpy(&second[lane], source + at[lane] + 1, sizeof *source);
    }
    return (IntPairs){lanes_load_ints(first), lanes_load_ints(second)};
#endif
}

/* Stores the low three bytes of each lane, end to end, and may write over the 8 bytes after them. */
LANES_INLINE void lanes_store_triples(uint8_t *target, Ints values)
{
#if LANES == 16
    __m128i pack = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    __m512i quarters = _mm512_shuffle_epi8((__m512i)values, _mm512_broadcast_i32x4(pack));
    _mm512_mask_storeu_epi32(target, 0xFFF, _mm512_maskz_compress_epi32(0x7777, quarters));
#elif LANES == 8
    __m128i pack = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    __m256i halves = _mm256_shuffle_epi8((__m256i)values, _mm256_set_m128i(pack, pack));
    lanes_store_ints(target,
                     (Ints)_mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7)));
#else
    for (size_t lane = 0; lane < LANES; lane++) {
        int32_t value = values[lane];
        memcpy(target + 3 * lane, &value, sizeof value);
    }
#endif
}

/* The same as lanes_gather, and faster where the indices lie close above the first. */
LANES_INLINE Floats lanes_gather_near(const float *values, Ints indices)
{
#if LANES == 16
    Ints offsets = indices - indices[0];
    if (!lanes_any((Words)offsets >= LANES))
        return _mm512_permutexvar_ps((__m512i)offsets, lanes_load(values + indices[0]));
#elif LANES == 8
    Ints offsets = indices - indices[0];
    if (!lanes_any((Words)offsets >= LANES))
        return _mm256_permutevar8x32_ps(lanes_load(values + indices[0]), (__m256i)offsets);
#endif
    return lanes_gather(values, indices);
}

/* Stores each lane, from 0 to 255, as one byte. */
LANES_INLINE void lanes_store_bytes(uint8_t *target, Ints values)
{
#if LANES == 16
    _mm_storeu_si128((__m128i *)(void *)target, _mm512_cvtepi32_epi8((__m512i)values));
#elif LANES == 8
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values),
                                     _mm256_extracti128_si256((__m256i)values, 1));
    _mm_storel_epi64((__m128i *)(void *)target, _mm_packus_epi16(halves, halves));
#else
    for (int lane = 0; lane < LANES; lane++)
        target[lane] = (uint8_t)values[lane];
#endif
}

#endif
