/* Rivers in both pool models, against exact and measured answers. Every figure is printed as a row of a
 * table. An argument picks cases by name. A second, "device", runs them on the tests' OpenCL device. */
#include <stdio.h>

#include "support/exact_flows.h"
#include "support/pool_cases.h"

static const double G = TRIAL_GRAVITY;

/* A channel one cell wide. Each end is an edge's JSON. The overrides last until the next call. */
static PoolSetup reach(Model model, int cells, double length, double q, const char *outlet, double manning)
{
    static char edges[200], friction[50];
    snprintf(edges, sizeof edges, "water.0.edges=[{\"discharge\": %.17g}, %s, \"wall\", \"wall\"]",
             q * length / cells, outlet);
    snprintf(friction, sizeof friction, "water.0.manning=%g", manning);
    return (PoolSetup){.model = model,
                       .columns = cells,
                       .rows = 1,
                       .cell_size = length / cells,
                       .tick_rate = 30,
                       .overrides = {edges, friction, "water.0.foam.amount=0"}};
}

static double bump(double x, double y) { return (void)y, fmax(0, 0.2 - 0.05 * (x - 10) * (x - 10)); }

static double bump_error(Model model, double q, double level, const char *outlet)
{
    PoolSetup setup = reach(model, 250, 25, q, outlet, 0);
    setup.level = level;
    setup.bed = bump;
    PoolTrial *trial = pool_trial_begin(setup);
    pool_trial_run(trial, 30 * 200);
    double error = 0, size = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        double x = pool_trial_x(trial, cell), exact = bump_flow_depth(q, level, bump(x, 0), 0.2, x > 10);
        error += fabs(trial->surface.depth[cell] - exact);
        size += exact;
    }
    pool_trial_end(trial);
    return 100 * error / size;
}

CASE(bump)
{
    judge_error(model, "bump, subcritical: L1, %", bump_error(model, 4.42, 2, "{\"level\": 2}"), 0.5);
    judge_error(model, "bump, with a jump: L1, %", bump_error(model, 0.18, 0.33, "{\"level\": 0.33}"), 1);
}

static double slope, slope_length;
static double incline(double x, double y) { return (void)y, slope * (slope_length - x); }
static double normal_depth(double q, double manning) { return pow(manning * q / sqrt(slope), 0.6); }

/* It starts dry. Returns the depth that is farthest from the normal one, from the cell `first` on. */
static double worst_depth(PoolSetup setup, int first, double exact, double seconds)
{
    setup.bed = incline;
    PoolTrial *trial = pool_trial_begin(setup);
    assert_true(trial->surface.volume == 0);
    pool_trial_run(trial, (int)(seconds * setup.tick_rate));
    double worst = exact;
    for (int cell = first; cell < trial->cells; cell++)
        if (fabs(trial->surface.depth[cell] - exact) > fabs(worst - exact))
            worst = trial->surface.depth[cell];
    pool_trial_end(trial);
    return worst;
}

CASE(normal_depth)
{
    slope = 0.002, slope_length = 200;
    double exact = normal_depth(1, 0.03);
    char outlet[50];
    snprintf(outlet, sizeof outlet, "{\"level\": %.6f}", exact);
    PoolSetup setup = reach(model, 100, slope_length, 1, outlet, 0.03);
    setup.tick_rate = 2;
    judge_near(model, "normal depth: the worst cell, m", worst_depth(setup, 0, exact, 1500), exact, 0.02);
}

/* At a Froude number of 1.6, nothing at the outlet may reach back. */
CASE(steep_normal_depth)
{
    slope = 0.04, slope_length = 20;
    const char *outlets[] = {"{\"level\": -5}", "\"open\""};
    for (size_t i = 0; i < COUNT_OF(outlets); i++) {
        double exact = normal_depth(0.3, 0.03);
        PoolSetup setup = reach(model, 100, slope_length, 0.3, outlets[i], 0.03);
        judge_near(model, "supercritical normal depth: the worst cell, m", worst_depth(setup, 50, exact, 30),
                   exact, 0.02);
    }
}

static double triangle(double x, double y) { return (void)y, fmax(0, 0.4 - 0.4 * fabs(x - 28.5) / 3); }
static double reservoirs(double x, double y) { return (void)y, x < 15.5 ? 0.75 : x > 28.5 ? 0.15 : 0; }

