#include "render/environment/hdr_panorama.h"

#include <stdlib.h>

static uint32_t pack(const float rgb[3])
{
    float brightest = max_float(rgb[0], max_float(rgb[1], rgb[2])), scale = 1 << EXPONENT_BIAS;
    uint32_t exponent = 0;
    for (; exponent < MAX_EXPONENT && brightest * scale >= MANTISSA_MASK + 0.5f; exponent++)
        scale *= 0.5f;
    uint32_t texel = exponent;
    for (int channel = 2; channel >= 0; channel--)
        texel = texel << MANTISSA_BITS | (uint32_t)clamp_float(rgb[channel] * scale + 0.5f, 0, MANTISSA_MASK);
    return texel;
}

static void add_texel(uint32_t texel, float weight, float rgb[3])
{
    float scale = weight * (float)(1U << (texel >> 3 * MANTISSA_BITS)) / (1 << EXPONENT_BIAS);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] += (float)(texel >> channel * MANTISSA_BITS & MANTISSA_MASK) * scale;
}

/* A box filter at least one texel wide, which then interpolates linearly. */
typedef struct {
    double from, to;
} Span;

static Span span_between(double from, double to)
{
    double middle = (from + to) / 2, reach = max_double(to - from, 1) / 2;
    return (Span){middle - reach, middle + reach};
}

static float span_weight(Span span, int texel)
{
    return (float)((min_double(texel + 1, span.to) - max_double(texel, span.from)) / (span.to - span.from));
}

/* Where the lower edge of a row of the panorama lies in the sky's picture, in its rows from the top. */
static double source_row(const EnvironmentMap *environment, size_t row)
{
    double fraction = (double)row / environment->height;
    return 4 * atan2_turns(1 - fraction, PANORAMA_SQUEEZE * fraction) *
           environment->hdr->radiance.shape.height;
}

static void resample_row(void *map, size_t row)
{
    const EnvironmentMap *environment = map;
    const Image *source = &environment->hdr->radiance;
    int width = source->shape.width;
    float *line = NEW_ARRAY(float, 3 * width);
    Span rows = span_between(source_row(environment, row + 1), source_row(environment, row));
    for (int y = (int)floor(rows.from); y < rows.to; y++) {
        const float *samples = image_float_row(source, clamp_int(y, 0, source->shape.height - 1));
        float weight = span_weight(rows, y);
        for (int i = 0; i < 3 * width; i++)
            line[i] += samples[i] * weight;
    }
    uint32_t *texels = panorama_row(environment, 0, row);
    double step = (double)width / environment->width, first = (2 - environment->hdr->first_turn) * width;
    for (int x = 0; x < environment->width; x++) {
        Span columns = span_between(first + x * step, first + (x + 1) * step);
        float rgb[3] = {0};
        for (int column = (int)columns.from; column < columns.to; column++)
            for (int channel = 0; channel < 3; channel++)
                rgb[channel] += line[column % width * 3 + channel] * span_weight(columns, column);
        texels[x] = pack(rgb);
    }
    texels[environment->width] = texels[0];
    free(line);
}

static void reduce_row(void *panorama_job, size_t row)
{
    const PanoramaJob *job = panorama_job;
    const EnvironmentMap *environment = job->environment;
    const uint32_t *finer = panorama_row(environment, job->level - 1, 2 * row);
    uint32_t *texels = panorama_row(environment, job->level, row);
    int width = environment->width >> job->level;
    for (int x = 0; x < width; x++) {
        float rgb[3] = {0};
        for (int i = 0; i < 4; i++)
            add_texel(finer[2 * x + i % 2 + i / 2 * environment->stride], 0.25f, rgb);
        texels[x] = pack(rgb);
    }
    texels[width] = texels[0];
}

/* All of a level's last row meets at the zenith. */
static void close_zenith(const EnvironmentMap *environment, int level)
{
    uint32_t *texels = panorama_row(environment, level, (size_t)(environment->height >> level) - 1);
    int width = environment->width >> level;
    float mean[3] = {0};
    for (int x = 0; x < width; x++)
        add_texel(texels[x], 1 / (float)width, mean);
    uint32_t texel = pack(mean);
    for (int x = 0; x <= width; x++)
        texels[x] = texel;
}

void hdr_panorama_paint(EnvironmentMap *environment, ThreadPool *pool)
{
    thread_pool_run(pool, (size_t)environment->height, resample_row, environment);
    PanoramaJob job = {.environment = environment};
    for (job.level = 1; job.level <= environment->coarsest; job.level++)
        thread_pool_run(pool, (size_t)environment->height >> job.level, reduce_row, &job);
    for (int level = 0; level <= environment->coarsest; level++)
        close_zenith(environment, level);
}
