#include "water/liquid/solids/lift.h"

#include "scene/shapes/region_shape.h"
#include "water/liquid/solids/cut_cell.h"

/* A cell with more solid than this round it is no open space. */
#define CLOSED 0.5f
/* A dry cell with less is open air. */
#define AIRY 0.3f
/* In cells. Liquid only seeps into a crevice narrower than this. */
#define NARROW 0.5f
/* A body of fewer cells than this is dragged by a rule as well: per length moved, and per radian of bobbing.
 */
#define RESOLVED_AREA 4.0
#define FORM_DRAG 1.5
#define WAVE_DRAG 0.5
#define SKIN_DRAG 0.2

enum { MAX_MOUTHS = 64 };

/* Where a crevice meets open space. `head` is the pressure less that of the weight of liquid down to there.
 */
typedef struct {
    int cell;
    double head;
} Mouth;

typedef struct {
    Mouth items[MAX_MOUTHS];
    int count;
} Mouths;

static Vector cell_center(const Liquid *liquid, int cell)
{
    int row = cell / liquid->stride;
    return (Vector){cell % liquid->stride + 0.5, row + 0.5, 0};
}

static int normal_axis(const Coupling *coupling)
{
    return fabsf(coupling->push[1]) > fabsf(coupling->push[0]);
}

/* The next cell away from the body. */
static int outward_cell(const Liquid *liquid, const Coupling *coupling)
{
    int axis = normal_axis(coupling);
    return coupling->cell + liquid_step_along(liquid, axis) * (coupling->push[axis] > 0 ? -1 : 1);
}

/* Whether it is a cell between the body and something else. */
static bool is_crevice(const Liquid *liquid, const Coupling *coupling)
{
    int cell = coupling->cell, margin = 3 * liquid->stride;
    return cell >= margin && cell + margin < liquid->size &&
           liquid->openings.solid[outward_cell(liquid, coupling)] > CLOSED;
}

static float *open_side(const Liquid *liquid, int cell, int side)
{
    return &liquid->openings.open[side_axis(side)][cell + side_offset(side, liquid->stride)];
}

static int cell_beside(const Liquid *liquid, int cell, int side)
{
    return cell + liquid_step_along(liquid, side_axis(side)) * (side % 2 ? 1 : -1);
}

static float widest_opening(const Liquid *liquid, int cell, int axis)
{
    return max_float(*open_side(liquid, cell, 2 * axis), *open_side(liquid, cell, 2 * axis + 1));
}

static void cell_close(Liquid *liquid, int cell)
{
    liquid->wet[cell] = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int beside = cell_beside(liquid, cell, side);
        if (!liquid->is_active[beside / MAX_LANES]) continue; /* its faces could not be restored */
        *open_side(liquid, cell, side) = 0;
        if (widest_opening(liquid, beside, 0) + widest_opening(liquid, beside, 1) == 0)
            liquid->wet[beside] = 0;
    }
}

/* If it opens onto some liquid, and onto no open air. */
static void cell_flood(Liquid *liquid, int cell)
{
    bool fed = false;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int beside = cell_beside(liquid, cell, side);
        if (*open_side(liquid, cell, side) == 0) continue;
        if (liquid->wet[beside] == 0 && liquid->openings.solid[beside] < AIRY) return;
        fed = fed || liquid->wet[beside] > 0;
    }
    if (fed) liquid->wet[cell] = liquid->fraction[cell] = 1;
}

static void crevice_fill(Liquid *liquid, const Coupling *coupling)
{
    const int cells[] = {coupling->cell, outward_cell(liquid, coupling)};
    int axis = normal_axis(coupling);
    int count = liquid->openings.open[axis][max_int(cells[0], cells[1])] > 0 &&
                        liquid->is_active[cells[1] / MAX_LANES]
                    ? 2
                    : 1;
    float width = 0;
    for (int i = 0; i < count; i++)
        width += widest_opening(liquid, cells[i], !axis);
    for (int i = 0; i < count; i++)
        if (width < NARROW)
            cell_close(liquid, cells[i]);
        else if (liquid->wet[cells[i]] == 0)
            cell_flood(liquid, cells[i]);
}

/* Along a mover's cells, which lie row by row, and then back. */
void movers_fill_crevices(Liquid *liquid)
{
    for (size_t m = 0; m < liquid->mover_count; m++) {
        const Mover *mover = &liquid->movers[m];
        size_t count =
            mover_is_free(mover) && !mover_is_ball(mover) ? mover->end_coupling - mover->first_coupling : 0;
        for (size_t i = 0; i < 2 * count; i++) {
            const Coupling *coupling =
                &liquid->couplings[mover->first_coupling + (i < count ? i : 2 * count - 1 - i)];
            if (is_crevice(liquid, coupling)) crevice_fill(liquid, coupling);
        }
    }
}

static bool is_dry_crevice(const Liquid *liquid, const Coupling *coupling)
{
    return liquid->wet[coupling->cell] == 0 && is_crevice(liquid, coupling);
}

static void mouth_add(Mouths *mouths, int cell, double head)
{
    for (int i = 0; i < mouths->count; i++)
        if (mouths->items[i].cell == cell) return;
    if (mouths->count < MAX_MOUTHS) mouths->items[mouths->count++] = (Mouth){cell, head};
}

