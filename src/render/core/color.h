/* Colours in floats, for kernels to broadcast. The type says how one is encoded. */
#pragma once

#include "base/math/maths.h"
#include "image/color.h"
#include "image/srgb.h"

/* As a scene gives it and a picture stores it, from 0 to 1. Alpha is straight unless said otherwise. */
typedef struct {
    float red, green, blue, alpha;
} SrgbColor;

/* Proportional to light, so it may pass 1. Alpha is straight. */
typedef struct {
    float red, green, blue, alpha;
} LinearColor;

static inline SrgbColor srgb_from_color(Color color)
{
    return (SrgbColor){color.red / 255.0f, color.green / 255.0f, color.blue / 255.0f, color.alpha / 255.0f};
}

/* Leaves alpha alone. */
static inline SrgbColor srgb_scale(SrgbColor color, float factor)
{
    return (SrgbColor){color.red * factor, color.green * factor, color.blue * factor, color.alpha};
}

static inline SrgbColor srgb_premultiplied(Color color)
{
    return srgb_scale(srgb_from_color(color), color.alpha / 255.0f);
}

/* The result is opaque. */
static inline SrgbColor srgb_mix(SrgbColor a, SrgbColor b, float t)
{
    return (SrgbColor){mix_float(a.red, b.red, t), mix_float(a.green, b.green, t),
                       mix_float(a.blue, b.blue, t), 1};
}

static inline float srgb_max_channel(SrgbColor color)
{
    return max_float(max_float(color.red, color.green), color.blue);
}

static inline LinearColor linear_from_color(Color color)
{
    SrgbColor srgb = srgb_from_color(color);
    return (LinearColor){srgb_to_linear(srgb.red), srgb_to_linear(srgb.green), srgb_to_linear(srgb.blue),
                         srgb.alpha};
}

/* Leaves alpha alone. */
static inline LinearColor linear_scale(LinearColor color, float factor)
{
    return (LinearColor){color.red * factor, color.green * factor, color.blue * factor, color.alpha};
}

/* The result is opaque. */
static inline LinearColor linear_mix(LinearColor a, LinearColor b, float t)
{
    return (LinearColor){mix_float(a.red, b.red, t), mix_float(a.green, b.green, t),
                         mix_float(a.blue, b.blue, t), 1};
}

static inline float linear_max_channel(LinearColor color)
{
    return max_float(max_float(color.red, color.green), color.blue);
}
