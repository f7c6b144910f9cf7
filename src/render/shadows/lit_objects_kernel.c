#include "render/shadows/lanes_creases.h"
#include "render/shadows/lanes_lit_objects.h"

static const float FLOOR_BOUNCE_UP = 0.3f;  /* of the key light, on a vertical face under water */
static const float GROUND_DARKENING = 0.7f; /* of a face that lies on the ground */
static const float GROUND_REACH = 0.08f;    /* metres over it, at which that is halved */

static const float MIN_STEEPNESS = 0.3f; /* a sine */

Rgb KERNEL(objects_radiance)(const Shadows *shadows, const Lamps *lamps, const PrimitiveHits *hits,
                             const Vectors *direction, const Surroundings *around)
{
    const Lighting *lighting = shadows->lighting;
    Receiver receiver = {ON_OBJECT,     hits->albedo.alpha > 0.0f, around->position, hits->normal,
                         around->depth, around->footprint};
    Shade shade = shade_at(shadows, &receiver);
    Floats lit = 1.0f - hits->unlit;
    Floats sky = shade.sky * (1.0f - GROUND_DARKENING * lanes_saturate(0.4f - hits->normal.z) * GROUND_REACH /
                                         (GROUND_REACH + lanes_positive(around->clearance)));
    Rgb color = hits_shade(hits, lighting, around->position, *direction, around->sunlit * shade.direct);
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
    light = rgb_add(light, waterline_light(lighting, shade.direct * around->sunlit));
    return add_waterline(color, rgb_scale(light, hits->albedo.alpha * steepness * steepness), above,
                         around->footprint);
}
