/* Blinn-Phong lighting for the side view, whose viewer looks along the z axis. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/core/lanes_color.h"
#include "render/lighting/lights.h"

/* All linear. */
typedef struct {
    Rgb diffuse;
    Rgb highlight; /* Blinn-Phong, 1 at its peak */
    Rgb focused;   /* for the look: on the rim that faces away from a light, where a drop focuses it */
} BlinnPhongTerms;

static const float HIGHLIGHT_CUTOFF = 12.0f; /* a highlight below about exp(-this) counts as 0 */

LANES_INLINE Vectors toward_point_light(Vectors position, Floats x, Floats y)
{
    return vectors_normalize(vectors_subtract(position, (Vectors){x, y, splat(0)}));
}

LANES_INLINE Vectors halfway_to_viewer(Vectors wi)
{
    return vectors_normalize(vectors_add(wi, vectors_of(0, 0, 1)));
}

/* Adds color * max(n . wi, 0) and color * (n . h)^e, with h the half vector and e = 2^squarings (Blinn,
 * 1977). The highlight is not normalised, and point lights do not fall off. */
LANES_INLINE void blinn_phong_add(BlinnPhongTerms *sum, Rgb color, Vectors wi, Vectors halfway,
                                  Vectors normal, int squarings)
{
    Floats cosine = vectors_dot(normal, halfway);
    Ints shines = cosine > 1 - HIGHLIGHT_CUTOFF / (float)(1 << squarings);
    if (!squarings || lanes_any(shines))
        sum->highlight = rgb_add_scaled(sum->highlight, color,
                                        blinn_phong(lanes_keep(shines, lanes_positive(cosine)), squarings));
    sum->diffuse = rgb_add_scaled(sum->diffuse, color, lanes_positive(vectors_dot(normal, wi)));
    sum->focused =
        rgb_add_scaled(sum->focused, color, lanes_square(lanes_positive(-normal.x * wi.x - normal.y * wi.y)));
}

LANES_INLINE BlinnPhongTerms blinn_phong_none(void)
{
    return (BlinnPhongTerms){rgb_of(0, 0, 0), rgb_of(0, 0, 0), rgb_of(0, 0, 0)};
}

/* The sum over all lights. */
LANES_INLINE BlinnPhongTerms blinn_phong_terms(LightList lights, Floats x, Floats y, Vectors normal,
                                               int squarings)
{
    BlinnPhongTerms sum = blinn_phong_none();
    for (const LightState *source = lights.items; source < lights.items + lights.count; source++) {
        Vectors wi = vectors_splat(source->direction), halfway = vectors_splat(source->halfway);
        if (source->is_point) {
            wi = toward_point_light(vectors_splat(source->position), x, y);
            halfway = halfway_to_viewer(wi);
        }
        blinn_phong_add(&sum, rgb_splat(source->color), wi, halfway, normal, squarings);
    }
    return sum;
}
