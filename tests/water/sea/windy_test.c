/* The wind's sea in a scene. docs/physics.md has the figures that these print. */
#include "base/simd/simd.h"
#include "sim/probe.h"
#include "support/simulation.h"
#include "support/testing.h"
#include "water/common/cells.h"

static const char SEA[] = JSON({
    "camera" : {"view" : "top"},
    "water" : [ {
        "model" : "deep",
        "rect" : [ 0, 0, 200, 200 ],
        "cells" : 256,
        "bed" : -200,
        "edges" : "wrap",
        "friction" : 0,
        "wind" : {"speed" : 8, "fetch" : 20000}
    } ]
});

#define SMALL "water.0.rect=[0,0,48,48]", "water.0.cells=48"
#define LOOP "loop=true", "duration=8", "fps=30"

static double mean(const Surface *surface, const float *a, const float *b)
{
    double sum = 0;
    for (size_t i = 0; i < surface_size(surface); i++)
        sum += (double)a[i] * (b ? b[i] : 1);
    return sum / (double)surface_size(surface);
}

static double rms_difference(const float *a, const float *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(a[i] - b[i], 2);
    return sqrt(sum / (double)count);
}

TEST(a_sea_has_the_height_and_period_of_its_spectrum_and_runs_downwind)
{
    enum { SAMPLES = 40, TICKS_APART = 60, POINTS = 1024, SPACING = 61 };
    Simulation simulation = simulation_begin(SCENE(SEA, "water.0.choppiness=0"), 1);
    static float series[POINTS][SAMPLES];
    double height = 0, transport = 0;
    for (int n = 0; n < SAMPLES; n++) {
        const Surface *surface = simulation_at(&simulation, n * TICKS_APART)->surfaces;
        for (int i = 0; i < POINTS; i++)
            series[i][n] = surface->height[i * SPACING];
        assert_null(surface->shift_x);
        if (n > 0) continue;
        height = 4 * sqrt(mean(surface, surface->height, surface->height));
        /* The water in a crest moves the way that the wave does. */
        transport = mean(surface, surface->height, surface->flow_x);
        assert_true(transport > 20 * fabs(mean(surface, surface->height, surface->flow_y)));
    }
    double peak_period = 0, most = 0;
    for (int hundredths = 210; hundredths < 600; hundredths += 2) {
        double power = 0, period = hundredths / 100.0, waves[2][SAMPLES];
        for (int n = 0; n < SAMPLES; n++) {
            waves[0][n] = cos(TAU * n / period);
            waves[1][n] = sin(TAU * n / period);
        }
        for (int i = 0; i < 2 * POINTS; i++) {
            double sum = 0;
            for (int n = 0; n < SAMPLES; n++)
                sum += series[i / 2][n] * waves[i % 2][n];
            power += sum * sum;
        }
        if (power > most) peak_period = period;
        most = fmax(most, power);
    }
    print_message("significant height %.3f m, peak period %.2f s\n", height, peak_period);
    assert_near(height, 0.716, 0.05 * 0.716);
    assert_near(peak_period, 3.38, 0.338);
    simulation_end(&simulation);
}

/* The RMS difference between one column or row of cells and another. */
static double line_step(const Surface *surface, int from, int to, bool columns)
{
    int n = surface->columns, along = columns ? n : 1, across = columns ? 1 : n;
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += pow(surface->height[i * along + from * across] - surface->height[i * along + to * across], 2);
    return sqrt(sum / n);
}

