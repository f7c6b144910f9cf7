#include "water/common/sea/sea.h"

#include <stdlib.h>

#include "scene/timing.h"
#include "water/common/dispersion.h"
#include "water/common/resting.h"
#include "water/common/rows.h"
#include "water/common/sea/modes_kernel.h"

/* Seconds. Outside a loop, frequencies are rounded to this, which keeps their phases in whole numbers. */
static const double LONG_PERIOD = 8192;
static const double MIN_DEPTH = 1e-3; /* metres */
/* Whitecaps come from waves down to this many times shorter than the peak's, or than the tile. */
static const double BREAKING_PER_PEAK = 12, BREAKING_PER_TILE = 16;

enum { LARGEST_TABLE = 1024, ENTRIES_PER_CELL = 4 };

SeaSettings sea_settings(const Scene *scene, const Water *water)
{
    return (SeaSettings){.wind = water->wind,
                         .gravity = scene->gravity,
                         .surface_tension = CLEAN_SURFACE_TENSION,
                         .depth = max_double(resting_mean_depth(water), MIN_DEPTH),
                         .choppiness = water->choppiness,
                         .width = water->columns * water->cell_size,
                         .height = water->rows * water->cell_size,
                         .columns = water->columns,
                         .rows = water->rows,
                         .band_end = INFINITY,
                         .period = scene_loop_period(scene),
                         .key = random_key((uint64_t)scene->seed, "sea")};
}

/* At the spectrum's peak, by Eckart's approximation, which is within 5%, and exact in deep water. */
static double sea_peak_wavenumber(const SeaSettings *settings)
{
    double deep = wind_peak_wavenumber(&settings->wind, settings->gravity);
    return deep / sqrt(dispersion_depth_factor(deep * settings->depth));
}

double sea_breaking_wavenumber(const SeaSettings *settings)
{
    return max_double(BREAKING_PER_PEAK * sea_peak_wavenumber(settings),
                      BREAKING_PER_TILE * TAU / max_double(settings->width, settings->height));
}

/* A mode's variance is S(ω)·φ·(dω/dk)·D(θ)·Δkx·Δky / k. Kitaigorodskii's φ = tanh²(kd) / (1 + 2kd / sinh 2kd)
 * lowers the waves that feel the bed, as in the TMA spectrum (Bouws et al. 1985). */
static void tables_fill(const RadialTables *tables, const SeaSettings *settings)
{
    WindSpectrum spectrum = wind_spectrum(&settings->wind, settings->gravity);
    double mode_area = TAU / settings->width * TAU / settings->height, downwind = 0, last_concentration = -1;
    for (int i = 1; i < tables->size; i++) {
        double root = i / (tables->size - 2.0), k = root * root * sea_band_end(settings);
        double capillary = settings->surface_tension * k * k, restoring = settings->gravity + capillary;
        double kd = k * settings->depth, tanh_kd = dispersion_depth_factor(kd);
        double frequency = sqrt(restoring * k * tanh_kd), shoaling = kd * (1 / tanh_kd - tanh_kd);
        double group_speed = frequency / (2 * k) * (1 + shoaling + 2 * capillary / restoring);
        double concentration = wind_concentration(&spectrum, frequency);
        if (concentration != last_concentration) downwind = wind_spreading(concentration, 1);
        last_concentration = concentration;
        double variance = wind_variance_density(&spectrum, frequency) * tanh_kd * tanh_kd / (1 + shoaling) *
                          group_speed * downwind * mode_area / k;
        tables->amplitude[i] = (float)sqrt(variance / 2);
        tables->concentration[i] = (float)concentration;
        tables->repeats[i] = (float)(frequency * settings->period / TAU);
        tables->depth_factor[i] = (float)tanh_kd;
    }
}

