/* Both pool models against exact solutions. Every figure is printed as a row of a table.
 * An argument picks cases by name: acceptance_test '*dam_break*'. A second, "device", runs them on the
 * tests' OpenCL device. */
#include "base/math/maths.h"
#include "support/exact_flows.h"
#include "support/pool_cases.h"

static const double G = TRIAL_GRAVITY;

/* The parameters of the formulas that have any. */
static double hump_height, hump_centre, hump_width, tail_depth;

static double bumpy_bed(double x, double y)
{
    return 0.4 + 0.3 * sin(1.3 * x) * cos(0.9 * y) + exp(-(pow(x - 10, 2) + pow(y - 9, 2)) / 6) +
           0.2 * (x < 3);
}

static double corner_hump(double x, double y) { return 0.3 * exp(-(pow(x - 5, 2) + pow(y - 4, 2)) / 2); }
static double ridge(double x, double y)
{
    return (void)y, hump_height * exp(-pow((x - hump_centre) / hump_width, 2));
}

static PoolSetup channel(Model model, int cells, double length, double depth, Formula height)
{
    return (PoolSetup){.model = model,
                       .columns = cells,
                       .rows = 1,
                       .cell_size = length / cells,
                       .level = depth,
                       .height = height};
}

static PoolSetup square(Model model, int cells, double side, Formula bed, Formula height)
{
    PoolSetup setup = channel(model, cells, side, 1, height);
    setup.rows = cells;
    setup.bed = bed;
    return setup;
}

static double largest(const PoolTrial *trial, const float *values)
{
    double most = 0;
    for (int cell = 0; cell < trial->cells; cell++)
        most = fmax(most, fabs(values[cell]));
    return most;
}

static double total_depth(const PoolTrial *trial)
{
    double sum = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        assert_true(trial->surface.depth[cell] >= 0);
        sum += trial->surface.depth[cell];
    }
    return sum;
}

static double kinetic_energy(const PoolTrial *trial)
{
    const Surface *surface = &trial->surface;
    double sum = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        double x = surface->flow_x[cell], y = surface->flow_y[cell];
        sum += surface->depth[cell] * (x * x + y * y) / 2;
    }
    return sum;
}

/* Above that of water at rest at `level`. `bed` is measured from there too. */
static double total_energy(const PoolTrial *trial, const double *bed)
{
    double sum = kinetic_energy(trial);
    for (int cell = 0; cell < trial->cells; cell++) {
        double top = bed[cell] + trial->surface.depth[cell], rest = max_double(bed[cell], 0);
        sum += G * (top * top - rest * rest) / 2;
    }
    return sum;
}

CASE(still_lake)
{
    PoolSetup setup = square(model, 64, 16, bumpy_bed, NULL);
    setup.level = 0.93;
    PoolTrial *trial = pool_trial_begin(setup);
    float *before = memory_copy(trial->surface.depth, (size_t)trial->cells, sizeof(float));
    pool_trial_run(trial, 1000);
    double moved = 0;
    int dry = 0, wetted = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        moved = fmax(moved, fabs(trial->surface.depth[cell] - before[cell]));
        dry += before[cell] == 0;
        wetted += before[cell] == 0 && trial->surface.depth[cell] > 0;
    }
    assert_true(dry > 100);
    judge_error(model, "still lake: movement, m", moved, 1e-5);
    judge_error(model, "still lake: speed, m/s",
                fmax(largest(trial, trial->surface.flow_x), largest(trial, trial->surface.flow_y)), 1e-4);
    judge_error(model, "still lake: dry cells wetted", wetted, 0);
    free(before);
    pool_trial_end(trial);
}

CASE(volume)
{
    PoolTrial *trial = pool_trial_begin(square(model, 32, 16, bumpy_bed, corner_hump));
    double start = total_depth(trial), drift = 0;
    for (int material_id = 0; material_id < 100; material_id++) {
        pool_trial_run(trial, 100);
        drift = fmax(drift, fabs(total_depth(trial) / start - 1));
    }
    judge_error(model, "volume: drift", drift, 1e-6);
    pool_trial_end(trial);
}

static double first_mode(double x, double y) { return (void)y, 0.001 * cos(PI * x / 10); }

/* As a share of the start. */
static double first_mode_size(const PoolTrial *trial)
{
    double sum = 0;
    for (int cell = 0; cell < trial->cells; cell++)
        sum += trial->surface.height[cell] * first_mode(pool_trial_x(trial, cell), 0);
    return 2 * sum / trial->cells / (0.001 * 0.001);
}

