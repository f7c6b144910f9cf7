/* A `pipes` pool's finer `shallow` layer. It ripples on the resting water, and the two are
 * added when read. */
#pragma once

#include "sim/pool/basin.h"

Basin *layer_create(const Basin *pool, Arena *arena);
/* Fills the arrays that `surface` has, at the layer's resolution. */
void layer_publish(const Basin *layer, const Basin *pool, const Surface *surface);
