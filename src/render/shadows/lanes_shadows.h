/* How much of the direct light and of the sky reaches a point, on lanes. */
#pragma once

#include "render/objects/lanes_primitives.h"
#include "render/shadows/shadows.h"

typedef enum { ON_BED, ON_WATER, ON_DECK, ON_OBJECT } ReceiverKind; /* a wall counts as bed */

/* Points that light falls on. */
typedef struct {
    ReceiverKind kind;
    Ints wanted;
    Vectors position, normal;
    Floats depth;     /* of the water over them; 0 in the air */
    Floats footprint; /* of a pixel, in metres */
} Receiver;

/* Each is 1 in the open. */
typedef struct {
    Floats direct, sky;
} Shade;

Shade KERNEL(shade_in_shadows)(const Shadows *shadows, const Receiver *receiver);

LANES_INLINE bool shadows_exist(const Shadows *shadows)
{
    return shadows->primitives->count || shadows->relief_count;
}

LANES_INLINE Shade shade_at(const Shadows *shadows, const Receiver *receiver)
{
    return shadows_exist(shadows) ? KERNEL(shade_in_shadows)(shadows, receiver) : (Shade){splat(1), splat(1)};
}

/* The fraction of a point light that passes the objects, along a straight line. */
Floats KERNEL(point_light_visibility)(const Primitives *primitives, const Receiver *receiver,
                                      const LightState *light);

/* In shadow, a water still scatters this much of the direct light from beside it. */
static const float SHADED_INSCATTER = 0.45f;

/* Scales the direct light that a water scatters under a surface that is `sunlit`. */
LANES_INLINE Floats inscatter_shade(Floats sunlit)
{
    return SHADED_INSCATTER + (1 - SHADED_INSCATTER) * sunlit;
}

LANES_INLINE Receiver surface_receiver(Ints wanted, Vectors position, Floats footprint)
{
    return (Receiver){ON_WATER, wanted, position, vectors_of(0, 0, 1), splat(0), footprint};
}

/* The fraction of the direct light that reaches a water's surface. */
LANES_INLINE Floats surface_sunlit(const Shadows *shadows, Ints wanted, Vectors position, Floats footprint)
{
    if (!shadows_exist(shadows)) return splat(1);
    Receiver receiver = surface_receiver(wanted, position, footprint);
    return KERNEL(shade_in_shadows)(shadows, &receiver).direct;
}
