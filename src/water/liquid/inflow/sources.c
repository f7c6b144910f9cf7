#include "water/liquid/inflow/sources.h"

#include <stdlib.h>

#include "scene/liquids.h"
#include "water/liquid/inflow/births.h"
#include "water/liquid/inflow/room.h"

enum { TRIES = 24, MAX_SAMPLES = 1 << 16 };

static const float NEARLY_FULL = 0.7f, FULL = 0.95f; /* fractions between which liquid starts to make room */
static const double MAX_SUCTION = 0.5;               /* of what a drain holds, in a substep */
static const double BEHIND_JET = 1.5;                /* cells */

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_RUNNING(source, liquid)                                                                          \
    for (LiquidSource *source = (liquid)->sources.items;                                                     \
         source && source < (liquid)->sources.items + (liquid)->sources.count; source++)                     \
        if (source->running)
/* NOLINTEND(bugprone-macro-parentheses) */

void sources_end_tick(Liquid *liquid)
{
    FOR_RUNNING (source, liquid)
        source->running = false;
}

double sources_speed(const Liquid *liquid)
{
    double fastest = 0;
    FOR_RUNNING (source, liquid) {
        const Nozzle *nozzle = &source->nozzle;
        double outflow = nozzle->is_jet ? 0 : nozzle->rate / (nozzle->rect.width + nozzle->rect.height + 2);
        if (nozzle->rate > 0) fastest = max_double(fastest, vector_length(nozzle->velocity) + outflow);
    }
    return fastest;
}

/* Multiples of the golden ratio cover a line evenly, however many there are, and stay even in the plane when
 * a stream is stretched. For a box, the silver ratio and √3 give the other two coordinates. */
static double even_fraction(uint32_t serial, int which)
{
    static const uint32_t STEPS[] = {0x9E3779B9u, 0x6A09E667u, 0xBB67AE85u};
    return (uint32_t)(serial * STEPS[which] + 0x80000000u) / 4294967296.0;
}

static Vector rect_point(Rect rect, uint32_t serial)
{
    return (Vector){rect.x + rect.width * even_fraction(serial, 0),
                    rect.y + rect.height * even_fraction(serial, 1), 0};
}

/* Where the particle of that number is born. What a solid covers is made up downstream, and failing that
 * anywhere in the rect. False if solids cover it all. */
static bool birthplace(const Liquid *liquid, const Nozzle *nozzle, uint32_t serial, Vector *point)
{
    double across = even_fraction(serial, 0), along = nozzle->is_jet ? 0 : even_fraction(serial, 1);
    for (int i = 0; i <= (nozzle->is_jet ? TRIES : 0); i++) {
        *point = nozzle_point(nozzle, along + (double)i / TRIES, across);
        if (liquid_is_open(liquid, *point)) return true;
    }
    for (uint32_t i = 0; i < 4 * TRIES; i++) {
        *point = rect_point(nozzle->rect, serial * 97 + i);
        if (liquid_is_open(liquid, *point)) return true;
    }
    return false;
}

/* The most that any of the spaces that it feeds can take, in cells. */
static double room_for(Liquid *liquid, const Nozzle *nozzle)
{
    double room = 0;
    Vector point;
    for (uint32_t i = 0; i < 2 && room < INFINITY && birthplace(liquid, nozzle, i, &point); i++)
        room = max_double(room, liquid_room_round(liquid, liquid_cell_at(liquid, point)));
    return room / PARTICLES_PER_CELL;
}

static void sources_list(Liquid *liquid)
{
    const Scene *scene = liquid->scene;
    size_t capacity = 1;
    liquid->sources.items = NEW(LiquidSource);
    for (int i = 0; i < scene->sources.count; i++) {
        if (&scene->water.items[scene->sources.items[i].water.index] != liquid->water.settings) continue;
        liquid->sources.items = memory_reserve(liquid->sources.items, &capacity,
                                               (size_t)liquid->sources.count + 1, sizeof(LiquidSource));
        liquid->sources.items[liquid->sources.count++] = (LiquidSource){.index = i};
    }
}

static int source_compare(const void *index, const void *source)
{
    return *(const int *)index - ((const LiquidSource *)source)->index;
}

static LiquidSource *source_find(Liquid *liquid, int index)
{
    if (!liquid->sources.items) sources_list(liquid);
    return bsearch(&index, liquid->sources.items, (size_t)liquid->sources.count, sizeof(LiquidSource),
                   source_compare);
}

