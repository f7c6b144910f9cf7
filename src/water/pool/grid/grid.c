#include "water/pool/grid/grid.h"

#include <stdlib.h>

#include "water/common/cells.h"
#include "water/pool/forcing/obstacle.h"
#include "water/pool/forcing/pour.h"
#include "water/pool/forcing/pressure.h"
#include "water/pool/forcing/river.h"
#include "water/pool/grid/measure_kernel.h"
#include "water/pool/settings.h"

static const double FASTEST_SWING = 0.2; /* a tick; any faster could not be followed */

float pool_bed_at(const Water *settings, size_t cell)
{
    bool outside = settings->shore && settings->shore[cell] <= 0;
    double bed = settings->bed.values ? settings->bed.values[cell] : settings->bed.constant;
    return outside ? WALL_HEIGHT : (float)(bed - settings->level);
}

static void pool_grid_fill(PoolGrid *grid)
{
    const Water *settings = grid->settings;
    SweState *flow = &grid->flow;
    size_t cell = 0;
    for (int j = 0; j < flow->rows; j++) {
        float *beds = flow->bed + j * flow->stride, *heights = flow->height + j * flow->stride;
        for (int i = 0; i < flow->columns; i++, cell++) {
            beds[i] = pool_bed_at(settings, cell);
            heights[i] = max_float(map_at(&settings->initial.height, cell), beds[i]);
            grid->resting_depths -= min_float(beds[i], 0);
        }
    }
}

/* The face before cell (i, j) along one axis. It takes the mean of the wet cells beside it. */
static float initial_face_velocity(const PoolGrid *grid, int i, int j, bool along_x)
{
    const Water *settings = grid->settings;
    const SweState *flow = &grid->flow;
    const Map *map = along_x ? &settings->initial.flow_x : &settings->initial.flow_y;
    CellAxis axis = along_x ? cells_along_x(settings) : cells_along_y(settings);
    int face = along_x ? i : j, wet = 0;
    Edge edge = settings->edges[(along_x ? SIDE_LEFT : SIDE_TOP) + (face > 0)];
    if ((face == 0 || face == axis.count) && edge == EDGE_WALL) return 0;
    float sum = 0, sill = -INFINITY, top = -INFINITY;
    for (int side = face - 1; side <= face; side++) {
        ptrdiff_t column = along_x ? cells_within(axis, side) : i,
                  row = along_x ? j : cells_within(axis, side);
        float bed = flow->bed[row * flow->stride + column],
              height = flow->height[row * flow->stride + column];
        sill = max_float(sill, bed);
        if (height <= bed) continue;
        top = max_float(top, height);
        sum += map_at(map, (size_t)(row * flow->columns + column));
        wet++;
    }
    return top > sill ? sum / (float)wet : 0;
}

static void set_initial_velocities(PoolGrid *grid, const Map *map, bool along_x)
{
    if (!map->values && map->constant == 0) return;
    SweState *flow = &grid->flow;
    float *velocities = along_x ? flow->velocity_x : flow->velocity_y;
    for (int j = 0; j < flow->rows + !along_x; j++)
        for (int i = 0; i < flow->columns + along_x; i++)
            velocities[j * flow->stride + i] = initial_face_velocity(grid, i, j, along_x);
}

/* Allocates the backend's arrays, and touches none of them. */
static void lay_out(PoolGrid *grid, int factor)
{
    Backend *backend = grid->backend;
    SweState *flow = &grid->flow;
    flow->columns = grid->settings->columns * factor;
    flow->rows = grid->settings->rows * factor;
    for (int side = 0; side < SIDE_COUNT; side++)
        flow->edges[side] = grid->settings->edges[side];
    swe_allocate(flow, backend);
    grid->workspace = grid->scheme->create(flow, backend);
    grid->foam = foam_create(grid->settings, flow, backend);
    grid->rises = backend_allocate_sums(backend, flow->columns, flow->rows);
    grid->energies = backend_allocate_sums(backend, flow->columns, flow->rows);
    grid->cache = tile_cache_create(backend, flow, grid->foam.arrays.cover);
}

