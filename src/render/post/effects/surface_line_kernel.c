/* A line just inside the water: under its top in the side view, and along every shore from above. */
#include "base/simd/lanes_bytes.h"
#include "render/post/effects/lanes_before.h"

/* The water's coverage `distance` pixels lower. */
LANES_INLINE Floats coverage_below(const EffectParams *params, const Fragment *fragment, float distance)
{
    const Image *mask = params->mask;
    LatticeSpan v =
        offset_span(splat_int(fragment->row), splat(distance), mask->shape.height, params->wrapping.y, false);
    Ints first = lanes_load_bytes(image_row(mask, v.before[0]) + fragment->column),
         second = lanes_load_bytes(image_row(mask, v.after[0]) + fragment->column);
    return lanes_mix(lanes_from_byte(first, 0), lanes_from_byte(second, 0), v.fraction);
}

/* The same to the right. */
LANES_INLINE Floats coverage_beside(const EffectParams *params, const Fragment *fragment, float distance)
{
    const Image *mask = params->mask;
    LatticeSpan u = offset_span(lanes_count_from(fragment->column), splat(distance), mask->shape.width,
                                params->wrapping.x, false);
    int row = fragment->row * mask->shape.width;
    return lanes_mix(lanes_from_byte(mask_bytes(mask, row + u.before), 0),
                     lanes_from_byte(mask_bytes(mask, row + u.after), 0), u.fraction);
}

LANES_INLINE Ints shade_surface_line(const EffectParams *params, const Fragment *fragment, void *state)
{
    (void)state;
    if (!params->mask) return fragment->pixels;
    float width =
        params->smooth || params->width == 0 ? params->width : max_float(floorf(params->width + 0.5f), 1);
    Floats beyond = coverage_below(params, fragment, -width);
    if (params->surface_stride) /* there is no line under a solid */
        beyond = lanes_select(fragment_depth(params, fragment) > width + 1, splat(1), beyond);
    if (!params->surface)
        beyond = lanes_min(
            lanes_min(beyond, coverage_below(params, fragment, width)),
            lanes_min(coverage_beside(params, fragment, -width), coverage_beside(params, fragment, width)));
    Floats fraction = lanes_positive(fragment->water - beyond) / lanes_max(fragment->water, splat(1e-6f));
    return fragment_overlay(params, fragment, rgba_white(fraction));
}

void KERNEL(surface_line_rows)(const EffectParams *params, int top, int bottom)
{
    shade_rows(params, top, bottom, shade_surface_line, NULL);
}
