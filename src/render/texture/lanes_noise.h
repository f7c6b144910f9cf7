/* Smooth noise on lanes, from a hash of the lattice, so that it needs no table and can tile. */
#pragma once

#include "base/simd/lanes_maths.h"

LANES_INLINE Words lanes_hash(Ints x, Ints y, uint32_t seed)
{
    Words bits = (Words)x * 0x8DA6B343U + (Words)y * 0xD8163841U + seed * 0xCB1AB31FU;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39U;
    return bits ^ (bits >> 15);
}

/* Ten bits of a hash, from 0 to 1. Slices 0, 1 and 2 are independent. */
LANES_INLINE Floats lanes_hash_slice(Words bits, int slice)
{
    return lanes_to_floats((Ints)((bits >> (10 * slice)) & 1023)) * (1.0f / 1023);
}

/* The lattice lines on either side of a coordinate, and how far it lies from one to the other. */
typedef struct {
    Ints before, after;
    Floats fraction;
} LatticeSpan;

/* The lattice repeats every `period` lines, or never if that is 0. */
LANES_INLINE LatticeSpan lattice_span(Floats x, int period)
{
    if (period) x = lanes_fraction(x * (1.0f / (float)period)) * (float)period;
    x = lanes_clamp(x, -1e9f, 1e9f);
    Ints before = lanes_floor(x), after = before + 1;
    Floats fraction = x - lanes_to_floats(before);
    if (period)
        return (LatticeSpan){before - (period & (before >= period)), after - (period & (after >= period)),
                             fraction};
    return (LatticeSpan){before, after, fraction};
}

static const float NOISE_GAIN = 3;
/* Each octave is moved by this much more, so that their lattices do not line up. */
static const float OCTAVE_SHIFT_X = 0.37f, OCTAVE_SHIFT_Y = 0.61f;

LANES_INLINE Floats noise_gradient(Words bits, int axis) { return lanes_hash_slice(bits, axis) - 0.5f; }

LANES_INLINE Floats noise_corner(Ints column, Ints row, uint32_t seed, Floats x, Floats y)
{
    Words bits = lanes_hash(column, row, seed);
    return noise_gradient(bits, 0) * x + noise_gradient(bits, 1) * y;
}

LANES_INLINE Floats noise_ease(Floats t) { return t * t * t * (10.0f + t * (6.0f * t - 15.0f)); }

/* Perlin's gradient noise with his quintic fade ("Improving Noise", 2002). It runs from about -1 to 1,
 * with features a unit apart. */
LANES_INLINE Floats lanes_tiled_noise(Floats x, Floats y, int period_x, int period_y, uint32_t seed)
{
    LatticeSpan u = lattice_span(x, period_x), v = lattice_span(y, period_y);
    Floats across = noise_ease(u.fraction);
    Floats upper = lanes_mix(noise_corner(u.before, v.before, seed, u.fraction, v.fraction),
                             noise_corner(u.after, v.before, seed, u.fraction - 1.0f, v.fraction), across);
    Floats lower =
        lanes_mix(noise_corner(u.before, v.after, seed, u.fraction, v.fraction - 1.0f),
                  noise_corner(u.after, v.after, seed, u.fraction - 1.0f, v.fraction - 1.0f), across);
    return lanes_mix(upper, lower, noise_ease(v.fraction)) * NOISE_GAIN;
}

/* Fractional Brownian motion: octaves of noise, each twice as fine and half as strong as the last. */
static inline Floats lanes_fractal_noise(Floats x, Floats y, int period_x, int period_y, int octaves,
                                         uint32_t seed)
{
    Floats sum = splat(0);
    for (int octave = 0; octave < octaves; octave++) {
        float fineness = (float)(1 << octave);
        sum += lanes_tiled_noise(x * fineness + OCTAVE_SHIFT_X * (float)octave,
                                 y * fineness + OCTAVE_SHIFT_Y * (float)octave, period_x << octave,
                                 period_y << octave, seed + (uint32_t)octave) /
               fineness;
    }
    return sum;
}
