#include "water/pool/forcing/pressure.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "water/pool/forcing/pressure_kernel.h"
#include "water/pool/swe/scheme.h"

static const double NARROWEST = 2.5;    /* cells of radius; a narrower footprint makes square ripples */
static const double HARDEST_PUSH = 0.5; /* m/s at once, however long the tick */

/* The first index past `coordinate`, from 0 to `count` + 1. */
static int index_after(double coordinate, int count)
{
    return (int)clamp_double(coordinate + 1, 0, count + 1);
}

/* The cells whose faces the footprint may press, along one axis. */
static CellSpan span_pressed(CellAxis axis, double center, double radius)
{
    int first = index_after(center - radius, axis.count) - 1,
        last = index_after(center + radius + 1, axis.count) - 1;
    if (axis.wraps) {
        double reach = min_double(radius + 2, axis.count);
        first = (int)floor(center - reach);
        return (CellSpan){first, min_int((int)(center + reach) - first + 1, axis.count)};
    }
    first = max_int(first, 0);
    return (CellSpan){first, max_int(min_int(last, axis.count - 1) - first + 1, 0)};
}

enum { FACES_A_CELL = 4 };

typedef struct {
    float *face;
    float speed;
} SavedFace;

/* The faces of the water that is cut off from the source. The list ends with a NULL, unless it is NULL. */
static SavedFace *save_cut_off_faces(const SweState *flow, const Water *settings,
                                     const PressureSource *source, CellSpan across, CellSpan down)
{
    Bathymetry water = swe_bathymetry(flow, settings);
    bool *cut_off = cut_off_cells(&water, across, down, source->x, source->y);
    if (!cut_off) return NULL;
    SavedFace *saved = NEW_ARRAY(SavedFace, (size_t)across.count * (size_t)down.count * FACES_A_CELL + 1),
              *next = saved;
    for (int j = 0; j < down.count; j++)
        for (int i = 0; i < across.count; i++) {
            if (!cut_off[j * across.count + i]) continue;
            ptrdiff_t cell = cells_within(water.along_y, down.first + j) * flow->stride +
                             cells_within(water.along_x, across.first + i);
            float *faces[FACES_A_CELL] = {flow->velocity_x + cell, flow->velocity_x + cell + 1,
                                          flow->velocity_y + cell, flow->velocity_y + cell + flow->stride};
            for (int k = 0; k < FACES_A_CELL; k++)
                *next++ = (SavedFace){faces[k], *faces[k]};
        }
    free(cut_off);
    return saved;
}

static void footprint_apply(const SweState *flow, Footprint *print, double x, double y, double radius)
{
    print->x = (float)x;
    print->y = (float)y;
    print->first_column = index_after(x - radius, flow->columns);
    print->last_column = index_after(x + radius + 1, flow->columns) - 1;
    print->first_row = index_after(y - radius, flow->rows);
    print->last_row = index_after(y + radius + 1, flow->rows) - 1;
    KERNEL_PICK(footprint_press)(flow, print);
}

void pressure_apply(const SweState *flow, TileCache *cache, const Water *settings,
                    const PressureSource *source)
{
    double per_metre = 1 / flow->cell_size, wanted = source->radius * per_metre;
    double radius = max_double(wanted, NARROWEST), falloff = 1 / (radius * radius);
    double seconds = source->seconds * wanted * wanted * falloff; /* a widened footprint is weaker */
    double push = flow->gravity * source->pressure_head * seconds * per_metre,
           drag = source->drag_rate * seconds;
    Footprint print = {
        .falloff = (float)falloff,
        .pressure_gain = (float)clamp_double(push, -HARDEST_PUSH * radius, HARDEST_PUSH * radius),
        .drag_weight = (float)(drag / (1 + drag)),
        .velocity_x = (float)source->velocity_x,
        .velocity_y = (float)source->velocity_y,
    };
    double x = (source->x - settings->rect.x) * per_metre - 0.5;
    double y = (source->y - settings->rect.y) * per_metre - 0.5;
    int copies_x = flow->edges[SIDE_LEFT] == EDGE_WRAP, copies_y = flow->edges[SIDE_TOP] == EDGE_WRAP;
    CellSpan across = span_pressed(cells_along_x(settings), x, radius),
             down = span_pressed(cells_along_y(settings), y, radius);
    tile_cache_edit(cache, across, down);
    SavedFace *saved = save_cut_off_faces(flow, settings, source, across, down);
    for (int j = -copies_y; j <= copies_y; j++)
        for (int i = -copies_x; i <= copies_x; i++)
            footprint_apply(flow, &print, x + i * flow->columns, y + j * flow->rows, radius);
    for (const SavedFace *each = saved; each && each->face; each++)
        *each->face = each->speed;
    free(saved);
}
