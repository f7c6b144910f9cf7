/* The ground around the water, which both 3D views share. Colours are linear. */
#pragma once

#include "render/texture/lanes_mip_texture.h"
#include "render/water/lanes_outline.h"

#define COPING_COLOR ((LinearColor){0.76f, 0.72f, 0.65f, 1})
#define COPING_LENGTH 0.6f
#define COPING_WIDTH 0.32f /* metres */
/* The fraction of its light that soaked sand loses. */
#define WET_DARKENING 0.42f

/* The nearest of several waters. */
typedef struct {
    Floats distance;
    Floats along; /* coping stones along its wall */
} Waterside;

static const float WALL_PROBE_STEP = 0.02f; /* metres along x */
/* The distance changes more where a wall is within 45 degrees of facing x. */
static const float WALL_FACES_X_CHANGE = 0.014f;

/* A whole number of stones fits each side of the rect. */
LANES_INLINE Floats stones_along(Floats coordinate, float from, float to)
{
    return (coordinate - from) * (max_float(floorf((to - from) / COPING_LENGTH + 0.5f), 1) / (to - from));
}

LANES_INLINE Waterside waterside_nearer(Waterside nearest, const WaterConstants *constants, Bounds extent,
                                        Floats x, Floats y)
{
    Floats distance = -outline_distance(constants, extent, x, y);
    Ints faces_x = lanes_abs(distance + outline_distance(constants, extent, x + WALL_PROBE_STEP, y)) >
                   WALL_FACES_X_CHANGE;
    Bounds rect = constants->rect;
    Floats along =
        lanes_select(faces_x, stones_along(y, rect.top, rect.bottom), stones_along(x, rect.left, rect.right));
    /* Each corner has one square stone. */
    Floats past_corner =
        lanes_min(lanes_max(extent.left - x, x - extent.right), lanes_max(extent.top - y, y - extent.bottom));
    along = lanes_select(past_corner > 0.0f, past_corner * (-1 / COPING_LENGTH), along);
    return (Waterside){lanes_min(distance, nearest.distance),
                       lanes_select(distance < nearest.distance, along, nearest.along)};
}

static const float SEAM_HALF_WIDTH = 0.004f; /* metres, between coping stones */
static const float SEAM_DARKENING = 0.7f;

/* A procedural texture: stones of varying tone, darker at their rounded edge. Their grain is the paving's,
 * from the middle of one slab. */
LANES_INLINE Rgb coping_albedo(const WaterSet *waters, Floats x, Floats y, Waterside side, Floats pixel)
{
    Floats u = 0.02f + 0.2f * lanes_abs(lanes_fraction(x * 0.7f) * 2.0f - 1.0f),
           v = 0.015f + 0.135f * lanes_abs(lanes_fraction(y) * 2.0f - 1.0f);
    Floats grain = mip_texture_sample(&waters->grain, u, v, lanes_min(pixel * 0.28f, splat(0.01f))).green;
    LatticeSpan stone = lattice_span(side.along, 0);
    Floats seam = lanes_positive(1.0f - (0.5f - lanes_abs(stone.fraction - 0.5f)) * COPING_LENGTH /
                                            (pixel + SEAM_HALF_WIDTH)) *
                  SEAM_HALF_WIDTH / (pixel + SEAM_HALF_WIDTH);
    Floats tone = (0.93f + 0.1f * lanes_hash_slice(lanes_hash(stone.before, splat_int(0), 6), 0)) *
                  (1.0f - SEAM_DARKENING * seam);
    return rgb_scale(rgb_splat(COPING_COLOR),
                     tone * grain * grain * (0.85f + 0.35f * lanes_smoothstep(-0.02f, 0.06f, side.distance)));
}

/* From 0 to 1: noise past a threshold that rises with the distance from the water. */
LANES_INLINE Floats puddles_at(Floats x, Floats y, Floats from_water)
{
    return lanes_smoothstep(
        0.42f, 0.5f, lanes_fractal_noise(x * 0.9f, y * 0.9f, 0, 0, 3, 4) * 0.8f + 0.3f - from_water * 1.4f);
}

