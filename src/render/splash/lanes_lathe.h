/* Where rays cross a Lathe, on lanes. Rays are given from the splash's axis. */
#pragma once

#include "render/objects/lanes_primitives.h"
#include "render/splash/splash.h"
#include "render/texture/lanes_noise.h"

static const float NO_CROSSING = 1e9f;

/* The first and the last along each ray; NO_CROSSING where there is none. */
typedef struct {
    Floats first, last;
} Crossings;

typedef struct {
    Floats along, bearing; /* from 0 at the bottom to 1 at the top; turns from +x */
    Vectors normal;        /* outward */
    Vectors round, up;     /* unit tangents */
} LathePoint;

/* Within 0.001 of the angle from +x, from 0 to 1. */
LANES_INLINE Floats lanes_bearing(Floats x, Floats y)
{
    Floats ratio = (lanes_abs(y) - lanes_abs(x)) / (lanes_abs(y) + lanes_abs(x) + 1e-20f);
    Floats turns = 0.125f + ratio * (0.1562f - 0.0312f * ratio * ratio);
    turns = lanes_select(x < 0.0f, 0.5f - turns, turns);
    return lanes_select(y < 0.0f, 1.0f - turns, turns);
}

/* A lumpy lathe is a round one whose radius each ray scales by the noise where it passes the axis. */
LANES_INLINE Floats lathe_swelling(const SplashShape *splash, const Lathe *lathe, const Rays *rays,
                                   Floats nearest)
{
    if (lathe->lumps == 0) return splat(1);
    Vectors d = rays->direction, o = rays->origin;
    Floats side = (o.x * d.y - o.y * d.x) / lanes_sqrt(d.x * d.x + d.y * d.y + 1e-12f) * (1 / splash->width);
    Floats up =
        lanes_clamp((o.z + d.z * nearest - lathe->bottom) * (1 / splash->width) - lathe->rise, -99, 99);
    side = lanes_clamp(side, -99, 99);
    return 1.0f + lathe->lumps * (lanes_tiled_noise(side * 3.0f, up * 3.2f, 0, 0, splash->seed) +
                                  0.5f * lanes_tiled_noise(side * 10.0f, up * 9.0f, 0, 0, splash->seed + 1));
}

/* Each segment is a cone, x^2 + y^2 = (r + k z)^2, which is a quadratic in the distance. That is measured
 * from the ray's nearest point to the middle of the lathe, to keep its precision. */
static inline Crossings lathe_cross(const SplashShape *splash, const Lathe *lathe, const Rays *rays)
{
    Crossings found = {splat(NO_CROSSING), splat(-NO_CROSSING)}, none = {found.first, found.first};
    if (!(lathe->top > lathe->bottom)) return none;
    Vectors d = rays->direction, o = rays->origin;
    float half = (lathe->top - lathe->bottom) / 2, reach = lathe_reach(lathe);
    o.z -= lathe->bottom + half;
    Floats start = -vectors_dot(o, d);
    o = vectors_add(o, vectors_scale(d, start));
    Floats a = d.x * d.x + d.y * d.y, b = o.x * d.x + o.y * d.y, c = o.x * o.x + o.y * o.y;
    float bound = sqrtf(reach * reach + half * half);
    Ints near = (rays->limit > lanes_positive(start - bound)) & (start > -bound) &
                (c * a - b * b <= reach * reach * a) & (c + o.z * o.z < bound * bound);
    if (!lanes_any(near)) return none;
    Floats swelling = lathe_swelling(splash, lathe, rays, start - b / (a + 1e-12f));
    float step = 2 * half / LATHE_SEGMENTS;
    /* A ray is within reach of the axis for `span` above and below the height `middle`. */
    Floats per_a = 1.0f / (a + 1e-12f), middle = o.z + half - d.z * b * per_a;
    Floats span = lanes_abs(d.z) * per_a * lanes_sqrt(lanes_positive(b * b - a * (c - reach * reach))) +
                  lanes_select(a < 1e-6f, splat(NO_CROSSING), splat(0.51f * step));
    for (int i = 0; i < LATHE_SEGMENTS; i++) {
        Ints passing = near & (lanes_abs(middle - ((float)i + 0.5f) * step) < span);
        if (!lanes_any(passing)) continue;
        Floats z = o.z + (half - (float)i * step),
               k = swelling * ((lathe->radius[i + 1] - lathe->radius[i]) / step);
        Floats r = swelling * lathe->radius[i] + k * z, dr = k * d.z;
        Floats qa = a - dr * dr, qb = b - r * dr, discriminant = qb * qb - qa * (c - r * r);
        Ints real = passing & (discriminant > 0.0f);
        if (!lanes_any(real)) continue;
        Floats root = lanes_sqrt(lanes_positive(discriminant)), per_qa = 1.0f / qa;
        for (int sign = -1; sign <= 1; sign += 2) {
            Floats t = (root * (float)sign - qb) * per_qa, distance = start + t;
            /* Segments overlap a little, so that no ray slips between two. */
            Ints hit = real & (lanes_abs(z + d.z * t - step / 2) < step * 0.501f) & (distance > 0.0f) &
                       (distance < rays->limit);
            found.first = lanes_select(hit, lanes_min(found.first, distance), found.first);
            found.last = lanes_select(hit, lanes_max(found.last, distance), found.last);
        }
    }
    found.last = lanes_select(found.last > found.first + 0.01f * step, found.last, none.last);
    return found;
}

LANES_INLINE LathePoint lathe_point(const Lathe *lathe, const Rays *rays, Floats distance)
{
    Vectors p = ray_at(rays, distance);
    Floats along = lanes_saturate((p.z - lathe->bottom) * (1 / (lathe->top - lathe->bottom)));
    Floats rings = lanes_min(along * (float)LATHE_SEGMENTS, splat(LATHE_SEGMENTS - 0.001f));
    Ints ring = lanes_to_ints(rings);
    IntPairs slopes = lanes_gather_pairs(lathe->slope, ring);
    Floats slope = lanes_mix(lanes_from_bits(slopes.first), lanes_from_bits(slopes.second),
                             rings - lanes_to_floats(ring));
    Floats per_radius = 1.0f / lanes_sqrt(p.x * p.x + p.y * p.y + 1e-20f),
           level = 1.0f / lanes_sqrt(1.0f + slope * slope);
    Floats x = p.x * per_radius, y = p.y * per_radius, lean = slope * level;
    return (LathePoint){along,
                        lanes_bearing(x, y),
                        {x * level, y * level, -lean},
                        {-y, x, splat(0)},
                        {x * lean, y * lean, level}};
}

/* The normal, tilted by two slopes. */
LANES_INLINE Vectors lathe_bump(const LathePoint *point, Floats round, Floats up)
{
    return vectors_normalize(vectors_add(
        point->normal, vectors_add(vectors_scale(point->round, round), vectors_scale(point->up, up))));
}

/* Noise with `count` features round the lathe. */
LANES_INLINE Floats lathe_noise(Floats bearing, int count, Floats up, uint32_t seed)
{
    return lanes_tiled_noise(bearing * (float)count, up, count, 0, seed);
}

LANES_INLINE Rays rays_from_axis(const SplashShape *splash, const Rays *rays)
{
    Rays local = *rays;
    local.origin.x -= splash->x;
    local.origin.y -= splash->y;
    return local;
}
