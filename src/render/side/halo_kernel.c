/* The light that a glowing liquid throws on the air above its surface and around its droplets. */
#include "render/core/lanes_tile.h"
#include "render/side/frame.h"

/* In pixels of the scene. */
static const float HALO_REACH = 90;

static bool lights_tile(const SideFrame *frame, const Profile *water, const Tile *tile)
{
    float reach = HALO_REACH * frame->pixel;
    return tile_touches(tile, (Bounds){water->rect.left - reach, water->extent.low - reach,
                                       water->rect.right + reach, water->extent.high + reach});
}

static bool field_lights_tile(const LiquidField *field, const Tile *tile)
{
    return tile_touches(tile, field->extent) &&
           KERNEL(lattice_range)(&field->view, field->halo, tile).high > 0;
}

bool KERNEL(halo_touches)(const SideFrame *frame, const Layer *layer, const MetaballBand *band,
                          const Tile *tile)
{
    if (layer->halo_strength == 0) return false;
    for (int i = 0; i < layer->water_count; i++)
        if (lights_tile(frame, &layer->waters[i], tile)) return true;
    for (NearFields near = fields_near(layer, tile); near.next < near.end; near.next++)
        if (field_lights_tile(&layer->fields[*near.next], tile)) return true;
    return KERNEL(metaballs_range)(band, tile).high > 0;
}

static const float SIDEWAYS_FALLOFF = 1.6f; /* times faster past the water's ends */
static const float WIDE_GLOW = 0.3f;        /* the weights of proximity^2 and proximity^4 */
static const float NEAR_GLOW = 0.9f;

static const float SURFACE_GLOW = 2.8f; /* in units of the droplets' field */

/* It follows the swell, since every ripple would otherwise throw a streak straight up. The falloff is a
 * polynomial that ends at HALO_REACH. */
static void add_surface_glow(const SideFrame *frame, const Profile *water, const Tile *tile, float *field)
{
    float per_reach = 1 / (HALO_REACH * frame->pixel);
    for (int first = 0; first < TILE_WIDTH; first += LANES) {
        Floats x = tile_x(tile, first), level = water->rect.top - lanes_load(water->swell + tile->x + first);
        Floats beside =
            lanes_positive(lanes_max(water->rect.left - x, x - water->rect.right)) * SIDEWAYS_FALLOFF;
        Floats y = tile_y(tile, first);
        for (int at = first; at < TILE_PIXELS; at += TILE_WIDTH, y += 1.0f) {
            Floats distance = lanes_sqrt(beside * beside + lanes_square(y - level));
            Floats proximity = lanes_positive(1.0f - distance * per_reach);
            Floats glow = proximity * proximity * (WIDE_GLOW + NEAR_GLOW * proximity * proximity);
            lanes_store(field + at, lanes_load(field + at) + SURFACE_GLOW * glow);
        }
    }
}

static const float HALF_GLOW = 2.6f; /* the field at which the halo is half as strong as it can be */

void KERNEL(halo_draw)(const SideFrame *frame, const Layer *layer, const MetaballBand *band, Tile *tile)
{
    MetaballTile field;
    if (KERNEL(metaballs_range)(band, tile).high > 0)
        KERNEL(metaballs_interpolate)(band, tile, &field);
    else
        memset(field.value, 0, sizeof field.value);
    for (const Profile *water = layer->waters; water < layer->waters + layer->water_count; water++)
        if (lights_tile(frame, water, tile)) add_surface_glow(frame, water, tile, field.value);
    for (NearFields near = fields_near(layer, tile); near.next < near.end; near.next++) {
        const LiquidField *own = &layer->fields[*near.next];
        if (!field_lights_tile(own, tile)) continue;
        alignas(64) float glow[TILE_PIXELS];
        KERNEL(lattice_sample)(&own->view, own->halo, tile, glow);
        for (int at = 0; at < TILE_PIXELS; at += LANES)
            lanes_store(field.value + at, lanes_load(field.value + at) + lanes_load(glow + at));
    }

    Rgb faint = srgb_splat(layer->vivid), bright = srgb_splat(layer->top);
    float strength = layer->halo_strength;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats light = lanes_positive(lanes_load(field.value + at));
        if (!lanes_any(light > 0.0f)) continue;
        light = light / (light + HALF_GLOW);
        tile_composite(
            tile, at,
            rgba_premultiply(rgb_mix(faint, bright, light * light), lanes_saturate(light * strength)));
    }
}