void liquid_add_volume(WaterState *water, const VolumeSource *added)
{
    Liquid *liquid = (Liquid *)water;
    const Scene *scene = liquid->scene;
    double scale = 1 / liquid->cell_size, volume = added->volume * scale * scale;
    Rect rect = rect_overlap(added->rect, water->settings->rect);
    Vector corner = liquid_to_grid(liquid, (Vector){rect.x, rect.y, 0});
    rect = (Rect){corner.x, corner.y, rect.width * scale, rect.height * scale};
    bool in_air = liquid_cell_field_at(liquid, liquid->fraction, rect.x + rect.width / 2, rect.y - 1) <
                  SURFACE_FRACTION;
    LiquidSource *source = source_find(liquid, added->source);
    source->nozzle = nozzle_create(rect, vector_scale(added->velocity, scale), volume * scene->tick_rate,
                                   liquid->gravity, in_air);
    double room = volume > 0 ? room_for(liquid, &source->nozzle) : INFINITY;
    source->nozzle.rate = min_double(volume, room) * scene->tick_rate;
    source->running = room * PARTICLES_PER_CELL >= 1;
}

/* Columns from `left` up to `right`, and rows from `top` up to `bottom`. */
typedef struct {
    int left, top, right, bottom;
} CellWindow;

static CellWindow window_round(const Liquid *liquid, Rect rect, int margin)
{
    return (CellWindow){floor_within(rect.x - margin, 1, liquid->columns - 1),
                        floor_within(rect.y - margin, 1, liquid->rows - 1),
                        floor_within(rect.x + rect.width + margin + 1, 1, liquid->columns - 1),
                        floor_within(rect.y + rect.height + margin + 1, 1, liquid->rows - 1)};
}

/* Liquid need make way only where it is full. A jet in the open has air behind it, and needs no room. */
static float crowding(const Liquid *liquid, const Nozzle *nozzle, Vector point)
{
    Vector behind = vector_subtract(point, vector_scale(nozzle->along, BEHIND_JET));
    if (nozzle->is_jet && liquid_cell_field_at(liquid, liquid->openings.solid, behind.x, behind.y) > 0.5f) {
        behind = vector_mix(behind, point, 0.5); /* there may be a gap before the solid */
        if (liquid_cell_field_at(liquid, liquid->openings.solid, behind.x, behind.y) > 0.5f) return 1;
    }
    if (nozzle->is_jet) point = behind;
    return smoothstep(NEARLY_FULL, FULL, liquid_cell_field_at(liquid, liquid->fraction, point.x, point.y));
}

static bool can_expand(const Liquid *liquid, int cell)
{
    return liquid->wet[cell] > 0 && liquid->sealed[cell] == 0;
}

static void source_expand(Liquid *liquid, const Nozzle *nozzle)
{
    double cells = (nozzle->width + 1) * (nozzle->is_jet ? 1 : nozzle->length + 1);
    int samples = floor_within(8 * cells, 1, MAX_SAMPLES);
    for (uint32_t i = 0; i < (uint32_t)samples; i++) {
        Vector point;
        if (!birthplace(liquid, nozzle, i, &point)) continue;
        int cell = liquid_cell_at(liquid, point);
        if (can_expand(liquid, cell))
            liquid->expansion[cell] += crowding(liquid, nozzle, point) * (float)(nozzle->rate / samples);
    }
}

/* Its wet cells draw in all that it takes, or a hole would open there. One that takes most of what it holds
 * in a substep makes a hole anyway, which needs no suction to fill. */
static void drain_suck(Liquid *liquid, const Nozzle *nozzle)
{
    Rect rect = nozzle->rect;
    uint32_t samples = (uint32_t)floor_within(16 * (rect.width + 1) * (rect.height + 1), 1, MAX_SAMPLES),
             wet = 0;
    for (uint32_t i = 0; i < samples; i++)
        wet += can_expand(liquid, liquid_cell_at(liquid, rect_point(rect, i)));
    if (-nozzle->rate * liquid->seconds >= MAX_SUCTION * rect.width * rect.height * wet / samples) return;
    for (uint32_t i = 0; i < samples; i++) {
        int cell = liquid_cell_at(liquid, rect_point(rect, i));
        if (can_expand(liquid, cell)) liquid->expansion[cell] += (float)(nozzle->rate / wet);
    }
}

