#include "render/lighting/lanes_medium.h"
#include "render/shadows/lanes_lamps.h"
#include "render/water/lanes_caustics.h"
#include "render/water/lanes_outline.h"

static const float MAX_GAIN = 6; /* as an exponent */

/* Beer-Lambert absorption over `path` metres. A path below zero gives light back. */
LANES_INLINE Rgb absorbed(const Optics *optics, Floats path)
{
    return (Rgb){lanes_exp(lanes_clamp(path * -optics->absorption.red, -20, MAX_GAIN)),
                 lanes_exp(lanes_clamp(path * -optics->absorption.green, -20, MAX_GAIN)),
                 lanes_exp(lanes_clamp(path * -optics->absorption.blue, -20, MAX_GAIN))};
}

/* The fraction that `path` metres do not scatter away. */
LANES_INLINE Floats unscattered(const Optics *optics, Floats path)
{
    return lanes_exp(lanes_max(path * -optics->scattering, splat(-20)));
}

LANES_INLINE Floats distance_to(Vector point, Vectors position)
{
    return vectors_length(vectors_subtract(vectors_splat(point), position));
}

/* The waves gather a lamp's light as they do the sun's. It meets them `fraction` of its way to `position`. */
LANES_INLINE Floats wave_pattern(const Lamp *lamp, Vectors position, Floats fraction, Floats footprint)
{
    if (!lamp->caustics->light) return splat(1);
    Vectors from = vectors_splat(lamp->light.position);
    return caustics_filtered(lamp->caustics, lanes_mix(from.x, position.x, fraction),
                             lanes_mix(from.y, position.y, fraction), footprint * fraction);
}

LANES_INLINE float lamp_depth(const Lamp *lamp)
{
    return max_float(lamp->level - (float)lamp->light.position.z, 1e-3f);
}

/* Of a lamp's light: what the water and the walls have scattered, which comes from all sides. */
static const float DIFFUSED = 0.22f;
static const float DIRECT_EXPOSURE = 0.62f;
/* Cosines from the vertical, about the critical angle's 0.66. Waves blur it. */
static const float ALL_MIRRORED = 0.55f, NONE_MIRRORED = 0.8f;

/* Straight from the lamp, and from its mirror image in the surface, which reflects all that meets it past the
 * critical angle. */
static Rgb light_in_water(const Lamps *lamps, const Lamp *lamp, const Receiver *receiver)
{
    const Optics *optics = &lamp->constants->optics;
    Vectors position = receiver->position;
    Floats sun_path = receiver->depth * SUN_PATH_PER_DEPTH;
    LightSample direct = sample_light(&lamp->light, position);
    Floats facing = lanes_positive(vectors_dot(direct.wi, receiver->normal)) *
                    KERNEL(point_light_visibility)(lamps->primitives, receiver, &lamp->light);
    Floats path = distance_to(lamp->light.position, position);
    Rgb light = rgb_scale(rgb_multiply(direct.color, absorbed(optics, path - sun_path)),
                          (DIFFUSED + facing * DIRECT_EXPOSURE) * unscattered(optics, path));

    LightState image = lamp->light;
    float depth = lamp_depth(lamp);
    image.position.z = lamp->level + depth;
    LightSample mirrored = sample_light(&image, position);
    path = distance_to(image.position, position);
    Floats weight = lanes_positive(vectors_dot(mirrored.wi, receiver->normal)) * DIRECT_EXPOSURE *
                    (1.0f - lanes_smoothstep(ALL_MIRRORED, NONE_MIRRORED, mirrored.wi.z)) *
                    unscattered(optics, path) *
                    wave_pattern(lamp, position, depth / (depth + receiver->depth), receiver->footprint);
    return rgb_add_scaled(light, rgb_multiply(mirrored.color, absorbed(optics, path - sun_path)), weight);
}

static const float ESCAPING = 0.4f;        /* of the light, through the surface */
static const float SPILL = 0.12f;          /* of that: it lights what faces away too */
static const float FADE_PER_HEIGHT = 0.6f; /* per metre */
static const float TINTING_PATH = 3;       /* metres that it has crossed, on its way round the pool */
static const float SPILL_REACH = 1.5f;     /* metres from the water, at which the spill is halved */

/* Of the light: what the lit water and floor send up from all round, to a face that looks straight down. */
static const float POOL_GLOW = 2.0f;

