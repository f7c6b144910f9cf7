#include "support/pool_trial.h"

#include "base/simd.h"
#include "support/testing.h"

static const Solver *solver_of(Model model) { return model == MODEL_PIPES ? &PIPES_SOLVER : &SHALLOW_SOLVER; }
static double formula_at(Formula formula, double x, double y) { return formula ? formula(x, y) : 0; }

PoolTrial *pool_trial_begin(PoolSetup setup)
{
    simd_use(simd_best());
    if (setup.tick_rate == 0) setup.tick_rate = 60;
    PoolTrial *trial = NEW(PoolTrial);
    trial->setup = setup;
    trial->cells = setup.columns * setup.rows;
    Flow *flow = &trial->flow;
    *flow = (Flow){
        .columns = setup.columns, .rows = setup.rows, .cell_size = setup.cell_size, .gravity = TRIAL_GRAVITY};
    memcpy(flow->edges, setup.edges, sizeof flow->edges);
    flow_allocate(flow, &trial->arena);
    for (int cell = 0; cell < trial->cells; cell++) {
        ptrdiff_t at = cell / setup.columns * flow->stride + cell % setup.columns;
        double x = pool_trial_x(trial, cell), y = pool_trial_y(trial, cell);
        flow->bed[at] = (float)(formula_at(setup.bed, x, y) - setup.level);
        flow->height[at] = fmaxf(flow->bed[at], (float)formula_at(setup.height, x, y));
        flow->speed_x[at] = (float)formula_at(setup.flow_x, x - setup.cell_size / 2, y);
        flow->speed_y[at] = (float)formula_at(setup.flow_y, x, y - setup.cell_size / 2);
    }
    for (int row = 0; row < setup.rows; row++)
        flow->speed_x[row * flow->stride + setup.columns] = flow->speed_x[row * flow->stride];
    memcpy(flow->speed_y + setup.rows * flow->stride, flow->speed_y, (size_t)setup.columns * sizeof(float));
    float *block = ARENA_ARRAY(&trial->arena, float, 4 * trial->cells);
    size_t cells = (size_t)trial->cells;
    trial->surface = (Surface){
        .height = block, .depth = block + cells, .flow_x = block + 2 * cells, .flow_y = block + 3 * cells};
    trial->work = solver_of(setup.model)->create(flow, &trial->arena);
    pool_trial_run(trial, 0);
    return trial;
}

void pool_trial_run(PoolTrial *trial, int ticks)
{
    Flow *flow = &trial->flow;
    for (int tick = 0; tick < ticks; tick++)
        assert_int_equal(
            solver_of(trial->setup.model)->step(trial->work, flow, 1 / trial->setup.tick_rate, NULL),
            SOLVE_DONE);
    for (int cell = 0; cell < trial->cells; cell++) {
        ptrdiff_t at = cell / flow->columns * flow->stride + cell % flow->columns;
        trial->surface.depth[cell] = flow->height[at] - flow->bed[at];
        trial->surface.height[cell] = flow->height[at] - fmaxf(flow->bed[at], 0);
        trial->surface.flow_x[cell] = (flow->speed_x[at] + flow->speed_x[at + 1]) / 2;
        trial->surface.flow_y[cell] = (flow->speed_y[at] + flow->speed_y[at + flow->stride]) / 2;
    }
}

void pool_trial_end(PoolTrial *trial)
{
    arena_free(&trial->arena);
    free(trial);
}
