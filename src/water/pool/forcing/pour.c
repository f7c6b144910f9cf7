#include "water/pool/forcing/pour.h"

#include "water/common/coverage.h"

typedef struct {
    SweState *flow;
    CellAxis along_x, along_y;
    Coverage across, down;
} Pour;

static ptrdiff_t cell_at(const Pour *pour, int i, int j) { return j * pour->flow->stride + i; }

static double depth_at(const Pour *pour, int i, int j)
{
    return (double)pour->flow->height[cell_at(pour, i, j)] - pour->flow->bed[cell_at(pour, i, j)];
}

/* The fraction of a cell that the rect covers; 0 outside the outline. */
static double share_at(const Pour *pour, int i, int j)
{
    bool inside = pour->flow->bed[cell_at(pour, i, j)] < WALL_HEIGHT;
    return inside ? coverage_of(pour->across, i) * coverage_of(pour->down, j) : 0;
}

/* A source spreads its water evenly. A drain takes a like fraction of every depth. */
static double weight_at(const Pour *pour, int i, int j, bool drains)
{
    return share_at(pour, i, j) * (drains ? depth_at(pour, i, j) : 1);
}

/* Conserves momentum as a depth Δh joins at the velocity v: u' = u + (v - u)·Δh / (h + Δh), on the face
 * before cell (i, j). `rise` is the Δh of a cell that is wholly covered. */
static void face_mix(const Pour *pour, int i, int j, bool along_x, double rise, double velocity)
{
    double added = 0, depth = 0;
    for (int back = 0; back < 2; back++) {
        int column = cells_within(pour->along_x, i - (along_x ? back : 0)),
            row = cells_within(pour->along_y, j - (along_x ? 0 : back));
        added += rise * share_at(pour, column, row);
        depth += depth_at(pour, column, row);
    }
    float *face = (along_x ? pour->flow->velocity_x : pour->flow->velocity_y) + cell_at(pour, i, j);
    if (added > 0) *face = (float)mix_double(*face, velocity, added / (depth + added));
}

/* On an axis that wraps, the face after the last cell is the first. */
static void faces_mix(const Pour *pour, bool along_x, double rise, double velocity)
{
    CellAxis axis = along_x ? pour->along_x : pour->along_y;
    Coverage along = along_x ? pour->across : pour->down, beside = along_x ? pour->down : pour->across;
    int last = axis.wraps ? min_int(along.end, along.first + axis.count - 1) : along.end;
    for (int line = beside.first; line < beside.end; line++)
        for (int index = along.first; index <= last; index++) {
            int face = axis.wraps ? index % axis.count : index;
            face_mix(pour, along_x ? face : line, along_x ? line : face, along_x, rise, velocity);
        }
}

/* Its cells, and one more at each end. */
static CellSpan span_touched(Coverage span) { return (CellSpan){span.first - 1, span.end - span.first + 2}; }

void pour_apply(SweState *flow, TileCache *cache, const Water *settings, const VolumeSource *source,
                double *unpoured)
{
    CellAxis along_x = cells_along_x(settings), along_y = cells_along_y(settings);
    Pour pour = {flow, along_x, along_y, coverage_along(along_x, source->rect.x, source->rect.width),
                 coverage_along(along_y, source->rect.y, source->rect.height)};
    tile_cache_edit(cache, span_touched(pour.across), span_touched(pour.down));
    bool drains = source->volume < 0;
    double weights = 0;
    for (int j = pour.down.first; j < pour.down.end; j++)
        for (int i = pour.across.first; i < pour.across.end; i++)
            weights += weight_at(&pour, i, j, drains);
    if (!(weights > 0)) return;

    double per_weight = source->volume / (flow->cell_size * flow->cell_size * weights);
    if (drains) {
        per_weight = max_double(per_weight, -1);
    } else {
        faces_mix(&pour, true, per_weight, source->velocity.x);
        faces_mix(&pour, false, per_weight, source->velocity.y);
    }
    /* What a float cannot hold goes on to the next cell, so that the least trickle adds up. */
    for (int j = pour.down.first; j < pour.down.end; j++)
        for (int i = pour.across.first; i < pour.across.end; i++) {
            double change = per_weight * weight_at(&pour, i, j, drains);
            if (change == 0) continue;
            ptrdiff_t cell = cell_at(&pour, i, j);
            double wanted = flow->height[cell] + change + *unpoured;
            flow->height[cell] = max_float((float)wanted, flow->bed[cell]);
            *unpoured = wanted - flow->height[cell];
        }
}
