#include "render/flat/daylight.h"

#include "scene/motion.h"

static Paint paint_mix(Paint a, Paint b, float share)
{
    return (Paint){mix_float(a.red, b.red, share), mix_float(a.green, b.green, share),
                   mix_float(a.blue, b.blue, share), 1};
}

/* The sky follows the sun: warm as it sets, and nearly dark without one. */
static void light_sky(Daylight *daylight)
{
    const Source *key = &daylight->key;
    float strength =
        key->is_point ? 0 : max_float(key->color.red, max_float(key->color.green, key->color.blue));
    float dusk = daylight->dusk = strength > 0 ? 1 - smoothstep(0.03f, 0.45f, (float)key->place.z) : 0;
    float brightness = daylight->brightness =
        clamp_float(strength * smoothstep(-0.25f, 0.02f, (float)key->place.z), 0.05f, 1);
    daylight->zenith = paint_scale(
        paint_mix((Paint){0.09f, 0.25f, 0.68f, 1}, (Paint){0.07f, 0.11f, 0.27f, 1}, dusk), brightness);
    daylight->horizon = paint_scale(
        paint_mix((Paint){0.62f, 0.76f, 0.92f, 1}, (Paint){0.95f, 0.45f, 0.24f, 1}, dusk), brightness);
    daylight->ambient = paint_scale(
        paint_mix((Paint){0.25f, 0.31f, 0.4f, 1}, (Paint){0.27f, 0.22f, 0.26f, 1}, dusk), brightness);
}

Daylight daylight_create(const Scene *scene, double time, Arena *arena)
{
    Daylight daylight = {.sources = ARENA_ARRAY(arena, Source, scene->lights.count),
                         .count = scene->lights.count,
                         .key = {.place = {0, 0, 1}}};
    for (int i = 0; i < daylight.count; i++) {
        const Light *light = &scene->lights.items[i];
        Source *source = &daylight.sources[i];
        source->is_point = light->type == LIGHT_POINT;
        source->place = source->is_point ? light_position_at(light, time)
                                         : vector_unit(vector_scale(light->direction, -1));
        source->color = paint_scale(paint_linear(light->color), (float)light->intensity);
        if (i == 0 || (daylight.key.is_point && !source->is_point)) daylight.key = *source;
    }
    light_sky(&daylight);
    return daylight;
}

Vector daylight_toward_key(const Daylight *daylight, Vector place)
{
    Vector toward = daylight->key.is_point ? vector_unit(vector_subtract(daylight->key.place, place))
                                           : daylight->key.place;
    toward.z = max_double(toward.z, 0.05);
    return vector_unit(toward);
}

Slant slant_toward(Vector toward)
{
    double water_z = sqrt(WATER_INDEX * WATER_INDEX - toward.x * toward.x - toward.y * toward.y);
    return (Slant){(float)(toward.x / toward.z), (float)(toward.y / toward.z), (float)(toward.x / water_z),
                   (float)(toward.y / water_z)};
}
