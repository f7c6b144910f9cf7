#include "water/pool/layer/upsample.h"

#include <stdlib.h>
#include <string.h>

#include "water/common/cells.h"

static const float FULL_WEIGHT_DEPTH = 0.01f; /* metres; a thinner cell has less say in the level */

static const float *values_refine(const Water *coarse, const Water *fine, const float *values, Arena *arena)
{
    if (!values) return NULL;
    float *refined = ARENA_ARRAY(arena, float, cells_count(fine)), *next = refined;
    for (int j = 0; j < fine->rows; j++)
        for (int i = 0; i < fine->columns; i++)
            *next++ = (float)cells_sample(coarse, values, fine->rect.x + (i + 0.5) * fine->cell_size,
                                          fine->rect.y + (j + 0.5) * fine->cell_size);
    return refined;
}

Water *upsample_settings(const Water *coarse, Arena *arena)
{
    Water *fine = ARENA_ARRAY(arena, Water, 1);
    *fine = *coarse;
    fine->columns *= coarse->layer_factor;
    fine->rows *= coarse->layer_factor;
    fine->cell_size /= coarse->layer_factor;
    fine->initial = (InitialState){0};
    /* The pool carries the river. To the ripples its edges are just open. */
    memset(fine->controls, 0, sizeof fine->controls);
    memset(fine->pool_current, 0, sizeof fine->pool_current);
    fine->bed.values = values_refine(coarse, fine, coarse->bed.values, arena);
    fine->shore = values_refine(coarse, fine, coarse->shore, arena);
    return fine;
}

static void planes_fill_row(const LayerPlanes *planes, const PoolGrid *pool, int row)
{
    const SweState *flow = &pool->flow;
    CellAxis across = cells_along_x(pool->settings);
    ptrdiff_t start = cells_within(cells_along_y(pool->settings), row - LAYER_HALO) * flow->stride;
    for (int i = 0; i < flow->columns + 2 * LAYER_HALO; i++) {
        ptrdiff_t cell = start + cells_within(across, i - LAYER_HALO);
        float depth = flow->height[cell] - flow->bed[cell], weight = min_float(depth / FULL_WEIGHT_DEPTH, 1);
        const float values[PLANE_COUNT] = {
            [PLANE_WEIGHT] = weight,
            [PLANE_HEIGHT] = weight * flow->height[cell],
            [PLANE_DEPTH] = depth,
            [PLANE_FLOW_X] = weight * cell_velocity_x(flow, cell),
            [PLANE_FLOW_Y] = weight * cell_velocity_y(flow, cell),
            [PLANE_FOAM] = pool->foam.arrays.cover[cell],
        };
        for (ptrdiff_t plane = 0; plane < PLANE_COUNT; plane++)
            planes->values[((ptrdiff_t)row * PLANE_COUNT + plane) * planes->stride + i] = values[plane];
    }
}

/* The caller frees its values. It has no line. */
static LayerPlanes planes_create(const PoolGrid *pool)
{
    int rows = pool->flow.rows + 2 * LAYER_HALO;
    LayerPlanes planes = {.stride = pad_to_lanes(pool->flow.columns + 2 * LAYER_HALO) + MAX_LANES,
                          .factor = pool->settings->layer_factor};
    planes.values = NEW_ARRAY(float, planes.stride *PLANE_COUNT *rows);
    for (int row = 0; row < rows; row++)
        planes_fill_row(&planes, pool, row);
    return planes;
}

static void add_ripples(const PoolGrid *pool, const Ripples *ripples, const Surface *surface)
{
    LayerPlanes planes = planes_create(pool);
    planes.line = NEW_ARRAY(float, planes.stride *PLANE_COUNT);
    for (int row = 0; row < surface->rows; row++)
        KERNEL_PICK(upsample_read_back_row)(&planes, ripples, surface, row);
    free(planes.line);
    free(planes.values);
}

typedef struct {
    LayerPlanes planes;
    const Ripples *ripples;
    const Carrier *carrier;
} CarrierTask;

/* Does the layer's rows over one of the pool's. */
static float carrier_fill_rows(const void *context, int pool_row)
{
    const CarrierTask *task = context;
    LayerPlanes planes = task->planes;
    planes.line = NEW_ARRAY(float, planes.stride *PLANE_COUNT);
    float fastest = 0;
    for (int row = pool_row * planes.factor; row < (pool_row + 1) * planes.factor; row++)
        fastest =
            max_float(fastest, KERNEL_PICK(upsample_carrier_row)(&planes, task->ripples, task->carrier, row));
    free(planes.line);
    return fastest;
}

void upsample_carrier(const PoolGrid *pool, const Ripples *ripples, Carrier *carrier)
{
    CarrierTask task = {planes_create(pool), ripples, carrier};
    carrier->fastest = rows_max(ripples->flow.columns * task.planes.factor, pool->flow.rows,
                                carrier_fill_rows, &task, pool->backend->threads);
    free(task.planes.values);
}

void upsample_read_back(const PoolGrid *pool, const Ripples *ripples, SurfaceDetail detail, Surface *surface,
                        Arena *arena)
{
    Surface under = pool_grid_measure(pool);
    surface->volume += under.volume;
    surface->energy += under.energy;
    pool_grid_fetch(pool, detail);
    pool_surface_allocate(surface, detail, arena);
    add_ripples(pool, ripples, surface);
    if (detail == DETAIL_ALL) wetness_read_back(&pool->wetness, pool->backend, surface, arena);
}