TEST(a_looping_sea_keeps_its_height_and_has_no_seam_in_time_or_space)
{
    enum { CELLS = 256 * 256 };
    static float first[CELLS], first_foam[CELLS];
    static const int TICKS[] = {0, 2, 60, 120, 180, 240, 300, 360, 420, 478};
    Simulation simulation = simulation_begin(SCENE(SEA, LOOP), 1);
    double lowest = INFINITY, highest = 0, step = 0, seam = 0, edges = 0, insides = 0;
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        const Surface *surface = simulation_at(&simulation, TICKS[i])->surfaces;
        double height = sqrt(mean(surface, surface->height, surface->height));
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
        if (i == 0) memcpy(first, surface->height, sizeof first);
        if (i == 0) memcpy(first_foam, surface->foam, sizeof first);
        seam = rms_difference(surface->height, first, CELLS);
        if (i == 1) step = seam;
        for (int axis = 0; axis < 2; axis++) {
            edges += line_step(surface, 255, 0, axis);
            insides += line_step(surface, 100, 101, axis);
        }
    }
    print_message("RMS height %.4f to %.4f m; seam %.3f steps; edge %.2f steps\n", lowest, highest,
                  seam / step, edges / insides);
    assert_near(highest / lowest, 1, 0.02);
    assert_near(4 * lowest, 0.716, 0.05 * 0.716);
    assert_near(seam / step, 1, 0.02);
    assert_near(edges / insides, 1, 0.15);
    /* The whitecaps have run on from the first frame, and come back to it. */
    const Surface *again = simulation_at(&simulation, 480)->surfaces;
    assert_true(mean(again, again->foam, NULL) > 1e-3);
    assert_memory_equal(again->height, first, sizeof first);
    assert_memory_equal(again->foam, first_foam, sizeof first);
    simulation_end(&simulation);
}

static double coverage_at(const char *speed, const char *rect, const char *other)
{
    Simulation simulation = simulation_begin(
        SCENE(SEA, "water.0.cells=128", "tick_rate=1", "water.0.wind.fetch=1e7", speed, rect, other), 1);
    double coverage = 0;
    for (int n = 0; n < 4; n++) {
        const Surface *surface = simulation_at(&simulation, 9 * n)->surfaces;
        coverage += mean(surface, surface->foam, NULL) / 4;
    }
    simulation_end(&simulation);
    return coverage;
}

TEST(whitecaps_cover_as_much_as_is_seen_at_sea)
{
    double gentle = coverage_at("water.0.wind.speed=5", "water.0.rect=[0,0,100,100]", "seed=1");
    double fresh = coverage_at("water.0.wind.speed=10", "water.0.rect=[0,0,400,400]", "seed=1");
    double strong = coverage_at("water.0.wind.speed=15", "water.0.rect=[0,0,900,900]", "seed=1");
    print_message("coverage %.2f%%, %.2f%% and %.2f%%\n", 100 * gentle, 100 * fresh, 100 * strong);
    assert_between(gentle, 0, 0.001);
    assert_between(fresh / (3.84e-6 * pow(10, 3.41)), 0.5, 2);
    assert_between(strong / (3.84e-6 * pow(15, 3.41)), 0.5, 2);
    assert_true(coverage_at("water.0.wind.speed=15", "water.0.rect=[0,0,900,900]", "water.0.foam.amount=0") ==
                0);
}

TEST(whitecaps_are_born_where_the_shift_crowds_the_cells_and_then_fade)
{
    enum { SIDE = 96, CELLS = SIDE * SIDE };
    static float before[CELLS];
    Simulation simulation = simulation_begin(
        SCENE(SEA, "water.0.rect=[0,0,80,80]", "water.0.cells=96", "water.0.wind.speed=15"), 1);
    memcpy(before, simulation_at(&simulation, 0)->surfaces->foam, sizeof before);
    const Surface *surface = simulation_at(&simulation, 6)->surfaces;
    double born = 0, crowding = 0, spread = 0;
    for (int i = SIDE; i < CELLS - SIDE; i++) {
        double squeeze = surface->shift_x[i - 1] - surface->shift_x[i + 1] + surface->shift_y[i - SIDE] -
                         surface->shift_y[i + SIDE];
        double gain = fmax(surface->foam[i] - before[i], 0);
        born += gain;
        crowding += gain * squeeze;
        spread += squeeze * squeeze / CELLS;
    }
    assert_between(crowding / born / sqrt(spread), 2, 6);
    surface = simulation_at(&simulation, 150)->surfaces;
    assert_between(mean(surface, surface->foam, before) / mean(surface, before, before), 0.3, 0.6);
    simulation_end(&simulation);
}