CASE(seiche)
{
    PoolTrial *trial = pool_trial_begin(channel(model, 100, 10, 1, first_mode));
    double period = 20 / sqrt(G), before = 1, kept = 0, falls[11] = {0};
    int count = 0;
    for (int tick = 1; tick < 10.5 * period * 60 && count < 11; tick++) {
        pool_trial_run(trial, 1);
        double size = first_mode_size(trial);
        if (before > 0 && size <= 0) falls[count++] = (tick - size / (size - before)) / 60;
        if (count == 10 && size > 0 && tick > 9.5 * period * 60) kept = fmax(kept, size);
        before = size;
    }
    judge_near(model, "seiche: period, s", (falls[10] - falls[0]) / 10, period, 0.001);
    judge(model, "seiche: height kept, %", 100 * kept, 100, model == MODEL_PIPES ? 99 : 93, 101);
    pool_trial_end(trial);
}

/* The top of the parabola through the highest three cells. */
static double crest_place(const PoolTrial *trial)
{
    const float *height = trial->surface.height;
    int top = 1;
    for (int cell = 1; cell < trial->cells - 1; cell++)
        if (height[cell] > height[top]) top = cell;
    double left = height[top - 1], right = height[top + 1];
    return pool_trial_x(trial, top) +
           trial->setup.cell_size * (left - right) / (2 * (left - 2.0 * height[top] + right));
}

static double crest_speed(Model model, double depth, int cells)
{
    hump_height = 2e-4 * depth, hump_centre = 0, hump_width = 2;
    PoolTrial *trial = pool_trial_begin(channel(model, cells, 50, depth, ridge));
    double ticks_a_metre = 60 / sqrt(G * depth);
    pool_trial_run(trial, (int)(8 * ticks_a_metre));
    double start = crest_place(trial);
    int ticks = (int)(30 * ticks_a_metre);
    pool_trial_run(trial, ticks);
    double speed = (crest_place(trial) - start) * 60 / ticks;
    pool_trial_end(trial);
    return speed;
}

CASE(wave_speed)
{
    static const double DEPTHS[] = {0.25, 1, 4};
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++)
        for (int cells = 200; cells <= 500; cells += 300)
            worst = fmax(worst, fabs(crest_speed(model, DEPTHS[i], cells) / sqrt(G * DEPTHS[i]) - 1));
    judge_error(model, "wave speed: worst error, %", 100 * worst, 0.5);
}

static double most_energy(Model model, Formula bed, double courant)
{
    PoolSetup setup = square(model, 64, 16, bed, corner_hump);
    setup.tick_rate = sqrt(G) / (courant * setup.cell_size);
    PoolTrial *trial = pool_trial_begin(setup);
    double *beds = NEW_ARRAY(double, trial->cells);
    for (int cell = 0; cell < trial->cells; cell++)
        beds[cell] = (bed ? bed(pool_trial_x(trial, cell), pool_trial_y(trial, cell)) : 0) - setup.level;
    double start = total_energy(trial, beds), most = 0;
    for (int tick = 0; tick < 200; tick++) {
        pool_trial_run(trial, 1);
        most = fmax(most, total_energy(trial, beds) / start);
    }
    free(beds);
    pool_trial_end(trial);
    return most;
}

CASE(long_ticks)
{
    judge(model, "Courant 5: most energy",
          fmax(most_energy(model, NULL, 5), most_energy(model, bumpy_bed, 5)), 1, 0, 1.1);
    judge(model, "Courant 25: most energy",
          fmax(most_energy(model, NULL, 25), most_energy(model, bumpy_bed, 25)), 1, 0, 1.1);
}

static double dam(double x, double y) { return (void)y, x < 20 ? 0 : tail_depth - 1; }

static PoolTrial *break_dam(Model model, double tail, int tick_rate)
{
    tail_depth = tail;
    PoolSetup setup = channel(model, 400, 40, 1, dam);
    setup.tick_rate = tick_rate;
    PoolTrial *trial = pool_trial_begin(setup);
    pool_trial_run(trial, tick_rate * 5 / 2);
    return trial;
}

/* In per cent. Ends the trial. */
static double dam_error(PoolTrial *trial, const DamBreak *exact)
{
    double error = 0, size = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        double depth = dam_break_depth(exact, pool_trial_x(trial, cell) - 20, 2.5);
        error += fabs(trial->surface.depth[cell] - depth);
        size += depth;
    }
    pool_trial_end(trial);
    return 100 * error / size;
}

/* Where the depth last falls through `depth`. */
static double front_place(const PoolTrial *trial, double depth)
{
    const float *depths = trial->surface.depth;
    int cell = trial->cells - 2;
    while (cell > 0 && depths[cell] < depth)
        cell--;
    return pool_trial_x(trial, cell) +
           trial->setup.cell_size * (depths[cell] - depth) / (depths[cell] - depths[cell + 1]);
}

CASE(wet_dam_break)
{
    DamBreak exact = dam_break_solve(1, 0.2);
    assert_near(exact.bore_speed, 2.969, 0.001);
    PoolTrial *trial = break_dam(model, 0.2, 100);
    double bore = front_place(trial, (exact.middle_depth + exact.shallow) / 2);
    judge_error(model, "wet dam break: L1, %", dam_error(trial, &exact), 0.7);
    judge_near(model, "wet dam break: bore, m/s", (bore - 20) / 2.5, exact.bore_speed, 0.03);
    judge_error(model, "wet dam break at 20 ticks a second: L1, %",
                dam_error(break_dam(model, 0.2, 20), &exact), 1);
}