static void lay_out_wetness(PoolGrid *grid)
{
    grid->wetness = (Wetness){.flow = &grid->flow, .values = swe_array(&grid->flow, grid->backend)};
}

size_t pool_grid_array_bytes(const Water *settings, int factor, const SweScheme *scheme)
{
    Arena arena = {0};
    Backend counter = {.arena = &arena, .for_device = true};
    PoolGrid grid = {.settings = settings, .scheme = scheme, .backend = &counter};
    lay_out(&grid, factor);
    if (factor == 1) lay_out_wetness(&grid);
    arena_free(&arena);
    return counter.bytes;
}

static void edit_cells(void *cache, CellSpan across, CellSpan down) { tile_cache_edit(cache, across, down); }

PoolGrid *pool_grid_allocate(const Water *settings, const SweScheme *scheme, double gravity, Backend *backend,
                             Arena owned)
{
    PoolGrid *grid = NEW(PoolGrid);
    *grid = (PoolGrid){.settings = settings, .backend = backend, .scheme = scheme, .arena = owned};
    SweState *flow = &grid->flow;
    *flow = (SweState){.cell_size = settings->cell_size,
                       .gravity = gravity,
                       .friction = pool_settings(settings)->friction,
                       .manning = pool_settings(settings)->manning};
    lay_out(grid, 1);
    pool_grid_fill(grid);
    river_set_edges(flow, settings);
    set_initial_velocities(grid, &settings->initial.flow_x, true);
    set_initial_velocities(grid, &settings->initial.flow_y, false);
    const float *arrays[] = {flow->bed, flow->height, flow->velocity_x, flow->velocity_y};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        backend_send(backend, arrays[i], swe_array_bytes(flow));

    grid->crater = crater_create(settings, &grid->arena);
    grid->crater.stride = (size_t)flow->stride;
    grid->crater.bed = flow->bed;
    grid->crater.before_use = edit_cells;
    grid->crater.context = grid->cache;
    return grid;
}

PoolGrid *pool_grid_create(const Water *settings, const SweScheme *scheme, double gravity, Backend *backend)
{
    PoolGrid *grid = pool_grid_allocate(settings, scheme, gravity, backend, (Arena){0});
    lay_out_wetness(grid);
    wetness_begin(&grid->wetness, backend);
    river_hold_current(&grid->flow, settings, INFINITY, grid->rises, grid->energies, backend);
    return grid;
}

void pool_grid_free(PoolGrid *grid)
{
    if (!grid) return;
    rebounds_free(&grid->rebounds);
    free(grid->pumps);
    arena_free(&grid->arena);
    free(grid);
}

static float pool_grid_depth_at(const PoolGrid *grid, double x, double y)
{
    const SweState *flow = &grid->flow;
    int column = cells_nearest(cells_along_x(grid->settings), x),
        row = cells_nearest(cells_along_y(grid->settings), y);
    tile_cache_read(grid->cache, (CellSpan){column, 1}, (CellSpan){row, 1});
    ptrdiff_t cell = row * flow->stride + column;
    return flow->height[cell] - flow->bed[cell];
}

bool pool_grid_is_wet(const PoolGrid *grid, double x, double y)
{
    return pool_grid_depth_at(grid, x, y) > DRY_DEPTH;
}

void pool_grid_add_splash(PoolGrid *grid, const SplashImpulse *impulse, double share, double tick_seconds)
{
    double wave_speed = sqrt(grid->flow.gravity * pool_grid_depth_at(grid, impulse->x, impulse->y));
    crater_shape(&grid->crater, impulse, grid->flow.height);
    grid->crater.form.depth *= share;
    crater_add(&grid->crater, grid->flow.height);
    CraterForm form = grid->crater.form;
    if (impulse->gentle || form.depth == 0) return;
    double swings = wave_speed * RING_WAVENUMBER / (form.spread * grid->flow.cell_size) / TAU;
    rebounds_add(&grid->rebounds, &grid->crater, min_double(swings * tick_seconds, FASTEST_SWING));
}

