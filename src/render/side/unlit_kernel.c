/* Flat and bevel shading. */
#include "render/particles/lanes_tint.h"
#include "render/side/lanes_froth.h"

static const float BEVEL_WHITENESS = 0.8f; /* of the light copy */
static const float BEVEL_SHADOW = 0.25f;   /* the dark copy's brightness */

/* The light copy lies up and to the left, the dark one opposite. Only what sticks out is drawn, so neither
 * shows through a translucent liquid. */
LANES_INLINE Rgba bevel_at(const SideFrame *frame, const LiquidTile *liquid, int at, float offset, Rgb top,
                           Floats coverage)
{
    Floats slope_x = lanes_load(liquid->field.slope_x + at), slope_y = lanes_load(liquid->field.slope_y + at);
    Floats lean = (slope_x + slope_y) / lanes_sqrt(slope_x * slope_x + slope_y * slope_y + 1e-12f);
    Floats copy = edge_coverage(lanes_load(liquid->inside + at) + lanes_abs(lean) * offset, frame->antialias);
    Rgb color =
        rgb_select(lean > 0.0f, rgb_whiten(top, splat(BEVEL_WHITENESS)), rgb_scale(top, splat(BEVEL_SHADOW)));
    return rgba_premultiply(color, copy * lanes_load(liquid->clip + at) - coverage);
}

static const float FLAT_FOAM = 0.5f;        /* the opacity at which foam shows, */
static const float FLAT_FOAM_SLOPE = 0.12f; /* and by how much that changes over a pixel of the scene */

/* Foam has an edge, as all else has in these shadings. */
LANES_INLINE Floats flat_foam(const SideFrame *frame, const Interior *interior, int at)
{
    return edge_coverage((froth_opacity(interior, frame->pixel, at) - FLAT_FOAM) *
                             (frame->pixel / FLAT_FOAM_SLOPE),
                         frame->antialias);
}

void KERNEL(liquid_shade_unlit)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                                Tile *restrict tile)
{
    bool bevel = liquid->has_rim && layer->material->shading == SHADING_BEVEL;
    float offset = bevel_offset(frame, layer);
    Rgb top = srgb_splat(layer->top), bottom = srgb_splat(layer->bottom);
    Floats top_alpha = splat(layer->top.alpha), bottom_alpha = splat(layer->bottom.alpha);
    FOR_LISTED (at, liquid->shown) {
        Floats depth_fraction = lanes_load(liquid->depth_fraction + at),
               coverage = lanes_load(liquid->coverage + at);
        Rgb color = rgb_mix(top, bottom, depth_fraction);
        Floats alpha = lanes_mix(top_alpha, bottom_alpha, depth_fraction);
        Rgb edge = top;
        if (liquid->has_tints) {
            color = tint_color(&liquid->tints, at, color);
            alpha = tint_alpha(&liquid->tints, at, alpha);
            edge = tint_color(&liquid->tints, at, top);
        }
        if (liquid->has_interior && liquid->interior.has_froth) {
            Floats foam = flat_foam(frame, &liquid->interior, at);
            color = rgb_mix(color, srgb_splat(layer->foam), foam);
            alpha = lanes_mix(alpha, splat(1), foam);
        }
        Rgba pixels = rgba_premultiply(color, alpha * coverage);
        if (bevel && lanes_any(coverage < 1.0f))
            pixels = rgba_add(pixels, bevel_at(frame, liquid, at, offset, edge, coverage));
        tile_composite(tile, at, pixels);
    }
}
