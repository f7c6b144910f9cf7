#include "render/water/ripples.h"

#include "scene/repeats.h"
#include "water/common/sea/sea.h"

/* A cascade's tile is this many of its longest waves across, and its shortest span this many cells. */
enum { CASCADE_CELLS = 256, WAVES_PER_TILE = 14, CELLS_PER_WAVE = 3 };
/* Metres. Shorter waves move too fast for a film's frames, and count as roughness. */
static const double SHORTEST_WAVE = 0.02;
static const double CAPILLARY_VARIANCE = 2e-4; /* of their slopes, for each m/s of wind */
static const double PIXELS_PER_WAVE = 2;       /* with fewer, a wave does not show */

struct RippleBand {
    const Sea *sea;
    Rect tile;
    double longest, variance;
};

RippleSpectrum ripple_spectrum_create(const Scene *scene, const Water *water, Wind wind, ThreadPool *pool,
                                      Arena *arena)
{
    RippleSpectrum spectrum = {.bands = ARENA_ARRAY(arena, RippleBand, MAX_CASCADES),
                               .variance = (float)(CAPILLARY_VARIANCE * wind.speed)};
    SeaSettings settings = sea_settings(scene, water);
    settings.wind = wind;
    settings.columns *= max_int(water->layer_factor, 1);
    settings.rows *= max_int(water->layer_factor, 1);
    while (spectrum.count < MAX_CASCADES && TAU / sea_band_end(&settings) > 1.5 * SHORTEST_WAVE) {
        double start = sea_band_end(&settings), side = WAVES_PER_TILE * TAU / start;
        settings.width = repeat_length(side, water->rect.width, water->edges[SIDE_LEFT]);
        settings.height = repeat_length(side, water->rect.height, water->edges[SIDE_TOP]);
        settings.columns = settings.rows = CASCADE_CELLS;
        settings.band_start = start;
        settings.band_end = TAU / max_double(side * CELLS_PER_WAVE / CASCADE_CELLS, SHORTEST_WAVE);
        settings.key = random_branch(settings.key, (uint64_t)CASCADE_CELLS * CASCADE_CELLS);
        const Sea *sea = sea_create(&settings, pool, arena);
        double slope = sea_deviations(sea).slope;
        spectrum.bands[spectrum.count++] = (RippleBand){
            sea, {water->rect.x, water->rect.y, settings.width, settings.height}, TAU / start, slope * slope};
        spectrum.variance += (float)(slope * slope);
    }
    return spectrum;
}

Ripples ripples_create(const RippleSpectrum *spectrum, double time, double pixel_size, ThreadPool *pool,
                       Arena *arena)
{
    Ripples ripples = {.variance = spectrum->variance, .finer_variance = spectrum->variance};
    for (int i = 0; i < spectrum->count && spectrum->bands[i].longest > PIXELS_PER_WAVE * pixel_size; i++) {
        const RippleBand *band = &spectrum->bands[i];
        size_t cells = (size_t)CASCADE_CELLS * CASCADE_CELLS;
        float *x = arena_adopt(arena, memory_allocate(2 * cells, sizeof *x)), *y = x + cells;
        sea_evaluate(band->sea, (SeaField){SEA_SLOPE_X, time, x}, (SeaField){SEA_SLOPE_Y, time, y}, pool);
        ripples.cascades[ripples.count++] =
            (RippleCascade){{x, CASCADE_CELLS, CASCADE_CELLS, band->tile, true, true},
                            {y, CASCADE_CELLS, CASCADE_CELLS, band->tile, true, true},
                            (float)band->longest,
                            (float)band->variance};
        ripples.finer_variance = max_float(ripples.finer_variance - (float)band->variance, 0);
    }
    return ripples;
}