CASE(dry_dam_break)
{
    DamBreak exact = dam_break_solve(1, 0);
    judge_error(model, "dry dam break: L1, %", dam_error(break_dam(model, 0, 100), &exact), 1);
}

static double swirl(double x, double y) { return exp((1 - pow(x - 4, 2) - pow(y - 4, 2)) / 2); }
static double swirl_x(double x, double y) { return (4 - y) * swirl(x, y); }
static double swirl_y(double x, double y) { return (x - 4) * swirl(x, y); }
static double swirl_dip(double x, double y) { return -pow(swirl(x, y), 2) / (2 * G); }

TEST(shallow_vortex)
{
    PoolSetup setup = square(MODEL_SHALLOW, 64, 8, NULL, swirl_dip);
    setup.flow_x = swirl_x;
    setup.flow_y = swirl_y;
    setup.tick_rate = 188 / TAU;
    for (int side = 0; side < SIDE_COUNT; side++)
        setup.edges[side] = EDGE_WRAP;
    PoolTrial *trial = pool_trial_begin(setup);
    double energy = kinetic_energy(trial), dip = largest(trial, trial->surface.height);
    pool_trial_run(trial, 188);
    judge(MODEL_SHALLOW, "vortex: energy kept, %", 100 * kinetic_energy(trial) / energy, 100, 95, 101);
    judge(MODEL_SHALLOW, "vortex: dip kept, %", 100 * largest(trial, trial->surface.height) / dip, 100, 92,
          105);
    pool_trial_end(trial);
}

CASE(open_edge)
{
    hump_height = 0.01, hump_centre = 10, hump_width = 1;
    PoolSetup setup = channel(model, 200, 20, 1, ridge);
    setup.edges[SIDE_LEFT] = setup.edges[SIDE_RIGHT] = EDGE_OPEN;
    PoolTrial *trial = pool_trial_begin(setup);
    pool_trial_run(trial, 360);
    judge_error(model, "open edge: reflected, %",
                100 * largest(trial, trial->surface.height) / (hump_height / 2), 0.5);
    pool_trial_end(trial);
}

/* Measured 20 m along, once the machine has eased in and before anything returns from the far wall. */
CASE(wave_machine)
{
    PoolSetup setup = channel(model, 300, 60, 2, NULL);
    setup.machines = JSON([ {"rect" : [ 0, 0, 0.4, 0.2 ], "period" : 3, "stroke" : 0.05} ]);
    PoolTrial *trial = pool_trial_begin(setup);
    pool_trial_run(trial, 12 * 60);
    double low = 0, high = 0;
    for (int tick = 0; tick < 6 * 60; tick++) {
        pool_trial_run(trial, 1);
        low = fmin(low, trial->surface.height[100]);
        high = fmax(high, trial->surface.height[100]);
    }
    double discharge = 0.4 * 0.05 * TAU / 3;
    judge_near(model, "wave machine: amplitude, mm", 1000 * (high - low) / 2, 1000 * discharge / sqrt(G * 2),
               0.03);
    pool_trial_end(trial);
}

static double central_hump(double x, double y) { return 0.1 * exp(-pow(x - 10, 2) - pow(y - 10, 2)); }

/* In per cent. */
static double radial_error(Model model, int cells)
{
    PoolTrial *trial = pool_trial_begin(square(model, cells, 20, NULL, central_hump));
    pool_trial_run(trial, 120);
    double error = 0, size = 0;
    for (int cell = 0; cell < trial->cells; cell++) {
        double height =
            radial_hump_height(hypot(pool_trial_x(trial, cell) - 10, pool_trial_y(trial, cell) - 10));
        error += fabs(trial->surface.height[cell] - height);
        size += fabs(height);
    }
    pool_trial_end(trial);
    return 100 * error / size;
}

CASE(radial_hump)
{
    judge_error(model, "radial hump at 512²: L1, %", radial_error(model, 512),
                model == MODEL_PIPES ? 1.5 : 2.2);
}

TEST(pipes_coarse_radial_hump)
{
    judge_error(MODEL_PIPES, "radial hump at 256²: L1, %", radial_error(MODEL_PIPES, 256), 1.5);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        BOTH_MODELS(still_lake),    BOTH_MODELS(volume),
        BOTH_MODELS(seiche),        BOTH_MODELS(wave_speed),
        BOTH_MODELS(long_ticks),    BOTH_MODELS(wet_dam_break),
        BOTH_MODELS(dry_dam_break), cmocka_unit_test(shallow_vortex),
        BOTH_MODELS(open_edge),     BOTH_MODELS(wave_machine),
        BOTH_MODELS(radial_hump),   cmocka_unit_test(pipes_coarse_radial_hump),
    };
    return cmocka_run_group_tests(tests, pool_cases_choose(count, arguments), NULL);
}
