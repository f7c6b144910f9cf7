/* Every way in which an effect depends on time. Each is a cycle, so nothing drifts or loses precision. */
#pragma once

#include "scene/timing.h"

static inline int clock_frame(double time, double fps, int frames)
{
    return (int)(floor_count(cycle_phase(time, fps / frames) * frames) % frames);
}
