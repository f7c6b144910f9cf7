/* The keys and rules that only the pool models have. */
#include "base/maths.h"
#include "scene/tables.h"

/* Within these, no product that the solvers form can overflow a float. */
static const double FARTHEST_Z = 1e5, FINEST_CELL = 1e-5, COARSEST_CELL = 1e5;
static const double WEAKEST_GRAVITY = 1e-6, STRONGEST_GRAVITY = 1e4;
/* The share of a cell that a wave may cross in a step. */
static const double COURANT_LIMIT = 0.6;

static bool read_edges(const Slot *slot)
{
    Edge *edges = slot->data;
    bool listed = cJSON_IsArray(slot->node), sound = true;
    if (listed && !tuple_check(slot, SIDE_COUNT, "[left, right, top, bottom]")) return false;
    for (int side = 0; side < SIDE_COUNT && (sound || listed); side++) {
        Slot word = listed ? slot_element(slot, cJSON_GetArrayItem(slot->node, side), side) : *slot;
        word.data = &edges[side];
        sound &= KIND_CHOICE.read(&word);
    }
    for (int side = 0; side < SIDE_COUNT && sound; side += 2)
        if ((edges[side] == EDGE_WRAP) != (edges[side + 1] == EDGE_WRAP))
            sound = slot_fault(slot, "what leaves by one edge enters by the other; wrap both %s, or neither",
                               side == SIDE_LEFT ? "left and right" : "top and bottom");
    return sound;
}

static cJSON *write_edges(WRITE_PARAMETERS)
{
    cJSON *list = cJSON_CreateArray();
    for (int side = 0; side < SIDE_COUNT; side++)
        cJSON_AddItemToArray(list, KIND_CHOICE.write(scene, field, (const Edge *)data + side));
    return list;
}

static cJSON *describe_edges(const Field *field)
{
    return either_schema(KIND_CHOICE.schema(field),
                         array_schema(KIND_CHOICE.schema(field), SIDE_COUNT, SIDE_COUNT));
}

const Kind KIND_EDGES = {"choice, or a list of four", read_edges, write_edges, describe_edges};

#define SETTING_ROW(its_key, member, its_kind)                                                               \
    .key = (its_key), .kind = &(its_kind), .offset = offsetof(PoolSettings, member)

static const Field FOAM_FIELDS[] = {
    {SETTING_ROW("amount", foam_amount, KIND_NUMBER), .range = FROM(0, 100), .fallback = "1",
     .help = "How readily it is born where water converges, breaks or is struck; 0 for none."},
    {SETTING_ROW("life", foam_life, KIND_NUMBER), .unit = UNIT_SECONDS, .range = FROM(1e-3, LATEST),
     .fallback = "2.5", .help = "Time in which it fades to 37%."},
};

const Table FOAM_TABLE = {.noun = "foam", TABLE_OF(PoolSettings, FOAM_FIELDS)};

static const Field LAYER_FIELDS[] = {
    {SETTING_ROW("factor", layer_factor, KIND_INTEGER), .range = FROM(2, 8), .fallback = "2",
     .help = "Its cells along each side of one of the pool's."},
};

static void count_layer_cells(const Slot *item)
{
    const Water *water = item->parent->data;
    int64_t *cells = &item->reader->cells;
    int factor = water->pool.layer_factor;
    double total = (double)*cells + (double)water->columns * water->rows * factor * factor;
    if (total > CELL_LIMIT && *cells <= CELL_LIMIT)
        slot_fault(item, "%.0f cells in all are more than the limit of %d; lower factor or cells", total,
                   CELL_LIMIT);
    *cells = floor_within(total, 0, CELL_LIMIT + 1);
}

const Table LAYER_TABLE = {.noun = "layer", TABLE_OF(PoolSettings, LAYER_FIELDS), .check = count_layer_cells};

static bool read_layer(const Slot *slot) { return KIND_OBJECT.read(slot); }

static cJSON *write_layer(WRITE_PARAMETERS)
{
    return ((const PoolSettings *)data)->layer_factor ? KIND_OBJECT.write(scene, field, data) : NULL;
}

static cJSON *describe_layer(const Field *field) { return KIND_OBJECT.schema(field); }

const Kind KIND_LAYER = {"object", read_layer, write_layer, describe_layer};

static double map_extreme(const Map *map) { return max_double(-map->lowest, map->highest); }

static void check_z(const Slot *object, const char *key, double extreme)
{
    if (extreme > FARTHEST_Z && member_is_given(object, key))
        MEMBER_FAULT(object, key, "reaches %g m from zero; in a pool keep it from %g to %g", extreme,
                     -FARTHEST_Z, FARTHEST_Z);
}

void pool_check(const Slot *item)
{
    const Water *water = item->data;
    check_z(item, "level", fabs(water->level));
    check_z(item, "bed", map_extreme(&water->bed));
    check_z((Slot[]){slot_member(item, "initial")}, "height", map_extreme(&water->initial.height));
    if ((water->cell_size < FINEST_CELL || water->cell_size > COARSEST_CELL) &&
        member_is_sound(item, "rect") && member_is_sound(item, "cells"))
        MEMBER_FAULT(item, "cells",
                     "a cell would be %g m wide; change cells or rect to make it from %g to %g",
                     water->cell_size, FINEST_CELL, COARSEST_CELL);
}

double pool_steps_needed(const Scene *scene, const Water *water, double added_depth)
{
    const InitialState *initial = &water->initial;
    double depth = max_double(water->level + initial->height.highest - water->bed.lowest, 0) + added_depth;
    double flow = max_double(map_extreme(&initial->flow_x), map_extreme(&initial->flow_y));
    double cells_a_tick = (flow + sqrt(max_double(scene->gravity, 0) * depth)) / water->cell_size;
    return ceil(cells_a_tick / scene->tick_rate / COURANT_LIMIT);
}

void pools_check_steps(const Slot *root)
{
    const Scene *scene = root->data;
    if (!member_is_sound(root, "water") || !member_is_sound(root, "tick_rate")) return;
    Slot list = slot_member(root, "water");
    const cJSON *node = list.node ? list.node->child : NULL;
    for (int i = 0; node; i++, node = node->next) {
        if (!water_is_pool(&scene->water.items[i])) continue;
        if (scene->gravity < WEAKEST_GRAVITY || scene->gravity > STRONGEST_GRAVITY) {
            MEMBER_FAULT(root, "gravity", "a pool's waves need gravity above 0; set it from %g to %g",
                         WEAKEST_GRAVITY, STRONGEST_GRAVITY);
            return;
        }
        double steps = pool_steps_needed(scene, &scene->water.items[i], 0);
        if (steps > STEP_LIMIT)
            slot_fault(
                (Slot[]){slot_element(&list, node, i)},
                "its waves need a tick split into %.15g steps, more than the limit of %d; lower cells, "
                "the depth or the initial flow, or raise tick_rate",
                steps, STEP_LIMIT);
    }
}
