/* Keeps the camera's lens up to date at every tick, so that its drops are the same whichever frames are
 * drawn. */
#pragma once

#include "render/lens/lens.h"
#include "sim/playback.h"

/* Call it before the first snapshot. The lens is the caller's to free(); NULL if the scene has no drops. */
WetLens *lens_watch(const Scene *scene, Playback *playback);
/* A copy for a frame to take along, or NULL if there is nothing on the lens. */
WetLens *lens_keep(const WetLens *lens);
