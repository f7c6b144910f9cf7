#include <stdlib.h>
#include <string.h>

#include "water/common/walls.h"
#include "water/pool/layer/layer.h"
#include "water/pool/layer/upsample.h"

static const float FADE_DEPTH = 0.1f; /* metres */

typedef struct {
    Layer layer;
    PoolGrid *grid; /* whose outline leaves out the walls */
    Walls walls;
} ShallowLayer;

static PoolGrid *grid_of(const Layer *layer) { return ((const ShallowLayer *)layer)->grid; }

/* The layer does not reach land that only the big waves cover. */
static PoolGrid *finest_at(const Layer *layer, double x, double y)
{
    return pool_grid_is_wet(grid_of(layer), x, y) ? grid_of(layer) : layer->pool;
}

static void add_splash(Layer *layer, const SplashImpulse *impulse, double tick_seconds)
{
    pool_grid_add_splash(finest_at(layer, impulse->x, impulse->y), impulse, 1, tick_seconds);
}

static void add_pressure(Layer *layer, const PressureSource *source)
{
    pool_grid_add_pressure(grid_of(layer), source);
}

static void add_foam(Layer *layer, const FoamSource *source)
{
    pool_grid_add_foam(finest_at(layer, source->x, source->y), source);
}

static SolveOutcome step(Layer *layer, double seconds, SurfaceDetail detail)
{
    return pool_grid_step(grid_of(layer), seconds, detail);
}

static WaterSample sample(const Layer *layer, double x, double y)
{
    return pool_grid_sample(grid_of(layer), x, y);
}

static float peak(const Layer *layer) { return pool_grid_peak(grid_of(layer)); }

/* A copy in which the walls' cells are water again, as they are in the pool. */
static SweState without_walls(Walls walls, SweState flow, Arena *arena)
{
    float *bed = ARENA_ARRAY(arena, float, flow.rows *flow.stride),
          *height = ARENA_ARRAY(arena, float, flow.rows *flow.stride);
    size_t cell = 0;
    for (int j = 0; j < flow.rows; j++) {
        memcpy(height + j * flow.stride, flow.height + j * flow.stride,
               (size_t)flow.columns * sizeof *height);
        for (int i = 0; i < flow.columns; i++)
            bed[j * flow.stride + i] = pool_bed_at(walls.grid, cell++);
    }
    walls_blend(walls, height, flow.stride);
    flow.bed = bed;
    flow.height = height;
    return flow;
}

static Surface read_back(Layer *layer, SurfaceDetail detail, Arena *arena)
{
    const PoolGrid *grid = grid_of(layer);
    Surface surface = pool_grid_measure(grid);
    surface.volume -= grid->resting_depths * (grid->flow.cell_size * grid->flow.cell_size);
    pool_grid_fetch(grid, detail);
    Ripples ripples = {grid->flow, grid->foam.arrays.cover, FADE_DEPTH, .is_pool = true};
    Walls walls = ((const ShallowLayer *)layer)->walls;
    Arena scratch = {0};
    if (walls.cells) ripples.flow = without_walls(walls, grid->flow, &scratch);
    upsample_read_back(layer->pool, &ripples, detail, &surface, arena);
    arena_free(&scratch);
    return surface;
}

static void destroy(Layer *layer)
{
    pool_grid_free(grid_of(layer));
    free(layer);
}

static const LayerKind KIND = {add_splash, add_pressure, add_foam, step, sample, peak, read_back, destroy};

static const Water *with_walls(Walls walls, Arena *arena)
{
    if (!walls.cells) return walls.grid;
    Water *walled = ARENA_ARRAY(arena, Water, 1);
    *walled = *walls.grid;
    float *shore = ARENA_ARRAY(arena, float, cells_count(walled));
    for (size_t cell = 0; cell < cells_count(walled); cell++)
        shore[cell] = walls.cells[cell] ? 0 : walled->shore ? walled->shore[cell] : WALL_HEIGHT;
    walled->shore = shore;
    return walled;
}

Layer *shallow_layer_create(PoolGrid *pool, const Scene *scene, const SweScheme *scheme)
{
    Arena owned = {0};
    Walls walls = walls_of_props(scene, upsample_settings(pool->settings, &owned), &owned);
    const Water *fine = with_walls(walls, &owned);
    ShallowLayer *self = NEW(ShallowLayer);
    *self = (ShallowLayer){
        {&KIND, pool}, pool_grid_allocate(fine, scheme, pool->flow.gravity, pool->backend, owned), walls};
    self->grid->foam.carrier = &pool->flow;
    return &self->layer;
}