enum { GAUGES = 4, GAUGE_RATE = 50, GAUGE_TICKS = 41 * GAUGE_RATE };

static double gauge_error(const char *folder, const char *name, const double *depths)
{
    char path[1024], line[100];
    snprintf(path, sizeof path, "%s/lab/cadam_hump/%s.txt", folder, name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    double squares = 0;
    int count = 0;
    for (char *rest; fgets(line, sizeof line, file); count++) {
        long tick = lround(strtod(line, &rest) * GAUGE_RATE);
        assert_in_range(tick, 0, GAUGE_TICKS - 1);
        squares += pow(depths[tick] - strtod(rest, NULL), 2);
    }
    fclose(file);
    assert_true(count > 20);
    return sqrt(squares / count);
}

/* The CADAM project's flume. The gauges' readings are from Ersing's files (2024), after Gu et al. (2017). */
CASE(dam_break_over_a_hump)
{
    static const char *const NAMES[GAUGES] = {"G4", "G10", "G13", "G20"};
    static const int CELLS[GAUGES] = {195, 255, 285, 355}; /* each gauge is on the face before */
    static double depths[GAUGES][GAUGE_TICKS];
    const char *folder = getenv("SPLOOSH_TESTDATA");
    if (!folder) skip();
    PoolTrial *trial = pool_trial_begin((PoolSetup){.model = model,
                                                    .columns = 380,
                                                    .rows = 1,
                                                    .cell_size = 0.1,
                                                    .tick_rate = GAUGE_RATE,
                                                    .bed = triangle,
                                                    .height = reservoirs,
                                                    .overrides = {"water.0.manning=0.0125"}});
    for (int tick = 0; tick < GAUGE_TICKS; tick++, pool_trial_run(trial, 1))
        for (int i = 0; i < GAUGES; i++)
            depths[i][tick] = (trial->surface.depth[CELLS[i] - 1] + trial->surface.depth[CELLS[i]]) / 2;
    pool_trial_end(trial);
    double mean = 0;
    for (int i = 0; i < GAUGES; i++)
        mean += gauge_error(folder, NAMES[i], depths[i]) / GAUGES;
    judge_error(model, "dam break over a hump: mean RMS error, cm", 100 * mean, 6);
}

/* A solitary wave of height H on a depth of 1 m, bound for a 1:19.85 beach whose shoreline is at SHORE. */
static const double WAVE_HEIGHT = 0.0185, COTANGENT = 19.85, SHORE = 70;
static double beach(double x, double y) { return (void)y, fmax(0, 1 + (x - SHORE) / COTANGENT); }
static double solitary(double x, double y)
{
    return (void)y, WAVE_HEIGHT / pow(cosh(sqrt(0.75 * WAVE_HEIGHT) * (x - 30)), 2);
}
static double solitary_flow(double x, double y) { return sqrt(G) * solitary(x, y); }

/* The highest surface at the water's edge, where it is 1 mm deep. */
static double run_up(Model model, const char *friction)
{
    PoolTrial *trial = pool_trial_begin((PoolSetup){.model = model,
                                                    .columns = 1460,
                                                    .rows = 1,
                                                    .cell_size = 0.05,
                                                    .level = 1,
                                                    .bed = beach,
                                                    .height = solitary,
                                                    .flow_x = solitary_flow,
                                                    .overrides = {friction}});
    double highest = 0;
    for (int look = 0; look < 220; look++) {
        pool_trial_run(trial, 6);
        int cell = trial->cells - 1;
        while (trial->surface.depth[cell] < 1e-3)
            cell--;
        highest = fmax(highest, trial->surface.height[cell]);
    }
    pool_trial_end(trial);
    return highest;
}

/* Synolakis (1987): R = 2.831·√(cot β)·H^(5/4), for a wave that does not break, with no friction. */
CASE(run_up)
{
    double law = 2.831 * sqrt(COTANGENT) * pow(WAVE_HEIGHT, 1.25);
    judge_near(model, "run-up with no friction, m", run_up(model, "water.0.friction=0"), law, 0.05);
    judge(model, "run-up with manning 0.01, m", run_up(model, "water.0.manning=0.01"), law, 0.85 * law, law);
    judge(model, "run-up with the default friction, m", run_up(model, "water.0.friction=0.15"), law, 0,
          0.6 * law);
}

/* Two channels along x or along y, of which the second is higher. */
static double channels(double x, double y)
{
    return fmin(0.5 * fabs(x - 1) + 0.5 * fabs(y - 1), 0.3 + 0.5 * fabs(x - 3) + 0.5 * fabs(y - 3));
}

CASE(all_the_discharge_arrives_by_each_edge)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        char edge[50];
        snprintf(edge, sizeof edge, "water.0.edges.%d={\"discharge\": 0.2}", side);
        PoolTrial *trial =
            pool_trial_begin((PoolSetup){.model = model,
                                         .columns = 19,
                                         .rows = 21,
                                         .cell_size = 0.2,
                                         .tick_rate = side % 2 ? 1 : 30,
                                         .bed = channels,
                                         .overrides = {edge, "water.0.islands=[{\"circle\": [0, 0, 0.7]}]"}});
        pool_trial_run(trial, (int)(8 * trial->setup.tick_rate));
        assert_between(trial->surface.volume, 1.6 * (1 - 1e-4), 1.6 * (1 + 1e-4));
        pool_trial_end(trial);
    }
}

