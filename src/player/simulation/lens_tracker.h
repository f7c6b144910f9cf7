/* Keeps the camera's lens up to date at every tick, so that its drops are the same whichever frames are
 * drawn. It is the one thing that both follows every tick and depends on the look. */
#pragma once

#include "render/post/lens/wet_lens.h"
#include "sim/world.h"

typedef struct LensTracker LensTracker;

static inline bool scene_has_lens_drops(const Scene *scene)
{
    return scene->camera.view == VIEW_PERSPECTIVE && scene->camera.lens_drops;
}

/* For the caller to free(). */
LensTracker *lens_tracker_create(const Scene *scene);
/* Call it as a TickWatcher is called. */
void lens_tracker_advance(LensTracker *tracker, const World *world);
/* A copy of the lens for the frame just taken, at `time`. NULL if there is nothing on it, or no tracker. */
WetLens *lens_tracker_copy(const LensTracker *tracker, double time);

/* Of all in the look that the lens depends on. */
uint64_t lens_hash(const Scene *scene);
/* The lens stays clear for as long as lens_waves, a height in metres, has been below lens_safe_waves at every
 * tick. So it need not be tracked to be known. */
double lens_safe_waves(const Scene *scene);
double lens_waves(const World *world);
