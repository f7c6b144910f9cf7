#include "ray_probe.h"

#include "render/objects/lanes_primitives.h"

static void set_lane(Vectors *vectors, int lane, Vector value)
{
    vectors->x[lane] = (float)value.x;
    vectors->y[lane] = (float)value.y;
    vectors->z[lane] = (float)value.z;
}

void KERNEL(ray_probe)(const Primitives *primitives, const ProbeRay *rays, bool as_tile, ProbeHit *hits)
{
    Rays packed[TILE_VECTORS] = {0};
    PrimitiveHits found[TILE_VECTORS] = {0};
    for (int i = 0; i < TILE_PIXELS; i++) {
        Rays *vector = &packed[i / LANES];
        int lane = i % LANES;
        set_lane(&vector->origin, lane, rays[i].origin);
        set_lane(&vector->direction, lane, rays[i].direction);
        vector->width[lane] = (float)rays[i].width;
        vector->spread[lane] = (float)rays[i].spread;
        vector->limit[lane] = (float)rays[i].limit;
    }
    if (as_tile) KERNEL(objects_intersect_tile)(primitives, packed, found);
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (!as_tile) KERNEL(objects_intersect)(primitives, &packed[v], &found[v]);
        Floats occluded = KERNEL(objects_occluded)(primitives, &packed[v]);
        const PrimitiveHits *hit = &found[v];
        for (int lane = 0; lane < LANES; lane++) {
            ProbeHit *result = &hits[v * LANES + lane];
            *result = (ProbeHit){0};
            if (hit->albedo.alpha[lane] > 0)
                *result = (ProbeHit){hit->albedo.alpha[lane],
                                     hit->distance[lane],
                                     hit->albedo.color.red[lane],
                                     {hit->normal.x[lane], hit->normal.y[lane], hit->normal.z[lane]},
                                     0};
            result->occluded = occluded[lane];
        }
    }
}
