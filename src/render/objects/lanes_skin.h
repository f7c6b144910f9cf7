/* Ray cones against a swimmer's skin. */
#pragma once

#include "render/objects/lanes_beam.h"
#include "render/objects/lanes_shapes.h"
#include "render/objects/skin.h"

/* Of the bones in `among`, a bit each, those that the beam may touch. `first` is the skull's index. */
LANES_INLINE uint32_t bones_touched(const Primitives *primitives, size_t first, uint32_t among,
                                    const Beam *beam)
{
    uint32_t touched = 0;
    for (; among; among &= among - 1) {
        int bone = __builtin_ctz(among);
        if (lanes_any(beam_touches(beam, &primitives->boxes[first + (size_t)bone]))) touched |= 1u << bone;
    }
    return touched;
}

/* Of those, the ones that pass near a cone around each lane's envelope. A slanting limb fills little of its
 * box. */
uint32_t KERNEL(bones_near)(const Primitives *primitives, size_t first, uint32_t among,
                            const Envelope *envelope);

enum { ALL_BONES = (1 << SKIN_BONES) - 1 };

typedef struct {
    Floats coverage, distance;
    Vectors normal; /* not of unit length */
    Floats is_arm;
} SkinHit;

/* False, with only the coverage set, if every `wanted` lane misses. */
bool KERNEL(skin_march)(const Primitives *primitives, size_t first, uint32_t bones, const Rays *rays,
                        Ints wanted, SkinHit *hit);
void KERNEL(skin_paint)(const Primitive *bones, const Rays *rays, const SkinHit *hit, Fragment *fragment);
