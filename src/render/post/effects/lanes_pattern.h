/* The patterns that effects tile over the world: noise, sines, and a frame of the user's flipbook. */
#pragma once

#include "render/post/effects/lanes_fragment.h"
#include "render/texture/lanes_noise_column.h"

/* In tiles. */
LANES_INLINE Floats pattern_x(const EffectParams *params, const Fragment *fragment)
{
    return params->origin[0] + fragment->x * params->step[0];
}
LANES_INLINE Floats pattern_y(const EffectParams *params, const Fragment *fragment)
{
    return params->origin[1] + fragment->y * params->step[1];
}

/* The row and the columns for which a pattern has worked out its share. */
typedef struct {
    int row, columns[STRIP_VECTORS];
} PatternPlace;

LANES_INLINE void pattern_place_init(PatternPlace *place)
{
    place->row = -1;
    for (int i = 0; i < STRIP_VECTORS; i++)
        place->columns[i] = -1;
}

/* Returns whether that is a change. */
LANES_INLINE bool pattern_enters(int *known, int now)
{
    if (*known == now) return false;
    *known = now;
    return true;
}

/* A NoiseAxis for each row of a band. */
typedef struct {
    int32_t before[BAND_HEIGHT], after[BAND_HEIGHT];
    float fraction[BAND_HEIGHT], ease[BAND_HEIGHT];
} NoiseRows;

/* Two noises over a band. Gradient noise is zero on its lattice, so the second lattice lies between the lines
 * of the first. */
typedef struct {
    int across, top, left; /* the last is of the strip that `columns` are for */
    NoiseRows rows[2];
    NoiseColumn columns[2][STRIP_VECTORS];
} PatternNoise;

/* With that many cells to a tile. */
LANES_INLINE void pattern_noise_init(const EffectParams *params, int top, int across, int down,
                                     PatternNoise *noise)
{
    noise->across = across;
    noise->top = top;
    noise->left = -1;
    for (int row = 0; row < BAND_HEIGHT; row += LANES) {
        Fragment centres = {.y = lanes_to_floats(lanes_count_from(top + row)) + 0.5f};
        Floats y = pattern_y(params, &centres) * (float)down;
        for (int i = 0; i < 2; i++) {
            NoiseAxis axis = noise_axis(i ? y + 0.5f : y, down);
            lanes_store_ints(noise->rows[i].before + row, axis.span.before);
            lanes_store_ints(noise->rows[i].after + row, axis.span.after);
            lanes_store(noise->rows[i].fraction + row, axis.span.fraction);
            lanes_store(noise->rows[i].ease + row, axis.ease);
        }
    }
}

static __attribute__((noinline, unused)) void pattern_noise_enter(const EffectParams *params, int left,
                                                                  PatternNoise *noise)
{
    noise->left = left;
    for (int i = 0; i < STRIP_VECTORS; i++) {
        Fragment centres = {.x = lanes_to_floats(lanes_count_from(left + i * LANES)) + 0.5f};
        Floats x = pattern_x(params, &centres) * (float)noise->across;
        noise_column_start(&noise->columns[0][i], x, noise->across);
        noise_column_start(&noise->columns[1][i], x + 0.5f, noise->across);
    }
}

/* Of noise 0 or 1, in the strip that it has entered. `row` counts from the band's top. */
LANES_INLINE Floats pattern_noise_part(const EffectParams *params, PatternNoise *noise, int part, int row,
                                       int vector)
{
    const NoiseRows *rows = &noise->rows[part];
    NoiseColumn *column = &noise->columns[part][vector];
    if (__builtin_expect(column->lower_line[0] != rows->after[row], 0))
        noise_column_enter(column, splat_int(rows->before[row]), splat_int(rows->after[row]),
                           params->seed + (uint32_t)part);
    return noise_column_within(column, splat(rows->fraction[row]), splat(rows->ease[row]));
}

/* The two as a vector that turns once a cycle: so it loops, and never rests. */
LANES_INLINE Displacement noise_turned(Floats first, Floats second, float cosine, float sine)
{
    return (Displacement){lanes_clamp(first * cosine + second * sine, -1, 1),
                          lanes_clamp(second * cosine - first * sine, -1, 1)};
}

