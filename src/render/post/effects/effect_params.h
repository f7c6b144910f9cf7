/* One effect on one picture, in that picture's pixels: all that an effect's kernel sees. */
#pragma once

#include "render/core/color.h"
#include "render/core/tile.h"
#include "render/core/wrap_copies.h"
#include "scene/scene.h"

/* Cells of the built-in noise along one tile. */
enum { NOISE_CELLS = 8 };

typedef struct {
    int left, top, right, bottom; /* the last two are one past the end */
} PixelRange;

typedef struct {
    const Effect *effect;
    Wrapping wrapping;
    Image *image;
    const Image
        *before; /* for an effect that reads other pixels than the one it writes; see effect_copy_rows */
    const Image *mask;    /* of its water, or NULL */
    const float *surface; /* of side-view water, its y in each column; else NULL */
    int surface_stride;   /* 0, unless that has a row for each of the picture's */
    PixelRange box;       /* what may change */
    Bounds rect;
    bool smooth;
    int iteration; /* counts from 0, for an effect that takes several */
    uint32_t seed;

    float origin[2], step[2]; /* the pattern lies at origin + step * pixel, in tiles */
    PixelRange frame;         /* of the flipbook */
    float phase, sine, cosine;
    float feather, strength[2], radius, width, depth;
    SrgbColor color;
} EffectParams;

/* Each changes the rows from `top` up to `bottom`, which are at most BAND_HEIGHT. */
typedef void (*EffectKernel)(const EffectParams *params, int top, int bottom);

#define EFFECT_DECLARE(name) KERNEL_DECLARE(void, name, (const EffectParams *params, int top, int bottom))

/* Copies the picture to `before`, which has four channels. If the picture has three, the last holds the mask.
 */
EFFECT_DECLARE(effect_copy_rows);
EFFECT_DECLARE(distort_rows);
EFFECT_DECLARE(wobble_rows);
EFFECT_DECLARE(blur_rows);
EFFECT_DECLARE(tint_rows);
EFFECT_DECLARE(shimmer_rows);
EFFECT_DECLARE(foam_rows);
EFFECT_DECLARE(surface_line_rows);
EFFECT_DECLARE(reflection_rows);
