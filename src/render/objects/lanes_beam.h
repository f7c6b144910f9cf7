/* Which boxes a ray cone, or a tile of them, may touch. */
#pragma once

#include "render/objects/lanes_primitives.h"

/* Along one axis, a beam spans from low + t * low_rate to high + t * high_rate at distance t. */
typedef struct {
    Floats low, high, per_low_rate, per_high_rate;
} BeamAxis;

typedef struct {
    BeamAxis axes[3];
    Floats limit;
} Beam;

/* Never infinite, so that no product with it is NaN. */
LANES_INLINE Floats reciprocal_of_rate(Floats rate)
{
    return 1.0f / lanes_select(lanes_abs(rate) < 1e-12f, splat(1e-12f), rate);
}

LANES_INLINE BeamAxis beam_axis(Floats low, Floats high, Floats low_rate, Floats high_rate)
{
    return (BeamAxis){low, high, reciprocal_of_rate(low_rate), reciprocal_of_rate(high_rate)};
}

/* Metres by which a beam is wider than its rays, against rounding. */
#define BEAM_MARGIN 1e-3f

/* A beam for each lane. It is twice as wide as the cone, which is as far as a shape's soft edge reaches. */
LANES_INLINE Beam beam_of(const Rays *rays)
{
    Vectors o = rays->origin, d = rays->direction;
    Floats width = rays->width + BEAM_MARGIN, spread = rays->spread;
    return (Beam){{beam_axis(o.x - width, o.x + width, d.x - spread, d.x + spread),
                   beam_axis(o.y - width, o.y + width, d.y - spread, d.y + spread),
                   beam_axis(o.z - width, o.z + width, d.z - spread, d.z + spread)},
                  rays->limit};
}

/* Narrows the distances at which the beam overlaps a slab. */
LANES_INLINE void beam_clip(const BeamAxis *axis, Floats low, Floats high, Floats *near, Floats *far)
{
    Floats reaches = (low - axis->high) * axis->per_high_rate,
           passes = (high - axis->low) * axis->per_low_rate;
    Ints rises = axis->per_high_rate > 0.0f, falls = axis->per_low_rate < 0.0f;
    *near = lanes_max(*near, lanes_max(lanes_keep(rises, reaches), lanes_keep(falls, passes)));
    *far = lanes_min(lanes_select(rises, *far, reaches), lanes_min(lanes_select(falls, *far, passes), *far));
}

/* Rounding never makes it true of a box and false of one around it. */
LANES_INLINE Ints beam_touches(const Beam *beam, const Aabb *box)
{
    Floats near = splat(0), far = beam->limit;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        beam_clip(&beam->axes[i], splat(box->low[i]), splat(box->high[i]), &near, &far);
    return near <= far;
}

/* Visits a tree's leaves in its own order, whatever the beam. */
typedef struct {
    uint32_t waiting[BVH_MAX_DEPTH + 1];
    int count;
} BvhWalk;

LANES_INLINE void walk_begin(BvhWalk *walk, const Bvh *bvh)
{
    walk->waiting[0] = 0;
    walk->count = bvh->nodes != NULL;
}

/* The next leaf that any lane touches, with those lanes; or NULL. */
LANES_INLINE const BvhNode *walk_next(BvhWalk *walk, const Bvh *bvh, const Beam *beam, Ints *touching)
{
    while (walk->count) {
        uint32_t at = walk->waiting[--walk->count];
        while (lanes_any(*touching = beam_touches(beam, &bvh->nodes[at].box))) {
            if (bvh->nodes[at].count) return &bvh->nodes[at];
            walk->waiting[walk->count++] = bvh->nodes[at++].index;
        }
    }
    return NULL;
}
