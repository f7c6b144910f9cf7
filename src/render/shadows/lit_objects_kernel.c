#include "render/shadows/lanes_creases.h"
#include "render/shadows/lanes_lit_objects.h"

static const float FLOOR_BOUNCE_UP = 0.3f;  /* of the key light, on a vertical face under water */
static const float GROUND_DARKENING = 0.7f; /* of a face that lies on the ground */
static const float GROUND_REACH = 0.08f;    /* metres over it, at which that is halved */

/* Sines of a face's slope, between which the meniscus fades in. */
static const float MIN_STEEPNESS = 0.6f, FULL_STEEPNESS = 0.92f;

Rgb KERNEL(objects_radiance_in)(const Lighting *lighting, const Lamps *lamps, const PrimitiveHits *hits,
                                const Vectors *direction, const Surroundings *around, const Shade *shade)
{
    Receiver receiver = object_receiver(hits, around);
    Floats lit = 1.0f - hits->unlit;
    Floats sky = shade->sky * (1.0f - GROUND_DARKENING * lanes_saturate(0.4f - hits->normal.z) *
                                          GROUND_REACH / (GROUND_REACH + lanes_positive(around->clearance)));
    Rgb color = hits_shade(hits, lighting, around->position, *direction, around->sunlit * shade->direct,
                           around->depth > 0.0f);
    /* Under water, the sunlit floor shines back up. */
    Rgb light =
        rgb_scale(rgb_splat(lighting->key.color),
                  lanes_keep(around->depth > 0.0f, FLOOR_BOUNCE_UP * (1.0f - lanes_square(hits->normal.z))));
    light = add_lamplight(lamps, &receiver, light);
    color = rgb_scale(rgb_add_scaled(color, rgb_multiply(hits->albedo.color, light), lit),
                      1.0f + (sky - 1.0f) * lit);
    /* Along a slope the waterline is further off, and on a level face the water has nothing to climb. */
    Floats steepness = lanes_sqrt(lanes_positive(1.0f - lanes_square(hits->normal.z))) * lit;
    Floats above = lanes_select((steepness > MIN_STEEPNESS) & ~hits->dry, around->above / (steepness + 1e-6f),
                                splat(FAR_FROM_IT));
    if (!lanes_any(near_waterline(above, around->footprint))) return color;
    /* An even gleam all round would look like a seam. */
    Floats sunward =
        lanes_saturate(vectors_dot(hits->normal, sample_light(&lighting->key, around->position).wi));
    light = rgb_add(light, waterline_light(lighting, shade->direct * around->sunlit * sunward));
    Rgb lined = add_waterline(color, rgb_scale(light, hits->albedo.alpha), above, around->footprint);
    return rgb_mix(color, lined, lanes_smoothstep(MIN_STEEPNESS, FULL_STEEPNESS, steepness));
}

Rgb KERNEL(objects_radiance)(const Shadows *shadows, const Lamps *lamps, const PrimitiveHits *hits,
                             const Vectors *direction, const Surroundings *around)
{
    Receiver receiver = object_receiver(hits, around);
    Shade shade = shade_at(shadows, &receiver);
    return KERNEL(objects_radiance_in)(shadows->lighting, lamps, hits, direction, around, &shade);
}
