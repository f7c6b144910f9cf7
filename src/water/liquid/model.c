/* The `liquid` model: its keys and rules. */
#include "water/liquid/liquid.h"
#include "water/liquid/measure.h"
#include "water/model_keys.h"

static const KeyGroup KEYS;
KEY_GROUP_CONDITION(LIQUID, KEYS, "the liquid model");

/* Its struct is the Water's one number. */
static const Field WHITEWATER_FIELDS[] = {
    {.key = "amount",
     .type = &TYPE_NUMBER,
     .range = FROM(0, 10),
     .default_json = "1",
     .help = "How much of them it makes; 0 for none."},
};

static const ObjectSchema WHITEWATER_SCHEMA = {.noun = "whitewater", SCHEMA_OF(double, WHITEWATER_FIELDS)};

static const Field FIELDS[] = {
    {MODEL_SETTING(LiquidSettings, viscosity, TYPE_NUMBER), .only = &LIQUID, .unit = UNIT_AREA_PER_SECOND,
     .range = FROM(0, 1e12), .default_json = "0", .help = "Kinematic viscosity: how thick it is."},
    {MODEL_SETTING(LiquidSettings, surface_tension, TYPE_NUMBER), .only = &LIQUID,
     .unit = UNIT_VOLUME_PER_SECOND_SQUARED, .range = FROM(0, 1e15), .default_json = "0",
     .help = "Surface tension over density: it rounds drops and tips."},
    {MEMBER(Water, whitewater, TYPE_OBJECT), .only = &LIQUID, .table = &WHITEWATER_SCHEMA,
     .default_json = "{}",
     .help = "Spray, foam and bubbles where it is churned. They never act on the liquid."},
};

static const KeyGroup KEYS = {FIELDS, COUNT_OF(FIELDS)};

/* The key to point at for a grid of the wrong size. */
static const char *size_key(const FieldCursor *object)
{
    return !member_is_given(object, "cells") && member_is_given(object, "rect") ? "rect" : "cells";
}

/* Cells are square, so their number settles the rows. The padding counts, so that many small liquids do too.
 */
static void check_grid(const FieldCursor *object)
{
    Water *water = object->data;
    water->cell_size = water->rect.width / water->columns;
    double height = water->rect.height / water->cell_size, rows = max_double((double)ceil_count(height), 1);
    water->rows = floor_within(rows, 1, LIQUID_SIDE_LIMIT);
    if (!MEMBERS_ARE_VALID(object, "rect", "cells") ||
        !MEMBERS_ARE_VALID(object->parent->parent, "size", "pixels_per_unit"))
        return;
    double *total = &object->reader->cells, cells = max_double(rows, 16) * max_int(water->columns, 16);
    double fitting = min_double(sqrt(LIQUID_CELL_LIMIT / (rows * water->columns)),
                                LIQUID_SIDE_LIMIT / max_double(rows, water->columns));
    bool too_many = total_passes_limit(total, cells, LIQUID_CELL_LIMIT);
    if (fitting * water->columns < 1)
        MEMBER_ERROR(object, "rect",
                     "it is %.0f cells tall, more than the limit of %d; make it wider or lower", rows,
                     LIQUID_SIDE_LIMIT);
    else if (fitting < 1)
        MEMBER_ERROR(object, size_key(object),
                     "%d by %.0f cells are more than the limit of %d, or of %d along a side; set \"cells\": "
                     "%.0f or fewer",
                     water->columns, rows, LIQUID_CELL_LIMIT, LIQUID_SIDE_LIMIT,
                     max_double(floor(0.99 * fitting * water->columns), 1));
    else if (too_many)
        MEMBER_ERROR(object, size_key(object),
                     "%.0f cells in all are more than the limit of %d; set fewer cells, or join small "
                     "liquids, which each count as 16 by 16",
                     *total, LIQUID_CELL_LIMIT);
    else if (snap_count(height) < 1)
        MEMBER_ERROR(object, size_key(object),
                     "the rect is lower than one cell, which is %.6g wide; set \"cells\": %.0f or more, or "
                     "make it taller",
                     water->cell_size, ceil(water->rect.width / water->rect.height));
}

/* Refuses a liquid that could fall faster than the substeps of a tick can follow. */
static void check_substeps(const FieldCursor *object)
{
    if (!cursor_is_valid(object) ||
        !MEMBERS_ARE_VALID(object->parent->parent, "size", "pixels_per_unit", "tick_rate", "gravity"))
        return;
    const Water *water = object->data;
    const Scene *scene = object->reader->scene;
    double speed = sqrt(fabs(scene->gravity) / water->cell_size) * (sqrt(2.0 * water->rows) + WAVE_ALLOWANCE);
    double least_rate = speed / (CELLS_PER_SUBSTEP * LIQUID_SUBSTEP_LIMIT);
    if (scene->tick_rate < least_rate)
        MEMBER_ERROR(
            object, size_key(object),
            "to follow a fall through the rect, a tick must be split into %.0f steps, more than the limit of "
            "%d; lower gravity or cells, or raise tick_rate to %.0f",
            ceil(least_rate / scene->tick_rate * LIQUID_SUBSTEP_LIMIT), LIQUID_SUBSTEP_LIMIT,
            ceil(least_rate));
}

const WaterModel LIQUID_MODEL = {
    .name = "liquid",
    .summary = "water with volume, which pours and fills, seen from the side",
    .capabilities = {.geometry = GEOMETRY_PARTICLES, .open_edges = true, .sources = true},
    .keys = {&KEYS},
    .damping_keys = "viscosity",
    .check = check_grid,
    .check_in_scene = check_substeps,
    .create = liquid_create,
    .probe = liquid_probe,
};