static void modes_fill(Sea *sea, ThreadPool *threads)
{
    const SeaSettings *settings = &sea->settings;
    Arena scratch = {0};
    int size = min_int(ENTRIES_PER_CELL * max_int(settings->columns, settings->rows), LARGEST_TABLE);
    ModesFill fill = {sea,
                      {size, ARENA_ARRAY(&scratch, float, size), ARENA_ARRAY(&scratch, float, size),
                       ARENA_ARRAY(&scratch, float, size), ARENA_ARRAY(&scratch, float, size)},
                      ARENA_ARRAY(&scratch, SeaDeviations, settings->rows)};
    tables_fill(&fill.tables, settings);
    sea->breaking_wavenumber = (float)sea_breaking_wavenumber(settings);
    rows_for_each(settings->columns, settings->rows, KERNEL_PICK(sea_fill_row), &fill, threads);
    SeaDeviations sum = {0};
    for (const SeaDeviations *row = fill.variances; row < fill.variances + settings->rows; row++)
        sum = (SeaDeviations){sum.height + row->height, sum.slope + row->slope,
                              sum.compression + row->compression};
    sea->deviations = (SeaDeviations){sqrt(sum.height), sqrt(sum.slope), sqrt(sum.compression)};
    arena_free(&scratch);
}

const Sea *sea_create(const SeaSettings *settings, ThreadPool *threads, Arena *arena)
{
    Sea *sea = ARENA_ARRAY(arena, Sea, 1);
    size_t stride = (size_t)pad_to_lanes(settings->columns), modes = stride * (size_t)settings->rows;
    float *wavenumbers = ARENA_ARRAY(arena, float, stride);
    for (int x = 0; x < (int)stride; x++) /* the padding is out of the band */
        wavenumbers[x] =
            (float)(TAU / settings->width *
                    (x < settings->columns ? fft_cycles(FFT_PERIODIC, settings->columns, x) : x));
    *sea = (Sea){.settings = *settings,
                 .fft = fft_create(settings->columns, settings->rows, FFT_PERIODIC, FFT_PERIODIC, arena),
                 .stride = stride,
                 .wavenumbers_x = wavenumbers,
                 .wind_x = (float)cos_turns(settings->wind.direction / 360),
                 .wind_y = (float)sin_turns(settings->wind.direction / 360),
                 .breaking_wavenumber = 1,
                 .ahead_real = ARENA_ARRAY(arena, float, modes),
                 .ahead_imaginary = ARENA_ARRAY(arena, float, modes),
                 .behind_real = ARENA_ARRAY(arena, float, modes),
                 .behind_imaginary = ARENA_ARRAY(arena, float, modes),
                 .reach = ARENA_ARRAY(arena, float, modes),
                 .repeats = ARENA_ARRAY(arena, int32_t, modes)};
    if (settings->period == 0) sea->settings.period = LONG_PERIOD;
    if (settings->wind.speed > 0 && settings->gravity > 0) modes_fill(sea, threads);
    return sea;
}

static uint32_t period_phase(const Sea *sea, double time)
{
    return (uint32_t)(uint64_t)(wrap_double(time / sea->settings.period, 1) * 0x1p32 + 0.5);
}

void sea_evaluate(const Sea *sea, SeaField first, SeaField second, ThreadPool *threads)
{
    int columns = sea->settings.columns, rows = sea->settings.rows;
    ModesTurn turn = {sea,
                      {first, second},
                      {period_phase(sea, first.time), period_phase(sea, second.time)},
                      second.values ? 2 : 1};
    float *unwanted = second.values ? NULL : memory_allocate((size_t)columns * (size_t)rows, sizeof(float));
    if (unwanted) turn.fields[1].values = unwanted;
    rows_for_each(columns, rows, KERNEL_PICK(sea_turn_row), &turn, threads);
    fft_inverse(sea->fft, (ComplexGrid){first.values, turn.fields[1].values, (size_t)columns}, threads);
    free(unwanted);
}

SeaDeviations sea_deviations(const Sea *sea) { return sea->deviations; }
