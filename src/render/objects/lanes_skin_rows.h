/* A skin is smooth and has no thin parts, so the rows of a tile can share their hits on it. */
#pragma once

#include "render/objects/lanes_rows.h"
#include "render/objects/lanes_skin.h"

/* A traced row's hit on a skin. */
typedef struct {
    Ints clear, covered;
    Vectors origin; /* of its rays, where it is either */
    SkinHit hit;    /* where it is covered */
} SkinRow;

static const float MAX_DEPTH_STEP = 8;      /* pixels between two rows that are interpolated */
static const float MAX_NORMAL_STEP = 0.45f; /* likewise, in radians */

/* Marches only the lanes where the rows `above` and `below` disagree, or a hand could lie between them. */
LANES_INLINE bool march_between(const Primitives *primitives, size_t first, uint32_t bones, const Rays *rays,
                                const SkinRow *above, const SkinRow *below, float down, SkinHit *hit)
{
    float thinnest = 2 * primitives->capsules[CAPSULE_RADIUS][first + BONE_HAND];
    Vectors apart = vectors_subtract(below->origin, above->origin);
    Ints is_fine = vectors_dot(apart, apart) < thinnest * thinnest,
         smooth = is_fine & above->covered & below->covered;
    const SkinHit *a = &above->hit, *b = &below->hit;
    SkinHit between = {0};
    if (lanes_any(smooth)) {
        Vectors turn = vectors_subtract(b->normal, a->normal);
        between = (SkinHit){splat(1), lanes_mix(a->distance, b->distance, splat(down)),
                            vectors_add(a->normal, vectors_scale(turn, splat(down))),
                            lanes_mix(a->is_arm, b->is_arm, splat(down))};
        smooth &= (lanes_abs(b->distance - a->distance) < MAX_DEPTH_STEP * rays->width) &
                  (vectors_dot(turn, turn) < MAX_NORMAL_STEP * MAX_NORMAL_STEP) &
                  (between.distance < rays->limit);
    }
    Ints wanted = (rays->limit >= 0.0f) & ~smooth & ~(is_fine & above->clear & below->clear);
    if (lanes_any(wanted) && KERNEL(skin_march)(primitives, first, bones, rays, wanted, hit)) {
        *hit = (SkinHit){lanes_select(smooth, between.coverage, hit->coverage),
                         lanes_select(smooth, between.distance, hit->distance),
                         vectors_select(smooth, between.normal, hit->normal),
                         lanes_select(smooth, between.is_arm, hit->is_arm)};
        return true;
    }
    if (!lanes_any(smooth)) return false;
    *hit = between;
    hit->coverage = lanes_keep(smooth, splat(1));
    return true;
}
