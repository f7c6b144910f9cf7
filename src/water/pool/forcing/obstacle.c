#include "water/pool/forcing/obstacle.h"

#include <stdlib.h>

static const double LOSS_CELLS = 4; /* over which the head is lost */

/* The cells whose centres lie in a stretch. They may run past an edge that wraps. */
static CellSpan span_covered(CellAxis axis, double start, double length)
{
    enum { FARTHEST = 1 << 28 };
    double first = (start - axis.origin) / axis.cell_size + 0.5, end = first + length / axis.cell_size;
    int lowest = axis.wraps ? -FARTHEST : 0, highest = axis.wraps ? FARTHEST : axis.count;
    int from = floor_within(first, lowest, highest);
    return (CellSpan){from, min_int(floor_within(end, lowest, highest) - from, axis.count)};
}

typedef struct {
    double share;      /* of the depth that the obstacle fills */
    double wave_speed; /* a faster obstacle parts the water */
} Blockage;

static Blockage blockage_at(const SweState *flow, const Water *settings, ptrdiff_t cell, HeightSpan span)
{
    double bed = flow->bed[cell], surface = flow->height[cell];
    double low = span.low - settings->level, high = span.high - settings->level;
    /* Water must not creep into one that stands on dry ground. */
    if (!(surface - bed > DRY_DEPTH)) return (Blockage){low <= bed + flow->cell_size / 8 && high > bed, 0};
    return (Blockage){
        clamp_double((min_double(high, surface) - max_double(low, bed)) / (surface - bed), 0, 1),
        sqrt(flow->gravity * (surface - bed))};
}

/* By backward Euler. */
static void face_hold(float *face, Blockage a, Blockage b, double velocity, double cells_per_speed)
{
    Blockage most = a.share > b.share ? a : b;
    double slip = clamp_double(velocity, -most.wave_speed, most.wave_speed) - *face;
    double loss = most.share * most.share * fabs(slip) * cells_per_speed / (2 * LOSS_CELLS);
    if (loss > 0) *face += (float)(slip * loss / (loss + (1 - most.share) * (1 - most.share)));
}

/* The first and last faces of an axis that wraps are one. */
static void face_set(float *first, ptrdiff_t step, CellAxis axis, int index, Blockage a, Blockage b,
                     double velocity, double cells_per_speed)
{
    float *face = first + (axis.wraps ? wrap_int(index, axis.count) : index) * step;
    face_hold(face, a, b, velocity, cells_per_speed);
    if (axis.wraps && face == first) first[axis.count * step] = *face;
}

void obstacle_apply(const SweState *flow, TileCache *cache, const Water *settings, const Obstacle *obstacle)
{
    CellAxis along_x = cells_along_x(settings), along_y = cells_along_y(settings);
    CellSpan across = span_covered(along_x, obstacle->bounds.x, obstacle->bounds.width),
             down = span_covered(along_y, obstacle->bounds.y, obstacle->bounds.height);
    if (across.count <= 0 || down.count <= 0) return;
    /* With the cells on either side, which share faces with these. */
    double cell = flow->cell_size, cells_per_speed = obstacle->seconds / cell;
    Rect around = rect_expand(obstacle->bounds, cell);
    tile_cache_edit(cache, span_covered(along_x, around.x, around.width),
                    span_covered(along_y, around.y, around.height));

    Blockage *above = NEW_ARRAY(Blockage, across.count + 1);
    for (int j = down.first; j <= down.first + down.count; j++) {
        ptrdiff_t row = cells_within(along_y, j) * flow->stride;
        double y = along_y.origin + (j + 0.5) * cell;
        Blockage left = {0};
        for (int k = 0; k <= across.count; k++) {
            int i = across.first + k, column = cells_within(along_x, i);
            double x = along_x.origin + (i + 0.5) * cell;
            bool in_row = j < down.first + down.count, in_column = k < across.count;
            Blockage own = in_row && in_column ? blockage_at(flow, settings, row + column,
                                                             obstacle->span_at(obstacle->context, x, y))
                                               : (Blockage){0};
            if (in_row)
                face_set(flow->velocity_x + row, 1, along_x, i, left, own,
                         obstacle->velocity.x - obstacle->spin * (y - obstacle->center.y), cells_per_speed);
            if (in_column)
                face_set(flow->velocity_y + column, flow->stride, along_y, j, above[k], own,
                         obstacle->velocity.y + obstacle->spin * (x - obstacle->center.x), cells_per_speed);
            left = above[k] = own;
        }
    }
    free(above);
}
