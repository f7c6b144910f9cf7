#include "water/grid/grid.h"

#include <stdlib.h>

#include "water/common/cells.h"
#include "water/common/rebounds.h"
#include "water/common/rows.h"
#include "water/grid/cuts.h"
#include "water/grid/stability.h"

typedef struct {
    WaterState water;
    GridStep step;
    Cuts cuts;
    int steps_per_tick;
    double resting_volume;
    double tick_rate;
    Crater crater;
    Rebounds rebounds;
    Arena arena;
} Grid;

static GridStep grid_step_create(const Water *settings, double seconds, Arena *arena)
{
    GridStep step = {.settings = settings, .seconds = (float)seconds};
    step.height = ARENA_ARRAY(arena, float, cells_count(settings));
    step.velocity = ARENA_ARRAY(arena, float, cells_count(settings));
    step.potential_stride = (size_t)pad_to_lanes(settings->columns + 2 * GRID_HALO);
    step.potential = ARENA_ARRAY(arena, float, (size_t)settings->rows *step.potential_stride) + GRID_HALO;
    for (int j = 0; j <= GRID_HALO; j++)
        for (int i = j == 0; i <= GRID_HALO; i++)
            step.weights[j][i] =
                (float)(grid_coupling(grid_settings(settings), settings->cell_size) / (i * i + j * j));
    return step;
}

/* So that no crater reaches into a wall or past it. */
static const float *bed_of_walls(Walls walls, Arena *arena)
{
    if (!walls.cells) return NULL;
    float *bed = ARENA_ARRAY(arena, float, cells_count(walls.grid));
    for (size_t cell = 0; cell < cells_count(walls.grid); cell++)
        bed[cell] = walls.cells[cell] ? WALL_HEIGHT : -WALL_HEIGHT;
    return bed;
}

static const WaterSolver GRID_SOLVER;

WaterState *grid_create(const Scene *scene, const Water *settings)
{
    Grid *grid = NEW(Grid);
    grid->steps_per_tick = floor_within(
        grid_steps_per_tick(grid_settings(settings), settings->cell_size, scene->tick_rate), 1, INT32_MAX);
    grid->step = grid_step_create(settings, 1 / (scene->tick_rate * grid->steps_per_tick), &grid->arena);
    grid->tick_rate = scene->tick_rate;
    grid->crater = crater_create(settings, &grid->arena);
    Walls walls = walls_of_props(scene, settings, &grid->arena);
    grid->cuts = cuts_create(walls, &grid->arena);
    grid->crater.bed = bed_of_walls(walls, &grid->arena);
    grid->water = (WaterState){.solver = &GRID_SOLVER, .settings = settings};
    double depths = 0;
    for (size_t cell = 0; cell < cells_count(settings); cell++) {
        grid->step.height[cell] =
            walls.cells && walls.cells[cell] ? 0 : map_at(&settings->initial.height, cell);
        grid->water.peak = max_float(grid->water.peak, fabsf(grid->step.height[cell]));
        depths += max_double(settings->level - map_at(&settings->bed, cell), 0);
    }
    grid->resting_volume = depths * settings->cell_size * settings->cell_size;
    return &grid->water;
}

static void grid_free(WaterState *water)
{
    rebounds_free(&((Grid *)water)->rebounds);
    arena_free(&((Grid *)water)->arena);
    free(water);
}

static void grid_splash(WaterState *water, const SplashImpulse *impulse)
{
    Grid *grid = (Grid *)water;
    crater_shape(&grid->crater, impulse, grid->step.height);
    crater_add(&grid->crater, grid->step.height);
    CraterForm form = grid->crater.form;
    if (impulse->gentle || form.depth == 0) return;
    const GridSettings *settings = grid_settings(water->settings);
    double rate = settings->wave_speed * RING_WAVENUMBER / (form.spread * water->settings->cell_size);
    rebounds_add(&grid->rebounds, &grid->crater,
                 sqrt(rate * rate + settings->tension) / TAU / grid->tick_rate);
}

static void grid_step(WaterState *water, ThreadPool *threads)
{
    Grid *grid = (Grid *)water;
    rebounds_act(&grid->rebounds, grid->step.height);
    int columns = water->settings->columns, rows = water->settings->rows;
    for (int step = 0; step < grid->steps_per_tick; step++) {
        rows_for_each(columns, rows, KERNEL_PICK(grid_potential_row), &grid->step, threads);
        water->peak = rows_max(columns, rows, KERNEL_PICK(grid_advance_row), &grid->step, threads);
        cuts_undo(&grid->cuts, &grid->step);
    }
    const Water *settings = water->settings;
    double depth = settings->level - settings->bed.lowest;
    if (depth > 0) water_check_floor(water, grid->step.height, cells_count(settings), depth);
}

static WaterSample grid_sample(const WaterState *water, double x, double y)
{
    return (WaterSample){.height = cells_sample(water->settings, ((const Grid *)water)->step.height, x, y)};
}

double grid_probe(const Water *settings, const Surface *surface, double x, double y)
{
    return cells_sample(settings, surface->height, x, y);
}

typedef struct {
    double rise, energy;
} RowTotals;

/* Twice the energy, per unit of area. */
static RowTotals row_measure(const Grid *grid, int row)
{
    const Water *settings = grid->water.settings;
    size_t columns = (size_t)settings->columns, start = (size_t)row * columns;
    const float *height = grid->step.height + start, *velocity = grid->step.velocity + start;
    const float *below = grid->step.height + (size_t)cells_within(cells_along_y(settings), row + 1) * columns;
    float past_end = height[cells_within(cells_along_x(settings), settings->columns)];
    Walls walls = grid->cuts.walls;
    double rise = 0, heights = 0, speeds = 0, steps = 0;
    for (size_t i = 0; i < columns; i++) {
        double own = height[i], speed = velocity[i];
        double step_x = (i + 1 < columns ? height[i + 1] : past_end) - own, step_y = below[i] - own;
        if (walls.cells) {
            int column = (int)i;
            if (walls_hold(walls, column, row)) continue;
            if (walls_hold(walls, cells_within(cells_along_x(settings), column + 1), row)) step_x = 0;
            if (walls_hold(walls, column, cells_within(cells_along_y(settings), row + 1))) step_y = 0;
        }
        rise += own;
        heights += own * own;
        speeds += speed * speed;
        steps += step_x * step_x + step_y * step_y;
    }
    double rate = grid_settings(settings)->wave_speed / settings->cell_size;
    return (RowTotals){rise, speeds + grid_settings(settings)->tension * heights + rate * rate * steps};
}

/* docs/physics.md defines the volume and the energy. */
static Surface grid_read_back(const WaterState *water, Arena *arena)
{
    const Grid *grid = (const Grid *)water;
    const Water *settings = water->settings;
    double rise = 0, energy = 0, area = settings->cell_size * settings->cell_size;
    for (int row = 0; row < settings->rows; row++) {
        RowTotals sums = row_measure(grid, row);
        rise += sums.rise;
        energy += sums.energy;
    }
    float *height = arena_adopt(arena, memory_copy(grid->step.height, cells_count(settings), sizeof(float)));
    walls_blend(grid->cuts.walls, height, settings->columns);
    return (Surface){
        .columns = settings->columns,
        .rows = settings->rows,
        .height = height,
        .volume = grid->resting_volume + rise * area,
        .energy = energy / 2 * area,
    };
}

static const WaterSolver GRID_SOLVER = {
    .add_splash = grid_splash,
    .step = grid_step,
    .sample = grid_sample,
    .read_back = grid_read_back,
    .free = grid_free,
};
