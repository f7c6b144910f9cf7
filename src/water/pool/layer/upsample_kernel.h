/* Upsamples a pool to its layer's cells, and adds the layer's ripples. */
#pragma once

#include "base/simd/simd.h"
#include "snapshot/snapshot.h"
#include "water/pool/swe/state.h"

enum { LAYER_HALO = 2 };

/* Normalised convolution: height and flow are multiplied by the weight, and divided by it once interpolated,
 * so that dry cells and walls do not bend them. */
enum { PLANE_WEIGHT, PLANE_HEIGHT, PLANE_DEPTH, PLANE_FLOW_X, PLANE_FLOW_Y, PLANE_FOAM, PLANE_COUNT };

/* The pool's cells with a halo all round. Each row has one line of each plane, `stride` apart. */
typedef struct {
    float *values;
    float *line; /* working space for one such row */
    ptrdiff_t stride;
    int factor;
} LayerPlanes;

typedef struct {
    SweState flow;     /* over the layer's bed */
    const float *foam; /* laid out as that is */
    float fade_depth;  /* they fade out in shallower water */
    /* It is a pool of its own, with velocities on faces and heights that follow the bed on land. Otherwise
     * both are those of the ripples alone, at the cells' centres. */
    bool is_pool;
} Ripples;

/* The pool under each of the layer's cells, laid out as the layer's bed is. */
typedef struct {
    ptrdiff_t stride;
    float *bed;             /* measured from the surface, and 0 where it is dry */
    float *weight;          /* the share of a ripple's height that shows, from 0 on land to 1 */
    float *flow_x, *flow_y; /* times that weight, so that a racing film carries nothing */
    float fastest;          /* along either axis */
} Carrier;

/* Returns the row's fastest flow along either axis. */
KERNEL_DECLARE(float, upsample_carrier_row,
               (const LayerPlanes *planes, const Ripples *ripples, const Carrier *carrier, int row));

/* Rows must be read back in order: each runs on into the next. */
KERNEL_DECLARE(void, upsample_read_back_row,
               (const LayerPlanes *planes, const Ripples *ripples, const Surface *surface, int row));
