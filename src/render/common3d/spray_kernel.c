#include "render/common3d/spray.h"

#include <stdlib.h>

#include "base/simd/lanes_vector.h"
#include "render/common3d/lanes_behind.h"
#include "render/particles/lanes_tint.h"
#include "render/texture/lanes_noise.h"

MetaballBand *KERNEL(spray_begin_band)(const Spray *spray, int band)
{
    MetaballBand *bands = NEW_ARRAY(MetaballBand, spray->layer_count);
    for (int i = 0; i < spray->layer_count; i++)
        bands[i] = KERNEL(metaballs_sum_band)(&spray->layers[i].droplets, band, spray->width);
    return bands;
}

static const float RIM_SHARPNESS = 1.6f; /* the rim is full where 1 - normal.z is 1 / this */
static const float FAR_SIDE_GAIN = 1.2f;
static const float RIM_DARKENING = 0.25f;
static const float MIN_BRIGHTNESS = 0.2f;
static const float GLINT_GAIN = 1.4f;
static const float RIM_OPACITY = 0.6f;

/* A drop of a murky liquid is dark where it faces the light, and bright on its far side. That is painted, not
 * traced. The glint is Blinn-Phong with exponent 32. */
LANES_INLINE Rgba shade_murky(const Spray *spray, const SprayLayer *layer, const TintTile *tints, int at,
                              Vectors normal)
{
    Rgb body = rgb_splat(layer->body);
    Floats alpha = splat(layer->body.alpha);
    if (tints) {
        Floats weight = lanes_load(tints->weight + at);
        Rgb own = rgb_scale(tint_color(tints, at, rgb_of(0, 0, 0)), 1.0f / lanes_max(weight, splat(1e-6f)));
        body = rgb_mix(body, rgb_multiply(rgb_to_linear(own), rgb_splat(layer->light)), weight);
        alpha = tint_alpha(tints, at, alpha);
    }
    Vectors wi = vectors_splat(spray->key_direction),
            halfway = vectors_normalize(vectors_add(wi, vectors_of(0, 0, 1)));
    Floats highlight = blinn_phong(lanes_max(vectors_dot(normal, halfway), splat(0.5f)), 5);
    Floats far_side = -(normal.x * wi.x + normal.y * wi.y),
           rim = lanes_saturate((1.0f - normal.z) * RIM_SHARPNESS);
    Rgb light = rgb_scale(
        body, lanes_max(1.0f + far_side * FAR_SIDE_GAIN - rim * RIM_DARKENING, splat(MIN_BRIGHTNESS)));
    light = rgb_add_scaled(light, rgb_splat(spray->key_color), highlight * (GLINT_GAIN * layer->gloss));
    return rgba_premultiply(light, lanes_mix(alpha, splat(1), lanes_saturate(rim * RIM_OPACITY + highlight)));
}

static const float DARK_RING = 0.72f, DARK_RING_LIGHT = 0.1f; /* its opacity, and its share of the light */
static const float CRESCENT = 0.7f, SKY_RIM = 0.5f;           /* opacities */
static const float FINE_SPARKLE = 0.4f; /* more light, from the glints in what is too small to resolve */
static const float CLEAR_GLINT = 4;     /* times the light's colour */

/* A clear drop is a lens, through whose middle the picture shows. Nearer its outline it shows what lies far
 * aside: dim ground on the side of the light, and the light itself in a crescent opposite. At the outline it
 * mirrors the sky. `fine` drops are too small to resolve, and all that averages to white. */
LANES_INLINE Rgba shade_clear(const Spray *spray, const SprayLayer *layer, Vectors normal, Floats fine)
{
    Vectors wi = vectors_splat(spray->key_direction),
            halfway = vectors_normalize(vectors_add(wi, vectors_of(0, 0, 1)));
    Rgb light = rgb_splat(layer->light), tinted = rgb_multiply(light, rgb_splat(layer->tint));
    Floats aside = 1.0f - normal.z, far_side = -(normal.x * wi.x + normal.y * wi.y);
    Rgba color = rgba_premultiply(rgb_scale(rgb_splat(layer->body), splat(DARK_RING_LIGHT)),
                                  DARK_RING * lanes_smoothstep(0.08f, 0.5f, aside));
    color = rgba_over(rgba_premultiply(rgb_scale(tinted, splat(1.25f)),
                                       0.07f + CRESCENT * lanes_smoothstep(0.2f, 0.65f, far_side)),
                      color);
    color = rgba_over(rgba_premultiply(rgb_scale(light, 1.0f + fine * FINE_SPARKLE),
                                       lanes_max(SKY_RIM * lanes_smoothstep(0.55f, 0.9f, aside), fine)),
                      color);
    Floats glint = blinn_phong(lanes_max(vectors_dot(normal, halfway), splat(0.7f)), 6) * layer->gloss;
    return (Rgba){rgb_add_scaled(color.color, rgb_splat(spray->key_color), glint * CLEAR_GLINT),
                  lanes_mix(color.alpha, splat(1), lanes_saturate(glint))};
}

