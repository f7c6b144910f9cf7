#include "scene/terrain/valley.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "base/memory.h"

static const double BANK_WARP = 0.3;      /* of the half width, for a unit of noise */
static const double ROCK_SPREAD = 0.75;   /* of the half width, within which boulders lie */
static const double SMALLEST_ROCK = 0.35; /* of rock_size */
static const double ROCK_REACH = 1.5;     /* radii within which it lies, with its shade */
static const double ROCK_HEIGHT = 0.5;    /* of its width */

/* Metres from the rect's centre, down the valley and to its right. */
typedef struct {
    double cosine, sine, length;
} ValleyAxes;

static ValleyAxes valley_axes(const MapShape *shape, Rect rect)
{
    double cosine = cos_turns(shape->direction / 360), sine = sin_turns(shape->direction / 360);
    return (ValleyAxes){cosine, sine, fabs(cosine * rect.width) + fabs(sine * rect.height)};
}

/* One whole wave, so that wrapped ends meet. */
static double middle_at(const MapShape *shape, ValleyAxes axes, double along)
{
    return -shape->meander * sin_turns(along / axes.length);
}

double valley_bank_height(const MapShape *shape, Rect rect, double u, double v, double warp)
{
    ValleyAxes axes = valley_axes(shape, rect);
    double x = (u - 0.5) * rect.width, y = (v - 0.5) * rect.height;
    double across = y * axes.cosine - x * axes.sine - middle_at(shape, axes, x * axes.cosine + y * axes.sine);
    double t = min_double(fabs(2 * across / shape->width + BANK_WARP * warp), 1);
    /* Perlin's fade curve gives a broad floor and round shoulders. */
    return shape->banks * t * t * t * (10 + t * (6 * t - 15));
}

enum { FACETS = 7 };

/* A boulder's plan is a polygon with soft corners. */
typedef struct {
    double x, y; /* from the rect's corner */
    double radius;
    Vector facets[FACETS]; /* each side's normal, over its distance from the centre */
} Rock;

/* They are spread evenly down the valley, and from side to side by the golden ratio, so that few overlap. */
static Rock rock_at(const MapShape *shape, Rect rect, RandomKey key, int index)
{
    key = random_branch(random_key(key, "rocks"), (uint64_t)index);
    ValleyAxes axes = valley_axes(shape, rect);
    double along = ((index + random_unit(key, 0)) / shape->rocks - 0.5) * axes.length;
    double side = wrap_double(index * GOLDEN_TURN + 0.2 * random_unit(key, 1), 1) - 0.5;
    double across = middle_at(shape, axes, along) + ROCK_SPREAD * shape->width * side;
    double largest = min_double(shape->rock_size, min_double(rect.width, rect.height) / 2),
           size = random_unit(key, 2);
    Rock rock = {.x = rect.width / 2 + along * axes.cosine - across * axes.sine,
                 .y = rect.height / 2 + along * axes.sine + across * axes.cosine,
                 .radius = largest / 2 * mix_double(SMALLEST_ROCK, 1, size * size)};
    for (int i = 0; i < FACETS; i++) {
        double turns =
            (i + random_unit(key, 3) + 0.6 * random_unit(key, 4 + 2 * (uint64_t)i)) / (double)FACETS;
        double distance = rock.radius * (0.7 + 0.4 * random_unit(key, 5 + 2 * (uint64_t)i));
        rock.facets[i] = (Vector){cos_turns(turns) / distance, sin_turns(turns) / distance, 0};
    }
    return rock;
}

/* 0 at the centre and 1 on the outline. The 8-norm is a soft maximum over the sides. */
static double rock_distance(const Rock *rock, double x, double y)
{
    double sum = 0;
    for (int i = 0; i < FACETS; i++) {
        double past = max_double((x - rock->x) * rock->facets[i].x + (y - rock->y) * rock->facets[i].y, 0);
        double fourth = (past * past) * (past * past);
        sum += fourth * fourth;
    }
    return sqrt(sqrt(sqrt(sum)));
}

typedef struct {
    int first, last;
} RockSpan;

static RockSpan rock_span(double centre, double radius, double cell_size, int count)
{
    double reach = ROCK_REACH * radius;
    int low = -count, high = 2 * count;
    return (RockSpan){floor_within((centre - reach) / cell_size, low, high),
                      floor_within((centre + reach) / cell_size, low, high)};
}

/* The land goes on past such an edge as it is there, which would draw a boulder out into a ridge. */
static bool crosses_end(double centre, double radius, double length, bool wraps)
{
    return !wraps && min_double(centre, length - centre) < ROCK_REACH * radius;
}

/* The greatest over the boulders of their heights, or else of the distances within their outlines. */
static float *rocks_draw(const MapShape *shape, const Water *water, RandomKey key, int factor, bool heights)
{
    int columns = water->columns * factor, rows = water->rows * factor;
    double cell_size = water->cell_size / factor;
    size_t count = (size_t)columns * (size_t)rows;
    float *values = NEW_ARRAY(float, count);
    for (size_t cell = 0; cell < count && !heights; cell++)
        values[cell] = (float)-shape->rock_size;
    for (int index = 0; index < shape->rocks; index++) {
        Rock rock = rock_at(shape, water->rect, key, index);
        if (crosses_end(rock.x, rock.radius, water->rect.width, water_wraps_x(water)) ||
            crosses_end(rock.y, rock.radius, water->rect.height, water_wraps_y(water)))
            continue;
        RockSpan across = rock_span(rock.x, rock.radius, cell_size, columns),
                 down = rock_span(rock.y, rock.radius, cell_size, rows);
        for (int j = down.first; j <= down.last; j++)
            for (int i = across.first; i <= across.last; i++) {
                double r = rock_distance(&rock, (i + 0.5) * cell_size, (j + 0.5) * cell_size);
                double value = heights ? 2 * ROCK_HEIGHT * (1 - r * r * r) : 1 - r;
                float *cell = values + (ptrdiff_t)wrap_int(j, rows) * columns + wrap_int(i, columns);
                *cell = (float)max_double(*cell, rock.radius * value);
            }
    }
    return values;
}

void valley_add_rocks(const MapShape *shape, const Water *water, RandomKey key, float *values)
{
    if (shape->rocks == 0) return;
    float *heights = rocks_draw(shape, water, key, 1, true);
    for (size_t cell = 0; cell < (size_t)water->columns * (size_t)water->rows; cell++)
        values[cell] += heights[cell];
    free(heights);
}

float *valley_rock_outlines(const MapShape *shape, const Water *water, RandomKey key, int factor)
{
    return rocks_draw(shape, water, key, factor, false);
}
