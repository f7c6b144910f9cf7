#include "render/side/profile.h"

#include "render/texture/lanes_cubic.h"

static const double SWELL_BLUR = 24; /* pixels of the scene */
static const double WALL_SLOPE = 12; /* steeper is drawn no differently */

typedef struct {
    const float *heights;
    int count;
    bool wraps;
} Row;

/* A wall mirrors the row, as it does its waves. */
static float spring_height(Row row, int index)
{
    if (index >= 0 && index < row.count) return row.heights[index];
    return row.heights[row.wraps ? wrap_int(index, row.count) : clamp_int(index, 0, row.count - 1)];
}

typedef struct {
    Floats height, slope;
} Curve;

/* The heights with all that a spline reads beyond the row's ends, for places from -1 to its count. */
static const float *padded(Row row, Arena *arena)
{
    enum { BEFORE = 2, AFTER = 3 };
    float *heights = ARENA_ARRAY(arena, float, BEFORE + row.count + AFTER + WIDE_LANES);
    for (int i = -BEFORE; i < row.count + AFTER; i++)
        heights[BEFORE + i] = spring_height(row, i);
    return heights + BEFORE;
}

/* The smooth curve through the springs, at `fractions` of the way from each of `springs` to the next. */
LANES_INLINE Curve curve_at(const float *heights, Ints springs, Floats fractions)
{
    float taps[4 * LANES];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < 4; i++)
        lanes_store(taps + i * LANES, lanes_gather_near(heights + i - 1, springs));
    Cubic cubic = cubic_catmull_rom(taps, LANES);
    return (Curve){cubic_value(cubic, fractions), cubic_slope(cubic, fractions)};
}

static Row box_blurred(Row row, int radius, Arena *arena)
{
    float *blurred = ARENA_ARRAY(arena, float, row.count);
    double sum = 0;
    for (int i = -radius; i < radius; i++)
        sum += spring_height(row, i);
    for (int i = 0; i < row.count; i++) {
        sum += spring_height(row, i + radius);
        blurred[i] = (float)(sum / (2 * radius + 1));
        sum -= spring_height(row, i - radius);
    }
    return (Row){blurred, row.count, row.wraps};
}

static Interval *spans_of_tiles(const float *surface, int columns, Arena *arena)
{
    Interval *spans = ARENA_ARRAY(arena, Interval, columns / TILE_WIDTH);
    for (int x = 0; x < columns; x++) {
        Interval *span = &spans[x / TILE_WIDTH];
        if (x % TILE_WIDTH == 0) *span = (Interval){surface[x], surface[x]};
        *span = (Interval){min_float(span->low, surface[x]), max_float(span->high, surface[x])};
    }
    return spans;
}

Profile KERNEL(profile_create)(const Water *water, const Surface *surface, const Viewport *view,
                               double pixels_per_unit, Arena *arena)
{
    Rect rect = water->rect;
    int columns = pad_to_tiles(view->width);
    Profile profile = {.rect = viewport_bounds(view, rect),
                       .surface = ARENA_ARRAY(arena, float, columns),
                       .rise = ARENA_ARRAY(arena, float, columns),
                       .slope = ARENA_ARRAY(arena, float, columns),
                       .swell = ARENA_ARRAY(arena, float, columns)};
    Row row = {surface->height, surface->columns, water_wraps_x(water)};
    double spacing = rect.width / (row.wraps ? row.count : max_int(row.count - 1, 1));
    int blur = floor_within(SWELL_BLUR / pixels_per_unit / spacing, 1, row.count);
    const float *heights = padded(row, arena),
                *swell = padded(box_blurred(box_blurred(row, blur, arena), blur, arena), arena);

    profile.wraps = row.wraps;
    profile.extent = (Interval){profile.rect.top, profile.rect.top};
    for (int first = 0; first < columns; first += LANES) {
        int32_t springs[LANES];
        float fractions[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            double coordinate = (view->left + (first + lane + 0.5) / view->scale - rect.x) / spacing;
            springs[lane] = floor_within(coordinate, -1, row.count);
            fractions[lane] = (float)clamp_double(coordinate - springs[lane], 0, 1);
        }
        Curve curve = curve_at(heights, lanes_load_ints(springs), lanes_load(fractions));
        Floats swells = curve_at(swell, lanes_load_ints(springs), lanes_load(fractions)).height;
        for (int lane = 0, x = first; lane < LANES; lane++, x++) {
            profile.surface[x] = viewport_y(view, rect.y - curve.height[lane]);
            profile.rise[x] = curve.height[lane];
            profile.slope[x] = (float)clamp_double(-curve.slope[lane] / spacing, -WALL_SLOPE, WALL_SLOPE);
            profile.swell[x] = viewport_length(view, swells[lane]);
            float level = profile.rect.top - profile.swell[x];
            profile.extent = (Interval){min_float(profile.extent.low, min_float(profile.surface[x], level)),
                                        max_float(profile.extent.high, level)};
        }
    }
    profile.spans = spans_of_tiles(profile.surface, columns, arena);
    return profile;
}
