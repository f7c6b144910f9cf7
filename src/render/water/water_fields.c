#include "render/water/water_fields.h"

#include <stddef.h>

#include "scene/clock.h"

/* The spline looks two cells away, and one more ring keeps it level there. */
enum { RINGS = 3, WET = 1 };
/* Water far from its level ends in a tall step, and the spline's ripple beside it falls to 27% in each cell.
 */
enum { RINGS_FAR_FROM_LEVEL = 8 };
/* Metres. Thinner water is drawn as dry, and land stands at least this far out of it. */
static const float FILM = 4e-4f;
/* Repeats of the foam texture a second. */
static const double CREEP_RATE_X = 0.012, CREEP_RATE_Y = 0.007;

typedef struct {
    const Water *water;
    int columns, rows;
    float *height, *depth;
    uint8_t *ring; /* WET, or WET plus how many cells from water; 0 until known */
} Shore;

static size_t coarse_cell(const Shore *shore, int x, int y)
{
    int factor = shore->columns / shore->water->columns;
    return (size_t)(y / factor) * (size_t)shore->water->columns + (size_t)(x / factor);
}

/* The offset to a cell along one axis, wrapped or clamped at the edge. */
static ptrdiff_t cells_to(int index, int offset, int count, Edge edge)
{
    int other = index + offset;
    if (other >= 0 && other < count) return offset;
    return (edge == EDGE_WRAP ? wrap_int(other, count) : clamp_int(other, 0, count - 1)) - index;
}

/* dry land stands at least this fraction of its neighbours' depth above the water */
static const float BANK_STEEPENING = 0.3f;

/* Carries the surface level under a bank, and both surface and depth through a wall. */
static void extend_into(const Shore *shore, int x, int y, int ring)
{
    ptrdiff_t cell = (ptrdiff_t)y * shore->columns + x;
    Edge across = shore->water->edges[SIDE_LEFT], down = shore->water->edges[SIDE_TOP];
    ptrdiff_t around[] = {cells_to(x, -1, shore->columns, across), cells_to(x, 1, shore->columns, across),
                          cells_to(y, -1, shore->rows, down) * shore->columns,
                          cells_to(y, 1, shore->rows, down) * shore->columns};
    float height = 0, depth = 0, count = 0;
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        ptrdiff_t other = cell + around[i];
        if (!shore->ring[other] || shore->ring[other] >= ring) continue;
        height += shore->height[other];
        depth += shore->depth[other];
        count++;
    }
    if (count == 0) return;
    const Water *water = shore->water;
    size_t coarse = coarse_cell(shore, x, y);
    bool is_wall =
        water->shore && water->shore[coarse] <= (shore->columns > water->columns ? water->cell_size : 0);
    float bed = map_at(&water->bed, coarse) - (float)water->level;
    shore->height[cell] = is_wall ? height / count : min_float(height / count, bed);
    shore->depth[cell] =
        is_wall ? depth / count
                : min_float(height / count - bed, -FILM - BANK_STEEPENING * fabsf(depth / count));
    shore->ring[cell] = (uint8_t)ring;
}

static const float DRY_LAND_DEPTH = -0.02f; /* metres, far from any water */

static void extend_under_land(const Surface *surface, WaterFields *fields, Arena *arena)
{
    size_t cells = surface_size(surface), wet = 0;
    for (size_t cell = 0; cell < cells; cell++)
        wet += surface->depth[cell] > FILM;
    if (wet == cells) return;

    Shore shore = {fields->constants->settings,
                   surface->columns,
                   surface->rows,
                   arena_adopt(arena, memory_copy(surface->height, cells, sizeof(float))),
                   arena_adopt(arena, memory_copy(surface->depth, cells, sizeof(float))),
                   ARENA_ARRAY(arena, uint8_t, cells)};
    for (size_t cell = 0; cell < cells; cell++)
        if (shore.depth[cell] > FILM)
            shore.ring[cell] = WET;
        else
            shore.depth[cell] = DRY_LAND_DEPTH;
    int rings = fields->constants->leaves_level ? RINGS_FAR_FROM_LEVEL : RINGS;
    for (int ring = WET + 1; ring <= WET + rings; ring++)
        for (int y = 0; y < shore.rows; y++)
            for (int x = 0; x < shore.columns; x++)
                if (!shore.ring[(ptrdiff_t)y * shore.columns + x]) extend_into(&shore, x, y, ring);
    fields->height.values = shore.height;
    fields->depth.values = shore.depth;
    fields->has_land = true;
}