void pool_grid_add_pressure(PoolGrid *grid, const PressureSource *source)
{
    pressure_apply(&grid->flow, grid->cache, grid->settings, source);
}

void pool_grid_add_obstacle(PoolGrid *grid, const Obstacle *obstacle)
{
    obstacle_apply(&grid->flow, grid->cache, grid->settings, obstacle);
}

void pool_grid_add_volume(PoolGrid *grid, const VolumeSource *source)
{
    pour_apply(&grid->flow, grid->cache, grid->settings, source, &grid->unpoured);
}

void pool_grid_add_foam(PoolGrid *grid, const FoamSource *source)
{
    foam_add(&grid->foam, grid->cache, source->x, source->y, source->radius, source->amount);
}

void pool_grid_add_machine(PoolGrid *grid, const WaveMachine *machine, double start)
{
    grid->pumps = memory_reserve(grid->pumps, &grid->pump_capacity, grid->pump_count + 1, sizeof(WavePump));
    grid->pumps[grid->pump_count++] = wave_pump_create(machine, grid->settings, &grid->flow, start);
}

void pool_grid_run_machines(PoolGrid *grid, double time)
{
    for (size_t i = 0; i < grid->pump_count; i++)
        wave_pump_run(&grid->pumps[i], &grid->flow, grid->cache, time);
}

SolveOutcome pool_grid_step(PoolGrid *grid, double seconds, SurfaceDetail detail)
{
    rebounds_act(&grid->rebounds, grid->flow.height);
    tile_cache_flush(grid->cache);
    tile_cache_invalidate(grid->cache);
    SolveOutcome outcome = grid->scheme->step(grid->workspace, &grid->flow, seconds, grid->backend);
    if (outcome != SOLVE_DONE) return outcome;
    river_hold_current(&grid->flow, grid->settings, seconds, grid->rises, grid->energies, grid->backend);
    if (detail != DETAIL_ALL) return outcome;
    foam_step(&grid->foam, seconds, grid->backend);
    if (grid->wetness.flow) wetness_step(&grid->wetness, seconds, grid->backend);
    return outcome;
}

WaterSample pool_grid_sample(const PoolGrid *grid, double x, double y)
{
    const SweState *flow = &grid->flow;
    CellCorners corners = cells_corners(cells_along_x(grid->settings), cells_along_y(grid->settings), x, y);
    tile_cache_read(grid->cache, (CellSpan){corners.column[0], 2}, (CellSpan){corners.row[0], 2});
    WaterSample sum = {0};
    float heights = 0;
    float wet = 0, inside = 0, land = 0;
    for (int corner = 0; corner < CELL_CORNERS; corner++) {
        ptrdiff_t cell = corners.row[corner] * flow->stride + corners.column[corner];
        float weight = corners.weight[corner], height = flow->height[cell], bed = flow->bed[cell];
        if (bed >= WALL_HEIGHT) continue;
        inside += weight;
        land += weight * bed;
        if (height <= bed) continue;
        wet += weight;
        heights += weight * height;
        sum.depth += weight * (height - bed);
        sum.flow_x += weight * cell_velocity_x(flow, cell);
        sum.flow_y += weight * cell_velocity_y(flow, cell);
    }
    if (inside < 0.5f) return (WaterSample){0};
    if (wet == 0) return (WaterSample){.height = min_float(land / inside, 0)};
    return (WaterSample){heights / wet, sum.depth / inside, sum.flow_x / wet, sum.flow_y / wet};
}

float pool_grid_peak(const PoolGrid *grid)
{
    const SweState *flow = &grid->flow;
    tile_cache_flush(grid->cache);
    return backend_sweep_for_peak(grid->backend, SWEEP(pool_grid_peak_row), flow, flow->columns, flow->rows);
}
