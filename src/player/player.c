#include "player/player.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "base/os/stats.h"
#include "image/alpha.h"
#include "render/post/average.h"
#include "render/post/floats.h"
#include "render/renderer.h"
#include "render/style/recolor.h"

struct Player {
    const Scene *scene;
    PlayerOptions options;
    ThreadPool *pool;
    const atomic_bool *stop;
    Renderer *renderer;
    CacheReader *simulation; /* NULL until it is needed */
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
    cache_reader_close(player->simulation);
    renderer_free(player->renderer);
    free(player);
}

ImageShape player_shape(const Player *player, Pass pass)
{
    ImageShape shape = renderer_shape(player->renderer, pass);
    if (player->options.floats) shape.depth = IMAGE_FLOAT_DEPTH;
    return shape;
}

/* Colours that are given in sRGB are drawn so, and become floats last of all. */
static Image create_image(const Player *player, int pass)
{
    bool painted =
        pass == PASS_COLOR && (!renderer_has_film(player->renderer) || player->scene->palette.colors.count);
    return image_create(painted ? renderer_shape(player->renderer, PASS_COLOR)
                                : player_shape(player, (Pass)pass));
}

CacheReader *player_simulation(Player *player)
{
    if (!player->simulation)
        player->simulation = cache_reader_open(player->options.cache, player->scene,
                                               player->options.passes[PASS_COLOR] ? NEED_LENS : NEED_STATE,
                                               player->pool, player->stop);
    return player->simulation;
}

/* The last sample comes before the next frame, so time never runs back, nor past the end of a loop. */
static Instant *blur_sample(const Player *player, double frame, int sample, Diagnostics *diagnostics)
{
    if (player->stop && *player->stop) return NULL;
    const Quality *quality = &player->options.quality;
    double offset = quality->shutter * sample / (360.0 * quality->blur_samples);
    return cache_reader_at(player->simulation, frame + offset, diagnostics);
}

/* The running totals of a frame's instants. */
typedef struct {
    Image *developed; /* the colour pass, if that is summed on `film`; else NULL */
    Film film;
    Image images[PASS_COUNT]; /* the rest, at one instant */
    Average averages[PASS_COUNT];
} Blur;

/* Returns the number of triangles. */
static int64_t blur_add(const Player *player, const Snapshot *snapshot, int sample, Blur *blur)
{
    int64_t triangles = renderer_draw(player->renderer, snapshot, blur->images);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (blur->images[pass].samples) average_add(&blur->averages[pass], &blur->images[pass], player->pool);
    if (!blur->developed) return triangles;
    return renderer_expose(player->renderer, snapshot, sample, player->options.quality.blur_samples,
                           image_holds_floats(blur->developed->shape), &blur->film);
}

/* Motion blur by accumulation: the mean of evenly spaced instants. They are drawn as the simulation reaches
 * them, so that only one is in memory at a time. */
static bool draw_blurred_passes(const Player *player, double frame, Capture *capture,
                                Diagnostics *diagnostics)
{
    Blur blur = {0};
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!player->options.passes[pass] || !pass_can_blur(pass)) continue;
        capture->images[pass] = create_image(player, pass);
        if (pass == PASS_COLOR && renderer_has_film(player->renderer)) {
            blur.developed = &capture->images[pass];
            continue;
        }
        blur.images[pass] = capture->images[pass];
        blur.averages[pass] = average_start(capture->images[pass].shape, (Pass)pass);
    }
    capture->triangles = blur_add(player, capture->snapshot, 0, &blur);
    int sample = 1;
    for (; sample < player->options.quality.blur_samples; sample++) {
        Instant *instant = blur_sample(player, frame, sample, diagnostics);
        if (!instant) break;
        blur_add(player, instant->snapshot, sample, &blur);
        instant_release(instant);
    }
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (blur.averages[pass].sums)
            average_finish(&blur.averages[pass], &capture->images[pass], player->pool);
    if (blur.developed) film_develop(&blur.film, blur.developed, player->pool);
    film_free(&blur.film);
    return sample == player->options.quality.blur_samples;
}

bool player_capture(Player *player, double frame, Capture *capture, Diagnostics *diagnostics)
{
    *capture = (Capture){.instant = cache_reader_at(player_simulation(player), frame, diagnostics)};
    if (!capture->instant) return false;
    capture->snapshot = capture->instant->snapshot;
    capture->lens = cache_reader_lens(player->simulation, capture->instant);
    bool drawn = true;
    if (quality_blurs(&player->options.quality, player->options.passes)) {
        Phase outer = stats_enter(PHASE_DRAWING);
        drawn = draw_blurred_passes(player, frame, capture, diagnostics);
        stats_enter(outer);
    }
    if (drawn && player->options.passes[PASS_MOTION]) {
        capture->next = cache_reader_at(player->simulation, frame + 1, diagnostics);
        drawn = capture->next != NULL;
    }
    if (!drawn) capture_free(capture);
    return drawn;
}

typedef struct {
    const Capture *capture;
    ThreadPool *pool;
} LensJob;

static void paint_lens(const void *context, Image *image)
{
    const LensJob *job = context;
    wet_lens_draw(job->capture->lens, job->capture->snapshot->time, image, job->pool);
}

static void finish_color(const Player *player, Capture *capture)
{
    Image *image = &capture->images[PASS_COLOR];
    LensJob lens = {capture, player->pool};
    if (image_holds_floats(image->shape)) {
        if (capture->lens) film_paint_image(image, paint_lens, &lens, player->pool);
        return;
    }
    if (capture->lens) paint_lens(&lens, image);
    recolor(player->scene, capture->snapshot->time, image, player->pool);
    if (player->options.floats) floats_from_srgb(image);
}

void player_draw(const Player *player, Capture *capture)
{
    Phase outer = stats_enter(PHASE_DRAWING);
    Image undrawn[PASS_COUNT] = {0};
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (player->options.passes[pass] && !capture->images[pass].samples)
            undrawn[pass] = capture->images[pass] = create_image(player, pass);
    if (capture->next)
        renderer_draw_motion(player->renderer, capture->snapshot, capture->next->snapshot,
                             &undrawn[PASS_MOTION]);
    undrawn[PASS_MOTION] = (Image){0};
    int64_t triangles = renderer_draw(player->renderer, capture->snapshot, undrawn);
    if (!capture->triangles) capture->triangles = triangles;

    if (player->options.passes[PASS_COLOR]) finish_color(player, capture);
    for (int pass = 0; pass < PASS_COUNT && !player->options.skips_alpha_bleed && !player->options.floats;
         pass++)
        if (player->options.passes[pass]) alpha_bleed(&capture->images[pass]);
    stats_enter(outer);
}

void capture_free(Capture *capture)
{
    instant_release(capture->instant);
    instant_release(capture->next);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        image_free(&capture->images[pass]);
    *capture = (Capture){0};
}
