/* The light outside a tank: its soft shadow and the bodies', and the part of the sky that they hide. */
#include "render/lighting/lanes_lights.h"
#include "render/perspective/geometry/lanes_tank.h"
#include "render/perspective/shading/lanes_shading.h"

enum { SHADOW_BISECTIONS = 7 };
static const float PENUMBRA_SPREAD = 0.11f; /* for each metre toward the light */
static const float CONTACT_PENUMBRA = 0.1f; /* of a wall's thickness */

/* By how many penumbras a ray toward the light clears the tank, at `distance` along it. */
LANES_INLINE Floats clearance_at(const PerspectiveWater *water, const Vectors *position, Vectors wi,
                                 Floats distance)
{
    return distance_outside(water->placement, position->x + wi.x * distance, position->y + wi.y * distance) /
           (CONTACT_PENUMBRA * water->view->wall_thickness + PENUMBRA_SPREAD * distance);
}

/* The ray's least clearance gives the penumbra (after Quilez's soft shadows for distance fields). */
static Floats light_past_tank(const PerspectiveWater *water, const Vectors *position, Vectors wi,
                              Floats from_tank)
{
    const PerspectiveView *view = water->view;
    Floats near = splat(0),
           far = (view->deck_z - view->ground_z) / lanes_max(wi.z, splat((float)MIN_LIGHT_SINE));
    Ints reached =
        from_tank < far * (lanes_sqrt(wi.x * wi.x + wi.y * wi.y) + PENUMBRA_SPREAD) + view->wall_thickness;
    if (!lanes_any(reached)) return splat(1);
    Floats probe = far * 0.002f;
    for (int step = 0; step < SHADOW_BISECTIONS; step++) {
        Floats middle = (near + far) * 0.5f;
        Ints nearing =
            clearance_at(water, position, wi, middle + probe) < clearance_at(water, position, wi, middle);
        near = lanes_select(nearing, middle, near);
        far = lanes_select(nearing, far, middle);
    }
    Floats least = lanes_min(clearance_at(water, position, wi, near), clearance_at(water, position, wi, far));
    return lanes_select(reached, lanes_smoothstep(-1, 1, least), splat(1));
}

static const float CREVICE_DARKENING = 0.55f; /* where the base meets the ground */
static const float WATER_GLOW = 0.3f; /* the liquid's radiance, as a fraction of lit white under its colour */

Rgb KERNEL(tank_ground_light)(const PerspectiveFrame *frame, const Receiver *ground)
{
    const Vectors *position = &ground->position;
    Shade shade = shade_at(&frame->shadows, ground);
    const PerspectiveView *view = frame->view;
    Vectors wi = sample_light(&frame->lighting.key, *position).wi;
    Rgb ambient = rgb_splat(frame->lighting.ambient),
        direct = direct_light(&frame->lighting, *position, vectors_of(0, 0, 1));
    Floats sunlit = DRY_EXPOSURE * shade.direct, open = shade.sky, contact = splat(1);
    Rgb glow = rgb_of(0, 0, 0);
    float height = view->deck_z - view->ground_z;
    for (const PerspectiveWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
        Bounds rect = water->placement->extent;
        Floats from_tank = lanes_positive(distance_outside(water->placement, position->x, position->y));
        sunlit *= light_past_tank(water, position, wi, from_tank);
        /* An endless wall hides (1 - cos of its elevation) / 2 of the sky's light. A short one hides less. */
        Floats hidden =
            (0.5f - 0.5f * from_tank / lanes_sqrt(from_tank * from_tank + height * height)) /
            (1.0f + from_tank * from_tank * (4 / ((rect.right - rect.left) * (rect.bottom - rect.top))));
        open *= 1.0f - hidden;
        contact *= 1.0f - CREVICE_DARKENING / lanes_square(1.0f + from_tank / view->wall_thickness);
        if (water->shown)
            glow = rgb_add_scaled(glow, rgb_splat(water->placement->constants->optics.shallow),
                                  hidden * WATER_GLOW);
    }
    Rgb light = rgb_add_scaled(rgb_scale(ambient, open), direct, sunlit);
    return rgb_scale(rgb_add(light, rgb_multiply(glow, rgb_add(ambient, direct))), contact);
}

/* An upright face sees half sky and half ground. */
Rgb KERNEL(tank_cut_light)(const PerspectiveFrame *frame, const Vectors *position, const Vectors *normal)
{
    const Lighting *lighting = &frame->lighting;
    Rgb from_ground = rgb_multiply(rgb_splat(frame->view->resources.waters.ground.tint),
                                   surface_light(lighting, *position, vectors_of(0, 0, 1), splat(1)));
    Rgb around = rgb_scale(rgb_add(rgb_splat(lighting->ambient), from_ground), splat(0.5f));
    return rgb_add_scaled(around, direct_light(lighting, *position, *normal), splat(DRY_EXPOSURE));
}
