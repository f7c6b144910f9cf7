#include "render/environment/environment_map.h"

#include "render/environment/hdr_panorama.h"
#include "render/texture/image_texture.h"

/* A texel at the horizon is up to this many pixels wide, as if a little out of focus. */
#define SOFTNESS 2.5
enum { MIN_WIDTH = 128, NOISE_FINEST = 9 };

static EnvironmentMap *allocate(double focal, Arena *arena)
{
    EnvironmentMap *environment = ARENA_ARRAY(arena, EnvironmentMap, 1);
    environment->width = MIN_WIDTH;
    while (environment->width < PANORAMA_MAX_WIDTH && environment->width * SOFTNESS < TAU * focal)
        environment->width *= 2;
    environment->height = environment->width / PANORAMA_ASPECT;
    environment->stride = environment->width + 2 * MAX_LANES;
    while (environment->width >> environment->coarsest > PANORAMA_MIN_WIDTH)
        environment->coarsest++;
    environment->texels =
        arena_adopt(arena, memory_allocate(2 * (size_t)environment->height * (size_t)environment->stride,
                                           sizeof(uint32_t)));
    return environment;
}

static void paint_sky(PanoramaJob *job, const Scene *scene, Skyline skyline, ThreadPool *pool, Arena *scratch)
{
    const EnvironmentMap *environment = job->environment;
    job->lighting = lighting_create(scene, 0, scratch);
    job->scenery = scenery_create(&job->lighting, skyline, environment->seed, scratch);
    int sine_count = environment->width + environment->width / 4;
    job->sines = ARENA_ARRAY(scratch, float, sine_count);
    for (int i = 0; i < sine_count; i++)
        job->sines[i] = (float)sin_turns((i + 0.5) / environment->width);
    job->noise = mip_texture_allocate(min_int(environment->coarsest + 2, NOISE_FINEST), scratch);
    thread_pool_run(pool, (size_t)1 << job->noise.finest, KERNEL_PICK(panorama_noise_row), job);
    mip_texture_downsample(&job->noise, 8);
    thread_pool_run(pool, (size_t)environment->height, KERNEL_PICK(panorama_sky_row), job);
}

static void take_background(EnvironmentMap *environment, const Background *background, Arena *arena)
{
    const Color *colors = background->colors;
    environment->background = background;
    environment->hdr = background->hdr;
    environment->is_sky = environment->opaque = background->kind == BACKGROUND_SKY;
    if (background->kind == BACKGROUND_IMAGE) {
        ImageTexture texture = image_texture_create(&background->image.image, arena);
        environment->image = *image_texture_level(&texture, environment->width, environment->width / 2.0);
        environment->opaque = texture.opaque;
    } else if (background->kind != BACKGROUND_SKY) {
        environment->is_sky = colors[0].alpha == 0 && colors[1].alpha == 0; /* for the water to reflect */
        environment->opaque = colors[0].alpha == 255 && colors[1].alpha == 255;
    }
}

/* All of a level's last row meets at the zenith, where any difference would show as a pinch. */
static void close_zenith(const EnvironmentMap *environment, int level)
{
    uint32_t *texels = panorama_row(environment, level, (size_t)(environment->height >> level) - 1);
    uint32_t width = (uint32_t)max_int(environment->width >> level, PANORAMA_MIN_WIDTH), mean = 0;
    for (int shift = 0; shift < 3 * CHANNEL_BITS; shift += CHANNEL_BITS) {
        uint32_t sum = width / 2;
        for (uint32_t x = 0; x < width; x++)
            sum += texels[x] >> shift & CHANNEL_MASK;
        mean |= sum / width << shift;
    }
    for (uint32_t x = 0; x <= width; x++)
        texels[x] = mean;
}

EnvironmentMap *environment_map_create(const Scene *scene, Skyline skyline, double focal, ThreadPool *pool,
                                       Arena *arena)
{
    EnvironmentMap *environment = allocate(focal, arena);
    environment->seed = (uint32_t)random_key((uint64_t)scene->seed, "dome");
    take_background(environment, &scene->background, arena);
    if (environment->hdr) {
        hdr_panorama_paint(environment, pool);
        return environment;
    }

    PanoramaJob job = {.environment = environment};
    if (environment->is_sky) {
        Arena scratch = {0};
        paint_sky(&job, scene, environment->opaque ? skyline : SKYLINE_SEA, pool, &scratch);
        arena_free(&scratch);
    } else {
        KERNEL_PICK(panorama_invert_tonemap)(&job);
        thread_pool_run(pool, (size_t)environment->height, KERNEL_PICK(panorama_background_row), &job);
    }

    for (job.level = 1; job.level <= environment->coarsest; job.level++)
        thread_pool_run(pool, (size_t)environment->height >> job.level, KERNEL_PICK(panorama_reduce_row),
                        &job);
    for (int level = 0; level <= environment->coarsest; level++)
        close_zenith(environment, level);
    return environment;
}

bool environment_is_opaque(const EnvironmentMap *environment) { return environment->opaque; }
