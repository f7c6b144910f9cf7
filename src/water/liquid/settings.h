/* The constants and limits of a liquid. */
#pragma once

#include "scene/liquids.h"

enum {
    LIQUID_CELL_LIMIT = 2048 * 2048, /* of all the liquids of a scene */
    LIQUID_SIDE_LIMIT = 16384,       /* columns or rows: a float still places a particle to 1/500 of a cell */
};

/* Substeps allow for this many times the speed of the shortest waves, besides the fastest particle's. */
#define WAVE_ALLOWANCE 3.0

typedef struct {
    double viscosity, surface_tension;
} LiquidSettings;

_Static_assert(sizeof(LiquidSettings) <= MODEL_SETTINGS_BYTES, "they fit in a Water");

static inline const LiquidSettings *liquid_settings(const Water *water)
{
    return (const void *)water->model_settings;
}