/* For the look: the light leaves along the straight line from the lamp, at any angle. */
static Rgb light_in_air(const Lamp *lamp, const Receiver *receiver)
{
    const WaterConstants *constants = lamp->constants;
    Vectors position = receiver->position;
    LightSample sample = sample_light(&lamp->light, position);
    float depth = lamp_depth(lamp);
    Floats height = lanes_positive(position.z - lamp->level);
    Floats outside = lanes_positive(-outline_distance(constants, constants->extent, position.x, position.y));
    Floats pattern = wave_pattern(lamp, position, (depth + 1) / (depth + 1 + height), receiver->footprint);
    Floats weight =
        lanes_positive(vectors_dot(sample.wi, receiver->normal)) * pattern +
        (SPILL + POOL_GLOW * lanes_keep(outside < 1e-3f, lanes_saturate(0.5f - 0.5f * receiver->normal.z))) /
            (1.0f + lanes_square(outside * (1 / SPILL_REACH)));
    return rgb_scale(rgb_multiply(sample.color, absorbed(&constants->optics, splat(depth + TINTING_PATH))),
                     weight * ESCAPING / (1.0f + height * FADE_PER_HEIGHT));
}

static const float WALL_SLACK = 0.15f; /* metres outside the outline that still count as in the water */

Rgb KERNEL(lamps_light)(const Lamps *lamps, const Receiver *receiver)
{
    Rgb sum = rgb_of(0, 0, 0);
    Ints sunken = receiver->depth > 0.0f;
    for (const Lamp *lamp = lamps->items; lamp < lamps->items + lamps->count; lamp++) {
        Rgb light = rgb_of(0, 0, 0);
        if (lanes_any(receiver->wanted & ~sunken))
            light = rgb_select(sunken, light, light_in_air(lamp, receiver));
        Ints beside = receiver->wanted & sunken &
                      (outline_distance(lamp->constants, lamp->constants->extent, receiver->position.x,
                                        receiver->position.y) > -WALL_SLACK);
        if (lanes_any(beside)) light = rgb_select(beside, light_in_water(lamps, lamp, receiver), light);
        sum = rgb_add(sum, light);
    }
    return sum;
}

/* atan(x), within 0.005. */
LANES_INLINE Floats arc_tangent(Floats x)
{
    Floats size = lanes_abs(x), small = lanes_min(size, splat(1)) / lanes_max(size, splat(1));
    Floats angle = small * ((float)PI / 4 + 0.273f * (1.0f - small));
    angle = lanes_select(size > 1.0f, (float)PI / 2 - angle, angle);
    return lanes_select(x < 0.0f, -angle, angle);
}

static const float BULB_RADIUS = 0.07f;        /* metres */
static const float BULB_RADIANCE = 12;         /* times its colour */
static const float GLOW_PER_SCATTERING = 0.7f; /* square metres */
static const float MAX_GLOW_SCATTERING = 1;    /* per metre */

/* Single scattering of an inverse-square light, along a ray that passes it at distance h, sums to
 * (atan(t1 / h) - atan(t0 / h)) / h. It is dimmed as the light by way of the ray's nearest point is. */
Rgb KERNEL(lamps_glow)(const Lamps *lamps, const WaterConstants *constants, const Rays *rays, Floats distance)
{
    const Optics *optics = &constants->optics;
    Rgb sum = rgb_of(0, 0, 0);
    for (const Lamp *lamp = lamps->items; lamp < lamps->items + lamps->count; lamp++) {
        if (lamp->constants != constants) continue;
        Vectors offset = vectors_subtract(vectors_splat(lamp->light.position), rays->origin);
        Floats ahead = vectors_dot(offset, rays->direction);
        Floats miss_square = lanes_positive(vectors_dot(offset, offset) - ahead * ahead);
        Floats per_miss = 1.0f / lanes_sqrt(miss_square + BULB_RADIUS * BULB_RADIUS);
        Floats scattered =
            (arc_tangent((distance - ahead) * per_miss) + arc_tangent(ahead * per_miss)) * per_miss;
        Floats nearest = lanes_min(lanes_positive(ahead), distance);
        Floats gap = lanes_sqrt(miss_square + lanes_square(ahead - nearest)), path = nearest + gap;
        Floats bulb = lanes_saturate(
            (BULB_RADIUS - gap) / (rays->width + rays->spread * nearest + BULB_RADIUS / 4) + 0.5f);
        Rgb glow = rgb_add(
            rgb_scale(rgb_splat(optics->shallow),
                      scattered * (GLOW_PER_SCATTERING * min_float(optics->scattering, MAX_GLOW_SCATTERING))),
            rgb_grey(lanes_keep(gap < 2 * BULB_RADIUS, bulb * BULB_RADIANCE)));
        sum = rgb_add_scaled(
            sum, rgb_multiply(rgb_multiply(glow, rgb_splat(lamp->light.color)), absorbed(optics, path)),
            unscattered(optics, path));
    }
    return sum;
}
