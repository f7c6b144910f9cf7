#include "render/lighting/lighting.h"

#include "render/lighting/optics.h"

static const float FULL_DUSK_SINE = 0.03f; /* of the sun's elevation, as are the next three */
static const float FULL_DAY_SINE = 0.45f;
static const float NIGHT_SINE = -0.25f;
static const float SUNRISE_SINE = 0.02f;
static const float NIGHT_BRIGHTNESS = 0.05f;
static const LinearColor DAY_ZENITH = {0.09f, 0.25f, 0.68f, 1};
static const LinearColor DUSK_ZENITH = {0.07f, 0.11f, 0.27f, 1};
static const LinearColor DAY_HORIZON = {0.62f, 0.76f, 0.92f, 1};
static const LinearColor DUSK_HORIZON = {0.95f, 0.45f, 0.24f, 1};
static const LinearColor DAY_AMBIENT = {0.25f, 0.31f, 0.4f, 1};
static const LinearColor DUSK_AMBIENT = {0.27f, 0.22f, 0.26f, 1};

/* The sky model is a palette, not a simulation of scattering: it blends from day to dusk by the sun's
 * height, and is nearly dark without a sun. */
static void set_sky_colors(Lighting *lighting)
{
    const LightState *key = &lighting->key;
    float strength = key->is_point ? 0 : linear_max_channel(key->color);
    float dusk = lighting->dusk =
        strength > 0 ? 1 - smoothstep(FULL_DUSK_SINE, FULL_DAY_SINE, (float)key->direction.z) : 0;
    float brightness = lighting->brightness = clamp_float(
        strength * smoothstep(NIGHT_SINE, SUNRISE_SINE, (float)key->direction.z), NIGHT_BRIGHTNESS, 1);
    lighting->zenith = linear_scale(linear_mix(DAY_ZENITH, DUSK_ZENITH, dusk), brightness);
    lighting->horizon = linear_scale(linear_mix(DAY_HORIZON, DUSK_HORIZON, dusk), brightness);
    lighting->ambient = linear_scale(linear_mix(DAY_AMBIENT, DUSK_AMBIENT, dusk), brightness);
}

/* Its dusk is in its own colours. */
static void take_hdr_sky(Lighting *lighting, const HdrSky *sky)
{
    lighting->brightness = 1;
    lighting->zenith = linear_from_sky(sky->zenith);
    lighting->horizon = linear_from_sky(sky->horizon);
    lighting->ambient = linear_from_sky(sky->ambient);
}

Lighting lighting_create(const Scene *scene, double time, Arena *arena)
{
    LightList lights = light_list_create(scene, NULL, time, arena);
    Lighting lighting = {.lights = lights, .key = {.direction = {0, 0, 1}}};
    for (int i = 0; i < lights.count; i++)
        if (i == 0 || (lighting.key.is_point && !lights.items[i].is_point)) lighting.key = lights.items[i];
    if (scene->background.hdr)
        take_hdr_sky(&lighting, scene->background.hdr);
    else
        set_sky_colors(&lighting);
    return lighting;
}

/* A ball of radius r and radiance L gives E / pi = L (r / d)^2. Another shape counts as the ball that has the
 * mean outline of the ellipsoid in its bounds. */
static LightState light_of_body(const Body *body, Vector position)
{
    Vector size = body->size;
    double radius = sqrt((size.x * size.y + size.y * size.z + size.z * size.x) / 12);
    return (LightState){.is_point = true,
                        .position = position,
                        .color = linear_scale(linear_from_color(body->color), (float)body->glow / 2),
                        .reach = (float)radius,
                        .body_radius = (float)(body->shape == SHAPE_BALL ? size.x : vector_length(size)) / 2};
}

Lighting lighting_of_snapshot(const Scene *scene, const Snapshot *snapshot, Arena *arena)
{
    Lighting lighting = lighting_create(scene, snapshot->time, arena);
    LightList *lights = &lighting.lights;
    size_t capacity = (size_t)lights->count;
    lights->items = memory_copy(lights->items, capacity, sizeof(LightState));
    for (int i = 0; i < snapshot->body_count; i++) {
        const Body *body = &scene->bodies.items[i % scene->bodies.count];
        if (body->glow == 0 || !snapshot->bodies[i].present) continue;
        lights->items =
            memory_reserve(lights->items, &capacity, (size_t)lights->count + 1, sizeof(LightState));
        lights->items[lights->count++] = light_of_body(body, snapshot->bodies[i].position);
        lights->has_points = true;
    }
    arena_adopt(arena, lights->items);
    return lighting;
}

Vector key_light_direction(const Lighting *lighting, Vector position)
{
    Vector wi = lighting->key.is_point ? vector_normalize(vector_subtract(lighting->key.position, position))
                                       : lighting->key.direction;
    wi.z = max_double(wi.z, MIN_LIGHT_SINE);
    return vector_normalize(wi);
}

/* In air the run is tan i, and in water tan t = sin i / sqrt(ior^2 - sin^2 i), by Snell's law. */
LightSlant light_slant(Vector wi)
{
    double water_z = sqrt(WATER_IOR * WATER_IOR - wi.x * wi.x - wi.y * wi.y);
    return (LightSlant){(float)(wi.x / wi.z), (float)(wi.y / wi.z), (float)(wi.x / water_z),
                        (float)(wi.y / water_z)};
}
