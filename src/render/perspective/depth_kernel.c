/* The perspective view's z_depth and motion passes: where the first surface is, and where it goes. */
#include "render/common3d/lanes_movement.h"
#include "render/core/lanes_passes.h"
#include "render/perspective/geometry/lanes_sea_hit.h"
#include "render/perspective/shading/lanes_splashes.h"

enum { SEA_ITERATIONS = 3 };

/* A sea is a patchwork of its tile, so the same water is sought in the next frame's. */
static Vectors sea_step(const SeaSurface *now, const SeaSurface *next, Vectors position, Floats width)
{
    SeaFootprint footprint = round_footprint(width);
    SeaPoint before, after;
    KERNEL(sea_at)(now, position.x, position.y, &footprint, false, &before);
    Vectors step = vectors_of(0, 0, 0);
    for (int i = 0; i < SEA_ITERATIONS; i++) {
        KERNEL(sea_at)(next, position.x + step.x, position.y + step.y, &footprint, false, &after);
        step = (Vectors){step.x + (before.x - after.x), step.y + (before.y - after.y),
                         after.height - before.height};
    }
    return step;
}

static Vectors surface_step(const PerspectiveFrame *frame, const PrimaryRays *primary, int v)
{
    const Rays *rays = &primary->rays[v];
    Vectors position = ray_at(rays, rays->limit), step = vectors_of(0, 0, 0);
    for (int i = 0; i < frame->water_count; i++) {
        const PerspectiveWater *water = &frame->waters[i];
        Ints mine = (primary->water[v] == i) & (primary->hits[v].surface == SURFACE_WATER);
        if (!water->shown || !lanes_any(mine)) continue;
        step = vectors_select(
            mine,
            water->placement->constants->is_sea
                ? sea_step(&water->sea, &frame->next_seas[i], position, ray_width_at(rays, rays->limit))
                : water_step(frame->movement, i, position.x, position.y),
            step);
    }
    return step;
}

/* In pixels from the picture's centre. `offset` is from the camera. */
LANES_INLINE Vectors project(const PerspectiveCamera *camera, Vectors offset)
{
    Floats depth = vectors_dot(offset, vectors_splat(camera->forward));
    Floats scale = (float)camera->focal / lanes_max(depth, splat(1e-3f));
    return (Vectors){vectors_dot(offset, vectors_splat(camera->right)) * scale,
                     vectors_dot(offset, vectors_splat(camera->down)) * scale, depth};
}

void KERNEL(perspective_depth_tile)(const PerspectiveFrame *frame, const PrimaryRays *primary,
                                    const PrimitiveHits *hits, Tile *tile)
{
    const Export *export = &frame->view->resources.scene->export;
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Rays *rays = &primary->rays[v];
        Ints object = hits ? hits_lead(&hits[v]) : splat_int(0);
        Ints sky = (primary->hits[v].surface == SURFACE_SKY) & ~object;
        Floats distance = hits ? lanes_select(object, hits[v].distance, rays->limit) : rays->limit;
        if (frame->splashes.count) {
            Floats sheet = KERNEL(splashes_first_distance)(frame, rays);
            sky &= sheet >= distance;
            distance = lanes_min(sheet, distance);
        }
        Vectors position = ray_at(rays, distance);
        Vectors offset = vectors_add(vectors_subtract(rays->origin, vectors_splat(frame->camera.position)),
                                     vectors_scale(rays->direction, distance));
        Vectors seen = project(&frame->camera, offset);
        if (frame->request->pass == PASS_Z_DEPTH) {
            tile_store_z_depth(tile, v * LANES, seen.z, sky, export);
            continue;
        }
        Vectors step = surface_step(frame, primary, v);
        if (hits) step = objects_step(frame->movement, &hits[v], position, step);
        step = vectors_add(
            step, vectors_splat(vector_subtract(frame->camera.position, frame->next_camera.position)));
        Vectors later = project(&frame->next_camera, vectors_select(sky, offset, vectors_add(offset, step)));
        tile_store_motion(tile, v * LANES, later.x - seen.x, later.y - seen.y, export);
    }
}