/* The field's change over a pixel at the outline of a drop whose radius is 2.5 pixels, and 1. */
static const float RESOLVED_STEEPNESS = 0.27f, FINE_STEEPNESS = 0.6f;
static const float FINE_OPACITY = 0.8f;
static const float LENS_SHIFT = 2.2f; /* mean radii by which the picture moves at a drop's outline */

static Rgba shade(const Spray *spray, const SprayLayer *layer, const TintTile *tints, int at, Vectors normal,
                  Floats steepness, Floats coverage, Tile *tile)
{
    if (layer->clear == 0) return shade_murky(spray, layer, tints, at, normal);
    Floats clear = tints ? layer->clear * (1.0f - lanes_load(tints->weight + at)) : splat(layer->clear);
    if (layer->behind) {
        float shift = -LENS_SHIFT * (layer->mean_radius - MIN_LENS_RADIUS);
        behind_refract(layer->behind, tile, at, normal.x * shift, normal.y * shift, coverage * clear);
    }
    float specks = 1 - smoothstep(MIN_LENS_RADIUS, 2 * MIN_LENS_RADIUS,
                                  layer->mean_radius); /* a stream's edge is steep too */
    Rgba lens =
        shade_clear(spray, layer, normal,
                    FINE_OPACITY * specks * lanes_smoothstep(RESOLVED_STEEPNESS, FINE_STEEPNESS, steepness));
    return layer->clear == 1 && !tints ? lens
                                       : rgba_mix(shade_murky(spray, layer, tints, at, normal), lens, clear);
}

static bool layer_touches(const Spray *spray, const MetaballBand *field, const Tile *tile)
{
    return KERNEL(metaballs_range)(field, tile).high >= 0.5f * spray->threshold;
}

bool KERNEL(spray_touches)(const Spray *spray, const MetaballBand *bands, const Tile *tile)
{
    for (int i = 0; i < spray->layer_count; i++)
        if (layer_touches(spray, &bands[i], tile)) return true;
    return bins_touch(&spray->sprites.bins, tile);
}

static const float HEIGHT_PER_EXCESS = 2.3f; /* about 1 / (FIELD_PEAK - the default threshold) */

static const float BELL_WIDTH = 1.7f; /* in radii of its drops */

/* The square of the normal's z. For a lone drop of any size, that is the field's excess. Where many overlap
 * in a stream, the field is a bell of their own width s, and s sqrt(2 ln(field / threshold)) is a round
 * profile. */
LANES_INLINE Floats squared_height(const Spray *spray, const SprayLayer *layer, Floats excess,
                                   Floats steepness)
{
    Floats field = lanes_positive(excess) + spray->threshold,
           lean = BELL_WIDTH * layer->mean_radius * steepness / field;
    /* 4 (x^(1/4) - 1) stands in for ln x, and it is taken half a pixel further in. */
    Floats depth = 8.0f * (lanes_sqrt(lanes_sqrt(field / spray->threshold)) - 1.0f) + steepness / field;
    return lanes_min(lanes_saturate(excess * HEIGHT_PER_EXCESS + steepness * 0.5f),
                     depth / (depth + lean * lean + 1e-12f));
}

static const float STREAM_RIPPLES = 0.42f; /* their slope */

/* A stream is ribbed along its length. The noise is moved by the field, which changes fastest across the
 * stream, and from frame to frame as its drops pass. */
LANES_INLINE Vectors add_ripples(const SprayLayer *layer, const Tile *tile, int at, Floats excess,
                                 Vectors normal)
{
    float per_radius = 0.8f / layer->mean_radius;
    Floats shift = lanes_sqrt(lanes_sqrt(lanes_positive(excess))),
           strength = STREAM_RIPPLES * lanes_saturate(excess - 0.4f);
    Floats x = tile_x(tile, at) * per_radius + shift, y = tile_y(tile, at) * per_radius + shift;
    normal.x += lanes_tiled_noise(x, y, 0, 0, 1) * strength;
    normal.y += lanes_tiled_noise(y, x, 0, 0, 2) * strength;
    return vectors_normalize(normal);
}

