/* How seconds, ticks and frames relate. All are worked out from the start, never accumulated. */
#pragma once

#include "base/maths.h"
#include "scene/scene.h"

static inline int scene_frame_count(const Scene *scene)
{
    return floor_within((double)round_count(scene->duration * scene->fps), 1, INT32_MAX);
}

/* Seconds of simulation. */
static inline double scene_frame_time(const Scene *scene, double frame)
{
    return frame * scene->time_scale / scene->fps;
}

/* The tick at whose start an event at `time` acts. */
static inline int64_t scene_tick_at(const Scene *scene, double time)
{
    return round_count(time * scene->tick_rate);
}

static inline int64_t scene_first_tick(const Scene *scene) { return scene_tick_at(scene, -scene->warmup); }

/* How far, from 0 up to 1, something that repeats `rate` times a second is through its cycle. Whatever moves
 * by the clock alone takes its phase from here. */
static inline double cycle_phase(double time, double rate) { return wrap_double(time * rate, 1); }
