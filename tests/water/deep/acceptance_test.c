/* Deep water against exact solutions. Every figure is printed as a row of a table. */
#include <stdio.h>

#include "base/math/maths.h"
#include "base/simd/simd.h"
#include "support/simulation.h"
#include "support/testing.h"

static const double G = 9.81, TENSION = 7.3e-5;

static void judge(const char *figure, double measured, double exact, double low, double high)
{
    print_message("| %s | %.5g | exact %.5g | from %.5g to %.5g |\n", figure, measured, exact, low, high);
    assert_between(measured, low, high);
}

/* One water with no friction. Both sets of keys are empty, or begin with a comma. */
static Scene *deep_scene(Rect rect, int cells, double depth, double tick_rate, const char *water_keys,
                         const char *scene_keys)
{
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"tick_rate\": %.17g, \"water\": [{\"model\": \"deep\", \"rect\": [%.17g, %.17g, %.17g, %.17g], "
        "\"cells\": %d, \"bed\": %.17g, \"friction\": 0 %s}] %s}",
        tick_rate, rect.x, rect.y, rect.width, rect.height, cells, -depth, water_keys, scene_keys);
    return SCENE(text);
}

static Vector cell_center(const Water *water, size_t cell)
{
    size_t columns = (size_t)water->columns, row = cell / columns;
    return (Vector){water->rect.x + ((double)(cell % columns) + 0.5) * water->cell_size,
                    water->rect.y + ((double)row + 0.5) * water->cell_size, 0};
}

static double exact_period(double wavenumber, double depth)
{
    return TAU / sqrt((G + TENSION * wavenumber * wavenumber) * wavenumber * tanh(wavenumber * depth));
}

/* Starts the water as the mode, and fits its amplitudes to a[n + 1] + a[n − 1] = 2·cos(ω·dt)·a[n]. */
static double period_of(Scene *scene, double (*mode)(Vector at, Vector wave), Vector wave)
{
    enum { TICKS = 24 };
    Water *water = &scene->water.items[0];
    size_t cells = (size_t)water->columns * (size_t)water->rows;
    float *start = ARENA_ARRAY(&scene->arena, float, cells);
    double height = -1e-3 * water->bed.constant, amplitudes[TICKS] = {0}, product = 0, square = 0;
    for (size_t cell = 0; cell < cells; cell++)
        start[cell] = (float)(height * mode(cell_center(water, cell), wave));
    water->initial.height = (Map){.values = start, .lowest = -height, .highest = height};
    double seconds = 1 / scene->tick_rate;
    Simulation run = simulation_begin(scene, 1);
    for (int tick = 0; tick < TICKS; tick++) {
        const float *heights = simulation_at(&run, tick)->surfaces[0].height;
        for (size_t cell = 0; cell < cells; cell++)
            amplitudes[tick] += (double)heights[cell] * start[cell];
    }
    simulation_end(&run);
    for (int tick = 1; tick + 1 < TICKS; tick++) {
        product += (amplitudes[tick + 1] + amplitudes[tick - 1]) * amplitudes[tick];
        square += 2 * amplitudes[tick] * amplitudes[tick];
    }
    return TAU * seconds / acos(product / square);
}

static double standing_wave(Vector at, Vector wave) { return cos(wave.x * at.x) * cos(wave.y * at.y); }
static double slanted_wave(Vector at, Vector wave) { return sin(wave.x * at.x + wave.y * at.y + 1); }
static double channel_wave(Vector at, Vector wave) { return sin(wave.x * at.x + 1); }

/* J₀(k·r), by Bessel's integral. */
static double round_wave(Vector at, Vector wave)
{
    double sum = 0;
    for (int i = 0; i < 32; i++)
        sum += cos(wave.x * vector_length(at) * sin(PI * (i + 0.5) / 32));
    return sum / 32;
}

/* The largest error of the period in percent, for kd from 0.1 to 10. */
static double worst_period(Rect rect, int cells, const char *keys, double (*mode)(Vector, Vector),
                           Vector wave)
{
    static const double KD[] = {0.1, 0.3, 1, 3, 10};
    double wavenumber = vector_length(wave), worst = 0;
    for (size_t i = 0; i < COUNT_OF(KD); i++) {
        double depth = KD[i] / wavenumber, exact = exact_period(wavenumber, depth);
        double period = period_of(deep_scene(rect, cells, depth, ceil(9 / exact), keys, ""), mode, wave);
        if (!(100 * fabs(period / exact - 1) <= worst)) worst = 100 * fabs(period / exact - 1);
    }
    return worst;
}

