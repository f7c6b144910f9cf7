/* A scene and a time in, finished pictures out: simulated, supersampled, blurred, with drops on the lens and
 * colour bled into clear pixels. Time is counted in frames, need not be whole, and never goes back.
 *
 * A frame takes two steps, so that frames can be drawn on other threads while the simulation goes on:
 * player_capture on one thread and in order, then player_draw on any. */
#pragma once

#include "image/image.h"
#include "player/quality.h"
#include "player/simulation/cache.h"

typedef struct {
    int width, height;       /* times `supersample`, they must be within IMAGE_SIDE_LIMIT */
    bool passes[PASS_COUNT]; /* the scene's view must have each */
    Quality quality;
    bool floats;            /* each pass in its own units, and colour as linear, premultiplied light */
    bool skips_alpha_bleed; /* for a caller that will premultiply, which undoes it */
    SimulationCache *cache; /* may be NULL */
} PlayerOptions;

/* One frame, apart from the world that goes on. A zeroed Capture is empty. */
typedef struct {
    Instant *instant; /* holds the next two */
    const Snapshot *snapshot;
    const WetLens *lens;      /* NULL when nothing is on it */
    Instant *next;            /* the frame after, for the motion pass; else NULL */
    Image images[PASS_COUNT]; /* finished after player_draw */
    int64_t triangles;        /* likewise; 0 in a view that has none */
} Capture;

typedef struct Player Player;

/* `pool` and `stop` may be NULL. The world is built only when it is first needed. */
Player *player_create(const Scene *scene, const PlayerOptions *options, ThreadPool *pool,
                      const atomic_bool *stop);
/* NULL is ignored. */
void player_free(Player *player);

ImageShape player_shape(const Player *player, Pass pass);
/* For counting ticks, a loop's seam, and frames that are not drawn. */
CacheReader *player_simulation(Player *player);

/* Simulates up to `frame`, and on while the shutter is open, or for the motion pass to the next frame. False,
 * with `capture` left empty, when the simulation failed, with the reason in `diagnostics`, or was stopped. */
bool player_capture(Player *player, double frame, Capture *capture, Diagnostics *diagnostics);
/* Call it once for a capture. Several may be drawn at once. */
void player_draw(const Player *player, Capture *capture);
void capture_free(Capture *capture);
