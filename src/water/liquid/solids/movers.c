#include "water/liquid/solids/movers.h"

#include "water/liquid/solids/cut_cell.h"

/* A particle in a cell farther from a mover than this cannot reach it in a substep. */
#define NEAR_REACH 4.0

static void movers_remove(Liquid *liquid)
{
    const Openings *openings = &liquid->openings;
    while (liquid->near_count) {
        const NearCell *near = &liquid->near_cells[--liquid->near_count];
        openings->solid[near->cell] = near->solid;
        for (int axis = 0; axis < 2; axis++) {
            openings->open[axis][near->cell] = near->open[axis];
            openings->flush[axis][near->cell] = near->flush[axis];
            liquid->solid_velocity[axis][near->cell] = 0;
        }
    }
    liquid->mover_count = liquid->coupling_count = 0;
}

static void note_near_cell(Liquid *liquid, int cell, float distance)
{
    const Openings *openings = &liquid->openings;
    if (liquid->near_count == liquid->near_capacity)
        liquid->near_cells = memory_reserve(liquid->near_cells, &liquid->near_capacity,
                                            liquid->near_count + 1, sizeof(NearCell));
    liquid->near_cells[liquid->near_count++] =
        (NearCell){cell,
                   distance,
                   {openings->open[0][cell], openings->open[1][cell]},
                   {openings->flush[0][cell], openings->flush[1][cell]},
                   openings->solid[cell],
                   0};
}

/* Lists the active cells in or near the collider. A cell far from its edge answers for those after it too. */
static void find_near_cells(Liquid *liquid, const Collider *collider)
{
    Rect bounds = collider_bounds(collider);
    Vector low = liquid_to_grid(liquid, (Vector){bounds.x, bounds.y, 0}),
           high = liquid_to_grid(liquid, (Vector){bounds.x + bounds.width, bounds.y + bounds.height, 0});
    int left = floor_within(low.x - NEAR_REACH, 0, liquid->columns),
        right = floor_within(high.x + NEAR_REACH + 1, 0, liquid->columns);
    int bottom = floor_within(high.y + NEAR_REACH + 1, 0, liquid->rows);
    for (int row = floor_within(low.y - NEAR_REACH, 0, liquid->rows); row < bottom; row++)
        for (int column = left; column < right;) {
            int cell = row * liquid->stride + column;
            if (!liquid->is_active[cell / MAX_LANES]) {
                column += MAX_LANES - column % MAX_LANES;
                continue;
            }
            float distance = liquid_distance_to(liquid, collider, column + 0.5, row + 0.5);
            int alike =
                floor_within(distance > 0 ? distance - NEAR_REACH : -distance - CUT_REACH, 1, right - column);
            for (int i = 0; i < alike && distance < NEAR_REACH; i++)
                note_near_cell(liquid, cell + i, distance);
            column += alike;
        }
}

/* With `follows`, `distances` holds those of the cell on the left, which shares three. */
static void sample_cell(const Liquid *liquid, const Mover *mover, const NearCell *near, bool follows,
                        CellDistances *distances)
{
    int column = near->cell % liquid->stride, row = near->cell / liquid->stride;
    for (int j = 0; j < 3; j++) {
        float *line = distances->at[j];
        double y = row + j / 2.0;
        line[0] = follows ? line[2] : liquid_distance_to(liquid, &mover->collider, column, y);
        line[1] = j == 1 ? near->distance : liquid_distance_to(liquid, &mover->collider, column + 0.5, y);
        line[2] = liquid_distance_to(liquid, &mover->collider, column + 1, y);
    }
}

/* A face that no marked cell holds is far from all liquid, and is left alone, since it could not be restored.
 */
static void cover_faces(const Liquid *liquid, int cell, const CellCut *cut)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        int axis = side_axis(side), face = cell + side_offset(side, liquid->stride);
        if (face >= liquid->size || !liquid->marks[face]) continue;
        float open = liquid->openings.open[axis][face], *cover = &liquid->cover[axis][face];
        if (cut->cover[side] > 0)
            *cover = max_float(*cover, cut->cover[side] > open - MIN_OPENING ? open : cut->cover[side]);
        if (cut->flush[side] && open > 0) liquid->openings.flush[axis][face] = 1;
    }
}

