#include "scene/filling.h"

#include <stdlib.h>

#include "scene/limits.h"
#include "scene/timing.h"

enum { BISECTIONS = 24 };

/* One that names no water may reach any. */
static bool emitter_fills(const Emitter *emitter, int water)
{
    return emitter->fills && (emitter->water.index == NO_INDEX || emitter->water.index == water);
}

void pools_mark_filled(Scene *scene)
{
    bool all = false;
    for (int i = 0; i < scene->emitters.count; i++) {
        const Emitter *emitter = &scene->emitters.items[i];
        if (emitter_fills(emitter, NO_INDEX))
            all = true;
        else if (emitter->fills)
            scene->water.items[emitter->water.index].level_varies = true;
    }
    for (int i = 0; i < scene->sources.count; i++)
        scene->water.items[scene->sources.items[i].water.index].level_varies = true;
    for (Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++)
        water->level_varies = (water->level_varies || all) && !water_is_river(water) && water->has.sources &&
                              water_is_height_field(water);
}

/* At `time` the net rate changes by `rate`, and `volume` arrives at once. */
typedef struct {
    double time, rate, volume;
} Change;

static int compare_changes(const void *first, const void *second)
{
    const Change *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    if (a->rate != b->rate) return a->rate < b->rate ? -1 : 1;
    return (a->volume > b->volume) - (a->volume < b->volume);
}

/* Adds two changes, both within the scene's time. Returns the place for the next. */
static Change *add_flow(const Scene *scene, Change *next, Change start, double stop)
{
    double first = scene_beginning(scene), last = scene->duration * scene->time_scale;
    next[0] = (Change){clamp_double(start.time, first, last), start.rate, start.volume};
    next[1] = (Change){clamp_double(stop, first, last), -start.rate, 0};
    return next + 2;
}

static double greatest_volume(const Scene *scene, int water, double volume)
{
    Change *changes = NEW_ARRAY(Change, 2 * (scene->sources.count + scene->emitters.count)), *end = changes;
    for (int i = 0; i < scene->sources.count; i++) {
        const WaterSource *source = &scene->sources.items[i];
        if (source->water.index == water)
            end = add_flow(scene, end, (Change){source->start, source->rate, 0}, source->stop);
    }
    for (int i = 0; i < scene->emitters.count; i++) {
        const Emitter *emitter = &scene->emitters.items[i];
        double each = ball_volume(emitter->radius);
        if (emitter_fills(emitter, water))
            end = add_flow(scene, end, (Change){emitter->start, each * emitter->rate, each * emitter->burst},
                           emitter->stop);
    }
    qsort(changes, (size_t)(end - changes), sizeof *changes, compare_changes);
    double greatest = volume, rate = 0, time = 0;
    for (const Change *change = changes; change < end; change++) {
        volume = max_double(volume + rate * (change->time - time), 0) + change->volume;
        greatest = max_double(greatest, volume);
        rate += change->rate;
        time = change->time;
    }
    free(changes);
    return greatest;
}

/* Under a surface that stands `rise` above the level. */
static double volume_under(const Water *water, const Map *rise)
{
    double depths = 0;
    for (size_t cell = 0; cell < (size_t)water->columns * (size_t)water->rows; cell++)
        if (!water->shore || water->shore[cell] > 0)
            depths += max_double(water->level + map_at(rise, cell) - map_at(&water->bed, cell), 0);
    return depths * water->cell_size * water->cell_size;
}

double pool_filled_rise(const Scene *scene, const Water *water)
{
    if (!water->level_varies) return 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (water->edges[side] != EDGE_WALL && water->edges[side] != EDGE_WRAP) return 0;
    double volume = greatest_volume(scene, (int)(water - scene->water.items),
                                    volume_under(water, &water->initial.height));
    if (volume <= volume_under(water, &(Map){0})) return 0;
    double low = 0, high = 1;
    while (high < MAX_LENGTH && volume_under(water, &(Map){.constant = high}) < volume)
        high *= 2;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(volume_under(water, &(Map){.constant = middle}) < volume ? &low : &high) = middle;
    }
    return high;
}
