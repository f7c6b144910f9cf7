#include "water/sea/whitecaps.h"

#include <string.h>

#include "base/math/maths.h"
#include "water/common/rows.h"
#include "water/sea/whitecaps_kernel.h"

static const double STEPS_PER_WAVE = 24;    /* instants of birth in the peak's period */
static const double BREAKING_BAND = 2.5;    /* times the breaking wavenumber; shorter waves add under 3% */
static const double LIVES_TO_VANISH = 3.5;  /* (1 − t / 3.5)³ is 37% at t = 1 */
static const double MIN_COMPRESSION = 0.05; /* gentler water never breaks */
static const double BIRTH_SOFTNESS = 0.7;   /* deviations past the threshold at which foam is solid */
static const double TYPICAL_BIRTH = 0.65;   /* of the way there */
static const double MIN_THRESHOLD = 0.5;    /* deviations */
static const float FIRST_BREAKING = 3.7f, FULL_BREAKING = 8; /* m/s of wind */
static const double MIN_COVERAGE = 1e-5;
/* Seconds. Fitted so that the mean of the foam, at its default life, is the coverage. */
static const double WHITE_SECONDS = 1.55;

enum { MAX_MEMORY = 400, CELL_MULTIPLE = 32 };

struct Whitecaps {
    const Sea *sea;
    int columns, rows;  /* of that sea, which needs only enough cells for the waves that break */
    double step;        /* seconds between births */
    int64_t loop_steps; /* even; 0 outside a loop */
    int memory;         /* steps after which a birth is gone */
    float threshold, softness;
    bool started;
    int64_t latest; /* the step that `later` holds */
    float *earlier, *later, *compression[2], *between;
};

/* The share of the sea that is white (Monahan and O'Muircheartaigh 1980). Light winds break no waves. */
static double observed_coverage(double wind_speed)
{
    return 3.84e-6 * portable_pow(wind_speed, 3.41) *
           smoothstep(FIRST_BREAKING, FULL_BREAKING, (float)wind_speed);
}

/* A spectrum cannot tell how often its waves break, so the threshold comes from the observed coverage. By
 * Rice's formula, a point passes u deviations about ωp·exp(−u² / 2) / π times a second. */
static double threshold_in_deviations(double coverage, double peak)
{
    double level = sqrt(max_double(2 * portable_log(WHITE_SECONDS * peak / PI / coverage), 0));
    return max_double(level - TYPICAL_BIRTH * BIRTH_SOFTNESS, MIN_THRESHOLD);
}

static int cells_for(double wavenumber, double length, int most)
{
    return min_int(CELL_MULTIPLE * floor_within(wavenumber * length / PI / CELL_MULTIPLE + 1, 1, most), most);
}

Whitecaps *whitecaps_create(const SeaSettings *sea, WhitecapSettings settings, ThreadPool *threads,
                            Arena *arena)
{
    double coverage =
        observed_coverage(sea->wind.speed) * settings.amount * sea->choppiness * sea->choppiness;
    if (coverage < MIN_COVERAGE) return NULL;
    SeaSettings coarse = *sea;
    coarse.band_end = BREAKING_BAND * sea_breaking_wavenumber(sea);
    coarse.columns = cells_for(coarse.band_end, sea->width, sea->columns);
    coarse.rows = cells_for(coarse.band_end, sea->height, sea->rows);
    double peak = wind_spectrum(&sea->wind, sea->gravity).peak, seconds = LIVES_TO_VANISH * settings.life;
    Whitecaps *caps = ARENA_ARRAY(arena, Whitecaps, 1);
    *caps = (Whitecaps){.sea = sea_create(&coarse, threads, arena),
                        .columns = coarse.columns,
                        .rows = coarse.rows,
                        .step = TAU / peak / STEPS_PER_WAVE};
    if (sea->period > 0) {
        caps->loop_steps = 2 * (int64_t)whole_repeats(min_double(sea->period / caps->step / 2, 1e15));
        caps->step = sea->period / (double)caps->loop_steps;
    }
    caps->memory = floor_within(seconds / caps->step + 0.5, 1, MAX_MEMORY);
    double deviation = sea_deviations(caps->sea).compression;
    caps->threshold = (float)max_double(deviation * threshold_in_deviations(coverage, peak), MIN_COMPRESSION);
    caps->softness = (float)(BIRTH_SOFTNESS * max_double(deviation, 1e-3));
    float **arrays[] = {&caps->earlier, &caps->later, &caps->compression[0], &caps->compression[1],
                        &caps->between};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = ARENA_ARRAY(arena, float, caps->columns * caps->rows);
    return caps;
}

static SeaField compression_at(const Whitecaps *caps, int64_t step, float *values)
{
    if (caps->loop_steps) step = (step % caps->loop_steps + caps->loop_steps) % caps->loop_steps;
    return (SeaField){SEA_COMPRESSION, (double)step * caps->step, values};
}

/* An even step shares its transform with the next, always, since the pairing shows in the last bits. */
static void take_step(Whitecaps *caps, ThreadPool *threads)
{
    int64_t step = ++caps->latest;
    if (step % 2 == 0)
        sea_evaluate(caps->sea, compression_at(caps, step, caps->compression[0]),
                     compression_at(caps, step + 1, caps->compression[1]), threads);
    WhitecapStep births = {caps->later,   caps->compression[step % 2 != 0], caps->earlier,
                           caps->columns, 1 / (float)caps->memory,          caps->threshold,
                           caps->softness};
    rows_for_each(caps->columns, caps->rows, KERNEL_PICK(whitecaps_step_row), &births, threads);
    caps->earlier = caps->later;
    caps->later = births.after;
}

void whitecaps_add(Whitecaps *caps, double time, const float *gain, const Surface *surface,
                   ThreadPool *threads)
{
    double steps = time / caps->step;
    int64_t wanted = floor_count(steps) + 1, first = wanted - caps->memory - 2;
    if (!caps->started || caps->latest > wanted || caps->latest < first) {
        memset(caps->later, 0, (size_t)caps->columns * (size_t)caps->rows * sizeof(float));
        caps->latest = first - (first % 2 != 0) - 1;
        caps->started = true;
    }
    while (caps->latest < wanted)
        take_step(caps, threads);
    WhitecapBlend blend = {caps->earlier, caps->later, caps->between, caps->columns,
                           (float)max_double(snap_count(steps) - (double)(wanted - 1), 0)};
    rows_for_each(caps->columns, caps->rows, KERNEL_PICK(whitecaps_blend_row), &blend, threads);
    WhitecapSpread spread = {caps->between,      caps->columns, caps->rows,       gain,
                             surface->whitecaps, surface->foam, surface->columns, surface->rows};
    rows_for_each(spread.columns, spread.rows, KERNEL_PICK(whitecaps_spread_row), &spread, threads);
}
