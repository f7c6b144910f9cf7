/* What a ray finds where it hits a sea. */
#pragma once

#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/sea/lanes_sea.h"

typedef struct {
    SeaPoint waves;     /* its slope and foam include the wakes' */
    SlopeMoments slope; /* with the ripples and the material's detail too */
    Floats footprint;   /* metres */
} SeaHit;

/* `width` is the ray's there, in metres. */
void KERNEL(sea_hit_at)(const PerspectiveWater *water, const Vectors *position, const Vectors *direction,
                        Floats width, SeaHit *hit);

LANES_INLINE Floats along_wind(const WaterConstants *constants, Floats x, Floats y)
{
    return x * (float)constants->downwind.x + y * (float)constants->downwind.y;
}

LANES_INLINE Floats across_wind(const WaterConstants *constants, Floats x, Floats y)
{
    return y * (float)constants->downwind.x - x * (float)constants->downwind.y;
}
