#include "scene/terrain/map_shape.h"

#include "base/math/maths.h"
#include "scene/terrain/valley.h"

/* At full roughness, for a unit of noise: the shift as a fraction of the rect, and the change in
 * ln(distance²). */
static const double LINEAR_WARP = 0.15, RADIAL_WARP = 1.5;

/* Smooth noise from about -1 to 1. It repeats with the rect, so wrapped edges meet. */
typedef struct {
    RandomKey key;
    int columns, rows; /* of the first octave's lattice */
} Noise;

static Noise noise_for(RandomKey key, Rect rect, double wavelength)
{
    enum { MIN_CELLS = 2, MAX_CELLS = 1 << 16 };
    return (Noise){key, floor_within(rect.width / wavelength + 0.5, MIN_CELLS, MAX_CELLS),
                   floor_within(rect.height / wavelength + 0.5, MIN_CELLS, MAX_CELLS)};
}

/* 6t⁵ - 15t⁴ + 10t³, whose first and second derivatives are zero at both ends (Perlin, "Improving Noise",
 * 2002). */
static double fade(double t) { return t * t * t * (10 + t * (6 * t - 15)); }

/* Gradient noise (Perlin, "An Image Synthesizer", 1985): each lattice corner gives the dot product of a
 * random gradient with the offset from it, and the four are blended. `u` and `v` run from 0 to 1 across the
 * rect. */
static double perlin_noise(RandomKey key, int columns, int rows, double u, double v)
{
    /* Each octave's lattice is shifted, or they would all be zero at the same points. */
    double x = u * columns + (double)(key & 0xFF) / 256, y = v * rows + (double)(key >> 56) / 256, dots[4];
    int column = (int)x, row = (int)y;
    for (int corner = 0; corner < 4; corner++) {
        int i = column + corner % 2, j = row + corner / 2;
        RandomKey bits = random_branch(key, (uint64_t)(j % rows) << 32 | (uint64_t)(i % columns));
        dots[corner] =
            ((double)(bits & 0xFFFF) / 0x4000 - 2) * (x - i) + ((double)(bits >> 48) / 0x4000 - 2) * (y - j);
    }
    return mix_double(mix_double(dots[0], dots[1], fade(x - column)),
                      mix_double(dots[2], dots[3], fade(x - column)), fade(y - row));
}

/* Fractional Brownian motion: Σ wᵢ·noise(2ⁱ·p), with a gain of about 0.4 an octave. */
static double fbm(Noise noise, double u, double v)
{
    static const double WEIGHTS[] = {1, 0.45, 0.17, 0.06};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(WEIGHTS); i++)
        sum +=
            WEIGHTS[i] * perlin_noise(random_branch(noise.key, i), noise.columns << i, noise.rows << i, u, v);
    return sum;
}

/* How far from `from` to `to` a straight shape is, at a fraction of the distance across the rect. */
static double straight_profile(const MapShape *shape, double fraction)
{
    if (shape->form == FORM_DAM) return fraction >= shape->at;
    double t = clamp_double((fraction - shape->span[0]) / (shape->span[1] - shape->span[0]), 0, 1);
    if (shape->form == FORM_STEPS)
        return (double)floor_within(t * (shape->count + 1), 0, shape->count) / shape->count;
    /* A beach leaves the sea floor smoothly and flattens towards the shore, where waves need
     * room to break. */
    if (shape->form == FORM_BEACH) return t * t * (3.85 + t * (1.35 * t - 4.2));
    return t;
}

/* The same for a round shape: the paraboloid 1 - r² for a bowl, and the Gaussian exp(-r²) for a hump. */
static double round_profile(MapForm form, double radii_squared)
{
    static const double GAUSSIAN_CUTOFF = 36; /* what lies beyond would fade into subnormal floats */
    if (form == FORM_BOWL) return max_double(1 - radii_squared, 0);
    return radii_squared < GAUSSIAN_CUTOFF ? portable_exp(-radii_squared) : 0;
}

static double distance_squared_in_radii(const MapShape *shape, Rect rect, double u, double v)
{
    double x = (rect.x + u * rect.width - shape->center.x) / shape->radius[0],
           y = (rect.y + v * rect.height - shape->center.y) / shape->radius[1];
    return x * x + y * y;
}

/* Roughness warps the domain: it shifts a straight profile, and scales the distance in a round one. */
float *map_shape_fill(const MapShape *shape, const Water *water, RandomKey key)
{
    Rect rect = water->rect;
    bool round = form_is_round(shape->form);
    double extent_x = cos_turns(shape->direction / 360) * rect.width,
           extent_y = sin_turns(shape->direction / 360) * rect.height,
           length = fabs(extent_x) + fabs(extent_y);
    Noise noise = noise_for(key, rect, round ? sqrt(shape->radius[0] * shape->radius[1]) : length / 3);
    float *values = NEW_ARRAY(float, (size_t)water->columns *(size_t)water->rows), *value = values;
    for (int row = 0; row < water->rows; row++)
        for (int column = 0; column < water->columns; column++) {
            double u = (column + 0.5) / water->columns, v = (row + 0.5) / water->rows;
            double warp = shape->roughness > 0 ? shape->roughness * fbm(noise, u, v) : 0;
            double t =
                round ? round_profile(shape->form, distance_squared_in_radii(shape, rect, u, v) *
                                                       portable_exp(RADIAL_WARP * warp))
                      : straight_profile(shape, 0.5 + ((u - 0.5) * extent_x + (v - 0.5) * extent_y) / length +
                                                    LINEAR_WARP * warp);
            double z = mix_double(shape->from, shape->to, clamp_double(t, 0, 1));
            if (shape->form == FORM_VALLEY) z += valley_bank_height(shape, rect, u, v, warp);
            *value++ = (float)z;
        }
    valley_add_rocks(shape, water, key, values);
    return values;
}

RandomKey map_shape_key(const Scene *scene, const Water *water, const char *name)
{
    return random_key(random_key((uint64_t)scene->seed, name), water->name);
}
