#include "water/liquid/solids/voids.h"

enum { LARGEST_VOID = 12 }; /* cells */

typedef struct {
    int cells[LARGEST_VOID], count;
} Pocket;

static bool pocket_holds(const Pocket *pocket, int cell)
{
    for (int i = 0; i < pocket->count; i++)
        if (pocket->cells[i] == cell) return true;
    return false;
}

/* A flood fill of dry cells from the pocket's first. True if they are few, and border on liquid. */
static bool pocket_is_void(const Liquid *liquid, Pocket *pocket)
{
    bool borders = false;
    int stride = liquid->stride;
    for (int next = 0; next < pocket->count; next++) {
        int at = pocket->cells[next];
        if (at < LIQUID_PAD * stride || at >= liquid->size - stride || !liquid->is_active[at / MAX_LANES])
            return false;
        for (int side = 0; side < SIDE_COUNT; side++) {
            int axis = side / 2, step = liquid_step_along(liquid, axis),
                beside = side % 2 ? at + step : at - step;
            if (liquid->openings.open[axis][max_int(at, beside)] == 0) continue;
            borders |= liquid->wet[beside] > 0;
            if (liquid->wet[beside] > 0 || pocket_holds(pocket, beside)) continue;
            if (pocket->count == LARGEST_VOID) return false;
            pocket->cells[pocket->count++] = beside;
        }
    }
    return borders;
}

void movers_fill_voids(Liquid *liquid)
{
    for (size_t k = 0; k < liquid->mover_count; k++) {
        const Mover *mover = &liquid->movers[k];
        for (size_t i = mover->first_coupling; mover_is_free(mover) && i < mover->end_coupling; i++) {
            Pocket pocket = {{liquid->couplings[i].cell}, 1};
            if (liquid->wet[pocket.cells[0]] > 0 || !pocket_is_void(liquid, &pocket)) continue;
            for (int j = 0; j < pocket.count; j++)
                liquid->wet[pocket.cells[j]] = liquid->fraction[pocket.cells[j]] = 1;
        }
    }
}
