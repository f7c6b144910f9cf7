#include "render/water/surface_sampler.h"

SurfaceSampler surface_sampler_create(const WaterFields *fields, Viewport view, Arena *arena)
{
    double pixel_size = 1 / view.scale;
    SurfaceSampler sampler = {
        .fields = fields,
        .view = view,
        .height = fields->for_mesh
                      ? spline_create_for_mesh(fields->height, SPLINE_INTERPOLATING, &view, arena)
                      : spline_create(fields->height, SPLINE_INTERPOLATING, pixel_size, arena),
        .bed = bed_spline(fields->constants, pixel_size, arena)};
    if (fields->depth.values)
        sampler.depth = spline_create(fields->depth, SPLINE_APPROXIMATING, pixel_size, arena);
    if (fields->detail_strength > 0) {
        sampler.detail_x = spline_create(fields->detail.slope_x, SPLINE_INTERPOLATING, pixel_size, arena);
        sampler.detail_y = spline_create(fields->detail.slope_y, SPLINE_INTERPOLATING, pixel_size, arena);
    }
    for (int i = 0; i < fields->ripples.count; i++) {
        const RippleCascade *cascade = &fields->ripples.cascades[i];
        sampler.ripples_x[i] = spline_create(cascade->slope_x, SPLINE_INTERPOLATING, pixel_size, arena);
        sampler.ripples_y[i] = spline_create(cascade->slope_y, SPLINE_INTERPOLATING, pixel_size, arena);
    }
    return sampler;
}
