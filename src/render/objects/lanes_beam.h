/* Which boxes a ray cone, or a tile of them, may touch. */
#pragma once

#include "render/objects/lanes_primitives.h"

/* Along each axis, it spans from low + t * low_rate to high + t * high_rate at each distance t up to its
 * limit. */
typedef struct {
    Vectors low, high, low_rate, high_rate;
    Floats limit;
} Envelope;

/* Metres by which an envelope is wider than its rays, against rounding. */
#define ENVELOPE_MARGIN 1e-3f

/* Grows by `reach` diameters of a cone. */
LANES_INLINE Envelope envelope_widen(Envelope envelope, Floats width, Floats spread, float reach)
{
    width = width * reach + ENVELOPE_MARGIN;
    spread *= reach;
    Vectors widths = {width, width, width}, spreads = {spread, spread, spread};
    return (Envelope){vectors_subtract(envelope.low, widths), vectors_add(envelope.high, widths),
                      vectors_subtract(envelope.low_rate, spreads), vectors_add(envelope.high_rate, spreads),
                      envelope.limit};
}

LANES_INLINE Envelope envelope_of_axis(const Rays *rays)
{
    return (Envelope){rays->origin, rays->origin, rays->direction, rays->direction, rays->limit};
}

/* All within `reach` diameters of each cone's axis. */
LANES_INLINE Envelope envelope_of(const Rays *rays, float reach)
{
    return envelope_widen(envelope_of_axis(rays), rays->width, rays->spread, reach);
}

LANES_INLINE Envelope envelope_empty(void)
{
    Vectors most = vectors_of(1e18f, 1e18f, 1e18f), least = vectors_of(-1e18f, -1e18f, -1e18f);
    return (Envelope){most, least, most, least, splat(-1)};
}

/* A NaN in `b` adds nothing. */
LANES_INLINE Envelope envelope_union(Envelope a, Envelope b)
{
    return (Envelope){vectors_min(b.low, a.low), vectors_max(b.high, a.high),
                      vectors_min(b.low_rate, a.low_rate), vectors_max(b.high_rate, a.high_rate),
                      lanes_max(b.limit, a.limit)};
}

/* Lane by lane, around the live rays of `count` vectors, `stride` apart. */
LANES_INLINE Envelope envelope_around(const Rays *rays, int count, int stride, float reach)
{
    Envelope all = envelope_empty();
    Floats width = splat(0), spread = splat(0);
    for (int v = 0; v < count * stride; v += stride) {
        Ints live = rays[v].limit >= 0.0f;
        if (!lanes_any(live)) continue;
        Envelope own = envelope_of_axis(&rays[v]);
        if (!lanes_all(live)) {
            Vectors none = vectors_of(NAN, NAN, NAN);
            own.low = own.high = vectors_select(live, own.low, none);
            own.low_rate = own.high_rate = vectors_select(live, own.low_rate, none);
        }
        all = envelope_union(all, own);
        width = lanes_max(lanes_keep(live, rays[v].width), width);
        spread = lanes_max(lanes_keep(live, rays[v].spread), spread);
    }
    return envelope_widen(all, width, spread, reach);
}

/* An envelope, ready to be tested. */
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

LANES_INLINE Beam beam_of(Envelope e)
{
    return (Beam){{beam_axis(e.low.x, e.high.x, e.low_rate.x, e.high_rate.x),
                   beam_axis(e.low.y, e.high.y, e.low_rate.y, e.high_rate.y),
                   beam_axis(e.low.z, e.high.z, e.low_rate.z, e.high_rate.z)},
                  e.limit};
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

/* Visits the objects whose boxes a beam touches, in an order that only the tree sets. */
typedef struct {
    Ints touching; /* the lanes that touch the object */
    Object object;
    uint32_t waiting[BVH_MAX_DEPTH + 1];
    int count;
} ObjectWalk;

LANES_INLINE void walk_begin(ObjectWalk *walk, const Primitives *primitives)
{
    walk->waiting[0] = 0;
    walk->count = primitives->count != 0;
}

/* False at the end. */
LANES_INLINE bool walk_next(ObjectWalk *walk, const Primitives *primitives, const Beam *beam)
{
    const BvhNode *nodes = primitives->bvh.nodes;
    while (walk->count) {
        uint32_t at = walk->waiting[--walk->count];
        while (lanes_any(walk->touching = beam_touches(beam, &nodes[at].box))) {
            if (nodes[at].count) {
                walk->object = primitives->objects[primitives->bvh.order[nodes[at].index]];
                return true;
            }
            walk->waiting[walk->count++] = nodes[at++].index;
        }
    }
    return false;
}
