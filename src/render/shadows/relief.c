#include "render/shadows/relief.h"

#include <stddef.h>

static int cell_along(int index, int count, bool wraps)
{
    if (index >= 0 && index < count) return index;
    return wraps ? wrap_int(index, count) : clamp_int(index, 0, count - 1);
}

static ptrdiff_t cell_index(const CellField *field, int column, int row)
{
    return (ptrdiff_t)cell_along(row, field->rows, field->wraps_y) * field->columns +
           cell_along(column, field->columns, field->wraps_x);
}

typedef struct {
    float *edge, *penumbra;
} ShadowVolume;

static const float NO_SHADOW = -1e6f;

static ptrdiff_t cell_on_line(const CellField *bed, bool along_x, int line, int place)
{
    return along_x ? cell_index(bed, line, place) : cell_index(bed, place, line);
}

typedef struct {
    float edge, penumbra;
} ShadowTop;

/* The ground starts a shadow of its own wherever it stands out of the one that reaches it. */
static ShadowTop shadow_leaving(const CellField *bed, const ShadowVolume *volume, ptrdiff_t cell, float least)
{
    return bed->values[cell] >= volume->edge[cell] ? (ShadowTop){bed->values[cell], least}
                                                   : (ShadowTop){volume->edge[cell], volume->penumbra[cell]};
}

/* Sweeps the cells away from the light, a line at a time. A cell's shadow reaches as high as the ground or
 * the shadow of the line before, less the fall of the light between them. The light moves `run_x` and
 * `run_y` for each metre that it rises. */
static ShadowVolume sweep_shadow(const CellField *bed, float cell_size, float run_x, float run_y,
                                 Arena *arena)
{
    size_t cells = (size_t)bed->columns * (size_t)bed->rows;
    ShadowVolume volume = {ARENA_ARRAY(arena, float, cells), ARENA_ARRAY(arena, float, cells)};
    bool along_x = fabsf(run_x) > fabsf(run_y), wraps = along_x ? bed->wraps_x : bed->wraps_y;
    int lines = along_x ? bed->columns : bed->rows, length = along_x ? bed->rows : bed->columns;
    float major = along_x ? run_x : run_y, minor = along_x ? run_y : run_x;
    float run = max_float(sqrtf(run_x * run_x + run_y * run_y), 1e-3f);
    float fall = cell_size / max_float(fabsf(major), 1e-3f), drift = fabsf(minor) * fall / cell_size;
    float least = fall / 2, growth = PENUMBRA_SLOPE * fall * (1 + run * run) / run;
    int toward = major > 0 ? 1 : -1, aside = minor > 0 ? 1 : -1;
    for (size_t i = 0; i < cells; i++) {
        volume.edge[i] = bed->values[i] - fall;
        volume.penumbra[i] = least;
    }
    for (int step = 1; step < (wraps ? 2 : 1) * lines; step++) {
        int line = toward > 0 ? lines - 1 - step % lines : step % lines;
        for (int i = 0; i < length; i++) {
            float edge = -fall, penumbra = min_float(growth, least / 2);
            for (int side = 0; side < 2; side++) {
                ShadowTop top = shadow_leaving(
                    bed, &volume, cell_on_line(bed, along_x, line + toward, i + side * aside), least);
                float weight = side ? drift : 1 - drift;
                edge += weight * top.edge;
                penumbra += weight * top.penumbra;
            }
            ptrdiff_t at = cell_on_line(bed, along_x, line, i);
            volume.edge[at] = edge;
            volume.penumbra[at] = penumbra;
        }
    }
    return volume;
}

/* In half penumbras. Past 1 it is fully lit or shaded; the rest keeps an edge sharp between cells. */
static const float MAX_CLEARANCE = 2;

static float clearance(ShadowVolume volume, ptrdiff_t at, float z)
{
    return clamp_float((z - volume.edge[at]) / volume.penumbra[at], -MAX_CLEARANCE, MAX_CLEARANCE);
}

/* Sunlight reaches a sunken cell if it reaches the surface at rest, and its refracted ray the cell. A river
 * has no one level and is shallow, so its light is not refracted. */