TEST(a_sea_is_the_same_whatever_was_asked_for_before_and_at_any_tick_rate)
{
    Simulation every = simulation_begin(SCENE(SEA, SMALL, "water.0.wind.speed=12"), 3);
    for (int tick = 0; tick < 700; tick += 7)
        simulation_at(&every, tick);
    const Snapshot *snapshot = simulation_at(&every, 705);
    assert_true(mean(snapshot->surfaces, snapshot->surfaces->foam, NULL) > 0.002);
    simd_use(SIMD_SCALAR);
    assert_true(snapshot_hash(snapshot) ==
                simulation_hash(SCENE(SEA, SMALL, "water.0.wind.speed=12", "tick_rate=2"), 1, 23.5));
    simd_use(simd_best());
    simulation_end(&every);
}

#define RAFT                                                                                                 \
    SET(bodies,                                                                                              \
        [ {"shape" : "box", "size" : [ 0.4, 0.4, 0.1 ], "position" : [ 24, 24, 0 ], "density" : 0.5} ])

TEST(a_body_and_a_probe_meet_the_sea_that_is_drawn)
{
    Simulation simulation =
        simulation_begin(SCENE(SEA, SMALL, RAFT, SET(probes, [ {"x" : 10, "y" : 10} ])), 1);
    const Water *water = simulation.scene->water.items;
    double squares = 0, errors = 0, along = 0, speeds = 0, flows = 0, count = 0;
    for (int tick = 120; tick < 720; tick += 10) {
        count++;
        const Snapshot *snapshot = simulation_at(&simulation, tick);
        const Surface *surface = snapshot->surfaces;
        Vector body = snapshot->bodies->position;
        cells_undo_shift(water, surface->shift_x, surface->shift_y, &body.x, &body.y);
        double height = cells_sample(water, surface->height, body.x, body.y);
        double flow = cells_sample(water, surface->flow_x, body.x, body.y),
               speed = snapshot->bodies->velocity.x;
        squares += height * height;
        errors += pow(body.z - height, 2);
        along += flow * speed;
        speeds += speed * speed;
        flows += flow * flow;
        /* A probe where the shift has put one cell reads that cell. */
        int cell = 20 * 48 + 30;
        Probe probe = simulation.scene->probes.items[0];
        probe.x = 30.5 + surface->shift_x[cell];
        probe.y = 20.5 + surface->shift_y[cell];
        assert_near(probe_height(simulation.scene, &probe, snapshot), surface->height[cell], 1e-3);
    }
    print_message("a raft is within %.1f mm of a sea of %.0f mm RMS; its speed is %.2f of the water's, "
                  "correlated %.2f\n",
                  1000 * sqrt(errors / count), 1000 * sqrt(squares / count), sqrt(speeds / flows),
                  along / sqrt(speeds * flows));
    assert_between(sqrt(errors / squares), 0, 0.1);
    assert_between(along / sqrt(speeds * flows), 0.9, 1);
    assert_between(sqrt(speeds / flows), 0.8, 1.2);
    simulation_end(&simulation);
}

TEST(a_stone_sinks_out_of_the_reach_of_the_waves)
{
    Simulation simulation =
        simulation_run(SCENE(SEA, SMALL, "tick_rate=20",
                             SET(bodies, [ {"size" : 1, "position" : [ 24, 24, -30 ], "density" : 1.1} ])),
                       60);
    assert_near(simulation.snapshot->bodies->position.x, 24, 1e-3);
    simulation_end(&simulation);
}