static void draw_layers(const Spray *spray, const MetaballBand *bands, bool lit, Tile *tile)
{
    MetaballTile field;
    TintTile tint_tile;
    for (int i = 0; i < spray->layer_count; i++) {
        const Cel *cel = spray->layers[i].cel;
        if ((cel && cel->toon) || !layer_touches(spray, &bands[i], tile)) continue;
        KERNEL(metaballs_interpolate)(&bands[i], tile, &field);
        const TintTile *tints = spray->layers[i].droplets.tints ? &tint_tile : NULL;
        if (tints) KERNEL(metaballs_tint)(&spray->layers[i].droplets, NULL, tile, &tint_tile);
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            Floats excess = lanes_load(field.value + at) - spray->threshold;
            Floats slope_x = lanes_load(field.slope_x + at), slope_y = lanes_load(field.slope_y + at);
            Floats steepness = lanes_sqrt(slope_x * slope_x + slope_y * slope_y + 1e-12f),
                   coverage = edge_coverage(excess / steepness, spray->antialias);
            if (!lanes_any(coverage > 0.0f)) continue;
            if (tints) coverage *= 1.0f - lanes_load(tints->fade + at);
            Floats height = squared_height(spray, &spray->layers[i], excess, steepness),
                   lean = -lanes_sqrt(1.0f - height) / (steepness + 0.002f);
            Vectors normal = vectors_normalize((Vectors){slope_x * lean, slope_y * lean, lanes_sqrt(height)});
            if (spray->layers[i].behind) normal = add_ripples(&spray->layers[i], tile, at, excess, normal);
            Rgba pixels = lit ? shade(spray, &spray->layers[i], tints, at, normal, steepness, coverage, tile)
                              : rgba_splat((SrgbColor){1, 1, 1, 1});
            tile_composite(tile, at, rgba_scale(pixels, coverage));
        }
    }
}

void KERNEL(spray_draw)(const Spray *spray, const MetaballBand *bands, Tile *tile)
{
    draw_layers(spray, bands, true, tile);
}

void KERNEL(spray_paint)(const Spray *spray, Tile *tile)
{
    for (int i = 0; i < spray->layer_count; i++)
        if (spray->layers[i].cel) KERNEL(cel_draw)(spray->layers[i].cel, tile);
    KERNEL(sprites_draw)(&spray->sprites, (LightList){0}, spray->antialias, tile);
}

void KERNEL(spray_store_cels)(const Spray *spray, size_t band, ImageShape picture)
{
    Tile tile;
    MetaballTile field;
    TintTile tints;
    CelSample sample = {0};
    for (const SprayLayer *layer = spray->layers; layer < spray->layers + spray->layer_count; layer++) {
        if (!layer->cel) continue;
        MetaballBand sums = KERNEL(metaballs_sum_band)(&layer->droplets, (int)band, spray->width);
        for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, picture);
             tile_next(&tile, picture)) {
            if (!layer_touches(spray, &sums, &tile)) continue;
            KERNEL(metaballs_interpolate)(&sums, &tile, &field);
            for (int at = 0; at < TILE_PIXELS; at += LANES) {
                Floats slope_x = lanes_load(field.slope_x + at), slope_y = lanes_load(field.slope_y + at);
                Floats inside = (lanes_load(field.value + at) - spray->threshold) /
                                lanes_sqrt(slope_x * slope_x + slope_y * slope_y + 1e-12f);
                lanes_store(sample.coverage + at, edge_coverage(inside, spray->antialias));
            }
            sample.tints = layer->cel->toon && layer->droplets.tints ? &tints : NULL;
            if (sample.tints) KERNEL(metaballs_tint)(&layer->droplets, NULL, &tile, &tints);
            KERNEL(cel_store)(layer->cel, &tile, &sample);
        }
        free(sums.nodes);
    }
}

void KERNEL(spray_add_to_mask)(const Spray *spray, const MetaballBand *bands, Tile *tile)
{
    draw_layers(spray, bands, false, tile);
    if (!bins_touch(&spray->sprites.bins, tile)) return;
    KERNEL(sprites_draw)(&spray->sprites, (LightList){0}, spray->antialias, tile);
    memcpy(tile->red, tile->alpha, sizeof tile->red);
}
