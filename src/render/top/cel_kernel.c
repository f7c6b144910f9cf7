/* What the top view puts in a liquid's cel: pale shallows, dark deeps, rings along the ripples, the bank's
 * shadow, and foam on the shore. */
#include "render/texture/lanes_noise.h"
#include "render/top/lanes_top.h"
#include "render/water/lanes_foam.h"

/* In band widths. */
static const float SHALLOWS_WIDTH = 9, SHORE_FOAM = 0.9f, SHORE_SWAY = 0.9f, SWAY_LENGTH = 7, BANK_SHADOW = 3;
static const float CALM_WIDTH = 11;
static const float SHALLOWS_SHADE = 0.75f, DEEP_SHADE = 0.45f, SHADOW_SHADE = 0.45f, RIPPLE_SHADE = 0.62f;
/* The slope, and the height of a crest over its width, at which a ripple has half of its shade. */
static const float HALF_SLOPE = 0.07f, HALF_CREST = 0.012f;
static const float WHITE_CREST = 0.03f; /* at a gloss of 1 */
static const float FOAM_COVERAGE = 0.45f;

typedef struct {
    const TopFrame *frame;
    const TopWater *water;
    const Tile *tile;
    PixelMapping mapping;
    float band; /* metres */
    SurfaceTile sampled;
} WaterTile;

/* From about -1 to 1. It repeats with the water. */
LANES_INLINE Floats sway_at(const WaterTile *job, Floats x, Floats y)
{
    const Water *water = job->water->fields.constants->settings;
    Rect rect = water->rect;
    int across = floor_within(rect.width / (SWAY_LENGTH * job->band), 1, 1 << 20),
        down = floor_within(rect.height / (SWAY_LENGTH * job->band), 1, 1 << 20);
    Floats noise = lanes_tiled_noise((x - (float)rect.x) * (float)(across / rect.width),
                                     (y - (float)rect.y) * (float)(down / rect.height), across, down, 1);
    return noise * 0.6f + lanes_sin_turns(noise * 0.7f + job->water->fields.foam_phase) * 0.4f;
}

static void add_foam_patches(const WaterTile *job, CelSample *own)
{
    const TopWater *water = job->water;
    SplineTile foam, flow_x, flow_y;
    sample_values(job->frame, &water->foam, job->tile, &foam);
    Ints shows = {0};
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        shows |= lanes_load(foam.value + at) > MIN_FOAM;
    if (!lanes_any(shows)) return;
    sample_values(job->frame, &water->flow_x, job->tile, &flow_x);
    sample_values(job->frame, &water->flow_y, job->tile, &flow_y);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats x = world_x(job->mapping, job->tile, at), y = world_y(job->mapping, job->tile, at);
        Floats amount = lanes_load(foam.value + at);
        if (water->fields.constants->has_open_edge) amount *= open_edge_fade(water->fields.constants, x, y);
        FoamPoint point = {.position = {x, y, splat(0)},
                           .amount = amount,
                           .flow_x = lanes_load(flow_x.value + at),
                           .flow_y = lanes_load(flow_y.value + at),
                           .footprint = splat(job->band)};
        Floats coverage = KERNEL(foam_at)(&water->fields, &point, NULL).coverage;
        lanes_store(own->foam + at, lanes_max(lanes_load(own->foam + at), coverage - FOAM_COVERAGE));
    }
}

/* From -1 to 1. It is flat about zero, so that faint ripples do not fray the edges of the bands. */
LANES_INLINE Floats eased(Floats value, float half)
{
    Floats ratio = lanes_clamp(value * (1 / half), -100, 100), cube = ratio * ratio * ratio;
    return cube / (lanes_abs(cube) + 1.0f);
}