TEST(dispersion)
{
    Rect tank = {0, 0, 3.7, 2.2};
    Vector even = {TAU * 2 / tank.width, TAU / tank.height, 0},
           odd = {PI * 3 / tank.width, PI / tank.height, 0};
    judge("walls: period, %", worst_period(tank, 37, "", standing_wave, odd), 0, 0, 0.5);
    judge("wrapped", worst_period(tank, 37, ", \"edges\": \"wrap\"", slanted_wave, even), 0, 0, 0.5);
    judge("wrapped along x",
          worst_period(tank, 37, ", \"edges\": [\"wrap\", \"wrap\", \"wall\", \"wall\"]", standing_wave,
                       (Vector){even.x, odd.y, 0}),
          0, 0, 0.5);
    judge("wrapped along y",
          worst_period(tank, 37, ", \"edges\": [\"wall\", \"wall\", \"wrap\", \"wrap\"]", standing_wave,
                       (Vector){odd.x, even.y, 0}),
          0, 0, 0.5);
}

TEST(dispersion_beside_land)
{
    const char *inset = ", \"outline\": {\"polygon\": [[0, 0], [3.7, 0], [3.7, 2.2], [0, 2.2]]}";
    Vector wave = {PI * 3 / 3.7, PI * 2 / 2.2, 0};
    judge("in an outline: period, %",
          worst_period((Rect){-0.2, -0.1, 4, 2.5}, 40, inset, standing_wave, wave), 0, 0, 0.5);
    const char *canal =
        ", \"edges\": \"wrap\", \"outline\": {\"polygon\": [[-1, 0.2], [5, 0.2], [5, 0.6], [-1, 0.6]]}";
    judge("in a wrapped canal, twelve cells a wave",
          worst_period((Rect){0, 0, 4, 1}, 48, canal, channel_wave, (Vector){.x = TAU}), 0, 0, 0.5);
    /* The second root of J₁. */
    judge("in a round pond",
          worst_period((Rect){-1.1, -1.1, 2.2, 2.2}, 66, ", \"outline\": {\"circle\": [0, 0, 1]}", round_wave,
                       (Vector){.x = 7.0156}),
          0, 0, 0.5);
}

TEST(a_ripple_of_five_millimetres)
{
    Vector wave = {.x = TAU / 0.005};
    double exact = exact_period(wave.x, 0.1);
    const char *const KEYS[] = {"",
                                ", \"islands\": [{\"polygon\": [[0.02, -1], [1, -1], [1, 1], [0.02, 1]]}]"};
    for (int land = 0; land < 2; land++)
        judge(land ? "5 mm ripple beside land: period" : "5 mm ripple: period",
              period_of(deep_scene((Rect){0, 0, 0.025, 0.002}, 60, 0.1, 240, KEYS[land], ""), standing_wave,
                        wave),
              exact, exact * 0.995, exact * 1.005);
}

/* The peak of the windowed spectrum of the heights from 1 to 14 m astern. */
static double track_wavelength(const Water *water, const float *track, double stern)
{
    double best = 0, strongest = 0;
    for (int millimetres = 500; millimetres < 4000; millimetres += 2) {
        double real = 0, imaginary = 0, length = millimetres / 1000.0;
        for (size_t i = 0; i < (size_t)water->columns; i++) {
            double behind = stern - cell_center(water, i).x;
            if (behind < 1 || behind > 14) continue;
            double value = track[i] * (1 - cos(TAU * (behind - 1) / 13));
            real += value * cos(TAU * behind / length);
            imaginary += value * sin(TAU * behind / length);
        }
        if (hypot(real, imaginary) <= strongest) continue;
        strongest = hypot(real, imaginary);
        best = length;
    }
    return best;
}

static void check_wake(double speed)
{
    enum { TICK_RATE = 30 };
    int ticks = (int)(20 / speed * TICK_RATE);
    char body[256];
    snprintf(body, sizeof body,
             ", \"bodies\": [{\"size\": 0.5, \"path\": [[0, -20, 0, 0], [%.17g, 5, 0, 0]]}]",
             (double)ticks / TICK_RATE * 1.25);
    Simulation run = simulation_run(
        deep_scene((Rect){-20.5, -5.05, 26, 10.1}, 260, 20, TICK_RATE, ", \"edges\": \"open\"", body), ticks);
    const Water *water = &run.scene->water.items[0];
    const float *height = run.snapshot->surfaces[0].height;
    size_t columns = (size_t)water->columns, cells = surface_size(&run.snapshot->surfaces[0]);
    double by_bearing[181] = {0}, near = 0, ahead = 0;
    for (size_t cell = columns; cell < cells - columns; cell++) {
        Vector at = cell_center(water, cell);
        double energy = pow(height[cell + 1] - height[cell - 1], 2) +
                        pow(height[cell + columns] - height[cell - columns], 2);
        double distance = vector_length(at);
        if (distance > 5 && distance < 10 && at.x < 0)
            by_bearing[(int)(atan2(fabs(at.y), -at.x) * 180 / PI)] += energy;
        if (distance > 2 && distance < 5) near += energy;
        if (distance > 2 && distance < 5 && at.x > 0) ahead += energy;
    }
    int steepest = 0;
    for (int bearing = 0; bearing < 90; bearing++)
        if (by_bearing[bearing] > by_bearing[steepest]) steepest = bearing;
    double exact = TAU * speed * speed / G;
    print_message("| at %g m/s\n", speed);
    judge("wake: bearing of the steepest waves", steepest + 0.5, 19.47, 15, 21);
    judge("wake: slope energy ahead, %", 100 * ahead / near, 0, 0, 5);
    judge("wake: wavelength", track_wavelength(water, height + (size_t)water->rows / 2 * columns, 0), exact,
          0.95 * exact, 1.05 * exact);
    simulation_end(&run);
}