/* False if none is wet. One in the air above the liquid's level drains nothing. */
static bool mouths_find(const Liquid *liquid, const Mover *mover, double weight, Mouths *mouths)
{
    double highest = -INFINITY;
    for (size_t i = mover->first_coupling; i < mover->end_coupling; i++) {
        if (!is_dry_crevice(liquid, &liquid->couplings[i])) continue;
        for (int k = 0; k < 9; k++) {
            int cell = liquid->couplings[i].cell + (k / 3 - 1) * liquid->stride + k % 3 - 1;
            bool wet = liquid->wet[cell] > 0;
            if (!wet && liquid->openings.solid[cell] > AIRY) continue;
            double head = (wet ? liquid->pressure[cell] : 0) - weight * cell_center(liquid, cell).y;
            if (wet) highest = max_double(highest, head);
            mouth_add(mouths, cell, head);
        }
    }
    for (int i = 0; i < mouths->count; i++)
        mouths->items[i].head = min_double(mouths->items[i].head, highest);
    return isfinite(highest);
}

/* Between two mouths the head falls linearly, as under a dam. */
static double seepage_pressure(const Liquid *liquid, const Mouths *mouths, double weight, int cell)
{
    Vector here = cell_center(liquid, cell);
    double heads = 0, shares = 0;
    for (int i = 0; i < mouths->count; i++) {
        double share =
            1 /
            max_double(vector_length(vector_subtract(cell_center(liquid, mouths->items[i].cell), here)), 0.5);
        heads += share * mouths->items[i].head;
        shares += share;
    }
    return heads / shares + weight * here.y;
}

static void add_buoyancy(const Liquid *liquid, Vector center, int cell, double lift, double impulse[3])
{
    impulse[1] -= lift;
    impulse[2] -= lift * (cell_center(liquid, cell).x - center.x);
}

/* Liquid seeps under a body that lies flat on a floor, or else a cork there would never rise. */
static void add_seepage(const Liquid *liquid, const Mover *mover, Vector center, double weight,
                        double impulse[3])
{
    Mouths mouths = {.count = 0};
    if (!mouths_find(liquid, mover, weight, &mouths)) return;
    const NearCell *near = liquid->near_cells + mover->first_near;
    for (size_t i = mover->first_coupling; i < mover->end_coupling; i++) {
        const Coupling *coupling = &liquid->couplings[i];
        double pressure =
            is_dry_crevice(liquid, coupling) ? seepage_pressure(liquid, &mouths, weight, coupling->cell) : 0;
        if (pressure <= 0) continue;
        for (int k = 0; k < 3; k++)
            impulse[k] += coupling->push[k] * pressure;
        while (near->cell != coupling->cell)
            near++;
        add_buoyancy(liquid, center, near->cell, weight * near->missed, impulse);
    }
}

static void drag_if_small(const Liquid *liquid, Mover *mover, Vector center)
{
    double area = mover->collider.region->shape->area / (liquid->cell_size * liquid->cell_size);
    if (area >= RESOLVED_AREA) return;
    double wet = liquid_cell_field_at(liquid, liquid->wet, center.x, center.y);
    Vector slip = {mover->velocity[0] - liquid_face_field_at(liquid, liquid->before, 0, center.x, center.y),
                   mover->velocity[1] - liquid_face_field_at(liquid, liquid->before, 1, center.x, center.y),
                   0};
    double size = sqrt(area),
           rate = FORM_DRAG * vector_length(slip) / size + WAVE_DRAG * sqrt(fabs(liquid->gravity) / size);
    double drag = (1 - area / RESOLVED_AREA) * wet * rate * liquid->seconds * area * mover->inverse_mass[0];
    mover->velocity[0] -= slip.x * drag / (1 + drag);
    mover->velocity[1] -= slip.y * drag / (1 + drag);
    mover->velocity[2] /= 1 + drag;
    /* The grid's torque on it is mostly noise. */
    mover->inverse_mass[2] *= area * area / (RESOLVED_AREA * RESOLVED_AREA);
}

/* No pressure turns a ball, so only its skin's friction stops it spinning. */
static void slow_ball(const Liquid *liquid, Mover *mover)
{
    double wet = 0, rim = (double)(mover->end_coupling - mover->first_coupling);
    for (size_t i = mover->first_coupling; i < mover->end_coupling; i++)
        wet += liquid->wet[liquid->couplings[i].cell] / rim;
    double radius = mover->collider.region->shape->radius / liquid->cell_size;
    double rate = SKIN_DRAG * (sqrt(fabs(liquid->gravity) / radius) + fabs(mover->velocity[2]));
    mover->velocity[2] /= 1 + wet * rate * liquid->seconds * PI * radius * radius * mover->inverse_mass[0];
}

/* The pressure sees a body only where it covers faces, so its buoyancy would change in steps of a cell, and
 * hold it at the grid's levels and angles. The area that the faces miss makes it smooth. */
void movers_add_lift(Liquid *liquid)
{
    double weight = liquid->gravity * liquid->seconds;
    for (size_t m = 0; m < liquid->mover_count; m++) {
        Mover *mover = &liquid->movers[m];
        if (!mover_is_free(mover)) continue;
        Vector center = liquid_to_grid(liquid, mover->collider.position);
        double impulse[3] = {0};
        for (size_t i = mover->first_near; i < mover->end_near; i++) {
            const NearCell *near = &liquid->near_cells[i];
            if (near->missed != 0 && liquid->wet[near->cell] > 0)
                add_buoyancy(liquid, center, near->cell, weight * near->missed, impulse);
        }
        add_seepage(liquid, mover, center, weight, impulse);
        if (mover_is_ball(mover)) {
            impulse[2] = 0;
            slow_ball(liquid, mover);
        }
        for (int k = 0; k < 2; k++)
            mover->velocity[k] += impulse[k] * mover->inverse_mass[k];
        drag_if_small(liquid, mover, center);
        mover->velocity[2] += impulse[2] * mover->inverse_mass[2];
    }
}