TEST(a_boat_leaves_its_wake_on_the_sea)
{
    Simulation simulation = simulation_run(
        SCENE(SEA, SMALL, SET(bodies, [ {"size" : 3, "path" : [ [ 0, 5, 24, 0 ], [ 8, 45, 24, 0 ] ]} ])),
        240);
    const Surface *surface = simulation.snapshot->surfaces;
    size_t row = 24 * 48;
    double astern = rms_difference(surface->height + row + 8, surface->sea_height + row + 8, 14);
    assert_between(astern, 0.01, 0.5);
    assert_between(rms_difference(surface->height + row + 34, surface->sea_height + row + 34, 10), 0,
                   astern / 4);
    simulation_end(&simulation);
}

TEST(the_sea_leaves_land_dry_and_does_not_shift_through_walls)
{
    Simulation simulation = simulation_run(
        SCENE(SEA, SMALL, "water.0.edges=wall", "water.0.islands=[{\"circle\": [24, 24, 6]}]"), 3);
    const Surface *surface = simulation.snapshot->surfaces;
    assert_true(surface->height[24 * 48 + 24] == 0 && surface->depth[24 * 48 + 24] == 0);
    assert_between(4 * sqrt(mean(surface, surface->height, surface->height)), 0.6, 0.8);
    for (int i = 0; i < 48 * 48; i++) {
        double x = i % 48 + 0.5 + surface->shift_x[i], y = (int)(i / 48) + 0.5 + surface->shift_y[i];
        assert_between(fmin(x, y), 0.5, 48);
        assert_between(fmax(x, y), 0, 47.5);
        if (surface->depth[i] > 0) assert_between(hypot(x - 24, y - 24), 5.9, 48);
    }
    simulation_end(&simulation);
}

TEST(a_tile_that_cannot_hold_its_waves_gets_a_warning_with_a_cure)
{
    assert_string_equal(SCENE_MESSAGES(SEA, LOOP), "");
    assert_contains(SCENE_MESSAGES(SEA, "water.0.rect=[0,0,20,20]"),
                    "17.9 m long, too long for a rect of 20 m; make each side of the rect at least 36 m, or "
                    "lower the fetch to 8300");
    assert_string_equal(SCENE_MESSAGES(SEA, "water.0.rect=[0,0,36,36]"), "");
    assert_string_equal(SCENE_MESSAGES(SEA, "water.0.rect=[0,0,20,20]", "water.0.wind.fetch=8300"), "");
    assert_contains(SCENE_MESSAGES(SEA, "water.0.cells=32"),
                    "raise cells to 68, or make the rect at most 95 m wide");
    assert_string_equal(SCENE_MESSAGES(SEA, "water.0.cells=68"), "");
    assert_string_equal(SCENE_MESSAGES(SEA, "water.0.cells=32", "water.0.rect=[0,0,95,95]"), "");
    assert_contains(SCENE_MESSAGES(SEA, LOOP, "duration=2"), "make the duration at least 4");
    assert_contains(SCENE_MESSAGES(SEA, SET(water, [ {"model" : "deep", "choppiness" : 2} ])),
                    "add a \"wind\"");
    assert_contains(SCENE_MESSAGES(SEA, "water.0.wind={}"), "speed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sea_has_the_height_and_period_of_its_spectrum_and_runs_downwind),
        cmocka_unit_test(a_looping_sea_keeps_its_height_and_has_no_seam_in_time_or_space),
        cmocka_unit_test(whitecaps_cover_as_much_as_is_seen_at_sea),
        cmocka_unit_test(whitecaps_are_born_where_the_shift_crowds_the_cells_and_then_fade),
        cmocka_unit_test(a_sea_is_the_same_whatever_was_asked_for_before_and_at_any_tick_rate),
        cmocka_unit_test(a_body_and_a_probe_meet_the_sea_that_is_drawn),
        cmocka_unit_test(a_stone_sinks_out_of_the_reach_of_the_waves),
        cmocka_unit_test(a_boat_leaves_its_wake_on_the_sea),
        cmocka_unit_test(the_sea_leaves_land_dry_and_does_not_shift_through_walls),
        cmocka_unit_test(a_tile_that_cannot_hold_its_waves_gets_a_warning_with_a_cure),
    };
    simd_use(simd_best());
    return cmocka_run_group_tests(tests, NULL, NULL);
}
