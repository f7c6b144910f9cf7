#include "scene/hdr_sky.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "image/float_preview.h"

/* No view shows finer detail. */
enum { MAX_WIDTH = 4096, CENTRING_STEPS = 3 };

static const float MAX_RADIANCE = 1e8f;
/* The sun is what lies within 15 degrees of the brightest spot, and above this many times the mean of the
 * rest. */
static const double SUN_CONE_COSINE = 0.966, SUN_CONTRAST = 10;
static const double MIN_SUN_SHARE = 0.01;      /* of the sky's light: less is a lamp or a stray texel */
static const double TRUE_SUN_RADIUS = 0.00465; /* radians */
static const double ZENITH_SINE = 0.7, HORIZON_SINE = 0.35; /* of the elevations that bound those means */

/* A half overflows to infinity in the sun, so that stands for the brightest of the rest. */
static float brightest_finite(const Image *picture)
{
    float brightest = 0;
    const float *end = image_float_row(picture, picture->shape.height);
    for (const float *sample = image_float_row(picture, 0); sample < end; sample++)
        if (isfinite(*sample)) brightest = max_float(brightest, *sample);
    return brightest;
}

/* A box filter. NaN and negative samples become 0. */
Image hdr_sky_crop(const Image *picture)
{
    int width = picture->shape.width, height = divide_up(picture->shape.height, 2);
    ImageShape shape = {min_int(width, MAX_WIDTH), min_int(height, MAX_WIDTH / 4), 3, IMAGE_FLOAT_DEPTH};
    Image half = image_create(shape);
    float brightest = brightest_finite(picture), *next = image_float_row(&half, 0);
    for (int y = 0; y < shape.height; y++)
        for (int x = 0; x < shape.width; x++) {
            int left = x * width / shape.width, right = (x + 1) * width / shape.width;
            int top = y * height / shape.height, bottom = (y + 1) * height / shape.height;
            for (int channel = 0; channel < 3; channel++) {
                double sum = 0;
                for (int row = top; row < bottom; row++)
                    for (int column = left; column < right; column++)
                        sum += clamp_float(image_float_at(picture, column, row, channel), 0, brightest);
                *next++ = (float)(sum / ((right - left) * (bottom - top)));
            }
        }
    return half;
}

/* Of a column's azimuth, or of a row's elevation. */
typedef struct {
    double cosine, sine;
    double solid_angle; /* of each texel of a row */
} Angle;

typedef struct {
    const Image *image;
    Angle *columns, *rows;
} Hemisphere;

static Hemisphere hemisphere_create(const HdrSky *sky)
{
    int width = sky->radiance.shape.width, height = sky->radiance.shape.height;
    Hemisphere hemisphere = {&sky->radiance, NEW_ARRAY(Angle, width), NEW_ARRAY(Angle, height)};
    for (int x = 0; x < width; x++) {
        double turns = sky->first_turn + (x + 0.5) / width;
        hemisphere.columns[x] = (Angle){cos_turns(turns), sin_turns(turns), 0};
    }
    for (int y = 0; y < height; y++) {
        double step = 0.25 / height, top = 0.25 - y * step;
        hemisphere.rows[y] = (Angle){cos_turns(top - step / 2), sin_turns(top - step / 2),
                                     (sin_turns(top) - sin_turns(top - step)) * TAU / width};
    }
    return hemisphere;
}

static Vector direction_at(const Hemisphere *hemisphere, int x, int y)
{
    Angle column = hemisphere->columns[x], row = hemisphere->rows[y];
    return (Vector){column.cosine * row.cosine, column.sine * row.cosine, row.sine};
}

static float *texel_at(const Hemisphere *hemisphere, int x, int y)
{
    return image_float_row(hemisphere->image, y) + (ptrdiff_t)3 * x;
}

static double brightness(const float *rgb) { return ((double)rgb[0] + rgb[1] + rgb[2]) / 3; }

static Vector brightest_direction(const Hemisphere *hemisphere)
{
    int best_x = 0, best_y = 0;
    for (int y = 0; y < hemisphere->image->shape.height; y++)
        for (int x = 0; x < hemisphere->image->shape.width; x++)
            if (brightness(texel_at(hemisphere, x, y)) > brightness(texel_at(hemisphere, best_x, best_y)))
                best_x = x, best_y = y;
    return direction_at(hemisphere, best_x, best_y);
}

static double mean_outside_cone(const Hemisphere *hemisphere, Vector axis)
{
    double sum = 0;
    for (int y = 0; y < hemisphere->image->shape.height; y++)
        for (int x = 0; x < hemisphere->image->shape.width; x++)
            if (vector_dot(direction_at(hemisphere, x, y), axis) < SUN_CONE_COSINE)
                sum += brightness(texel_at(hemisphere, x, y)) * hemisphere->rows[y].solid_angle;
    return sum / TAU;
}