static double vee(double x, double y) { return (void)x, fabs(y - 2.1); }

CASE(a_dry_edge_takes_it_at_its_lowest_cells)
{
    PoolTrial *trial = pool_trial_begin((PoolSetup){.model = model,
                                                    .columns = 8,
                                                    .rows = 21,
                                                    .cell_size = 0.2,
                                                    .bed = vee,
                                                    .overrides = {"water.0.edges.0={\"discharge\": 0.1}"}});
    pool_trial_run(trial, 1);
    /* Critical flow in this channel is 0.27 m deep. */
    for (int row = 0; row < 21; row++)
        assert_int_equal(trial->surface.depth[(ptrdiff_t)row * 8] > 0, abs(row - 10) <= 1);
    pool_trial_end(trial);
}

CASE(a_level_fills_or_drains_a_basin_by_each_edge)
{
    for (int trial_number = 0; trial_number < 2 * SIDE_COUNT; trial_number++) {
        char edge[50];
        snprintf(edge, sizeof edge, "water.0.edges.%d={\"level\": 0.4}", trial_number / 2);
        PoolTrial *trial = pool_trial_begin((PoolSetup){.model = model,
                                                        .columns = 9,
                                                        .rows = 7,
                                                        .cell_size = 0.3,
                                                        .tick_rate = 10,
                                                        .level = trial_number % 2,
                                                        .overrides = {edge, "water.0.friction=0.5"}});
        pool_trial_run(trial, 400);
        for (int cell = 0; cell < trial->cells; cell++)
            assert_between(trial->surface.depth[cell], 0.399, 0.401);
        pool_trial_end(trial);
    }
}

static double eastward(double x, double y) { return (void)x, (void)y, 2; }
static double diagonal(double x, double y) { return (void)x, (void)y, sqrt(2); }

/* On a level bed, U(t) = U / (1 + g·n²·U·t / h^(4/3)). */
CASE(manning_is_the_same_in_every_direction)
{
    for (int turned = 0; turned < 2; turned++) {
        PoolTrial *trial =
            pool_trial_begin((PoolSetup){.model = model,
                                         .columns = 4,
                                         .rows = 4,
                                         .cell_size = 1,
                                         .level = 0.2,
                                         .flow_x = turned ? diagonal : eastward,
                                         .flow_y = turned ? diagonal : NULL,
                                         .overrides = {"water.0.edges=wrap", "water.0.manning=0.05"}});
        pool_trial_run(trial, 300);
        double exact = 2 / (1 + G * 0.05 * 0.05 * 2 * 5 / pow(0.2, 4.0 / 3));
        assert_between(hypot(trial->surface.flow_x[5], trial->surface.flow_y[5]), 0.995 * exact,
                       1.005 * exact);
        pool_trial_end(trial);
    }
}

static double shoal(double x, double y) { return 0.7 * exp(-pow(x - 3, 2) - pow(y - 2, 2)); }