void sources_expand(Liquid *liquid)
{
    liquid->source_speed = sources_speed(liquid);
    FOR_RUNNING (source, liquid)
        (source->nozzle.rate > 0 ? source_expand : drain_suck)(liquid, &source->nozzle);
}

void sources_hold(const Liquid *liquid, float *const velocities[2], float *const *mass)
{
    FOR_RUNNING (source, liquid) {
        const Nozzle *nozzle = &source->nozzle;
        const float velocity[2] = {(float)nozzle->velocity.x, (float)nozzle->velocity.y};
        CellWindow window = nozzle->is_jet ? window_round(liquid, nozzle->rect, 2) : (CellWindow){0};
        for (int row = window.top; row < window.bottom; row++)
            for (int column = window.left; column < window.right; column++)
                for (int axis = 0, at = row * liquid->stride + column; axis < 2; axis++) {
                    if (!liquid->is_active[at / MAX_LANES] || liquid->openings.open[axis][at] == 0 ||
                        !nozzle_holds(nozzle, column + 0.5 * axis, row + 0.5 * !axis))
                        continue;
                    velocities[axis][at] =
                        clamp_float(velocity[axis], -liquid->speed_limit, liquid->speed_limit);
                    if (mass) mass[axis][at] = 0;
                }
    }
}

static void expansion_clear(Liquid *liquid, const Nozzle *nozzle)
{
    CellWindow window = window_round(liquid, nozzle->rect, 1);
    for (int row = window.top; row < window.bottom; row++)
        for (int column = window.left; column < window.right; column++)
            liquid->expansion[row * liquid->stride + column] = 0;
}

/* How many particles are due in this substep. */
static int source_due(LiquidSource *source, double seconds)
{
    source->owed += fabs(source->nozzle.rate) * PARTICLES_PER_CELL * seconds;
    int due = floor_within(source->owed + 1e-9, 0, LIQUID_PARTICLE_LIMIT);
    source->owed = clamp_double(source->owed - due, 0, 1);
    return due;
}

/* Each is born at its own instant, and has flown since. */
static void source_emit(Liquid *liquid, LiquidSource *source, double seconds)
{
    const Nozzle *nozzle = &source->nozzle;
    for (int later = source_due(source, seconds) - 1; later >= 0; later--) {
        Vector point;
        if (!birthplace(liquid, nozzle, source->serial++, &point)) return;
        if (!liquid_has_room(liquid, point)) continue;
        double age = min_double((later + source->owed) / (nozzle->rate * PARTICLES_PER_CELL), seconds);
        Vector half_way = vector_scale(nozzle->velocity, age / 2);
        for (int half = 0; half < 2 && liquid_is_open(liquid, vector_add(point, half_way)); half++)
            point = vector_add(point, half_way);
        liquid_add_newborn(liquid, point, nozzle->velocity, age);
    }
}

/* It takes evenly from all that it holds. One that is thinner than a cell reaches that far. */
static void source_drain(Liquid *liquid, LiquidSource *source, double seconds)
{
    int due = source_due(source, seconds), held = 0;
    Rect rect = source->nozzle.rect;
    double wider = max_double(1 - rect.width, 0), taller = max_double(1 - rect.height, 0);
    rect = (Rect){rect.x - wider / 2, rect.y - taller / 2, rect.width + wider, rect.height + taller};
    CellWindow window = window_round(liquid, rect, 2);
    int64_t share = 0;
    for (int pass = 0; pass < 2 && due > 0; pass++) {
        for (int row = window.top; row < window.bottom; row++) {
            const int *start = liquid->cell_start + (ptrdiff_t)row * liquid->stride;
            for (int i = start[window.left]; i < start[window.right]; i++) {
                if (!rect_contains(rect, liquid->particles.x[i], liquid->particles.y[i])) continue;
                if (pass == 0) {
                    held++;
                } else if ((share += due) >= held) {
                    share -= held;
                    liquid_remove_particle(liquid, i);
                }
            }
        }
        share = (int64_t)(held * even_fraction(source->serial++, 2));
    }
}

void sources_flow(Liquid *liquid, double seconds)
{
    FOR_RUNNING (source, liquid) {
        expansion_clear(liquid, &source->nozzle);
        (source->nozzle.rate > 0 ? source_emit : source_drain)(liquid, source, seconds);
    }
}
