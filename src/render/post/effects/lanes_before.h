/* Reading the picture, as it was before the effect, away from a fragment. */
#pragma once

#include "render/post/effects/lanes_fragment.h"
#include "render/texture/lanes_image.h"

LANES_INLINE Ints index_within(Ints index, int size)
{
    return lanes_select_ints(index >= size, splat_int(size - 1), index & (index > 0));
}

/* Past the border of a tile lies its other side; past any other, the border goes on. */
LANES_INLINE Ints index_around(Ints index, int size, Repeat repeat)
{
    if (repeat.fills) index += (size & (index < 0)) - (size & (index >= size));
    return index_within(index, size);
}

/* The two pixels on either side of a point `offset` from `first`. */
LANES_INLINE LatticeSpan offset_span(Ints first, Floats offset, int size, Repeat repeat, bool snap)
{
    LatticeSpan span = lattice_span(snap ? offset + 0.5f : offset, 0);
    return (LatticeSpan){index_around(first + span.before, size, repeat),
                         index_around(first + span.after, size, repeat), snap ? splat(0) : span.fraction};
}

/* `index` counts the picture's pixels, row by row. */
LANES_INLINE Ints mask_bytes(const Image *mask, Ints index)
{
    return lanes_gather_bytes(mask->samples, index) & 255;
}

LANES_INLINE Ints before_pixels(const EffectParams *params, Ints index)
{
    return lanes_gather_bytes(params->before->samples, index * 4);
}

/* Whether those `pixels` of `before` are all water. */
LANES_INLINE Ints before_is_water(const EffectParams *params, int channels, Ints pixels, Ints index)
{
    return channels == 4 ? mask_bytes(params->mask, index) == 255 : pixels >> 24 == -1;
}

/* Puts the fragment's own pixels in place of those that are not all water. */
LANES_INLINE Ints fragment_confine(const EffectParams *params, const Fragment *fragment, Ints pixels,
                                   Ints index)
{
    return lanes_select_ints(before_is_water(params, fragment->channels, pixels, index), pixels,
                             fragment->pixels);
}

LANES_INLINE Ints fragment_fetch(const EffectParams *params, const Fragment *fragment, Ints index,
                                 bool confined)
{
    Ints pixels = before_pixels(params, index);
    return confined ? fragment_confine(params, fragment, pixels, index) : pixels;
}

LANES_INLINE Rgba fragment_sample(const EffectParams *params, const Fragment *fragment, Floats right,
                                  Floats down, bool confined)
{
    ImageShape shape = params->image->shape;
    bool snap = params->effect->pixel_snap;
    LatticeSpan u =
        offset_span(lanes_count_from(fragment->column), right, shape.width, params->wrapping.x, snap);
    LatticeSpan v = offset_span(splat_int(fragment->row), down, shape.height, params->wrapping.y, snap);
    Ints above = v.before * shape.width, below = v.after * shape.width;
    Ints corner = fragment_fetch(params, fragment, above + u.before, confined);
    if (snap) return pixels_unpack(corner, fragment->channels);
    IntPairs upper = {corner, fragment_fetch(params, fragment, above + u.after, confined)};
    IntPairs lower = {fragment_fetch(params, fragment, below + u.before, confined),
                      fragment_fetch(params, fragment, below + u.after, confined)};
    return rgba_mix(pixels_mix(upper, fragment->channels, u.fraction),
                    pixels_mix(lower, fragment->channels, u.fraction), v.fraction);
}
