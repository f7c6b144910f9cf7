/* Water that flows by the shallow water equations: one grid and perhaps a finer layer, with foam and wave
 * machines. A model gives it the numerical scheme. */
#pragma once

#include "water/pool/pool_grid.h"

/* `layer_scheme` steps a shallow layer, if the water has one. */
WaterState *pool_create(const Scene *scene, const Water *settings, const SweScheme *scheme,
                        const SweScheme *layer_scheme);
size_t pool_device_bytes(const Water *settings, const SweScheme *scheme, const SweScheme *layer_scheme);
double pool_probe(const Water *settings, const Surface *surface, double x, double y);