/* Sets `cover` and `flush`, and adds to `solid`. */
static void cover_cells(Liquid *liquid, const Mover *mover)
{
    NearCell *first = liquid->near_cells + mover->first_near, *end = liquid->near_cells + mover->end_near;
    for (const NearCell *near = first; near < end; near++)
        liquid->marks[near->cell] = 1;
    CellDistances distances = {0};
    int sampled = -2;
    for (NearCell *near = first; near < end; near++) {
        if (near->distance > CUT_REACH) continue;
        CellCut cut = SOLID_CELL;
        if (near->distance >= -CUT_REACH) {
            sample_cell(liquid, mover, near, sampled == near->cell - 1, &distances);
            sampled = near->cell;
            cut = cut_cell(&distances);
        }
        liquid->openings.solid[near->cell] = min_float(near->solid + cut.solid, 1);
        near->missed = cut.area;
        cover_faces(liquid, near->cell, &cut);
    }
}

/* Takes the cover off the open faces. By the divergence theorem, what the mover covers of a cell's faces
 * gives the area and direction of its side within that cell (Batty, Bertails and Bridson 2007). */
static void couple_cells(Liquid *liquid, Mover *mover)
{
    Vector center = liquid_to_grid(liquid, mover->collider.position);
    mover->first_coupling = liquid->coupling_count;
    liquid->couplings =
        memory_reserve(liquid->couplings, &liquid->coupling_capacity,
                       liquid->coupling_count + mover->end_near - mover->first_near + 1, sizeof(Coupling));
    for (size_t i = mover->first_near; i < mover->end_near; i++) {
        int cell = liquid->near_cells[i].cell, row = cell / liquid->stride;
        double x = cell % liquid->stride + 0.5 - center.x, y = row + 0.5 - center.y;
        const double velocity[2] = {mover->velocity[0] - mover->velocity[2] * y,
                                    mover->velocity[1] + mover->velocity[2] * x};
        liquid->near_cells[i].missed -=
            (liquid->cover[1][cell] + liquid->cover[1][cell + liquid->stride]) / 2;
        float push[2];
        for (int axis = 0; axis < 2; axis++) {
            float *cover = liquid->cover[axis] + cell;
            push[axis] = cover[liquid_step_along(liquid, axis)] - *cover;
            if (*cover == 0) continue;
            liquid->openings.open[axis][cell] -= *cover;
            liquid->solid_velocity[axis][cell] =
                (float)clamp_double(velocity[axis], -liquid->speed_limit, liquid->speed_limit);
            *cover = 0; /* the cells that read it come no later */
        }
        liquid->marks[cell] = 0;
        if (push[0] != 0 || push[1] != 0)
            liquid->couplings[liquid->coupling_count++] = (Coupling){
                cell, {push[0], push[1], mover_is_ball(mover) ? 0 : (float)(x * push[1] - y * push[0])}};
    }
    mover->end_coupling = liquid->coupling_count;
}

void movers_place(Liquid *liquid, const NearColliders *colliders)
{
    movers_remove(liquid);
    double size = liquid->cell_size, area = size * size;
    for (int i = 0; i < colliders->count; i++) {
        const Collider *collider = near_collider(colliders, i);
        if (collider->still) continue;
        Mover mover = {.collider = *collider,
                       .index = colliders->indices[i],
                       .velocity = {collider->velocity.x / size, collider->velocity.y / size, collider->spin},
                       .inverse_mass = {collider->inverse_mass * area, collider->inverse_mass * area,
                                        collider->inverse_inertia * area * area},
                       .first_near = liquid->near_count};
        find_near_cells(liquid, collider);
        mover.end_near = liquid->near_count;
        if (mover.end_near == mover.first_near) continue;
        cover_cells(liquid, &mover);
        couple_cells(liquid, &mover);
        liquid->movers =
            memory_reserve(liquid->movers, &liquid->mover_capacity, liquid->mover_count + 1, sizeof mover);
        liquid->movers[liquid->mover_count++] = mover;
    }
}

double movers_top_speed(const Liquid *liquid, const NearColliders *colliders, double seconds)
{
    Rect rect = liquid->water.settings->rect;
    double top = 0;
    for (int i = 0; i < colliders->count; i++) {
        const Collider *collider = near_collider(colliders, i);
        Rect bounds = collider_bounds(collider);
        double travel = vector_length(collider->velocity) * seconds;
        double left = max_double(bounds.x - travel, rect.x),
               right = min_double(bounds.x + bounds.width + travel, rect.x + rect.width);
        double upper = max_double(bounds.y - travel, rect.y),
               lower = min_double(bounds.y + bounds.height + travel, rect.y + rect.height);
        for (int corner = 0; corner < 4 && left <= right && upper <= lower; corner++) {
            Vector point = {corner % 2 ? right : left, corner / 2 ? lower : upper, 0};
            top = max_double(top, vector_length(collider_velocity_at(collider, point)));
        }
    }
    return top / liquid->cell_size;
}