static void measure_level(const Surface *surface, WaterFields *fields)
{
    double heights = 0, depths = 0, wet = 0;
    for (size_t cell = 0; cell < surface_size(surface); cell++) {
        if (!(surface->depth[cell] > FILM)) continue;
        heights += surface->height[cell];
        depths += surface->depth[cell];
        wet++;
    }
    const Water *water = fields->constants->settings;
    fields->level = (float)(wet > 0 ? water->level + heights / wet : water->bed.lowest);
    fields->mean_depth = (float)(depths / max_double(wet, 1));
}

static bool has_foam(const Surface *surface)
{
    size_t cells = surface->foam ? surface_size(surface) : 0;
    for (size_t cell = 0; cell < cells; cell++)
        if (surface->foam[cell] > 0) return true;
    return false;
}

enum { BLUR_REACH = 2, BLUR_TAPS = 2 * BLUR_REACH + 1 };

static void binomial_filter(const float *const taps[BLUR_TAPS], int count, float *filtered)
{
    for (int i = 0; i < count; i++)
        filtered[i] =
            ((taps[0][i] + taps[4][i]) + 4 * (taps[1][i] + taps[3][i]) + 6 * taps[2][i]) * (1.0f / 16);
}

/* The high-water mark follows the cells in steps. */
static const float *wetness_smoothed(const Water *water, const Surface *surface, Arena *arena)
{
    if (!surface->wetness) return NULL;
    int columns = surface->columns;
    float *smooth = arena_adopt(arena, memory_allocate(surface_size(surface), sizeof *smooth));
    float *line = ARENA_ARRAY(arena, float, columns + 2 * BLUR_REACH) + BLUR_REACH;
    for (int y = 0; y < surface->rows; y++) {
        const float *taps[BLUR_TAPS];
        for (int i = 0; i < BLUR_TAPS; i++)
            taps[i] = surface->wetness +
                      (y + cells_to(y, i - BLUR_REACH, surface->rows, water->edges[SIDE_TOP])) * columns;
        binomial_filter(taps, columns, line);
        for (int i = 1; i <= BLUR_REACH; i++) {
            int last = columns - 1;
            line[-i] = line[cells_to(0, -i, columns, water->edges[SIDE_LEFT])];
            line[last + i] = line[last + cells_to(last, i, columns, water->edges[SIDE_LEFT])];
        }
        for (int i = 0; i < BLUR_TAPS; i++)
            taps[i] = line + i - BLUR_REACH;
        binomial_filter(taps, columns, smooth + (ptrdiff_t)y * columns);
    }
    return smooth;
}

static CellField field_of(const WaterConstants *constants, const Surface *surface, const float *values)
{
    CellField field = cell_field_of(constants, values);
    field.columns = surface->columns;
    field.rows = surface->rows;
    return field;
}

WaterFields water_fields_create(const Scene *scene, const WaterConstants *constants, const Surface *surface,
                                double time, Arena *arena)
{
    WaterFields fields = {
        .constants = constants,
        .height = field_of(constants, surface, surface->height),
        .depth = field_of(constants, surface, surface->depth),
        .flow_x = field_of(constants, surface, surface->flow_x),
        .flow_y = field_of(constants, surface, surface->flow_y),
        .shift_x = field_of(constants, surface, surface->shift_x),
        .shift_y = field_of(constants, surface, surface->shift_y),
        .foam = field_of(constants, surface, has_foam(surface) ? surface->foam : NULL),
        .wetness = field_of(constants, surface, wetness_smoothed(constants->settings, surface, arena)),
        .level = (float)constants->settings->level,
        .mean_depth = constants->mean_depth,
        .detail_strength = (float)constants->settings->material.detail.strength,
        .foam_phase = (float)clock_travel(scene, time, FOAM_RATE)};
    if (constants->settings->level_varies) measure_level(surface, &fields);
    if (surface->depth) extend_under_land(surface, &fields, arena);
    if (fields.detail_strength > 0) fields.detail = detail_create(scene, constants->settings, time, arena);
    return fields;
}

double water_level_near(const WaterFields *fields, Vector position)
{
    const CellField *field = &fields->height;
    double level = fields->constants->settings->level;
    if (!fields->constants->leaves_level) return level;
    ptrdiff_t column = floor_within((position.x - field->rect.x) / field->rect.width * field->columns, 0,
                                    field->columns - 1),
              row = floor_within((position.y - field->rect.y) / field->rect.height * field->rows, 0,
                                 field->rows - 1);
    return level + field->values[row * field->columns + column];
}

Vector crust_creep(const Scene *scene, double time)
{
    return (Vector){clock_phase(scene, time, CREEP_RATE_X), clock_phase(scene, time, CREEP_RATE_Y), 0};
}
