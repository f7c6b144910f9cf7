/* Lit shading in the side view. It is an illustration of light in liquid, not a simulation: only the
 * Blinn-Phong terms follow a model, and the rest is chosen for the look. */
#include "render/core/lanes_rows.h"
#include "render/particles/lanes_tint.h"
#include "render/side/lanes_froth.h"
#include "render/side/lanes_lit.h"

static const float SURFACE_FALLOFF = 1.6f; /* its slope at the surface */
static const float FALLOFF_EASING = 0.6f;  /* one less, so that it ends at the bottom colour */

/* A parabola stands in for Beer-Lambert: light dies away fastest just under the surface. */
LANES_INLINE Albedo albedo_at_depth(const Layer *layer, Floats depth_fraction)
{
    Floats murk = depth_fraction * (SURFACE_FALLOFF - FALLOFF_EASING * depth_fraction);
    return (Albedo){rgb_mix(srgb_splat(layer->top), srgb_splat(layer->bottom), murk),
                    lanes_mix(splat(layer->top.alpha), splat(layer->bottom.alpha), murk)};
}

static void albedo_by_depth(const Layer *layer, const LiquidTile *liquid, AlbedoTile *restrict albedos)
{
    if (layer->material->preset == PRESET_WATER) {
        FOR_LISTED (at, liquid->shown)
            albedos->lanes[at / LANES] = albedo_at_depth(layer, lanes_load(liquid->depth_fraction + at));
        return;
    }
    /* The other presets decorate the whole tile. */
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        albedos->lanes[at / LANES] = albedo_at_depth(layer, lanes_load(liquid->depth_fraction + at));
}

static void add_tints(const LiquidTile *liquid, AlbedoTile *restrict albedos)
{
    const TintTile *tints = &liquid->tints;
    FOR_LISTED (at, liquid->shown) {
        Albedo *albedo = &albedos->lanes[at / LANES];
        *albedo = (Albedo){tint_color(tints, at, albedo->color), tint_alpha(tints, at, albedo->opacity)};
    }
}

static const float CLOUD_WHITENESS = 0.42f; /* from the top colour toward the foam's */

/* Fine air scatters light back before the depth can take it, and foam scatters nearly all. */
static void add_froth(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                      AlbedoTile *restrict albedos)
{
    const Interior *interior = &liquid->interior;
    Rgb milky = srgb_splat(srgb_mix(layer->top, layer->foam, CLOUD_WHITENESS));
    FOR_LISTED (at, liquid->shown) {
        Albedo *albedo = &albedos->lanes[at / LANES];
        Floats cloud = cloud_opacity(interior, at), foam = foam_opacity(interior, frame->pixel, at);
        albedo->color = rgb_mix(rgb_mix(albedo->color, milky, cloud), srgb_splat(layer->foam), foam);
        albedo->opacity = lanes_mix(albedo->opacity, splat(1), lanes_max(cloud, foam));
    }
}

static const float MIST_WHITENESS = 0.85f;
static const float POCKET_OPACITY = 0.92f; /* of the liquid's own */
static const float POCKET_DEPTH = 0.52f; /* the far wall of the most enclosed has the colour of this depth */

/* The far wall of a pocket stands behind the bodies, and mist in front of them. */
static void composite_haze(const Layer *layer, const LiquidTile *liquid, Tile *restrict tile)
{
    Rgb pale = srgb_splat(srgb_mix(layer->top, layer->foam, MIST_WHITENESS));
    float opacity = POCKET_OPACITY * max_float(layer->top.alpha, layer->bottom.alpha);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats air = 1.0f - lanes_load(liquid->coverage + at),
               pocket = lanes_load(liquid->interior.pocket + at);
        Rgb wall = rgb_mix(srgb_splat(layer->top), srgb_splat(layer->bottom), pocket * POCKET_DEPTH);
        Floats shown = pocket * (2.0f - pocket) * lanes_saturate(air * 4.0f) * opacity;
        tile_store(tile, at, rgba_over(tile_load(tile, at), rgba_premultiply(wall, shown)));
        tile_composite(tile, at, rgba_premultiply(pale, lanes_load(liquid->interior.mist + at) * air));
    }
}

static const float SWELL_REFRACTION = 2; /* scales the shift, for each pixel of swell */

/* A wave is a lens for the water under it. */
static void refract_by_swell(const Layer *layer, const LiquidTile *liquid, const Tile *tile,
                             Refraction *restrict refraction)
{
    const float *swell = liquid->water->swell;
    float strength = SWELL_REFRACTION * (float)layer->material->refraction;
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH)
        FOR_TILE_ROW (x) {
            int at = first + x;
            Floats depth_fraction = lanes_load(liquid->depth_fraction + at);
            Floats lens = lanes_load(swell + tile_column(tile, x)) * depth_fraction *
                          lanes_square(1.0f - depth_fraction) * lanes_load(liquid->coverage + at);
            lanes_store(refraction->x + at, lanes_load(refraction->x + at) + lens * strength);
        }
}

static const float BODY_VEIL = 0.42f; /* the weight of the second */

static const float MIN_POWER_BASE = 0.05f; /* keeps the 16th power from turning subnormal */

