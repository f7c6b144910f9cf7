/* A smooth surface through a value for each cell: a bicubic B-spline, so that slopes and even curvature
 * are continuous and no cell shows at any zoom. */
#pragma once

#include "base/memory.h"
#include "render/core/tile.h"
#include "render/core/viewport.h"

/* Values at the centres of cells that fill `rect`. */
typedef struct {
    const float *values;
    int columns, rows;
    Rect rect;
    bool wraps_x, wraps_y;
} CellField;

Interval cell_field_range(CellField field);

enum { SPLINE_MARGIN = 2 };

/* The maximum number of cells that a pixel may span; finer fields are averaged first. */
#define SPLINE_MAX_CELLS 1.5

typedef struct {
    CellField field; /* `values` points at cell (0, 0), and has a margin all round; NULL for a constant */
    int stride;
    float constant;
    bool is_direct; /* its cells are the pixels, and it has no margin */
} Spline;

typedef enum {
    SPLINE_INTERPOLATING, /* passes all but exactly through the values */
    SPLINE_APPROXIMATING, /* never overshoots them */
} SplineFit;

/* For drawing at `pixel_size` units a pixel, or finer. */
Spline spline_create(CellField field, SplineFit fit, double pixel_size, Arena *arena);
/* The same, unless the field wraps and has a cell for each pixel of `view`. Then the pixels take its own
 * values, and their central differences as slopes, which are those of a mesh made from them. */
Spline spline_create_for_mesh(CellField field, SplineFit fit, const Viewport *view, Arena *arena);

/* Derivatives are per unit of the world. */
typedef struct {
    alignas(64) float value[TILE_PIXELS];
    alignas(64) float slope_x[TILE_PIXELS], slope_y[TILE_PIXELS];
} SplineTile;

typedef enum { SPLINE_VALUE, SPLINE_SLOPES } SplineOrder;

/* Fills the tile whose corner is pixel (x, y) of `view`, up to `order`. Past its rect a field repeats, or
 * else stays as it is at the border. */
KERNEL_DECLARE(void, spline_sample,
               (const Spline *spline, const Viewport *view, int x, int y, SplineOrder order,
                SplineTile *tile));
/* Adds `weight` times the values of two splines to a tile's slopes. They have one layout, which wraps both
 * ways. */
KERNEL_DECLARE(void, spline_add_slopes,
               (const Spline *slope_x, const Spline *slope_y, const Viewport *view, int x, int y,
                float weight, SplineTile *tile));
/* The prefilter that makes a B-spline interpolate, to fourth order: c = f - laplacian(f) / 6, in cells.
 * For the exact one, see Unser, "Splines: A Perfect Fit for Signal and Image Processing", 1999. */
KERNEL_DECLARE(void, spline_prefilter_row, (const float *cells, int stride, int count, float *sharp));