TEST(kelvin_wake)
{
    check_wake(1.2);
    check_wake(2);
}

#define SPLASH ", \"splashes\": [{\"x\": 0, \"y\": 0, \"speed\": 4, \"droplets\": false}]"

/* The largest difference from the middle of far wider water, over the highest wave that reaches the edge. */
static double reflected(double depth, const char *keys)
{
    enum { CELLS = 48, WIDE = 192, MARGIN = (WIDE - CELLS) / 2 };
    Simulation small =
        simulation_begin(deep_scene((Rect){-2.4, -2.4, 4.8, 4.8}, CELLS, depth, 10, keys, SPLASH), 1);
    Simulation wide =
        simulation_begin(deep_scene((Rect){-9.6, -9.6, 19.2, 19.2}, WIDE, depth, 10, keys, SPLASH), 1);
    double error = 0, arriving = 0;
    for (int tick = 0; tick < 150; tick++) {
        const float *own = simulation_at(&small, tick)->surfaces[0].height;
        const float *exact = simulation_at(&wide, tick)->surfaces[0].height;
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            double height = exact[(cell / CELLS + MARGIN) * WIDE + cell % CELLS + MARGIN];
            error = fmax(error, fabs(own[cell] - height));
            if (cell < CELLS) arriving = fmax(arriving, fabs(height));
        }
    }
    simulation_end(&small);
    simulation_end(&wide);
    return 100 * error / arriving;
}

TEST(open_edge)
{
    judge("open edge, 20 m deep: reflected, %", reflected(20, ", \"edges\": \"open\""), 0, 0, 2);
    judge("open edge, 0.2 m deep", reflected(0.2, ", \"edges\": \"open\""), 0, 0, 2);
}

/* With the volume summed from the heights themselves. */
static void check_long_run(const char *name, const char *keys, int ticks)
{
    print_message("| %s\n", name);
    Simulation run = simulation_run(deep_scene((Rect){-1, -1, 3.1, 2.3}, 31, 0.5, 60, keys, SPLASH), 2);
    double energy = run.snapshot->surfaces[0].energy, volume = run.snapshot->surfaces[0].volume, rise = 0;
    const Surface *surface = &simulation_at(&run, ticks)->surfaces[0];
    for (size_t cell = 0; cell < surface_size(surface); cell++)
        rise += surface->height[cell] * 0.01;
    judge("volume: drift", fabs(rise) / volume, 0, 0, 1e-6);
    assert_near(surface->volume, volume, 1e-6 * volume);
    judge("energy kept, %", 100 * surface->energy / energy, 100, 99, 101);
    simulation_end(&run);
}

TEST(volume_and_energy_hold)
{
    check_long_run("walls", "", 10000);
    check_long_run("wrapped", ", \"edges\": \"wrap\"", 10000);
    check_long_run("island", ", \"islands\": [{\"circle\": [0.7, 0.2, 0.4]}]", 10000);
}

/* The wall is one cell thick and slants, and both the crater and the body's pressure overlap it. */
TEST(nothing_passes_a_wall)
{
    const char *wall = ", \"islands\": [{\"polygon\": [[-1.75, -2], [-1.65, -2], [2.35, 2], [2.25, 2]]}]";
    const char *sources =
        SPLASH ", \"bodies\": [{\"size\": 0.4, \"path\": [[0, -0.9, -0.9, 0], [2, 1, 1, 0]]}]";
    Simulation run = simulation_run(deep_scene((Rect){-1.5, -1.5, 3, 3}, 30, 2, 60, wall, sources), 200);
    const Surface *surface = &run.snapshot->surfaces[0];
    double highest[2] = {0}, foam[2] = {0};
    for (size_t cell = 0; cell < surface_size(surface); cell++) {
        Vector at = cell_center(&run.scene->water.items[0], cell);
        int beyond = at.x - at.y > 0.3;
        highest[beyond] = fmax(highest[beyond], fabs(surface->height[cell]));
        foam[beyond] += surface->foam[cell];
    }
    assert_true(highest[0] > 0.01 && foam[0] > 1 && foam[1] == 0);
    judge("height behind a wall", highest[1], 0, 0, 0);
    simulation_end(&run);
}

int main(int count, char **arguments)
{
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    simd_use(simd_best());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dispersion),
        cmocka_unit_test(dispersion_beside_land),
        cmocka_unit_test(a_ripple_of_five_millimetres),
        cmocka_unit_test(kelvin_wake),
        cmocka_unit_test(open_edge),
        cmocka_unit_test(volume_and_energy_hold),
        cmocka_unit_test(nothing_passes_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
