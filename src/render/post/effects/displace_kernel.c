/* Moves the pixels of a run, for the effects that distort the picture. */
#include "render/post/effects/lanes_before.h"

/* Where a fragment reads. */
typedef struct {
    int vector;                        /* of its run */
    Floats right, down;                /* pixels away */
    bool is_plain;                     /* between four pixels of the picture; only then are the rest set */
    bool in_step;                      /* the lanes read neighbouring pixels */
    Ints index;                        /* of the upper left one */
    Floats toward_right, toward_lower; /* the weights of the others */
} Tap;

LANES_INLINE const uint8_t *pixel_before(const EffectParams *params, int index)
{
    return params->before->samples + (size_t)index * 4;
}

/* A feather shortens the way, so that it leaves no double image. */
LANES_INLINE void aim(const EffectParams *params, const Fragment *fragment, Displacement displacement,
                      Tap *tap)
{
    tap->vector = fragment->vector;
    tap->right = displacement.x * params->strength[0] * fragment->fade;
    tap->down = displacement.y * params->strength[1] * fragment->fade;
    tap->is_plain = false;
    if (params->effect->pixel_snap) return;
    ImageShape shape = params->image->shape;
    LatticeSpan u = lattice_span(tap->right, 0), v = lattice_span(tap->down, 0);
    Ints x = lanes_count_from(fragment->column) + u.before, y = fragment->row + v.before;
    if (lanes_any((x | y | (shape.width - 2 - x) | (shape.height - 2 - y)) < 0)) return;
    tap->is_plain = true;
    tap->index = y * shape.width + x;
    tap->in_step = lanes_all(tap->index == lanes_count_from(tap->index[0]));
    if (y[0] + 2 < shape.height) __builtin_prefetch(pixel_before(params, tap->index[0] + 2 * shape.width));
    tap->toward_right = u.fraction;
    tap->toward_lower = v.fraction;
}

LANES_INLINE IntPairs fetch_pairs(const EffectParams *params, const Fragment *fragment, const Tap *tap,
                                  int offset)
{
    Ints index = tap->index + offset;
    const uint8_t *first = pixel_before(params, tap->index[0] + offset);
    IntPairs pairs = tap->in_step ? (IntPairs){lanes_load_ints(first), lanes_load_ints(first + 4)}
                                  : lanes_gather_pairs(pixel_before(params, offset), tap->index);
    if (!params->mask) return pairs;
    return (IntPairs){fragment_confine(params, fragment, pairs.first, index),
                      fragment_confine(params, fragment, pairs.second, index + 1)};
}

LANES_INLINE Ints over_water(const Fragment *fragment, Rgba moved)
{
    return fragment_pack(fragment, rgba_mix(fragment_color(fragment), moved, fragment->water));
}

/* A blend of equal colours is that colour, so flat areas and upright gradients need less. */
LANES_INLINE Ints plain_pixels(const EffectParams *params, const Fragment *fragment, const Tap *tap)
{
    int channels = fragment->channels;
    IntPairs upper = fetch_pairs(params, fragment, tap, 0),
             lower = fetch_pairs(params, fragment, tap, params->image->shape.width);
    if (!lanes_all(((upper.first ^ upper.second) | (lower.first ^ lower.second)) == 0))
        return over_water(fragment,
                          rgba_mix(pixels_mix(upper, channels, tap->toward_right),
                                   pixels_mix(lower, channels, tap->toward_right), tap->toward_lower));
    Ints differences = (upper.first ^ fragment->pixels) | (lower.first ^ fragment->pixels);
    if (lanes_all((channels == 4 ? differences : differences & 0xFFFFFF) == 0)) return fragment->pixels;
    return over_water(fragment,
                      pixels_mix((IntPairs){upper.first, lower.first}, channels, tap->toward_lower));
}

/* The taps are found first, so that the CPU waits for many pixels at once. No store can change the copy of
 * the parameters, so what follows from them stays out of the loops. */
LANES_INLINE void displace(Run *run, const Displacement *displacements, int channels, const Image *mask)
{
    Image image = *run->params->image, before = *run->params->before;
    EffectParams params = {.effect = run->params->effect,
                           .wrapping = run->params->wrapping,
                           .image = &image,
                           .before = &before,
                           .mask = mask,
                           .strength = {run->params->strength[0], run->params->strength[1]}};
    Tap taps[STRIP_VECTORS];
    int count = 0;
    for (int i = 0; i < run->vectors; i++) {
        if (mask && !run_covers(run, i)) continue;
        Fragment fragment = fragment_of(run, i, channels);
        aim(&params, &fragment, displacements[i], &taps[count++]);
    }
    for (const Tap *tap = taps; tap < taps + count; tap++) {
        Fragment fragment = fragment_of(run, tap->vector, channels);
        if (!mask) fragment.water = splat(1);
        Ints pixels = tap->is_plain ? plain_pixels(&params, &fragment, tap)
                                    : over_water(&fragment, fragment_sample(&params, &fragment, tap->right,
                                                                            tap->down, mask != NULL));
        run_put(run, tap->vector, pixels);
    }
}

void KERNEL(run_displace)(Run *run, const Displacement *displacements)
{
    const Image *mask = run->params->mask;
    if (run->params->image->shape.channels == 4)
        displace(run, displacements, 4, mask);
    else if (mask)
        displace(run, displacements, 3, mask);
    else
        displace(run, displacements, 3, NULL);
}
