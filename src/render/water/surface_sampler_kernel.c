#include "render/water/surface_sampler.h"

#include "render/water/lanes_outline.h"

static void derive_depth(const SurfaceSampler *sampler, SplineOrder order, SurfaceTile *tile)
{
    float level = (float)sampler->fields->constants->settings->level;
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(tile->depth.value + at,
                    (level - lanes_load(tile->bed.value + at)) + lanes_load(tile->surface.value + at));
    if (order == SPLINE_VALUE) return;
    memcpy(tile->depth.slope_x, tile->bed.slope_x, sizeof tile->bed.slope_x);
    memcpy(tile->depth.slope_y, tile->bed.slope_y, sizeof tile->bed.slope_y);
}

/* Beyond an open edge the sea goes on, calm. */
static void fade_past_open_edges(const SurfaceSampler *sampler, int x, int y, SplineTile *surface)
{
    const WaterConstants *constants = sampler->fields->constants;
    if (!open_edge_fades_tile(constants, &sampler->view, x, y)) return;
    float pixel = (float)(1 / sampler->view.scale);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats kept = open_edge_fade(constants,
                                     (lanes_to_floats(lanes_count_from(x + at % TILE_WIDTH)) + 0.5f) * pixel +
                                         (float)sampler->view.left,
                                     splat((float)(y + (int)(at / TILE_WIDTH)) + 0.5f) * pixel +
                                         (float)sampler->view.top);
        lanes_store(surface->slope_x + at, lanes_load(surface->slope_x + at) * kept);
        lanes_store(surface->slope_y + at, lanes_load(surface->slope_y + at) * kept);
    }
}

void KERNEL(surface_sample_tile)(const SurfaceSampler *sampler, int x, int y, SplineOrder below,
                                 SurfaceTile *tile)
{
    const Viewport *view = &sampler->view;
    SplineTile *surface = &tile->surface;
    KERNEL(spline_sample)(&sampler->height, view, x, y, SPLINE_SLOPES, surface);
    KERNEL(spline_sample)(&sampler->bed, view, x, y, below, &tile->bed);
    if (sampler->depth.field.values)
        KERNEL(spline_sample)(&sampler->depth, view, x, y, below, &tile->depth);
    else
        derive_depth(sampler, below, tile);
    fade_past_open_edges(sampler, x, y, surface);
    for (int i = 0; i < sampler->fields->ripples.count; i++)
        KERNEL(spline_add_slopes)(&sampler->ripples_x[i], &sampler->ripples_y[i], view, x, y, 1, surface);
    float strength = sampler->fields->detail_strength;
    if (strength > 0)
        KERNEL(spline_add_slopes)(&sampler->detail_x, &sampler->detail_y, view, x, y, strength, surface);
}
