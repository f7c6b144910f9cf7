#include "render/water/surface_sampler.h"

#include "render/water/lanes_outline.h"

static SplineOrder one_lower(SplineOrder order)
{
    return order == SPLINE_CURVATURE ? SPLINE_SLOPES : SPLINE_VALUE;
}

static void add_detail(const SurfaceSampler *sampler, const Spline *detail, float strength, int x, int y,
                       SplineOrder order, float *slopes, float *curvatures)
{
    SplineTile fine;
    KERNEL(spline_sample)(detail, &sampler->view, x, y, one_lower(order), &fine);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        lanes_store(slopes + at, lanes_load(slopes + at) + lanes_load(fine.value + at) * strength);
        if (order != SPLINE_CURVATURE) continue;
        Floats curvature =
            lanes_square(lanes_load(fine.slope_x + at)) + lanes_square(lanes_load(fine.slope_y + at));
        lanes_store(curvatures + at, lanes_load(curvatures + at) + curvature * (strength * strength));
    }
}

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
    if (!constants->has_open_edge) return;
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

void KERNEL(surface_sample_tile)(const SurfaceSampler *sampler, int x, int y, SplineOrder order,
                                 SurfaceTile *tile)
{
    KERNEL(spline_sample)(&sampler->height, &sampler->view, x, y, order, &tile->surface);
    SplineOrder below = one_lower(order);
    KERNEL(spline_sample)(&sampler->bed, &sampler->view, x, y, below, &tile->bed);
    if (sampler->depth.field.values)
        KERNEL(spline_sample)(&sampler->depth, &sampler->view, x, y, below, &tile->depth);
    else
        derive_depth(sampler, below, tile);
    fade_past_open_edges(sampler, x, y, &tile->surface);
    for (int i = 0; i < sampler->fields->ripples.count; i++) {
        add_detail(sampler, &sampler->ripples_x[i], 1, x, y, order, tile->surface.slope_x,
                   tile->surface.curvature);
        add_detail(sampler, &sampler->ripples_y[i], 1, x, y, order, tile->surface.slope_y,
                   tile->surface.curvature);
    }
    float strength = sampler->fields->detail_strength;
    if (strength <= 0) return;
    add_detail(sampler, &sampler->detail_x, strength, x, y, order, tile->surface.slope_x,
               tile->surface.curvature);
    add_detail(sampler, &sampler->detail_y, strength, x, y, order, tile->surface.slope_y,
               tile->surface.curvature);
}
