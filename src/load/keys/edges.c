/* A water's edges, where each may be of its own kind. */
#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "water/common/cells.h"

#define MAX_DISCHARGE 1e6 /* m³/s: five times the Amazon's */

/* The choices are those of Edge, or "wall" and "open" alone. */
static bool lacks_wrap(const Field *field) { return !field->choices[EDGE_OPEN]; }

static const Field CONTROL_FIELDS[] = {
    {MEMBER(EdgeControl, discharge, TYPE_NUMBER), .range = FROM(0, MAX_DISCHARGE),
     .help = "The m³/s that flow in across the edge's wet part, or its lowest cells while it is dry."},
    {MEMBER(EdgeControl, level, TYPE_NUMBER), .position = POSITION_Z, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .help = "The z at which the surface is held."},
};

static void check_control(const FieldCursor *object)
{
    bool flows_in = member_is_given(object, "discharge");
    ((EdgeControl *)object->data)->kind = flows_in ? CONTROL_DISCHARGE : CONTROL_LEVEL;
    if (flows_in == member_is_given(object, "level"))
        cursor_error(object, "give one of \"discharge\" and \"level\"");
}

const ObjectSchema EDGE_SCHEMA = {
    .noun = "edge", SCHEMA_OF(EdgeControl, CONTROL_FIELDS), .check = check_control, .exclusive = true};

static bool read_edge(const FieldCursor *cursor, Water *water, int side)
{
    FieldCursor item = *cursor;
    Edge *edge = &water->edges[side];
    water->controls[side] = (EdgeControl){0};
    if (cJSON_IsObject(cursor->node)) {
        if (!water_has_flow(water) || water->has.disperses)
            return cursor_error(cursor, "only the pool models take a discharge or a level; write \"open\"");
        *edge = EDGE_OPEN;
        item.data = &water->controls[side];
        return object_read(&item, &EDGE_SCHEMA) && cursor_is_valid(&item);
    }
    item.data = edge;
    bool valid = TYPE_CHOICE.read(&item);
    if (*edge == EDGE_WRAP && lacks_wrap(cursor->field)) *edge = EDGE_OPEN;
    return valid;
}

static FieldCursor edge_cursor(const FieldCursor *edges, int side)
{
    return cJSON_IsArray(edges->node) ? cursor_element(edges, cJSON_GetArrayItem(edges->node, side), side)
                                      : *edges;
}

static bool read_edges(const FieldCursor *cursor)
{
    const Edge *edges = cursor->data;
    bool listed = cJSON_IsArray(cursor->node), valid = true;
    if (listed && !tuple_check(cursor, SIDE_COUNT, "[left, right, top, bottom]")) return false;
    for (int side = 0; side < SIDE_COUNT && (valid || listed); side++)
        valid &= read_edge((FieldCursor[]){edge_cursor(cursor, side)}, cursor->parent->data, side);
    for (int side = 0; side < SIDE_COUNT && valid; side += 2)
        if ((edges[side] == EDGE_WRAP) != (edges[side + 1] == EDGE_WRAP))
            valid =
                cursor_error(cursor, "what leaves by one edge enters by the other; wrap both %s, or neither",
                             side == SIDE_LEFT ? "left and right" : "top and bottom");
    return valid;
}

static cJSON *write_control(const Scene *scene, const EdgeControl *control)
{
    cJSON *object = object_write(scene, &EDGE_SCHEMA, control);
    cJSON_DeleteItemFromObjectCaseSensitive(object, control->kind == CONTROL_LEVEL ? "discharge" : "level");
    return object;
}

static cJSON *write_edges(WRITE_PARAMETERS)
{
    const Water *water = (const void *)((const char *)data - offsetof(Water, edges));
    cJSON *list = cJSON_CreateArray();
    for (int side = 0; side < SIDE_COUNT; side++) {
        int choice = (int)water->edges[side];
        if (choice == EDGE_OPEN && lacks_wrap(field)) choice--;
        const EdgeControl *control = &water->controls[side];
        cJSON_AddItemToArray(list, control->kind == CONTROL_NONE ? TYPE_CHOICE.write(scene, field, &choice)
                                                                 : write_control(scene, control));
    }
    return list;
}

static cJSON *describe_edge(const Field *field)
{
    cJSON *words = TYPE_CHOICE.schema(field);
    return lacks_wrap(field) ? words : either_schema(words, object_json_schema(&EDGE_SCHEMA));
}

static cJSON *describe_edges(const Field *field)
{
    return either_schema(describe_edge(field), array_schema(describe_edge(field), SIDE_COUNT, SIDE_COUNT));
}

const FieldType TYPE_EDGES = {"choice, or a list of four", read_edges, write_edges, describe_edges};

static bool is_walled_off(const Water *water, Side side)
{
    CellRun run = cells_along_edge(water, side);
    for (int i = 0; i < run.count; i++)
        if (!water->shore || water->shore[run.first + i * run.step] > 0) return false;
    return true;
}

void edges_check_walls(const FieldCursor *object)
{
    static const char *const SIDES[] = {"left", "right", "top", "bottom"};
    static const char WALLS[] = "the outline, an island or nodata walls off all of the";
    const Water *water = object->data;
    FieldCursor edges = cursor_member(object, "edges");
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (water->controls[side].kind == CONTROL_NONE || !is_walled_off(water, side)) continue;
        FieldCursor edge = edge_cursor(&edges, (int)side);
        if (water->controls[side].kind == CONTROL_DISCHARGE)
            cursor_error(&edge,
                         "%s %s edge, so nothing can flow in; let the water reach that edge, or use another",
                         WALLS, SIDES[side]);
        else
            cursor_warning(
                &edge,
                "%s %s edge, so this level holds nothing; let the water reach that edge, or use another",
                WALLS, SIDES[side]);
    }
}