/* Integrals over solid angle of the radiance above a ceiling, within the cone. */
typedef struct {
    double rgb[3], total;
    Vector moment;
} Excess;

static Excess excess_in_cone(const Hemisphere *hemisphere, Vector axis, double ceiling, bool removes)
{
    Excess excess = {0};
    for (int y = 0; y < hemisphere->image->shape.height; y++)
        for (int x = 0; x < hemisphere->image->shape.width; x++) {
            float *texel = texel_at(hemisphere, x, y);
            double level = brightness(texel), solid_angle = hemisphere->rows[y].solid_angle;
            if (level <= ceiling || vector_dot(direction_at(hemisphere, x, y), axis) < SUN_CONE_COSINE)
                continue;
            double kept = ceiling / level, light = (level - ceiling) * solid_angle;
            excess.total += light;
            excess.moment = vector_add(excess.moment, vector_scale(direction_at(hemisphere, x, y), light));
            for (int channel = 0; channel < 3; channel++) {
                excess.rgb[channel] += texel[channel] * (1 - kept) * solid_angle;
                if (removes) texel[channel] = (float)(texel[channel] * kept);
            }
        }
    return excess;
}

/* Takes the sun out of the picture, so that its light counts once. */
static SkySun extract_sun(const Hemisphere *hemisphere)
{
    Vector axis = brightest_direction(hemisphere);
    double mean = 0;
    for (int step = 0; step < CENTRING_STEPS; step++) {
        mean = mean_outside_cone(hemisphere, axis);
        Excess excess = excess_in_cone(hemisphere, axis, SUN_CONTRAST * mean, false);
        if (excess.total <= MIN_SUN_SHARE * mean * TAU) return (SkySun){.direction = {0, 0, 1}};
        axis = vector_scale(excess.moment, 1 / vector_length(excess.moment));
    }
    Excess excess = excess_in_cone(hemisphere, axis, SUN_CONTRAST * mean, true);
    if (excess.total <= 0) return (SkySun){.direction = {0, 0, 1}};
    /* Over an even disc of radius r, the mean cosine to the axis is about 1 - r^2 / 4. */
    double cosine = min_double(vector_length(excess.moment) / excess.total, 1);
    SkySun sun = {.direction = axis, .radius = (float)max_double(2 * sqrt(1 - cosine), TRUE_SUN_RADIUS)};
    for (int channel = 0; channel < 3; channel++)
        sun.irradiance.rgb[channel] = (float)(excess.rgb[channel] * cosine / PI);
    return sun;
}

/* The cosine-weighted mean radiance of the rows whose elevation has a sine in that range, or of the nearest.
 */
static SkyLight mean_radiance(const Hemisphere *hemisphere, double lowest, double highest)
{
    int height = hemisphere->image->shape.height;
    lowest = min_double(lowest, hemisphere->rows[0].sine);
    highest = max_double(highest, hemisphere->rows[height - 1].sine);
    double sums[3] = {0}, total = 0;
    for (int y = 0; y < height; y++) {
        Angle row = hemisphere->rows[y];
        for (int x = 0; row.sine >= lowest && row.sine <= highest && x < hemisphere->image->shape.width;
             x++) {
            total += row.sine * row.solid_angle;
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += texel_at(hemisphere, x, y)[channel] * row.sine * row.solid_angle;
        }
    }
    return (SkyLight){{(float)(sums[0] / total), (float)(sums[1] / total), (float)(sums[2] / total)}};
}

HdrSky *hdr_sky_create(Image cropped, double angle, double intensity, Arena *arena)
{
    HdrSky *sky = ARENA_ARRAY(arena, HdrSky, 1);
    sky->radiance = cropped;
    const float *end = image_float_row(&cropped, cropped.shape.height);
    for (float *sample = image_float_row(&cropped, 0); sample < end; sample++)
        *sample = (float)min_double(*sample * intensity, MAX_RADIANCE);
    sky->first_turn = wrap_double(0.25 + angle / 360, 1);
    Hemisphere hemisphere = hemisphere_create(sky);
    sky->sun = extract_sun(&hemisphere);
    sky->ambient = mean_radiance(&hemisphere, 0, 1);
    sky->zenith = mean_radiance(&hemisphere, ZENITH_SINE, 1);
    sky->horizon = mean_radiance(&hemisphere, 0, HORIZON_SINE);
    free(hemisphere.columns);
    free(hemisphere.rows);
    return sky;
}