static void sample_tones(const WaterTile *job, CelSample *own)
{
    const TopWater *water = job->water;
    const WaterConstants *constants = water->fields.constants;
    const SurfaceTile *sampled = &job->sampled;
    SplineTile crests;
    sample_values(job->frame, &water->crests, job->tile, &crests);
    float per_band = 1 / job->band, per_depth = 1 / max_float(constants->mean_depth, 1e-3f);
    float whiteness = (float)constants->settings->material.gloss / WHITE_CREST;
    Vector light = water->toward_light;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats x = world_x(job->mapping, job->tile, at), y = world_y(job->mapping, job->tile, at);
        Floats bank = outline_distance(constants, water->banks, x, y) * per_band, shore = bank,
               shade = splat(0);
        if (top_water_may_be_dry(water)) {
            Floats depth = lanes_load(sampled->depth.value + at);
            Floats rise = lanes_sqrt(lanes_square(lanes_load(sampled->bed.slope_x + at)) +
                                     lanes_square(lanes_load(sampled->bed.slope_y + at)));
            shore = lanes_min(shore, depth * per_band / (rise + 0.02f));
            shade = lanes_clamp((1.0f - depth * per_depth) * SHALLOWS_SHADE, -DEEP_SHADE, SHALLOWS_SHADE);
        }
        /* Cells step along a curved bank, and so do the ripples beside it. */
        Floats calm = lanes_smoothstep(0, CALM_WIDTH, shore), crest = lanes_load(crests.value + at) * calm;
        Floats facing = -(lanes_load(sampled->surface.slope_x + at) * (float)light.x +
                          lanes_load(sampled->surface.slope_y + at) * (float)light.y);
        Floats ripple = (eased(crest, HALF_CREST) + eased(facing * calm, HALF_SLOPE)) * RIPPLE_SHADE;
        Floats foam = crest * whiteness * (1.0f + 0.6f * eased(facing, HALF_SLOPE)) - 1.0f;
        Ints near = shore < SHALLOWS_WIDTH;
        if (lanes_any(near)) {
            Floats sway = sway_at(job, x, y) * SHORE_SWAY;
            Floats fading = lanes_saturate(1.0f - bank * (1 / SHALLOWS_WIDTH));
            shade = lanes_mix(shade, SHALLOWS_SHADE + 0.12f * sway, fading);
            foam = lanes_select(near, lanes_max(foam, SHORE_FOAM + sway * 0.6f + ripple - shore), foam);
            Floats lit =
                outline_distance(constants, water->banks, x + (float)light.x * BANK_SHADOW * job->band,
                                 y + (float)light.y * BANK_SHADOW * job->band);
            shade = lanes_mix(shade, splat(-SHADOW_SHADE), lanes_saturate(1.2f - lit * per_band * 0.5f));
        }
        lanes_store(own->shade + at, shade + ripple * lanes_select(ripple > 0.0f, splat(1), splat(0.55f)));
        lanes_store(own->foam + at, foam);
    }
    if (water->fields.foam.values) add_foam_patches(job, own);
}

/* A higher water hides a lower one, whatever its liquid. */
static void add_water(const TopFrame *frame, const TopWater *water, Cel *cel, const Tile *tile,
                      CelSample *sum)
{
    WaterTile job;
    job.frame = frame;
    job.water = water;
    job.tile = tile;
    job.mapping = mapping_of(frame);
    job.band = cel->band * job.mapping.pixel;
    alignas(64) float outline[TILE_PIXELS];
    Ints shows = {0};
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        lanes_store(outline + at, outline_coverage(job.mapping, water, tile, at));
        shows |= lanes_load(outline + at) > 0.0f;
    }
    if (!lanes_any(shows)) return;
    bool is_own = water->cel == cel, has_tones = is_own && cel->toon,
         may_be_dry = top_water_may_be_dry(water);
    CelSample own;
    if (has_tones || (is_own && may_be_dry))
        KERNEL(surface_sample_tile)(&water->sampler, tile->x, tile->y, SPLINE_SLOPES, &job.sampled);
    if (has_tones) sample_tones(&job, &own);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats wet = is_own && may_be_dry ? wet_coverage(job.mapping, &job.sampled, at) : splat(is_own);
        Floats before = lanes_load(sum->coverage + at), hidden = lanes_load(outline + at);
        lanes_store(sum->coverage + at, lanes_mix(before, wet, hidden));
        if (!has_tones) continue;
        Ints wins = sum->has_foam ? hidden > 0.0f : splat_int(-1);
        lanes_store(sum->shade + at,
                    lanes_select(wins, lanes_load(own.shade + at), lanes_load(sum->shade + at)));
        lanes_store(sum->foam + at,
                    lanes_select(wins, lanes_load(own.foam + at), lanes_load(sum->foam + at)));
    }
    sum->has_foam |= has_tones;
}

void KERNEL(top_store_cels)(void *top_frame, size_t band)
{
    const TopFrame *frame = top_frame;
    ImageShape picture = frame->request->image->shape;
    Tile tile;
    CelSample sample;
    for (int i = 0; i < frame->cel_count; i++)
        for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, picture);
             tile_next(&tile, picture)) {
            bool started = false;
            for (const TopWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
                if (!tile_touches(&tile, water->bounds) || !(started || water->cel == frame->cels[i]))
                    continue;
                if (!started) memset(&sample, 0, sizeof sample);
                started = true;
                add_water(frame, water, frame->cels[i], &tile, &sample);
            }
            if (started) KERNEL(cel_store)(frame->cels[i], &tile, &sample);
        }
    KERNEL(spray_store_cels)(&frame->spray, band, picture);
}
