/* Shafts of light under the surface of a lit liquid. */
#include "render/core/lanes_rows.h"
#include "render/side/lanes_lit.h"

/* In pixels of the scene. */
static const float SHAFT_DEPTH = 210, SHAFT_SPACING = 190;
/* Shafts lean as sunlight from the upper left does once the surface has bent it. */
static const float SHAFT_LEAN = 0.32f;

static const float MAX_SHAFT_FRACTION = 0.75f; /* of the water's depth */

static float shaft_reach(const SideFrame *frame, const Profile *water)
{
    return min_float(SHAFT_DEPTH * frame->pixel, MAX_SHAFT_FRACTION * (water->rect.bottom - water->rect.top));
}

static const float SHAFT_MAX_ALPHA = 0.96f;    /* a more opaque liquid has none */
static const float SHAFT_PER_TRANSPARENCY = 5; /* their strength, for each unit of alpha below that */

/* Only light makes shafts, and only in liquid that lets it through. */
static float shaft_strength(const SideFrame *frame, const Layer *layer)
{
    return frame->lights.count
               ? clamp_float((SHAFT_MAX_ALPHA - layer->top.alpha) * SHAFT_PER_TRANSPARENCY, 0, 1)
               : 0;
}

bool KERNEL(shafts_touch)(const SideFrame *frame, const Layer *layer, const Profile *water, const Tile *tile)
{
    return water && shaft_strength(frame, layer) > 0 &&
           (float)tile->y < water->rect.top + shaft_reach(frame, water);
}

static const float SHAFT_ONSET = 26;        /* pixels of the scene over which they fade in */
static const float SHAFT_WHITENESS = 0.55f; /* they have the top colour, this much paler */
static const float SHAFT_BRIGHTNESS = 0.28f;
static const float SHAFT_SWAY = 1.3f; /* for each pixel of swell */
static const float SHAFT_FAN = 0.1f;  /* the slope by which the sines diverge */

LANES_INLINE Rgb shaft_color(const SideFrame *frame, const Layer *layer)
{
    return rgb_scale(rgb_whiten(srgb_splat(layer->top), splat(SHAFT_WHITENESS)),
                     splat(SHAFT_BRIGHTNESS * shaft_strength(frame, layer)));
}

/* Three sines, from -1 to 1, with whole numbers of waves across the water. */
LANES_INLINE Floats shaft_pattern(Floats across, Floats fan, float waves)
{
    return lanes_sin_turns((across + fan) * waves) * 0.42f +
           lanes_sin_turns(across * (2 * waves + 1) + 0.3f) * 0.34f +
           lanes_sin_turns((across - 0.5f * fan) * (5 * waves + 3) + 0.7f) * 0.24f;
}

/* Shafts of light stand still under still water and sway with the swell above them. Their waves fit the
 * water's width, so that a wrapped row tiles. */
typedef struct {
    const Profile *water;
    float height, waves;
    float per_width, per_reach, per_onset;
} Shafts;

LANES_INLINE Shafts shafts_of(const SideFrame *frame, const Profile *water)
{
    float per_width = 1 / (water->rect.right - water->rect.left);
    return (Shafts){.water = water,
                    .height = water->rect.bottom - water->rect.top,
                    .waves = floorf(1 / (per_width * SHAFT_SPACING * frame->pixel) + 1),
                    .per_width = per_width,
                    .per_reach = 1 / shaft_reach(frame, water),
                    .per_onset = 1 / (SHAFT_ONSET * frame->pixel)};
}

LANES_INLINE Floats shaft_fade(Shafts shafts, Floats depth)
{
    return lanes_positive(1.0f - depth * shafts.per_reach);
}

LANES_INLINE bool shafts_reach(Shafts shafts, Floats depth_fraction)
{
    Floats depth = depth_fraction * shafts.height;
    return lanes_any((shaft_fade(shafts, depth) > 0.0f) & (depth > 0.0f));
}

/* The place in their pattern, in widths of the water. */
LANES_INLINE Floats shaft_across(Shafts shafts, const Tile *tile, int at, Floats depth_fraction)
{
    const Profile *water = shafts.water;
    Floats depth = depth_fraction * shafts.height;
    Floats sway = lanes_load(water->swell + tile_column(tile, at)) * shaft_fade(shafts, depth) * SHAFT_SWAY;
    return (tile_x(tile, at) - water->rect.left - depth * SHAFT_LEAN + sway) * shafts.per_width -
           water->drift;
}

