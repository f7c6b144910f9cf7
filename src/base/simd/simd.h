/* Which build of each kernel runs. A kernel's header says KERNEL_DECLARE(void, blur_row, (float *row)),
 * its *_kernel.c defines KERNEL(blur_row), and callers write KERNEL_PICK(blur_row)(row). */
#pragma once

#include <stdbool.h>

typedef enum { SIMD_SCALAR, SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 } SimdLevel;

/* Rows are padded to MAX_LANES, the widest build of most kernels. The renderer's are bound by arithmetic
 * rather than by memory, so they are also built for WIDE_LANES, which KERNEL_PICK_WIDE selects. */
enum { MAX_LANES = 8, WIDE_LANES = 16 };

static inline int pad_to_lanes(int count) { return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES; }

bool simd_supported(SimdLevel level);
SimdLevel simd_best(void);
/* Set at start-up, before any work; SIMD_BASELINE until then. */
void simd_use(SimdLevel level);
SimdLevel simd_level(void);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define KERNEL_DECLARE(Result, name, parameters)                                                             \
    Result name##_scalar parameters;                                                                         \
    Result name##_baseline parameters;                                                                       \
    Result name##_avx2 parameters;                                                                           \
    Result name##_avx512 parameters
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef WITHOUT_SCALAR
#define KERNEL_PICK_PORTABLE(name) name##_baseline
#else
#define KERNEL_PICK_PORTABLE(name) (simd_level() == SIMD_SCALAR ? name##_scalar : name##_baseline)
#endif
#ifdef HAVE_AVX
#define KERNEL_PICK(name) (simd_level() >= SIMD_AVX2 ? name##_avx2 : KERNEL_PICK_PORTABLE(name))
#else
#define KERNEL_PICK(name) KERNEL_PICK_PORTABLE(name)
#endif
#ifdef HAVE_AVX512
#define KERNEL_PICK_WIDE(name) (simd_level() == SIMD_AVX512 ? name##_avx512 : KERNEL_PICK(name))
#else
#define KERNEL_PICK_WIDE(name) KERNEL_PICK(name)
#endif