static Vector mean_flow(const Surface *surface)
{
    Vector sum = {0};
    for (size_t cell = 0; cell < surface_size(surface); cell++)
        sum = vector_add(sum, vector_scale((Vector){surface->flow_x[cell], surface->flow_y[cell], 1},
                                           surface->depth[cell]));
    return vector_scale(sum, 1 / sum.z);
}

CASE(a_current_holds_against_friction_and_a_shoal)
{
    PoolTrial *trial =
        pool_trial_begin((PoolSetup){.model = model,
                                     .columns = 24,
                                     .rows = 19,
                                     .cell_size = 0.25,
                                     .level = 0.5,
                                     .bed = shoal,
                                     .overrides = {"water.0.edges=wrap", "water.0.friction=0.15",
                                                   "water.0.manning=0.03", "water.0.current=[0.8, -0.3]"}});
    double volume = trial->surface.volume;
    for (int look = 0; look < 5; look++) {
        pool_trial_run(trial, 120);
        Vector mean = mean_flow(&trial->surface);
        assert_between(mean.x, 0.799, 0.801);
        assert_between(mean.y, -0.301, -0.299);
    }
    assert_between(trial->surface.volume, volume * (1 - 1e-6), volume * (1 + 1e-6));
    pool_trial_end(trial);
}

static const char LOOP[] = JSON({
    "fps" : 12,
    "duration" : 2,
    "loop" : true,
    "tick_rate" : 24,
    "water" : [ {"model" : "pipes", "rect" : [ 0, 0, 6, 3 ], "cells" : 12} ]
});

CASE(a_loop_keeps_its_speed)
{
    const char *drives[][2] = {{"water.0.edges=wrap", "water.0.current=[1.5, 0]"},
                               {"water.0.edges.0={\"discharge\": 4.5}", "water.0.edges.1={\"level\": 0}"}};
    for (size_t i = 0; i < COUNT_OF(drives); i++) {
        const char *strings[] = {LOOP,
                                 model == MODEL_PIPES ? "water.0.model=pipes" : "water.0.model=shallow",
                                 drives[i][0],
                                 drives[i][1],
                                 "water.0.initial.flow_x=1.5",
                                 NULL};
        assert_string_equal(messages_from_strings(strings), "");
        Simulation simulation = simulation_begin(scene_from_strings(strings), 1);
        for (int tick = 0; tick <= 48; tick += 24) {
            const Surface *surface = &simulation_at(&simulation, tick)->surfaces[0];
            assert_between(mean_flow(surface).x * surface->volume / 18, 1.49, 1.51);
        }
        simulation_end(&simulation);
    }
}

CASE(a_body_leaves_at_the_rivers_own_height)
{
    Simulation simulation = simulation_begin(
        SCENE(LOOP, model == MODEL_PIPES ? "water.0.model=pipes" : "water.0.model=shallow", "loop=false",
              "water.0.bed=1", "water.0.edges=" JSON([ {"discharge" : 3}, {"level" : 2}, "wall", "wall" ]),
              "water.0.initial=" JSON({"height" : 2, "flow_x" : 1}),
              SET(bodies,
                  [ {"size" : 0.3, "density" : 0.5, "position" : [ 4, 1.5, 2 ], "velocity" : [ 1, 0, 0 ]} ])),
        1);
    Vector position = simulation_at(&simulation, 24 * 8)->bodies[0].position;
    assert_between(position.x, 9, 14);
    assert_between(position.z, 1.9, 2.1);
    simulation_end(&simulation);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        BOTH_MODELS(bump),
        BOTH_MODELS(normal_depth),
        BOTH_MODELS(steep_normal_depth),
        BOTH_MODELS(dam_break_over_a_hump),
        BOTH_MODELS(run_up),
        BOTH_MODELS(all_the_discharge_arrives_by_each_edge),
        BOTH_MODELS(a_dry_edge_takes_it_at_its_lowest_cells),
        BOTH_MODELS(a_level_fills_or_drains_a_basin_by_each_edge),
        BOTH_MODELS(manning_is_the_same_in_every_direction),
        BOTH_MODELS(a_current_holds_against_friction_and_a_shoal),
        BOTH_MODELS(a_loop_keeps_its_speed),
        BOTH_MODELS(a_body_leaves_at_the_rivers_own_height),
    };
    return cmocka_run_group_tests(tests, pool_cases_choose(count, arguments), NULL);
}
