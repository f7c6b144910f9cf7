/* The scales and speeds that the pool solvers can follow. */
#include "scene/limits.h"
#include "base/math/maths.h"
#include "scene/initial.h"
#include "water/common/river_extent.h"
#include "water/pool/keys.h"
#include "water/pool/settings.h"

/* Within these, no product that the solvers form can overflow a float. */
static const double FARTHEST_Z = 1e5, FINEST_CELL = 1e-5, COARSEST_CELL = 1e5;
static const double WEAKEST_GRAVITY = 1e-6, STRONGEST_GRAVITY = 1e4;
/* The fraction of a cell that a wave may cross in a step. */
static const double COURANT_LIMIT = 0.6;

static double map_extreme(const Map *map) { return max_double(-map->lowest, map->highest); }

static void check_z(const FieldCursor *object, const char *key, double extreme)
{
    if (extreme > FARTHEST_Z && member_is_known(object, key))
        MEMBER_ERROR(object, key, "reaches %g m from zero; in this model keep it from %g to %g", extreme,
                     -FARTHEST_Z, FARTHEST_Z);
}

static void check_current(const FieldCursor *object)
{
    const Water *water = object->data;
    bool along_x = water->pool_current[0] != 0 && !water_wraps_x(water),
         along_y = water->pool_current[1] != 0 && !water_wraps_y(water);
    if ((along_x || along_y) && member_is_valid(object, "edges"))
        MEMBER_ERROR(object, "current",
                     "a current along %s needs the %s edges to wrap; set \"edges\": \"wrap\", or for a river "
                     "with two ends give one edge {\"discharge\": Q} in place of current",
                     along_x ? "x" : "y", along_x ? "left and right" : "top and bottom");
}

void pool_check_scale(const FieldCursor *object)
{
    const Water *water = object->data;
    check_current(object);
    for (int side = 0; side < SIDE_COUNT; side++)
        check_z(object, "edges", fabs(water->controls[side].level));
    check_z(object, "level", fabs(water->level));
    check_z(object, "bed", map_extreme(&water->bed));
    check_z((FieldCursor[]){cursor_member(object, "initial")}, "height", map_extreme(&water->initial.height));
    if ((water->cell_size < FINEST_CELL || water->cell_size > COARSEST_CELL) &&
        MEMBERS_ARE_VALID(object, "rect", "cells"))
        MEMBER_ERROR(object, "cells",
                     "a cell would be %g m wide; change cells or rect to make it from %g to %g",
                     water->cell_size, FINEST_CELL, COARSEST_CELL);
}

/* The highest surface at the start, or the least that an edge will bring. A discharge needs its critical
 * depth. */
static double highest_surface(const Water *water, double gravity)
{
    double highest = water->level + water->initial.height.highest;
    for (int side = 0; side < SIDE_COUNT && gravity > 0; side++) {
        EdgeControl control = water->controls[side];
        double q = control.discharge / (side < SIDE_TOP ? water->rect.height : water->rect.width);
        if (control.kind == CONTROL_LEVEL) highest = max_double(highest, control.level);
        if (control.kind == CONTROL_DISCHARGE)
            highest = max_double(highest, water->bed.lowest + critical_depth(q, gravity));
    }
    return highest;
}

double pool_steps_needed(const Scene *scene, const Water *water, double added_depth)
{
    const InitialState *initial = &water->initial;
    double depth = max_double(highest_surface(water, scene->gravity) - water->bed.lowest, 0) + added_depth;
    double flow = max_double(map_extreme(&initial->flow_x), map_extreme(&initial->flow_y));
    flow = max_double(flow, max_double(fabs(water->pool_current[0]), fabs(water->pool_current[1])));
    double cells_a_tick = (flow + sqrt(max_double(scene->gravity, 0) * depth)) / water->cell_size;
    return ceil(cells_a_tick / scene->tick_rate / COURANT_LIMIT);
}

/* `lower` lists what to lower. */
static void check_steps(const FieldCursor *cursor, const Water *water, double added_depth, const char *lower)
{
    double steps = pool_steps_needed(cursor->reader->scene, water, added_depth);
    if (steps > (double)STEP_LIMIT)
        cursor_error(
            cursor,
            "its waves need a tick split into %.15g steps, more than the limit of %d; lower %s, or raise "
            "tick_rate",
            steps, STEP_LIMIT, lower);
}

void pool_check_stroke(const FieldCursor *stroke, const Water *water, double depth)
{
    check_steps(stroke, water, depth, "stroke or cells");
}

/* How much is lost shows only in running, but that some is can be said at once. */
static void warn_of_slowed_flow(const FieldCursor *object)
{
    const PoolSettings *settings = pool_settings(object->data);
    if (water_starts_flowing(object->data) && !water_is_driven(object->data) &&
        (settings->friction > 0 || settings->manning > 0))
        cursor_warning(
            (FieldCursor[]){cursor_member(object, "initial")},
            "a loop settles for two periods or more before frame 0, and friction slows this flow all "
            "the while; to keep its speed set \"current\": [x, y] and \"edges\": \"wrap\", or give an edge a "
            "discharge");
}

bool pool_check_gravity(const FieldCursor *object)
{
    const FieldCursor *root = object->parent->parent;
    double gravity = object->reader->scene->gravity;
    if (!member_is_valid(root, "gravity")) return false;
    if (gravity >= WEAKEST_GRAVITY && gravity <= STRONGEST_GRAVITY) return true;
    MEMBER_ERROR(root, "gravity", "%s waves cannot be followed at %.15g; set it from %g to %g",
                 ((const Water *)object->data)->has.disperses ? "deep water's" : "a pool's", gravity,
                 WEAKEST_GRAVITY, STRONGEST_GRAVITY);
    return false;
}

void pool_check_in_scene(const FieldCursor *object)
{
    const FieldCursor *root = object->parent->parent;
    const Scene *scene = object->reader->scene;
    if (!pool_check_gravity(object) || !cursor_is_valid(object)) return;
    if (scene->loop) warn_of_slowed_flow(object);
    if (member_is_valid(root, "tick_rate"))
        check_steps(object, object->data, 0, "cells, the depth or the initial flow");
}
