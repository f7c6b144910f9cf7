#include "render/water/detail.h"

#include "base/math/random.h"
#include "scene/clock.h"
#include "scene/repeats.h"

/* In cycles across one repeat. Slopes are even up to the knee and fall beyond it, as on a stirred pool.
 */
static const double LONGEST_CYCLES = 2.6, SHORTEST_CYCLES = 46, KNEE_CYCLES = 12;
static const double WAVELET_SLOPE = 0.0165;
/* Of the speed of deep-water waves; at their true speed they flicker at 30 frames a second. */
static const double WAVELET_PACE = 0.55;

static const double EARTH_GRAVITY = 9.81; /* m/s^2 */
static const double SLOPE_FALLOFF = 1.25; /* the exponent beyond the knee */

/* One term of a sum of sines. Its frequency follows the dispersion relation of deep water, omega^2 = g k.
 * The spectrum is chosen for the look, and each wave fits the repeat a whole number of times. */
static Wavelet wavelet_at(const Scene *scene, double scale, int index, double time)
{
    RandomKey key = random_branch(random_key((uint64_t)scene->seed, "wavelets"), (uint64_t)index);
    double cycles = LONGEST_CYCLES *
                    portable_pow(SHORTEST_CYCLES / LONGEST_CYCLES, (index + 0.5) / (double)WAVELET_COUNT);
    double heading = index * GOLDEN_TURN + 0.1 * random_unit(key, 0);
    Wavelet wavelet = {.cycles_x = (int)round_count(cycles * cos_turns(heading)),
                       .cycles_y = (int)round_count(cycles * sin_turns(heading))};
    cycles = vector_length((Vector){wavelet.cycles_x, wavelet.cycles_y, 0});
    double hertz = WAVELET_PACE * sqrt(EARTH_GRAVITY * cycles / (TAU * scale));
    double slope = WAVELET_SLOPE * portable_pow(min_double(KNEE_CYCLES / cycles, 1), SLOPE_FALLOFF);
    wavelet.phase = (float)wrap_double(random_unit(key, 1) - clock_phase(scene, time, hertz), 1);
    wavelet.slope_x = (float)(slope * wavelet.cycles_x / cycles);
    wavelet.slope_y = (float)(slope * wavelet.cycles_y / cycles);
    return wavelet;
}

/* Green points up the picture, toward lower y. */
static void read_normal_map(const Image *image, float *slope_x, float *slope_y)
{
    size_t count = (size_t)image->shape.width * (size_t)image->shape.height;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *normal = image->samples + 4 * i;
        float per_z = 1 / max_float((float)normal[2] - 127.5f, 20);
        slope_x[i] = (float)(128 - normal[0]) * per_z;
        slope_y[i] = (float)(normal[1] - 128) * per_z;
    }
}

/* The same for a map with x and y alone: z = sqrt(1 - x^2 - y^2). */
static void read_two_channel_map(const Image *image, NormalMapChannels channels, float *slope_x,
                                 float *slope_y)
{
    size_t count = (size_t)image->shape.width * (size_t)image->shape.height;
    size_t x_at = channels == NORMAL_MAP_AG ? 3 : 0, y_at = channels == NORMAL_MAP_RA ? 3 : 1;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *normal = image->samples + 4 * i;
        float x = (float)(128 - normal[x_at]), y = (float)(normal[y_at] - 128);
        float per_z = 1 / sqrtf(max_float(127.5f * 127.5f - x * x - y * y, 20 * 20));
        slope_x[i] = x * per_z;
        slope_y[i] = y * per_z;
    }
}

DetailField detail_create(const Scene *scene, const Water *water, double time, Arena *arena)
{
    const Detail *detail = &water->material.detail;
    const Image *image = detail->image.image.samples ? &detail->image.image : NULL;
    CellField field = {.columns = image ? image->shape.width : WAVELET_SIDE,
                       .rows = image ? image->shape.height : WAVELET_SIDE,
                       .wraps_x = true,
                       .wraps_y = true};
    field.rect = water_detail_repeat(water);

    field.rect.x = clock_travel(scene, time, (detail->pan.x + water->pool_current[0]) / field.rect.width) *
                   field.rect.width;
    field.rect.y = clock_travel(scene, time, (detail->pan.y + water->pool_current[1]) / field.rect.height) *
                   field.rect.height;
    size_t count = (size_t)field.columns * (size_t)field.rows;
    float *slope_x = arena_adopt(arena, memory_allocate(2 * count, sizeof *slope_x)),
          *slope_y = slope_x + count;
    if (image && detail->channels != NORMAL_MAP_RGB) {
        read_two_channel_map(image, detail->channels, slope_x, slope_y);
    } else if (image) {
        read_normal_map(image, slope_x, slope_y);
    } else {
        Wavelet wavelets[WAVELET_COUNT];
        for (int i = 0; i < WAVELET_COUNT; i++)
            wavelets[i] = wavelet_at(scene, detail->scale, i, time);
        KERNEL_PICK(wavelets_sum)(wavelets, slope_x, slope_y);
    }
    DetailField slopes = {field, field};
    slopes.slope_x.values = slope_x;
    slopes.slope_y.values = slope_y;
    return slopes;
}
