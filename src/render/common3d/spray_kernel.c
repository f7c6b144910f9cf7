#include "render/common3d/spray.h"

#include <stdlib.h>

#include "base/simd/lanes_vector.h"
#include "render/core/lanes_tile.h"
#include "render/particles/lanes_tint.h"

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

/* A drop is a lens: dark where it faces the light, and bright on its far side. That is painted, not
 * traced. The glint is Blinn-Phong with exponent 32. */
LANES_INLINE Rgba shade(const Spray *spray, const SprayLayer *layer, const TintTile *tints, int at,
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
            /* The field's excess is read as the square of a ball's height, whatever its size. */
            Floats height = lanes_saturate(excess * HEIGHT_PER_EXCESS + steepness * 0.5f),
                   lean = -lanes_sqrt(1.0f - height) / (steepness + 0.002f);
            Rgba pixels =
                lit ? shade(spray, &spray->layers[i], tints, at,
                            vectors_normalize((Vectors){slope_x * lean, slope_y * lean, lanes_sqrt(height)}))
                    : rgba_splat((SrgbColor){1, 1, 1, 1});
            if (tints) coverage *= 1.0f - lanes_load(tints->fade + at);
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