/* How much a liquid hides of the background, and of bodies. */
typedef struct {
    Floats far, near;
} Veil;

/* Bodies stand nearer than the background, so less liquid hides them: a blend of opacity^16 and the
 * opacity. */
LANES_INLINE Veil veil_of(Floats opacity, Floats coverage)
{
    Floats far = opacity * coverage,
           near = lanes_square(lanes_square(lanes_max(opacity, splat(MIN_POWER_BASE))));
    return (Veil){far, lanes_mix(lanes_square(near * near) * coverage, far, splat(BODY_VEIL))};
}

/* A `blank` tile is known to be clear. */
LANES_INLINE void composite_liquid(Rgb lit, Veil veil, bool blank, Tile *tile, int at)
{
    Rgb color = {lanes_saturate(lit.red), lanes_saturate(lit.green), lanes_saturate(lit.blue)};
    if (blank) {
        tile_store(tile, at, rgba_premultiply(color, veil.far));
        return;
    }
    Rgba behind = tile_load(tile, at);
    color = rgb_add_scaled(rgb_scale(color, lanes_mix(veil.far, veil.near, behind.alpha)), behind.color,
                           1.0f - veil.near);
    tile_store(tile, at, (Rgba){color, behind.alpha + veil.far * (1.0f - behind.alpha)});
}

LANES_INLINE void composite_level_rows(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                                       bool blank, Tile *restrict tile)
{
    alignas(64) float weights[TILE_PIXELS];
    Rgb pale = KERNEL(shafts_weigh_level)(frame, layer, liquid, tile, weights);
    Rgb level = level_exposure(frame, layer->material, splat(0), splat(0)), lights[TILE_PIXELS / LANES];
    bool varies = frame->lights.has_points;
    if (varies) KERNEL(expose_level)(frame, layer->material, tile, &liquid->shown, lights);
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH) {
        Albedo albedo = albedo_at_depth(layer, lanes_load(liquid->depth_fraction + first));
        Veil veil = veil_of(albedo.opacity, splat(1));
        FOR_TILE_ROW (x) {
            int at = first + x;
            Rgb color = rgb_add_scaled(albedo.color, pale, lanes_load(weights + at));
            composite_liquid(rgb_multiply(color, varies ? lights[at / LANES] : level), veil, blank, tile, at);
        }
    }
}

/* Deep in a spring row of plain water, where a row of pixels has one depth. */
static void shade_level_rows(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                             Tile *restrict tile)
{
    if (liquid->on_blank)
        composite_level_rows(frame, layer, liquid, true, tile);
    else
        composite_level_rows(frame, layer, liquid, false, tile);
}

LANES_INLINE void composite_shown(const LiquidTile *liquid, const AlbedoTile *albedos, bool blank,
                                  Tile *restrict tile)
{
    FOR_LISTED (at, liquid->shown) {
        Albedo albedo = albedos->lanes[at / LANES];
        composite_liquid(albedo.color, veil_of(albedo.opacity, lanes_load(liquid->coverage + at)), blank,
                         tile, at);
    }
}

static void shade_shown(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                        Tile *restrict tile, Refraction *restrict refraction)
{
    AlbedoTile albedos;
    albedo_by_depth(layer, liquid, &albedos);
    KERNEL(shafts_add)(frame, layer, liquid, tile, &albedos);
    if (layer->material->preset != PRESET_WATER)
        KERNEL(preset_decorate)(frame, layer, liquid, tile, &albedos);
    if (liquid->has_interior && liquid->interior.has_froth) add_froth(frame, layer, liquid, &albedos);
    if (liquid->has_tints) add_tints(liquid, &albedos);
    KERNEL(lighting_add)(frame, layer, liquid, tile, &albedos, refraction);
    bool hazy = liquid->has_interior && liquid->interior.has_haze;
    if (hazy) composite_haze(layer, liquid, tile);
    if (liquid->on_blank && !hazy)
        composite_shown(liquid, &albedos, true, tile);
    else
        composite_shown(liquid, &albedos, false, tile);
}

void KERNEL(liquid_shade_lit)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                              Tile *tile, Refraction *refraction)
{
    if (liquid->water && !liquid->has_rim && layer->material->preset == PRESET_WATER)
        shade_level_rows(frame, layer, liquid, tile);
    else
        shade_shown(frame, layer, liquid, tile, refraction);
    if (refraction && liquid->water && frame->backdrop->plate.samples)
        refract_by_swell(layer, liquid, tile, refraction);
}

bool KERNEL(liquid_has_uniform_rows)(const SideFrame *frame, const Layer *layer, Occupancy occupancy,
                                     const Tile *tile)
{
    if (occupancy.kind == OCCUPANCY_NONE) return true;
    if (occupancy.kind == OCCUPANCY_EDGE) return false;
    if (occupancy.kind == OCCUPANCY_DENSE && layer->droplets.tints) return false;
    if (occupancy.field) return frame->pass == PASS_MASK || frame->pass == PASS_NORMAL;
    if (frame->pass != PASS_COLOR || layer->material->shading != SHADING_LIT) return true;
    if (occupancy.water && layer->material->preset != PRESET_WATER) return false;
    return !frame->lights.has_points && !KERNEL(shafts_touch)(frame, layer, occupancy.water, tile);
}
