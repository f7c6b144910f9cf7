/* A whitecap's freshness is 1 at birth and falls evenly to 0. Its foam is the cube of that. */
#pragma once

#include "base/simd/simd.h"

typedef struct {
    const float *before, *compression;
    float *after;
    int columns;
    float fade, threshold, softness;
} WhitecapStep;

typedef struct {
    const float *earlier, *later;
    float *foam;
    int columns;
    float t;
} WhitecapBlend;

/* Adds a coarse grid of foam, which wraps, to a finer one. */
typedef struct {
    const float *coarse;
    int coarse_columns, coarse_rows;
    const float *gain; /* or NULL */
    float *whitecaps, *foam;
    int columns, rows;
} WhitecapSpread;

KERNEL_DECLARE(void, whitecaps_step_row, (const void *whitecap_step, int row));
KERNEL_DECLARE(void, whitecaps_blend_row, (const void *whitecap_blend, int row));
KERNEL_DECLARE(void, whitecaps_spread_row, (const void *whitecap_spread, int row));
