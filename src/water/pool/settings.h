/* The constants that both pool models have. */
#pragma once

#include "scene/water.h"

typedef struct {
    double friction, manning;
    double foam_amount, foam_life; /* how readily foam is born, and the seconds in which it fades to 1/e */
} PoolSettings;

_Static_assert(sizeof(PoolSettings) <= MODEL_SETTINGS_BYTES, "they fit in a Water");

static inline const PoolSettings *pool_settings(const Water *water)
{
    return (const void *)water->model_settings;
}
