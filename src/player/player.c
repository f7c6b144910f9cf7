#include "player/player.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "base/os/stats.h"
#include "image/alpha.h"
#include "player/lens_tracker.h"
#include "render/post/average.h"
#include "render/renderer.h"
#include "render/style/recolor.h"
#include "scene/timing.h"

struct Player {
    const Scene *scene;
    PlayerOptions options;
    ThreadPool *pool;
    const atomic_bool *stop;
    Renderer *renderer;
    Playback *playback; /* NULL until it is needed */
    LensTracker *lens;  /* NULL when no picture could show it */
};

Player *player_create(const Scene *scene, const PlayerOptions *options, ThreadPool *pool,
                      const atomic_bool *stop)
{
    Player *player = NEW(Player);
    *player = (Player){.scene = scene, .options = *options, .pool = pool, .stop = stop};
    player->renderer = (options->passes[PASS_COLOR] ? renderer_create : renderer_create_for_data)(
        scene, options->width, options->height, max_int(options->quality.supersample, 1), pool);
    return player;
}

void player_free(Player *player)
{
    if (!player) return;
    if (player->playback) playback_free(player->playback);
    free(player->lens);
    renderer_free(player->renderer);
    free(player);
}

ImageShape player_shape(const Player *player, Pass pass) { return renderer_shape(player->renderer, pass); }

Playback *player_playback(Player *player)
{
    if (!player->playback) {
        player->playback = playback_create(player->scene, player->pool, player->stop);
        if (player->options.passes[PASS_COLOR])
            player->lens = lens_tracker_create(player->scene, player->playback);
    }
    return player->playback;
}

/* The last sample comes before the next frame, so time never runs back, nor past the end of a loop. */
static Snapshot *blur_sample(const Player *player, double frame, int sample, Diagnostics *diagnostics)
{
    if (player->stop && *player->stop) return NULL;
    const Quality *quality = &player->options.quality;
    double offset = quality->shutter * sample / (360.0 * quality->blur_samples);
    return playback_at(player->playback, scene_frame_time(player->scene, frame + offset), diagnostics);
}

static void accumulate(Average averages[PASS_COUNT], const Image images[PASS_COUNT], ThreadPool *pool)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (images[pass].samples) average_add(&averages[pass], &images[pass], pool);
}

/* Motion blur by accumulation: the mean of evenly spaced instants. They are drawn as the simulation reaches
 * them, so that only one is in memory at a time. */
static bool draw_blurred_passes(const Player *player, double frame, Capture *capture,
                                Diagnostics *diagnostics)
{
    Average averages[PASS_COUNT] = {0};
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!player->options.passes[pass] || !pass_can_blur(pass)) continue;
        capture->images[pass] = image_create(player_shape(player, (Pass)pass));
        averages[pass] = average_start(capture->images[pass].shape, (Pass)pass);
    }
    capture->triangles = renderer_draw(player->renderer, capture->snapshot, capture->images);
    accumulate(averages, capture->images, player->pool);
    int sample = 1;
    for (; sample < player->options.quality.blur_samples; sample++) {
        Snapshot *snapshot = blur_sample(player, frame, sample, diagnostics);
        if (!snapshot) break;
        renderer_draw(player->renderer, snapshot, capture->images);
        snapshot_free(snapshot);
        accumulate(averages, capture->images, player->pool);
    }
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (averages[pass].sums) average_finish(&averages[pass], &capture->images[pass], player->pool);
    return sample == player->options.quality.blur_samples;
}

bool player_capture(Player *player, double frame, Capture *capture, Diagnostics *diagnostics)
{
    *capture = (Capture){.snapshot = playback_at(player_playback(player),
                                                 scene_frame_time(player->scene, frame), diagnostics)};
    if (!capture->snapshot) return false;
    capture->lens = lens_tracker_copy(player->lens, capture->snapshot->time);
    if (!quality_blurs(&player->options.quality, player->options.passes)) return true;

    Phase outer = stats_enter(PHASE_DRAWING);
    bool drawn = draw_blurred_passes(player, frame, capture, diagnostics);
    stats_enter(outer);
    if (!drawn) capture_free(capture);
    return drawn;
}

void player_draw(const Player *player, Capture *capture)
{
    Phase outer = stats_enter(PHASE_DRAWING);
    Image undrawn[PASS_COUNT] = {0};
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (player->options.passes[pass] && !capture->images[pass].samples)
            undrawn[pass] = capture->images[pass] = image_create(player_shape(player, (Pass)pass));
    int64_t triangles = renderer_draw(player->renderer, capture->snapshot, undrawn);
    if (!capture->triangles) capture->triangles = triangles;

    if (capture->lens)
        wet_lens_draw(capture->lens, capture->snapshot->time, &capture->images[PASS_COLOR], player->pool);
    if (player->options.passes[PASS_COLOR])
        recolor(player->scene, capture->snapshot->time, &capture->images[PASS_COLOR], player->pool);
    for (int pass = 0; pass < PASS_COUNT && !player->options.skips_alpha_bleed; pass++)
        if (player->options.passes[pass]) alpha_bleed(&capture->images[pass]);
    stats_enter(outer);
}

void capture_free(Capture *capture)
{
    if (capture->snapshot) snapshot_free(capture->snapshot);
    free(capture->lens);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        image_free(&capture->images[pass]);
    *capture = (Capture){0};
}