LANES_INLINE Displacement pattern_noise(const EffectParams *params, const Fragment *fragment,
                                        PatternNoise *noise)
{
    int left = fragment->column - fragment->vector * LANES, row = fragment->row - noise->top;
    if (left != noise->left) pattern_noise_enter(params, left, noise);
    Floats first = pattern_noise_part(params, noise, 0, row, fragment->vector);
    Floats second = pattern_noise_part(params, noise, 1, row, fragment->vector);
    return noise_turned(first, second, params->cosine, params->sine);
}

/* The same for each vector that the run covers. Short loops let the CPU work on several at once. */
LANES_INLINE void pattern_noise_of_run(const Run *run, PatternNoise *noise, Displacement *restrict noises)
{
    const EffectParams *params = run->params;
    if (run->left != noise->left) pattern_noise_enter(params, run->left, noise);
    int row = run->row - noise->top, covered[STRIP_VECTORS], count = 0;
    for (int i = 0; i < run->vectors; i++) {
        covered[count] = i;
        count += run_covers(run, i);
    }
    for (int i = 0; i < count; i++)
        noises[covered[i]].x = pattern_noise_part(params, noise, 0, row, covered[i]);
    for (int i = 0; i < count; i++)
        noises[covered[i]].y = pattern_noise_part(params, noise, 1, row, covered[i]);
    float cosine = params->cosine, sine = params->sine;
    for (int i = 0; i < count; i++)
        noises[covered[i]] = noise_turned(noises[covered[i]].x, noises[covered[i]].y, cosine, sine);
}

typedef struct {
    PatternPlace place;
    Floats of_row, of_columns[STRIP_VECTORS];
} PatternSines;

LANES_INLINE PatternSines pattern_sines_create(void)
{
    PatternSines sines = {0};
    pattern_place_init(&sines.place);
    return sines;
}

/* Each sine travels along one axis and pushes along the other. */
LANES_INLINE Displacement pattern_sines(const EffectParams *params, const Fragment *fragment,
                                        PatternSines *sines)
{
    if (pattern_enters(&sines->place.row, fragment->row))
        sines->of_row = lanes_sin_turns(pattern_y(params, fragment) - params->phase);
    if (pattern_enters(&sines->place.columns[fragment->vector], fragment->column))
        sines->of_columns[fragment->vector] = lanes_sin_turns(pattern_x(params, fragment) - params->phase);
    return (Displacement){sines->of_row, sines->of_columns[fragment->vector]};
}

LANES_INLINE Rgba frame_texel(const EffectParams *params, Ints x, Ints y, bool as_data)
{
    const Image *image = &params->effect->image.image;
    Ints packed = lanes_gather_bytes(
        image->samples, ((y + params->frame.top) * image->shape.width + x + params->frame.left) * 4);
    return pixels_unpack(packed, as_data ? 3 : 4);
}

/* Wraps within the frame, so its neighbours never bleed in. Data ignores alpha. */
LANES_INLINE Rgba pattern_image(const EffectParams *params, const Fragment *fragment, bool as_data)
{
    int width = params->frame.right - params->frame.left, height = params->frame.bottom - params->frame.top;
    float to_lattice = params->smooth ? 0.5f : 0;
    LatticeSpan u = lattice_span(pattern_x(params, fragment) * (float)width - to_lattice, width);
    LatticeSpan v = lattice_span(pattern_y(params, fragment) * (float)height - to_lattice, height);
    Rgba corner = frame_texel(params, u.before, v.before, as_data);
    if (!params->smooth) return corner;
    return rgba_mix(rgba_mix(corner, frame_texel(params, u.after, v.before, as_data), u.fraction),
                    rgba_mix(frame_texel(params, u.before, v.after, as_data),
                             frame_texel(params, u.after, v.after, as_data), u.fraction),
                    v.fraction);
}

/* The effect's image, or white that is as opaque as its mask is light. */
LANES_INLINE Rgba pattern_overlay(const EffectParams *params, const Fragment *fragment)
{
    Rgba texels = pattern_image(params, fragment, false);
    return params->effect->mask.path ? rgba_white(rgb_luma(texels.color)) : texels;
}

/* Rises from 0 to 1 as `level` goes from 0 to `softness`; for pixel art, in one step. */
LANES_INLINE Floats pattern_edge(const EffectParams *params, Floats level, float softness)
{
    return params->smooth ? lanes_smoothstep(0, softness, level) : lanes_keep(level > softness / 2, splat(1));
}