static const float PATIO_EDGE_FREQUENCY = 4.0f; /* per metre */
static const float PATIO_RAGGEDNESS = 0.06f;    /* metres */

/* Metres inside the patio's edge, which is ragged where grass creeps over the stones. */
LANES_INLINE Floats within_patio(const WaterSet *waters, Floats x, Floats y)
{
    Floats within = bounds_inside(waters->patio, x, y);
    Ints near_edge = lanes_abs(within) < 1.0f;
    if (!waters->grassy || !lanes_any(near_edge)) return within;
    return within + lanes_keep(near_edge, lanes_fractal_noise(x * PATIO_EDGE_FREQUENCY,
                                                              y * PATIO_EDGE_FREQUENCY, 0, 0, 3, 7) *
                                              PATIO_RAGGEDNESS);
}

static const float BARE_BANK_WIDTH = 0.3f; /* metres from the water, as are the next three */
static const float GRASS_START = 1.2f;
static const float GRASS_FULL = 1.35f;
static const float GRASS_RAGGEDNESS = 0.5f;
static const float MAX_FRACTAL_NOISE = 3;       /* an octave is at most 1.5 */
static const float GRASS_EDGE_FREQUENCY = 0.8f; /* per metre */

/* From 0 on a natural water's bank to 1 on the ground beyond it. */
LANES_INLINE Floats beyond_bank(Floats x, Floats y, Floats from_water)
{
    Ints far = from_water > BARE_BANK_WIDTH;
    if (!lanes_any(far)) return splat(0);
    if (lanes_all(from_water > GRASS_FULL + MAX_FRACTAL_NOISE * GRASS_RAGGEDNESS)) return splat(1);
    Floats ragged = lanes_fractal_noise(x * GRASS_EDGE_FREQUENCY, y * GRASS_EDGE_FREQUENCY, 0, 0, 4, 2) *
                    GRASS_RAGGEDNESS;
    return lanes_keep(far, lanes_smoothstep(GRASS_START, GRASS_FULL, from_water + ragged));
}

static const float DAMP_BANK_ALBEDO = 0.55f;   /* at the waterline */
static const float DAMP_BANK_RECOVERY = 0.45f; /* regained across the bank */
static const float DAMP_BANK_WIDTH = 0.3f;     /* metres */
static const float JOINT_HALF_WIDTH = 0.005f;  /* metres, between coping and paving */
static const float JOINT_STRENGTH = 0.007f;    /* metres: the area under its profile */
static const float JOINT_DARKENING = 0.5f;
/* Metres from the water within which the paving has damp patches. */
static const float PUDDLE_REACH = 0.7f;
static const float PUDDLE_DARKENING = 0.16f;

/* The albedo near water: a pool has a pale, rounded coping, and a natural water a damp bank. `pixel` is in
 * metres. */
static inline Rgb ground_by_water(const WaterSet *waters, Rgb albedo, Floats x, Floats y, Waterside side,
                                  Floats pixel)
{
    Floats from_water = side.distance;
    if (!waters->paved)
        return rgb_scale(albedo, DAMP_BANK_ALBEDO +
                                     DAMP_BANK_RECOVERY * lanes_smoothstep(0, DAMP_BANK_WIDTH, from_water));
    Floats beyond = lanes_saturate((from_water - COPING_WIDTH) / pixel + 0.5f);
    Floats joint = lanes_positive(1.0f - lanes_abs(from_water - COPING_WIDTH) / (pixel + JOINT_HALF_WIDTH)) *
                   JOINT_STRENGTH / (pixel + JOINT_HALF_WIDTH);
    if (lanes_any(beyond < 1.0f)) {
        Rgb coping = coping_albedo(waters, x, y, side, pixel);
        albedo = rgb_select(beyond < 1.0f, rgb_mix(coping, albedo, beyond), albedo);
    }
    Floats damp = splat(0);
    if (lanes_any(from_water < PUDDLE_REACH))
        damp = lanes_keep(from_water < PUDDLE_REACH, puddles_at(x, y, from_water));
    return rgb_scale(albedo, (1.0f - JOINT_DARKENING * joint) * (1.0f - PUDDLE_DARKENING * damp));
}
