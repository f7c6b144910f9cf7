#include "support/pool_trial.h"

#include <stdio.h>

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/testing.h"

static Scene *trial_scene(const PoolSetup *setup)
{
    static const char *const EDGES[] = {[EDGE_WALL] = "wall", [EDGE_WRAP] = "wrap", [EDGE_OPEN] = "open"};
    const Edge *edges = setup->edges;
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"camera\": {\"view\": \"top\"}, \"tick_rate\": %.17g, \"wave_machines\": %s, \"water\": [{"
        "\"model\": \"%s\", \"rect\": [0, 0, %.17g, %.17g], \"cells\": %d, \"level\": %.17g, \"bed\": 0, "
        "\"friction\": 0, \"edges\": [\"%s\", \"%s\", \"%s\", \"%s\"]}]}",
        setup->tick_rate, setup->machines ? setup->machines : "[]",
        setup->model == MODEL_PIPES ? "pipes" : "shallow", setup->columns * setup->cell_size,
        setup->rows * setup->cell_size, setup->columns, setup->level, EDGES[edges[SIDE_LEFT]],
        EDGES[edges[SIDE_RIGHT]], EDGES[edges[SIDE_TOP]], EDGES[edges[SIDE_BOTTOM]]);
    const char *const *more = setup->overrides;
    return scene_from_strings((const char *const[]){text, more[0], more[1], more[2], more[3], NULL});
}

/* As if the scene had named a file with a value for each cell. */
static void fill_map(Map *map, Formula formula, const PoolTrial *trial, Arena *arena)
{
    if (!formula) return;
    float *values = ARENA_ARRAY(arena, float, trial->cells);
    *map = (Map){.values = values, .lowest = INFINITY, .highest = -INFINITY};
    for (int cell = 0; cell < trial->cells; cell++) {
        values[cell] = (float)formula(pool_trial_x(trial, cell), pool_trial_y(trial, cell));
        map->lowest = min_double(map->lowest, values[cell]);
        map->highest = max_double(map->highest, values[cell]);
    }
}

PoolTrial *pool_trial_begin(PoolSetup setup)
{
    simd_use(simd_best());
    if (setup.tick_rate == 0) setup.tick_rate = 60;
    PoolTrial *trial = NEW(PoolTrial);
    trial->setup = setup;
    trial->cells = setup.columns * setup.rows;
    Scene *scene = trial_scene(&setup);
    Water *water = &scene->water.items[0];
    assert_int_equal(water->rows, setup.rows);
    fill_map(&water->bed, setup.bed, trial, &scene->arena);
    fill_map(&water->initial.height, setup.height, trial, &scene->arena);
    fill_map(&water->initial.flow_x, setup.flow_x, trial, &scene->arena);
    fill_map(&water->initial.flow_y, setup.flow_y, trial, &scene->arena);
    trial->simulation = simulation_begin(scene, 1);
    pool_trial_run(trial, 0);
    return trial;
}

void pool_trial_run(PoolTrial *trial, int ticks)
{
    trial->tick += ticks;
    trial->surface = simulation_at(&trial->simulation, trial->tick)->surfaces[0];
}

void pool_trial_end(PoolTrial *trial)
{
    simulation_end(&trial->simulation);
    free(trial);
}
