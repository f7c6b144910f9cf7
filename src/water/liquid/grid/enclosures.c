#include "water/liquid/grid/enclosures.h"

#include <string.h>

/* The leak of a whole enclosure, as a share of one open face's. */
#define ENCLOSURE_LEAK 1e-3f
/* A body is a piston if a uniform pressure pushes it as hard as it would this many faces. */
#define MIN_PISTON 0.25

enum { UNSEEN, VENTED, QUEUED };

/* One pass down the grid reaches all but the liquid under overhangs. Returns how many cells it misses. */
static int vent_downward(const Liquid *liquid)
{
    const PoissonLevel level = liquid->system.levels[0];
    const float *wet = liquid->wet;
    uint8_t *marks = liquid->marks;
    int missed = 0;
    FOR_CELLS (at, level.blocks, 1) {
        bool vented = (level.leak[at] > 0) | ((level.link[1][at] > 0) & marks[at - level.stride]);
        marks[at] = vented;
        missed += (wet[at] > 0) & !vented;
    }
    return missed;
}

/* Lists the unseen cells that are linked to `seed`, from `first` on. Returns the end of the list, or `first`
 * if they have a way out. */
static int flood(const Liquid *liquid, int seed, int first)
{
    const PoissonLevel *level = &liquid->system.levels[0];
    int *queue = liquid->enclosed_cells, end = first;
    bool vented = false;
    liquid->marks[queue[end++] = seed] = QUEUED;
    for (int next = first; next < end; next++) {
        int at = queue[next];
        const int beside[4] = {at - 1, at + 1, at - level->stride, at + level->stride};
        const float links[4] = {level->link[0][at], level->link[0][at + 1], level->link[1][at],
                                level->link[1][at + level->stride]};
        for (int side = 0; side < 4; side++) {
            if (links[side] == 0) continue;
            vented |= liquid->marks[beside[side]] == VENTED;
            if (liquid->marks[beside[side]] == UNSEEN) liquid->marks[queue[end++] = beside[side]] = QUEUED;
        }
    }
    return vented ? first : end;
}

/* `sealed` must hold each cell's enclosure, counted from 1. A body seldom closes more than a few. */
static void find_pistons(const Liquid *liquid, const Mover *mover)
{
    const Coupling *first = liquid->couplings + mover->first_coupling,
                   *end = liquid->couplings + mover->end_coupling;
    float judged = 0;
    for (const Coupling *start = first; start < end; start++) {
        float number = liquid->sealed[start->cell];
        if (number == 0 || number == judged) continue;
        judged = number;
        Vector force = {0};
        for (const Coupling *coupling = first; coupling < end; coupling++)
            if (liquid->sealed[coupling->cell] == number)
                force = vector_add(force, (Vector){coupling->push[0], coupling->push[1], 0});
        if (vector_length(force) > MIN_PISTON) liquid->enclosures[(int)number - 1].has_piston = true;
    }
}

static void enclosure_fill(const Liquid *liquid, const Enclosure *enclosure, float *field, float value)
{
    for (int i = enclosure->first; i < enclosure->end; i++)
        field[liquid->enclosed_cells[i]] = value;
}

static void list_enclosures(Liquid *liquid)
{
    int listed = 0;
    FOR_CELLS (at, liquid->system.levels[0].blocks, 1) {
        if (liquid->marks[at] != UNSEEN || liquid->wet[at] == 0) continue;
        Enclosure enclosure = {listed, flood(liquid, at, listed), false};
        if (enclosure.end == listed) continue;
        listed = enclosure.end;
        liquid->enclosures = memory_reserve(liquid->enclosures, &liquid->enclosure_capacity,
                                            liquid->enclosure_count + 1, sizeof enclosure);
        liquid->enclosures[liquid->enclosure_count++] = enclosure;
        enclosure_fill(liquid, &enclosure, liquid->sealed, (float)liquid->enclosure_count);
    }
}

void enclosures_find(Liquid *liquid)
{
    for (size_t i = 0; i < liquid->enclosure_count; i++)
        enclosure_fill(liquid, &liquid->enclosures[i], liquid->sealed, 0);
    liquid->enclosure_count = 0;
    if (!liquid->still_distance && !liquid->mover_count && !liquid_has_wall(liquid, SIDE_TOP)) return;
    if (vent_downward(liquid)) list_enclosures(liquid);
    Blocks blocks = liquid->system.levels[0].blocks;
    for (int block = 0; block < blocks.count; block++)
        memset(liquid->marks + blocks.cells[block], UNSEEN, MAX_LANES);
    for (size_t i = 0; i < liquid->mover_count && liquid->enclosure_count; i++)
        if (mover_is_free(&liquid->movers[i])) find_pistons(liquid, &liquid->movers[i]);
    for (size_t i = 0; i < liquid->enclosure_count; i++)
        enclosure_fill(liquid, &liquid->enclosures[i], liquid->sealed, 1);
}

void enclosures_add_leaks(const Liquid *liquid)
{
    float *leak = liquid->system.levels[0].leak;
    for (size_t k = 0; k < liquid->enclosure_count; k++) {
        const Enclosure *enclosure = &liquid->enclosures[k];
        for (int i = enclosure->first; i < enclosure->end; i++) {
            int cell = liquid->enclosed_cells[i];
            leak[cell] += liquid->wet[cell] * ENCLOSURE_LEAK / (float)(enclosure->end - enclosure->first);
        }
    }
}

void enclosures_balance(const Liquid *liquid, bool pistons_yield)
{
    float *rhs = liquid->system.levels[0].rhs;
    for (size_t k = 0; k < liquid->enclosure_count; k++) {
        const Enclosure *enclosure = &liquid->enclosures[k];
        if (pistons_yield && enclosure->has_piston) continue;
        const int *first = liquid->enclosed_cells + enclosure->first,
                  *end = liquid->enclosed_cells + enclosure->end;
        double sum = 0, count = 0;
        for (const int *cell = first; cell < end; cell++)
            sum += rhs[*cell], count += liquid->wet[*cell];
        float mean = (float)(sum / max_double(count, 1));
        for (const int *cell = first; cell < end; cell++)
            rhs[*cell] -= liquid->wet[*cell] * mean;
    }
}

void enclosures_mark_rigid(const Liquid *liquid, float *field)
{
    blocks_clear(liquid->system.levels[0].blocks, field);
    for (size_t i = 0; i < liquid->enclosure_count; i++)
        if (!liquid->enclosures[i].has_piston) enclosure_fill(liquid, &liquid->enclosures[i], field, 1);
}
