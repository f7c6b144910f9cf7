/* What stands highest in each pixel of the top view: its z_depth and motion passes, and what hides the water
 * from the mask. */
#include "render/common3d/lanes_movement.h"
#include "render/core/lanes_passes.h"
#include "render/top/lanes_top.h"
#include "scene/motion.h"

static const float NOTHING = -1e9f;

typedef struct {
    Floats z[TILE_VECTORS];   /* of the water or the ground, or NOTHING */
    Ints water[TILE_VECTORS]; /* its index in the scene, or NO_INDEX on dry ground */
    PrimitiveHits hits[TILE_VECTORS];
    bool any_hit;
} Highest;

static void add_water(const TopFrame *frame, const TopWater *water, const Tile *tile,
                      const StencilTile *stencil, Highest *highest)
{
    PixelMapping mapping = mapping_of(frame);
    const Water *settings = water->fields.constants->settings;
    int index = (int)(settings - frame->resources->scene->water.items);
    SurfaceTile sampled;
    KERNEL(surface_sample_tile)(&water->sampler, tile->x, tile->y, SPLINE_SLOPES, &sampled);
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = v * LANES;
        Ints within = outline_coverage(mapping, water, tile, at) >= 0.5f;
        if (stencil) within &= lanes_load(stencil->shown + at) >= 0.5f;
        Ints wet = wet_coverage(mapping, &sampled, at) >= 0.5f;
        Floats z = lanes_select(wet, lanes_load(sampled.surface.value + at) + (float)settings->level,
                                lanes_load(sampled.bed.value + at));
        highest->z[v] = lanes_select(within, z, highest->z[v]);
        highest->water[v] = lanes_select_ints(
            within, lanes_select_ints(wet, splat_int(index), splat_int(NO_INDEX)), highest->water[v]);
    }
}

static void find_highest(const TopFrame *frame, const Tile *tile, const StencilTile *stencil,
                         Highest *highest)
{
    PixelMapping mapping = mapping_of(frame);
    for (int v = 0; v < TILE_VECTORS; v++) {
        highest->z[v] = splat(NOTHING);
        highest->water[v] = splat_int(NO_INDEX);
    }
    for (int i = 0; i < frame->water_count; i++)
        if (tile_touches(tile, frame->waters[i].bounds))
            add_water(frame, &frame->waters[i], tile, stencil, highest);
    highest->any_hit = false;
    if (!top_objects_near(frame, tile)) return;
    Rays rays[TILE_VECTORS];
    for (int v = 0; v < TILE_VECTORS; v++)
        rays[v] = (Rays){
            {world_x(mapping, tile, v * LANES), world_y(mapping, tile, v * LANES), splat(frame->ceiling)},
            vectors_of(0, 0, -1),
            splat(mapping.antialias ? mapping.pixel : 0),
            splat(0),
            frame->ceiling - highest->z[v]};
    highest->any_hit = KERNEL(objects_intersect_tile)(frame->objects, rays, highest->hits);
}

void KERNEL(top_hold_out_objects)(const TopFrame *frame, Tile *tile)
{
    if (!top_objects_near(frame, tile)) return;
    Highest highest;
    find_highest(frame, tile, NULL, &highest);
    for (int v = 0; highest.any_hit && v < TILE_VECTORS; v++)
        tile_store(tile, v * LANES,
                   rgba_scale(tile_load(tile, v * LANES), 1.0f - highest.hits[v].albedo.alpha));
}

static float deck_of(const TopFrame *frame)
{
    float deck = frame->water_count ? NOTHING : 0;
    for (int i = 0; i < frame->water_count; i++) {
        const Water *settings = frame->waters[i].fields.constants->settings;
        deck = max_float(deck, (float)(settings->level + settings->freeboard));
    }
    return deck;
}

static void store_depths(const TopFrame *frame, const Highest *highest, Tile *tile)
{
    const Scene *scene = frame->resources->scene;
    float eye = (float)camera_pose_at(&scene->camera, frame->request->snapshot->time).position.z;
    float ground = scene->background.kind == BACKGROUND_SKY ? deck_of(frame) : NOTHING;
    for (int v = 0; v < TILE_VECTORS; v++) {
        Floats z = lanes_select(highest->z[v] == NOTHING, splat(ground), highest->z[v]);
        if (highest->any_hit)
            z = lanes_select(hits_lead(&highest->hits[v]), frame->ceiling - highest->hits[v].distance, z);
        tile_store_z_depth(tile, v * LANES, eye - z, z == NOTHING, &scene->export);
    }
}

static void store_motion(const TopFrame *frame, const Highest *highest, Tile *tile)
{
    const Scene *scene = frame->resources->scene;
    const Viewport *view = &frame->request->view;
    Viewport next = viewport_covering(camera_rect_at(&scene->camera, frame->request->next->time), view->width,
                                      view->height);
    float zoom = (float)(next.scale / view->scale - 1), scale = (float)next.scale;
    PixelMapping mapping = mapping_of(frame);
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = v * LANES;
        Vectors position = {world_x(mapping, tile, at), world_y(mapping, tile, at), splat(0)},
                step = vectors_of(0, 0, 0);
        for (int i = 0; i < scene->water.count; i++)
            if (lanes_any(highest->water[v] == i))
                step = vectors_select(highest->water[v] == i,
                                      water_step(frame->movement, i, position.x, position.y), step);
        if (highest->any_hit) {
            position.z = frame->ceiling - highest->hits[v].distance;
            step = objects_step(frame->movement, &highest->hits[v], position, step);
        }
        tile_store_motion(tile, at, tile_x(tile, at) * zoom + step.x * scale + viewport_x(&next, view->left),
                          tile_y(tile, at) * zoom + step.y * scale + viewport_y(&next, view->top),
                          &scene->export);
    }
}

void KERNEL(top_depth_tile)(const TopFrame *frame, Tile *tile)
{
    StencilTile stencil;
    Highest highest;
    find_highest(frame, tile, KERNEL(stencil_measure)(&frame->stencil, tile, &stencil) ? &stencil : NULL,
                 &highest);
    (frame->request->pass == PASS_Z_DEPTH ? store_depths : store_motion)(frame, &highest, tile);
}
