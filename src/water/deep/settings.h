/* The constants of deep water. */
#pragma once

#include "water/pool/settings.h"

typedef struct {
    PoolSettings pool; /* of which it has the friction and the foam */
    double surface_tension;
} DeepSettings;

_Static_assert(sizeof(DeepSettings) <= MODEL_SETTINGS_BYTES, "they fit in a Water");

static inline const DeepSettings *deep_settings(const Water *water)
{
    return (const void *)water->model_settings;
}
