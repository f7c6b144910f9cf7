/* The keys of a pool's outline and islands. */
#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "scene/terrain/shore.h"
#include "scene/terrain/thin_wall.h"

/* A scene that is refused anyway does not keep its user waiting for the shores of more cells than these. */
static const double QUICK_CELLS = 1024 * 1024;

static const Field FIELDS[] = {
    {MEMBER(Outline, polygon, TYPE_POLYGON), .position = POSITION_POLYGON, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .help = "Its corners in order, either way round."},
    {MEMBER(Outline, circle, TYPE_CIRCLE), .position = POSITION_XY, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .help = "A circle."},
    {MEMBER(Outline, ellipse, TYPE_OPTIONAL_RECT), .position = POSITION_XY, .unit = UNIT_METRES,
     .help = "The ellipse that fills this rect."},
    {MEMBER(Outline, mask, TYPE_IMAGE),
     .help = "A picture that covers the water's rect: white is inside, and black or transparent is outside."},
    {MEMBER(Outline, corner_radius, TYPE_NUMBER), .unit = UNIT_METRES, .range = ANY_EXTENT,
     .default_json = "0",
     .help = "Rounds the corners of the polygon, or of the water's rect in an outline with no shape."},
};

static void check_outline(const FieldCursor *object)
{
    static const char *const SHAPES[] = {"polygon", "circle", "ellipse", "mask", NULL};
    const char *chosen = shape_choose(object, SHAPES);
    bool is_island = !object->key;
    if (!chosen && is_island)
        cursor_error(object, "an island needs a shape; add \"polygon\", \"circle\", \"ellipse\" or \"mask\"");
    if (chosen && chosen != SHAPES[0] && ((const Outline *)object->data)->corner_radius > 0)
        MEMBER_ERROR(object, "corner_radius", "\"%s\" has no corners to round; remove it", chosen);
}

const ObjectSchema OUTLINE_SCHEMA = {.noun = "outline", SCHEMA_OF(Outline, FIELDS), .check = check_outline};

static void warn_of_thin_wall(const FieldCursor *object)
{
    const Water *water = object->data;
    double thinnest = thinnest_leaking_wall(water, &water->outline, false);
    int island = NO_INDEX;
    for (int i = 0; i < water->islands.count; i++) {
        double thickness = thinnest_leaking_wall(water, &water->islands.items[i], true);
        if (thickness == 0 || (thinnest > 0 && thickness >= thinnest)) continue;
        thinnest = thickness;
        island = i;
    }
    if (thinnest == 0) return;
    FieldCursor key = cursor_member(object, island == NO_INDEX ? "outline" : "islands");
    FieldCursor shape =
        island == NO_INDEX ? key : cursor_element(&key, cJSON_GetArrayItem(key.node, island), island);
    cursor_warning(&shape,
                   "a wall here is %.3g m thick, less than a cell's %.3g m, so water leaks through it; set "
                   "\"cells\" to %.0f or more, or thicken the wall",
                   thinnest, water->cell_size, (double)floor_count(water->rect.width / thinnest) + 1);
}

static void measure_shore(const FieldCursor *object)
{
    if (shore_measure(object->data, &object->reader->scene->arena)) {
        if (!object->reader->discarded) warn_of_thin_wall(object);
        return;
    }
    object->reader->water_unknown = true;
    if (outline_is_drawn(&((const Water *)object->data)->outline))
        MEMBER_ERROR(object, "outline",
                     "leaves no water; draw it inside the rect, wider than a cell and clear of islands");
    else if (((const Water *)object->data)->islands.count == 0)
        MEMBER_ERROR(object, "bed",
                     "its \"nodata\" leaves no water; raise \"cells\", or crop the file to its data");
    else
        MEMBER_ERROR(object, "islands", "leave no water; make them smaller");
}

void shores_finish(const FieldCursor *root)
{
    Reader *reader = root->reader;
    bool measured = member_is_valid(root, "water") && !reader->water_unknown &&
                    (!reader->discarded || reader->cells <= QUICK_CELLS);
    if (measured) cursor_each_item(root, "water", measure_shore);
    reader->shores_known = measured || !scene_has_shore(reader->scene);
}
