#include "render/side/profile.h"

/* In pixels of the scene. */
static const double SWELL_BLUR = 24;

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
    float height, slope;
} CurvePoint;

/* The Catmull-Rom curve through the springs; `place` counts springs. */
static CurvePoint curve_at(Row row, double place)
{
    int index = floor_within(place, -1, row.count);
    float t = (float)clamp_double(place - index, 0, 1);
    float a = spring_height(row, index - 1), b = spring_height(row, index);
    float c = spring_height(row, index + 1), d = spring_height(row, index + 2);
    float linear = (c - a) / 2, cube = 1.5f * (b - c) + (d - a) / 2, square = c - b - linear - cube;
    return (CurvePoint){b + t * (linear + t * (square + t * cube)), linear + t * (2 * square + t * 3 * cube)};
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

Profile profile_create(const Water *water, const Surface *surface, const Viewport *view,
                       double pixels_per_unit, Arena *arena)
{
    Rect rect = water->rect;
    int columns = pad_to_tiles(view->width);
    Profile profile = {.rect = {viewport_x(view, rect.x), viewport_y(view, rect.y),
                                viewport_x(view, rect.x + rect.width),
                                viewport_y(view, rect.y + rect.height)},
                       .surface = ARENA_ARRAY(arena, float, columns),
                       .rise = ARENA_ARRAY(arena, float, columns),
                       .slope = ARENA_ARRAY(arena, float, columns),
                       .swell = ARENA_ARRAY(arena, float, columns)};
    Row row = {surface->height, surface->columns, water->edges[SIDE_LEFT] == EDGE_WRAP};
    double spacing = rect.width / (row.wraps ? row.count : max_int(row.count - 1, 1));
    int blur = floor_within(SWELL_BLUR / pixels_per_unit / spacing, 1, row.count);
    Row swell = box_blurred(box_blurred(row, blur, arena), blur, arena);

    profile.wraps = row.wraps;
    profile.extent = (Interval){profile.rect.top, profile.rect.top};
    for (int x = 0; x < columns; x++) {
        double place = (view->left + (x + 0.5) / view->scale - rect.x) / spacing;
        CurvePoint point = curve_at(row, place);
        profile.surface[x] = viewport_y(view, rect.y - point.height);
        profile.rise[x] = point.height;
        profile.slope[x] = (float)clamp_double(-point.slope / spacing, -12, 12); /* steeper is a wall */
        profile.swell[x] = viewport_length(view, curve_at(swell, place).height);
        float level = profile.rect.top - profile.swell[x];
        profile.extent = (Interval){min_float(profile.extent.low, min_float(profile.surface[x], level)),
                                    max_float(profile.extent.high, level)};
    }
    profile.spans = spans_of_tiles(profile.surface, columns, arena);
    return profile;
}