LANES_INLINE Floats shaft_pattern_at(Shafts shafts, Floats across, Floats depth_fraction)
{
    return shaft_pattern(across, depth_fraction * shafts.height * (SHAFT_FAN * shafts.per_width),
                         shafts.waves);
}

/* From 0 to 1. */
LANES_INLINE Floats shaft_weight(Shafts shafts, Floats pattern, Floats depth_fraction)
{
    Floats depth = depth_fraction * shafts.height;
    return lanes_square((pattern * 0.5f + 0.5f) * shaft_fade(shafts, depth)) *
           lanes_saturate(depth * shafts.per_onset);
}

static void add_row_shafts(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                           const Tile *tile, AlbedoTile *restrict albedos)
{
    Shafts shafts = shafts_of(frame, liquid->water);
    Rgb pale = shaft_color(frame, layer);
    const float *depths = liquid->depth_fraction;
    Floats across[TILE_PIXELS / LANES], patterns[TILE_PIXELS / LANES];
    VectorList reached;
    reached.count = 0;
    FOR_LISTED (at, liquid->shown) {
        if (!shafts_reach(shafts, lanes_load(depths + at))) continue;
        reached.at[reached.count++] = (uint16_t)at;
        across[at / LANES] = shaft_across(shafts, tile, at, lanes_load(depths + at));
    }
    FOR_LISTED (at, reached)
        patterns[at / LANES] = shaft_pattern_at(shafts, across[at / LANES], lanes_load(depths + at));
    FOR_LISTED (at, reached) {
        Rgb *color = &albedos->lanes[at / LANES].color;
        *color =
            rgb_add_scaled(*color, pale, shaft_weight(shafts, patterns[at / LANES], lanes_load(depths + at)));
    }
}

Rgb KERNEL(shafts_weigh_level)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                               const Tile *tile, float *restrict weights)
{
    if (!KERNEL(shafts_touch)(frame, layer, liquid->water, tile)) {
        memset(weights, 0, TILE_PIXELS * sizeof *weights);
        return rgb_of(0, 0, 0);
    }
    Shafts shafts = shafts_of(frame, liquid->water);
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH)
        FOR_TILE_ROW (x)
            lanes_store(weights + first + x,
                        shaft_across(shafts, tile, x, lanes_load(liquid->depth_fraction + first)));
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(weights + at, shaft_pattern_at(shafts, lanes_load(weights + at),
                                                   lanes_load(liquid->depth_fraction + at)));
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH)
        FOR_TILE_ROW (x)
            lanes_store(weights + first + x, shaft_weight(shafts, lanes_load(weights + first + x),
                                                          lanes_load(liquid->depth_fraction + first)));
    return shaft_color(frame, layer);
}

/* In a water made of particles they lean by the height in the picture too, or a steep face would fold them.
 */
static void add_field_shafts(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                             const Tile *tile, AlbedoTile *restrict albedos)
{
    Bounds rect = layer->patterns;
    float per_width = 1 / (rect.right - rect.left),
          waves = floorf(1 / (per_width * SHAFT_SPACING * frame->pixel) + 1);
    Rgb pale = shaft_color(frame, layer);
    FOR_LISTED (at, liquid->shown) {
        Floats depth = lanes_load(liquid->interior.depth + at);
        Floats fade = lanes_positive(
            1.0f - lanes_max(depth * (1 / SHAFT_DEPTH),
                             lanes_load(liquid->depth_fraction + at) * (1 / MAX_SHAFT_FRACTION)));
        if (!lanes_any(fade > 0.0f)) continue;
        Floats down = 0.5f * (tile_y(tile, at) - rect.top + depth * frame->pixel);
        Floats pattern = shaft_pattern((tile_x(tile, at) - rect.left - down * SHAFT_LEAN) * per_width,
                                       depth * (frame->pixel * SHAFT_FAN * per_width), waves);
        Floats shaft =
            lanes_square((pattern * 0.5f + 0.5f) * fade) * lanes_saturate(depth * (1 / SHAFT_ONSET));
        albedos->lanes[at / LANES].color = rgb_add_scaled(albedos->lanes[at / LANES].color, pale, shaft);
    }
}

void KERNEL(shafts_add)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                        const Tile *tile, AlbedoTile *albedos)
{
    if (shaft_strength(frame, layer) == 0) return;
    if (liquid->water) add_row_shafts(frame, layer, liquid, tile, albedos);
    if (liquid->has_interior) add_field_shafts(frame, layer, liquid, tile, albedos);
}
