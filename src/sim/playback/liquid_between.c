#include "sim/playback/liquid_between.h"

#include "scene/liquids.h"
#include "scene/shapes/solid_set.h"

static const float LONG_PATH = 0.5f; /* cells a tick; a shorter one cuts no corner that would show */

static void *array_copy(Arena *arena, const void *values, size_t count, size_t size)
{
    return arena_adopt(arena, memory_copy(values, count, size));
}

/* Where it is that much later, at its present velocity. */
static Whitewater whitewater_ahead(const Whitewater *from, float seconds, Arena *arena)
{
    size_t count = from->count;
    if (count == 0) return (Whitewater){0};
    Whitewater ahead = {.count = count,
                        .x = array_copy(arena, from->x, count, sizeof(float)),
                        .y = array_copy(arena, from->y, count, sizeof(float)),
                        .velocity_x = array_copy(arena, from->velocity_x, count, sizeof(float)),
                        .velocity_y = array_copy(arena, from->velocity_y, count, sizeof(float)),
                        .radius = array_copy(arena, from->radius, count, sizeof(float)),
                        .opacity = array_copy(arena, from->opacity, count, sizeof(float)),
                        .kind = array_copy(arena, from->kind, count, sizeof(uint8_t))};
    for (size_t i = 0; i < count; i++) {
        ahead.x[i] += ahead.velocity_x[i] * seconds;
        ahead.y[i] += ahead.velocity_y[i] * seconds;
    }
    return ahead;
}

/* The first solid after `last` that holds the point, or their count. */
static int next_holder(const SolidSet *solids, Vector point, int last)
{
    int first = solids->tree.count;
    for (int cursor = 0, i; (i = box_tree_next(&solids->tree, (Rect){point.x, point.y, 0, 0}, &cursor)) >= 0;)
        if (i > last && i < first &&
            rect_contains(collider_bounds(&solids->colliders[i]), point.x, point.y) &&
            collider_distance(&solids->colliders[i], point, NULL) < 0)
            first = i;
    return first;
}

static void keep_out(const SolidSet *solids, float slowest, Particles *particles)
{
    for (size_t i = 0; solids->tree.count > 0 && i < particles->count; i++) {
        if (fabsf(particles->velocity_x[i]) + fabsf(particles->velocity_y[i]) < slowest) continue;
        Vector point = {particles->x[i], particles->y[i], 0}, normal;
        for (int solid = -1; (solid = next_holder(solids, point, solid)) < solids->tree.count;) {
            double distance = collider_distance(&solids->colliders[solid], point, &normal);
            point.x = particles->x[i] = (float)(point.x - distance * normal.x);
            point.y = particles->y[i] = (float)(point.y - distance * normal.y);
        }
    }
}

void liquids_finish_blend(const Scene *scene, const Snapshot *later, double t, Snapshot *blend)
{
    if (!scene_has_liquid(scene)) return;
    double seconds = (t - 1) / scene->tick_rate;
    Arena arena = {0};
    SolidSet solids = solid_set_create(scene, SOLIDS_ALL, blend->time, 0, &arena);
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        if (!water_is_particles(water)) continue;
        Surface *surface = &blend->surfaces[i];
        surface->whitewater = whitewater_ahead(&later->surfaces[i].whitewater, (float)seconds, &blend->arena);
        keep_out(&solids, LONG_PATH * (float)(water->cell_size * scene->tick_rate), &surface->particles);
    }
    arena_free(&arena);
}
