/* What the effects' kernels share: shading the pixels of each run. */
#pragma once

#include "render/post/effects/lanes_run.h"

/* Neighbouring pixels of one row. */
typedef struct {
    int vector;         /* of its run */
    int column, row;    /* of the first */
    int channels;       /* of the picture */
    Floats x, y;        /* their centres */
    Ints pixels;        /* packed */
    Floats water, fade; /* the mask's coverage, and the feather's; 1 where there is none */
} Fragment;

LANES_INLINE Fragment fragment_of(const Run *run, int vector, int channels)
{
    int column = run->left + vector * LANES;
    return (Fragment){.vector = vector,
                      .column = column,
                      .row = run->row,
                      .channels = channels,
                      .x = lanes_to_floats(lanes_count_from(column)) + 0.5f,
                      .y = splat((float)run->row + 0.5f),
                      .pixels = run->pixels[vector],
                      .water = lanes_to_floats(run->coverage[vector]) * (1.0f / 255),
                      .fade = run->fade_x[vector] * run->fade_y};
}

LANES_INLINE Rgba fragment_color(const Fragment *fragment)
{
    return pixels_unpack(fragment->pixels, fragment->channels);
}

LANES_INLINE Ints fragment_pack(const Fragment *fragment, Rgba color)
{
    return fragment->channels == 4 ? rgba_pack(color) : rgb_pack(color.color);
}

/* Returns the fragment's new pixels. `state` is the effect's own. */
typedef Ints (*Shader)(const EffectParams *params, const Fragment *fragment, void *state);

LANES_INLINE void shade_rows(const EffectParams *params, int top, int bottom, Shader shade, void *state)
{
    int channels = params->image->shape.channels;
    Run run;
    for (KERNEL(run_start)(&run, params, top, bottom); KERNEL(run_next)(&run);)
        for (int i = 0; i < run.vectors; i++) {
            if (!run_covers(&run, i)) continue;
            Fragment fragment = fragment_of(&run, i, channels);
            run_put(&run, i, shade(params, &fragment, state));
        }
}

typedef Displacement (*Displacer)(const EffectParams *params, const Fragment *fragment, void *state);

LANES_INLINE void displace_rows(const EffectParams *params, int top, int bottom, Displacer displace,
                                void *state)
{
    Run run;
    Displacement displacements[STRIP_VECTORS];
    for (KERNEL(run_start)(&run, params, top, bottom); KERNEL(run_next)(&run);) {
        for (int i = 0; i < run.vectors; i++) {
            if (!run_covers(&run, i)) continue;
            Fragment fragment = fragment_of(&run, i, params->image->shape.channels);
            displacements[i] = displace(params, &fragment, state);
        }
        KERNEL(run_displace)(&run, displacements);
    }
}

LANES_INLINE Floats fragment_coverage(const Fragment *fragment) { return fragment->water * fragment->fade; }

/* Lays `layer`, times the effect's colour, over the covered part of the fragment. */
LANES_INLINE Ints fragment_overlay(const EffectParams *params, const Fragment *fragment, Rgba layer)
{
    if (!lanes_any(layer.alpha != 0.0f)) return fragment->pixels;
    layer.color = rgb_multiply(layer.color, srgb_splat(params->color));
    layer = rgba_scale(layer, fragment_coverage(fragment) * params->color.alpha);
    return fragment_pack(fragment, rgba_over(layer, fragment_color(fragment)));
}

LANES_INLINE Rgba rgba_white(Floats alpha) { return (Rgba){rgb_grey(alpha), alpha}; }

/* Pixels below the surface of side-view water. */
LANES_INLINE Floats fragment_depth(const EffectParams *params, const Fragment *fragment)
{
    return fragment->y -
           lanes_load(params->surface + (ptrdiff_t)fragment->row * params->surface_stride + fragment->column);
}
