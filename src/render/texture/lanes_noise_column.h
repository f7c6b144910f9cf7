/* lanes_tiled_noise, to the bit, for lanes that keep their x while y goes down the picture. The lattice is
 * hashed only when they enter another cell. */
#pragma once

#include "render/texture/lanes_noise.h"

/* At a fixed x, a corner's gradient gives offset + slope * y. */
typedef struct {
    Floats offset, slope;
} NoiseRamp;

/* The corners on one line of the lattice. */
typedef struct {
    NoiseRamp left, right;
} NoiseLine;

typedef struct {
    LatticeSpan span;
    Floats ease;
} NoiseAxis;

typedef struct {
    NoiseAxis u;
    Ints lower_line;
    NoiseLine upper, lower;
} NoiseColumn;

LANES_INLINE NoiseAxis noise_axis(Floats x, int period)
{
    LatticeSpan span = lattice_span(x, period);
    return (NoiseAxis){span, noise_ease(span.fraction)};
}

LANES_INLINE void noise_column_start(NoiseColumn *column, Floats x, int period)
{
    column->u = noise_axis(x, period);
    column->lower_line = splat_int(INT32_MIN);
}

LANES_INLINE NoiseLine noise_line(const LatticeSpan *u, Ints line, uint32_t seed)
{
    Words left = lanes_hash(u->before, line, seed), right = lanes_hash(u->after, line, seed);
    return (NoiseLine){{noise_gradient(left, 0) * u->fraction, noise_gradient(left, 1)},
                       {noise_gradient(right, 0) * (u->fraction - 1.0f), noise_gradient(right, 1)}};
}

static __attribute__((noinline, unused)) void noise_column_enter(NoiseColumn *column, Ints upper, Ints lower,
                                                                 uint32_t seed)
{
    column->upper =
        lanes_any(upper != column->lower_line) ? noise_line(&column->u.span, upper, seed) : column->lower;
    column->lower = noise_line(&column->u.span, lower, seed);
    column->lower_line = lower;
}

LANES_INLINE Floats noise_line_at(const NoiseLine *line, Floats y, Floats ease)
{
    return lanes_mix(line->left.offset + line->left.slope * y, line->right.offset + line->right.slope * y,
                     ease);
}

/* Within the cell that it last entered. */
LANES_INLINE Floats noise_column_within(const NoiseColumn *column, Floats fraction, Floats ease)
{
    Floats upper = noise_line_at(&column->upper, fraction, column->u.ease),
           lower = noise_line_at(&column->lower, fraction - 1.0f, column->u.ease);
    return lanes_mix(upper, lower, ease) * NOISE_GAIN;
}

/* A column must always get the same seed, and a `v` of the same period. */
LANES_INLINE Floats noise_column_at(NoiseColumn *column, const NoiseAxis *v, uint32_t seed)
{
    if (lanes_any(v->span.after != column->lower_line))
        noise_column_enter(column, v->span.before, v->span.after, seed);
    return noise_column_within(column, v->span.fraction, v->ease);
}
