#include "support/pictures.h"

#include "base/simd/simd.h"
#include "load/load.h"
#include "sim/playback/playback.h"
#include "support/testing.h"

/* Every level draws the same picture, so tests start at the quickest. */
__attribute__((constructor)) static void use_best_simd(void) { simd_use(simd_best()); }

Image picture_of_snapshot(const Scene *scene, const Snapshot *snapshot, Pass pass, int width, int height,
                          ThreadPool *pool)
{
    Renderer *renderer =
        (pass == PASS_COLOR ? renderer_create : renderer_create_for_data)(scene, width, height, 1, pool);
    Image images[PASS_COUNT] = {0};
    images[pass] = image_create(renderer_shape(renderer, pass));
    renderer_draw(renderer, snapshot, images);
    renderer_free(renderer);
    return images[pass];
}

Image picture_of(const Scene *scene, double time, Pass pass, int width, int height, ThreadPool *pool)
{
    Diagnostics diagnostics = {0};
    Playback *playback = playback_create(scene, pool, NULL);
    Snapshot *snapshot = playback_at(playback, time, &diagnostics);
    assert_non_null(snapshot);
    Image image = picture_of_snapshot(scene, snapshot, pass, width, height, pool);
    snapshot_free(snapshot);
    playback_free(playback);
    diagnostics_free(&diagnostics);
    return image;
}

Image picture_at(Scene *scene, double time)
{
    Image image = picture_of(scene, time, PASS_COLOR, scene->size[0], scene->size[1], NULL);
    scene_free(scene);
    return image;
}

int picture_sample(const Image *image, int x, int y, int channel)
{
    size_t index = (size_t)x * image->shape.channels + channel;
    const uint8_t *row = image_row(image, y);
    return image->shape.depth == 8 ? row[index] : row[2 * index] << 8 | row[2 * index + 1];
}

int picture_difference(const Image *a, const Image *b)
{
    assert_memory_equal(&a->shape, &b->shape, sizeof a->shape);
    int most = 0;
    for (int y = 0; y < a->shape.height; y++)
        for (int x = 0; x < a->shape.width; x++)
            for (int channel = 0; channel < a->shape.channels; channel++) {
                int difference = abs(picture_sample(a, x, y, channel) - picture_sample(b, x, y, channel));
                if (difference > most) most = difference;
            }
    return most;
}

double picture_total(const Image *image, int channel)
{
    double total = 0;
    for (int y = 0; y < image->shape.height; y++)
        for (int x = 0; x < image->shape.width; x++)
            total += picture_sample(image, x, y, channel);
    return total / (image->shape.depth == 8 ? 255 : 65535);
}

void assert_same_everywhere(const Scene *scene, double time, Pass pass, int width, int height)
{
    SimdLevel before = simd_level();
    Image expected = picture_of(scene, time, pass, width, height, NULL);
    for (SimdLevel level = SIMD_SCALAR; level <= simd_best(); level++) {
        simd_use(level);
        ThreadPool *pool = thread_pool_create(2 + (int)level);
        Image actual = picture_of(scene, time, pass, width, height, pool);
        assert_int_equal(picture_difference(&expected, &actual), 0);
        image_free(&actual);
        thread_pool_free(pool);
    }
    simd_use(before);
    image_free(&expected);
}