static void cast_shadows(Relief *relief, const WaterConstants *constants, const CellField *bed,
                         LightSlant slant, Arena *arena)
{
    const Water *water = constants->settings;
    float cell_size = (float)water->cell_size, level = constants->is_river ? NO_SHADOW : (float)water->level;
    ShadowVolume air = sweep_shadow(bed, cell_size, slant.air_x, slant.air_y, arena),
                 sunken = constants->is_river
                              ? air
                              : sweep_shadow(bed, cell_size, slant.water_x, slant.water_y, arena);
    float *sunlit = ARENA_ARRAY(arena, float, (size_t)bed->columns *(size_t)bed->rows);
    for (int row = 0; row < bed->rows; row++)
        for (int column = 0; column < bed->columns; column++) {
            ptrdiff_t at = cell_index(bed, column, row);
            float z = bed->values[at], depth = (level - z) / cell_size;
            if (clearance(air, at, max_float(z, level)) < 0) {
                relief->edge = air.edge;
                relief->penumbra = air.penumbra;
                relief->highest_edge = max_float(relief->highest_edge, air.edge[at] + air.penumbra[at]);
            }
            sunlit[at] = clearance(depth > 0 ? sunken : air, at, z);
            if (depth > 0) {
                ptrdiff_t entry =
                    cell_index(bed, column + floor_within(depth * slant.water_x + 0.5f, -1000000, 1000000),
                               row + floor_within(depth * slant.water_y + 0.5f, -1000000, 1000000));
                sunlit[at] =
                    min_float(sunlit[at], clearance(air, entry, max_float(level, bed->values[entry])));
            }
            if (sunlit[at] < 0) relief->sunlit = sunlit;
        }
}

static const int HORIZON_STEPS[] = {2, 7}; /* cells */
static const float HOLLOW_DARKENING = 1.1f;
static const float MIN_OPENNESS = 0.3f;
static const float UNSEEN_OPENNESS = 0.9f; /* a bed that is nowhere darker is left as it is */

/* Horizon-based ambient occlusion (Bavoil, Sainz and Dimitrov, 2008), along the axes. Opposite horizons are
 * added, so that an even slope hides nothing. */
static void occlude_hollows(Relief *relief, const CellField *bed, float cell_size, Arena *arena)
{
    float *openness = ARENA_ARRAY(arena, float, (size_t)bed->columns *(size_t)bed->rows);
    for (int row = 0; row < bed->rows; row++)
        for (int column = 0; column < bed->columns; column++) {
            ptrdiff_t at = cell_index(bed, column, row);
            float hidden = 0;
            for (int axis = 0; axis < 2; axis++) {
                float horizons = 0;
                for (int way = -1; way <= 1; way += 2) {
                    float slope = NO_SHADOW;
                    for (size_t i = 0; i < COUNT_OF(HORIZON_STEPS); i++) {
                        int step = way * HORIZON_STEPS[i];
                        float z = bed->values[cell_index(bed, column + step * axis, row + step * (1 - axis))];
                        slope =
                            max_float(slope, (z - bed->values[at]) / ((float)HORIZON_STEPS[i] * cell_size));
                    }
                    horizons += slope / sqrtf(1 + slope * slope);
                }
                hidden += max_float(horizons, 0) / 2;
            }
            openness[at] = max_float(1 - HOLLOW_DARKENING * hidden, MIN_OPENNESS);
            if (openness[at] < UNSEEN_OPENNESS) relief->openness = openness;
        }
}

static Relief relief_create(const WaterConstants *constants, const LightState *key, float ceiling,
                            Arena *arena)
{
    const Water *water = constants->settings;
    Relief relief = {.highest_edge = NO_SHADOW};
    if (!water->bed.values) return relief;
    size_t cells = (size_t)water->columns * (size_t)water->rows;
    float *heights = ARENA_ARRAY(arena, float, cells);
    for (size_t i = 0; i < cells; i++)
        heights[i] = min_float(water->bed.values[i], ceiling);
    CellField bed = cell_field_of(constants, heights);
    if (!key->is_point)
        cast_shadows(&relief, constants, &bed,
                     light_slant(key_light_direction(&(Lighting){.key = *key}, (Vector){0})), arena);
    occlude_hollows(&relief, &bed, (float)water->cell_size, arena);
    if (relief.sunlit || relief.openness || relief.edge) relief.cells = bed;
    return relief;
}

const Relief *reliefs_create(const WaterSet *waters, const LightState *key, float ceiling, Arena *arena)
{
    Relief *reliefs = ARENA_ARRAY(arena, Relief, waters->count);
    for (int i = 0; i < waters->count; i++)
        reliefs[i] = relief_create(&waters->items[i], key, ceiling, arena);
    return reliefs;
}
