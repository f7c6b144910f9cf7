#include "render/lighting/lights.h"

#include "scene/motion.h"

static const float POINT_REACH = 3; /* metres */

static void add_sky_sun(const SkySun *sun, LightList *lights)
{
    for (int i = 0; i < lights->count; i++)
        if (!lights->items[i].is_point) return;
    if (sun->radius > 0)
        lights->items[lights->count++] =
            (LightState){.direction = sun->direction,
                         .halfway = vector_normalize(vector_add(sun->direction, (Vector){0, 0, 1})),
                         .color = linear_from_sky(sun->irradiance)};
}

LightList light_list_create(const Scene *scene, const Viewport *view, double time, Arena *arena)
{
    LightList lights = {ARENA_ARRAY(arena, LightState, scene->lights.count + 1), scene->lights.count, false};
    for (int i = 0; i < lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        LightState *source = &lights.items[i];
        source->is_point = light->type == LIGHT_POINT;
        source->color = linear_scale(linear_from_color(light->color), (float)light->intensity);
        if (source->is_point) {
            lights.has_points = true;
            source->reach = POINT_REACH;
            Vector position = light_position_at(light, time);
            source->position = view ? (Vector){viewport_x(view, position.x), viewport_y(view, position.y),
                                               viewport_length(view, position.z)}
                                    : position;
        } else {
            source->direction = vector_normalize(vector_scale(light->direction, -1));
            source->halfway = vector_normalize(vector_add(source->direction, (Vector){0, 0, 1}));
        }
    }
    if (scene->background.hdr) add_sky_sun(&scene->background.hdr->sun, &lights);
    return lights;
}
