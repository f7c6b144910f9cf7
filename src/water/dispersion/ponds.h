/* The separate stretches of water in a wave field that reach no sponge. */
#pragma once

#include "water/dispersion/domain.h"

/* Cells of one pond, side by side. */
typedef struct {
    ptrdiff_t first;
    int count, pond;
} PondRun;

typedef struct {
    PondRun *runs;
    size_t run_count;
    double *areas, *sums; /* in cells; working space */
    size_t count;
} Ponds;

Ponds ponds_find(const WaveDomain *domain, const float *bed, Arena *arena);
/* Takes each pond's mean out of its values. */
void ponds_remove_means(const Ponds *ponds, float *values);
