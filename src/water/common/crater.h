/* What an impact does to a height field: a round bowl, and a rim that holds what the bowl lost. */
#pragma once

#include "base/simd/simd.h"
#include "water/common/connected.h"
#include "water/solver.h"

/* The crater along one axis. With `bell` and `bowl` of both, its shape at a cell is
 * bowl(x) bell(y) + bell(x) bowl(y). Each `bowl` sums to zero, so the shape does, wherever walls cut it. */
typedef struct {
    int first, count; /* cells; past the last one they go on from cell 0 */
    double *bell, *bowl;
} CraterProfile;

typedef struct {
    double x, y;
    double spread; /* in cells: the rim's crest is two of these from the centre */
    double depth;  /* at the centre; negative for a mound */
} CraterForm;

/* One water's working space for craters. */
typedef struct {
    const Water *water;
    CraterProfile along_x, along_y;
    CraterForm form;
    size_t stride;    /* between the rows of heights */
    const float *bed; /* laid out as the heights are, for a water whose cells can be dry; else NULL */
    /* Unless NULL, it is told which cells each crater covers before their heights are used. */
    void (*before_use)(void *context, CellSpan across, CellSpan down);
    void *context;
} Crater;

Crater crater_create(const Water *water, Arena *arena);

/* Shapes the crater that `impulse` makes in a surface with these heights. */
void crater_shape(Crater *crater, const SplashImpulse *impulse, const float *height);
/* Adds the crater last shaped to the heights. With a bed, it moves only water that is there,
 * and none behind a wall. */
void crater_add(const Crater *crater, float *values);
/* Adds its `j`th row, where there is no bed. */
KERNEL_DECLARE(void, crater_lower_row, (const Crater *crater, int j, float *row));

/* A copy keeps the last shape, and cannot take another. */
Crater crater_copy(const Crater *crater);
void crater_free_copy(Crater *copy);
/* Adds `fraction` of its depth. */
void crater_add_again(Crater copy, double fraction, float *values);

/* The bowl's diameter at the resting level. */
double crater_width(const SplashImpulse *impulse);
/* The mass whose crater is this wide. */
double crater_mass(double width);
/* The foam that the impact leaves. */
FoamSource crater_foam(const SplashImpulse *impulse);
