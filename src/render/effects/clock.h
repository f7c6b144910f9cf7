/* Every way in which an effect depends on time. Each is a cycle, so nothing drifts or loses precision. */
#pragma once

#include "base/maths.h"

/* How far through its cycle, from 0 to 1, something is that repeats `rate` times a second. */
static inline double clock_phase(double time, double rate) { return wrap_double(time * rate, 1); }

static inline int clock_frame(double time, double fps, int frames)
{
    return (int)(floor_count(clock_phase(time, fps / frames) * frames) % frames);
}
