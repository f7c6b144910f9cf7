/* Reading the caustics map, on lanes. */
#pragma once

#include "render/texture/lanes_mip_texture.h"
#include "render/water/caustics.h"

/* From metres to texels. Past a wall the map is mirrored. */
LANES_INLINE Floats caustics_axis(Floats coordinate, CausticsAxis axis)
{
    coordinate = coordinate * axis.scale + axis.shift;
    if (axis.wraps) return lanes_fraction(coordinate * (1 / axis.length)) * axis.length + axis.start;
    return lanes_clamp(axis.length - lanes_abs(axis.length - lanes_abs(coordinate)), 0, axis.length) +
           axis.start;
}

LANES_INLINE Ints caustics_index(int width, Floats x, Floats y)
{
    return lanes_to_ints(y) * width + lanes_to_ints(x);
}

/* Bilinear, at texel coordinates that have this `index`. */
LANES_INLINE Floats caustics_blend(const uint32_t *map, Ints index, Floats x, Floats y)
{
    IntPairs pairs = lanes_gather_pairs(map, index);
    TexelQuad quad = {pairs.first,
                      pairs.second,
                      pairs.first >> 16,
                      pairs.second >> 16,
                      x - lanes_to_floats(lanes_to_ints(x)),
                      y - lanes_to_floats(lanes_to_ints(y))};
    return quad_bilinear(quad, 0xFFFF) * (1.0f / (float)CAUSTICS_UNIT);
}

LANES_INLINE Floats caustics_texels(const uint32_t *map, int width, Floats x, Floats y)
{
    return caustics_blend(map, caustics_index(width, x, y), x, y);
}

/* The blurred map, at the sharp one's texel coordinates. */
LANES_INLINE Floats blurred_texels(const Caustics *caustics, Floats x, Floats y)
{
    const float scale = 1.0f / (float)CAUSTICS_BLUR, shift = (scale - 1) / 2;
    return caustics_texels(caustics->blurred, caustics->view.width / CAUSTICS_BLUR, x * scale + shift,
                           y * scale + shift);
}

/* The irradiance relative to that under level water. `x` and `y` are where the light entered the water. */
LANES_INLINE Floats caustics_at(const Caustics *caustics, Floats x, Floats y)
{
    return caustics_texels(caustics->light, caustics->view.width, caustics_axis(x, caustics->across),
                           caustics_axis(y, caustics->down));
}

/* Texels to a pixel: up to the first the sharp map serves, at the second the blurred one, and from the third
 * the light is even. */
static const float SHARP_CAUSTICS_TEXELS = 1.5f, BLURRED_CAUSTICS_TEXELS = 5, EVEN_CAUSTICS_TEXELS = 20;

/* The same for a pixel that is `footprint` metres wide, so that distant filaments do not flicker. */
LANES_INLINE Floats caustics_filtered(const Caustics *caustics, Floats x, Floats y, Floats footprint)
{
    x = caustics_axis(x, caustics->across);
    y = caustics_axis(y, caustics->down);
    Floats texels = footprint * (float)caustics->view.scale;
    Floats blur = lanes_smoothstep(SHARP_CAUSTICS_TEXELS, BLURRED_CAUSTICS_TEXELS, texels), light = splat(0);
    if (lanes_any(blur < 1.0f))
        light = caustics_texels(caustics->light, caustics->view.width, x, y) * (1.0f - blur);
    if (!lanes_any(blur > 0.0f)) return light;
    return light + blur * lanes_mix(blurred_texels(caustics, x, y), splat(1),
                                    lanes_smoothstep(BLURRED_CAUSTICS_TEXELS, EVEN_CAUSTICS_TEXELS, texels));
}

/* The same for a tile's points, in steps as material_albedos is. */
static inline void caustics_filtered_tile(Caustics caustics, const Floats *x, const Floats *y,
                                          float footprint, Floats *light)
{
    enum { COUNT = TILE_PIXELS / LANES };
    if (footprint * (float)caustics.view.scale > SHARP_CAUSTICS_TEXELS) {
        for (int v = 0; v < COUNT; v++)
            light[v] = caustics_filtered(&caustics, x[v], y[v], splat(footprint));
        return;
    }
    Floats across[COUNT], down[COUNT];
    Ints indices[COUNT];
    for (int v = 0; v < COUNT; v++) {
        across[v] = caustics_axis(x[v], caustics.across);
        down[v] = caustics_axis(y[v], caustics.down);
        indices[v] = caustics_index(caustics.view.width, across[v], down[v]);
    }
    /* Texels to the next tile's, whose rows are too many for the CPU to follow. */
    int ahead = (int)(footprint * (float)caustics.view.scale * TILE_WIDTH);
    for (int v = 0; v < COUNT; v++) {
        __builtin_prefetch(caustics.light + indices[v][0] + ahead);
        light[v] = caustics_blend(caustics.light, indices[v], across[v], down[v]);
    }
}
