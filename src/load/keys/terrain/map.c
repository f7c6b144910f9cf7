/* The keys of a map that is an object: a file, or a shape. */
#include <string.h>

#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "scene/terrain/map_shape.h"
#include "schema/position.h"

static const char *const FORMS[] = {"slope", "beach", "steps", "dam", "bowl", "hump", "valley", NULL};

static bool read_path(const FieldCursor *cursor)
{
    const char *written = cJSON_GetStringValue(cursor->node);
    return written && *written ? TYPE_TEXT.read(cursor)
                               : cursor_expected(cursor, "the path of a " MAP_FORMATS " file");
}

static cJSON *describe_path(const Field *field) { return TYPE_IMAGE.schema(field); }

static const FieldType TYPE_MAP_FILE = {MAP_FORMATS " file", read_path, string_write, describe_path};

static bool read_range(const FieldCursor *cursor)
{
    return numbers_read(cursor, 2, "[black, white]", cursor->data);
}

static cJSON *write_range(WRITE_PARAMETERS) { return cJSON_CreateDoubleArray(data, 2); }

static cJSON *describe_range(const Field *field) { return TYPE_VECTOR_2.schema(field); }

static const FieldType TYPE_MAP_RANGE = {"[black, white]", read_range, write_range, describe_range};

static bool read_nodata(const FieldCursor *cursor)
{
    const char *word = cJSON_GetStringValue(cursor->node);
    bool is_nan = word && strcmp(word, "nan") == 0;
    if (!is_nan && !(cJSON_IsNumber(cursor->node) && isfinite(cursor->node->valuedouble)))
        return cursor_expected(cursor, "a number or \"nan\"");
    *(NoData *)cursor->data = (NoData){is_nan ? NAN : cursor->node->valuedouble, true};
    return true;
}

static cJSON *write_nodata(WRITE_PARAMETERS)
{
    const NoData *nodata = data;
    if (!nodata->is_set) return NULL;
    return isnan(nodata->value) ? cJSON_CreateString("nan") : cJSON_CreateNumber(nodata->value);
}

static cJSON *describe_nodata(const Field *field __attribute__((unused)))
{
    return either_schema(cJSON_Parse("{\"type\": \"number\"}"),
                         TYPE_CHOICE.schema(&(Field){.choices = (const char *const[]){"nan", NULL}}));
}

static const FieldType TYPE_NODATA = {"number or \"nan\"", read_nodata, write_nodata, describe_nodata};

static MapForm form_of(const void *object) { return ((const Map *)object)->shape.form; }

static bool is_shaped(CONDITION_PARAMETERS) { return ((const Map *)object)->shaped; }
static bool is_file(CONDITION_PARAMETERS) { return !is_shaped(scene, object); }
static bool is_round(CONDITION_PARAMETERS)
{
    return is_shaped(scene, object) && form_is_round(form_of(object));
}
static bool is_straight(CONDITION_PARAMETERS) { return is_shaped(scene, object) && !is_round(scene, object); }
static bool is_dam(CONDITION_PARAMETERS) { return form_of(object) == FORM_DAM; }
static bool is_steps(CONDITION_PARAMETERS) { return form_of(object) == FORM_STEPS; }
static bool is_valley(CONDITION_PARAMETERS) { return form_of(object) == FORM_VALLEY; }
static bool is_gradual(CONDITION_PARAMETERS) { return is_straight(scene, object) && !is_dam(scene, object); }

static const Condition FILES = {is_file, "maps with no shape"}, SHAPES = {is_shaped, "maps with a shape"},
                       ROUND = {is_round, "a bowl or hump"},
                       STRAIGHT = {is_straight, "a slope, beach, steps, dam or valley"},
                       DAM = {is_dam, "a dam"}, STEPS = {is_steps, "steps"},
                       GRADUAL = {is_gradual, "a slope, beach, steps or valley"},
                       VALLEY = {is_valley, "a valley"};

static MapShape *shape_of(const FieldCursor *object) { return &((Map *)object->data)->shape; }

static bool is_bed(const FieldCursor *object) { return object->data == &cursor_water(object)->bed; }

/* `end` is 0 for `from` and 1 for `to`. */
static double default_endpoint(const FieldCursor *object, int end)
{
    static const double BEDS[][2] = {
        [FORM_SLOPE] = {-2, -1},  [FORM_BEACH] = {-1.5, 0.4}, [FORM_STEPS] = {-1.5, -0.3},
        [FORM_DAM] = {-2, -1},    [FORM_BOWL] = {0.25, -1.5}, [FORM_HUMP] = {-1, 0.6},
        [FORM_VALLEY] = {0, -0.4}};
    static const double STATES[][2] = {
        [FORM_SLOPE] = {0.1, -0.1}, [FORM_BEACH] = {0, 0.1}, [FORM_STEPS] = {0, 0.1}, [FORM_DAM] = {0.5, 0},
        [FORM_BOWL] = {0, -0.1},    [FORM_HUMP] = {0, 0.1},  [FORM_VALLEY] = {0, 0}};
    MapForm form = shape_of(object)->form;
    return is_bed(object)
               ? origin_clamp(cursor_water(object)->level + BEDS[form][end], object->reader->scene->origin.z)
               : STATES[form][end];
}

static void default_from(const FieldCursor *object) { shape_of(object)->from = default_endpoint(object, 0); }
static void default_to(const FieldCursor *object) { shape_of(object)->to = default_endpoint(object, 1); }

static void default_center(const FieldCursor *object)
{
    Rect rect = cursor_water(object)->rect;
    Vector origin = object->reader->scene->origin;
    shape_of(object)->center = (Vector){origin_clamp(rect.x + rect.width / 2, origin.x),
                                        origin_clamp(rect.y + rect.height / 2, origin.y), 0};
}

static void default_radius(const FieldCursor *object)
{
    MapShape *shape = shape_of(object);
    Rect rect = cursor_water(object)->rect;
    double hump = min_double(rect.width, rect.height) / (is_bed(object) ? 4 : 10);
    shape->radius[0] = max_double(shape->form == FORM_BOWL ? rect.width / 2 : hump, MIN_LENGTH);
    shape->radius[1] = max_double(shape->form == FORM_BOWL ? rect.height / 2 : hump, MIN_LENGTH);
}

static void default_width(const FieldCursor *object)
{
    Rect rect = cursor_water(object)->rect;
    shape_of(object)->width = max_double(min_double(rect.width, rect.height), MIN_LENGTH);
}

#define SHAPE_ROW(member, its_type, condition)                                                               \
    .key = #member, .type = &(its_type), .offset = offsetof(Map, shape.member), .only = &(condition)

static const Field FIELDS[] = {
    {.key = "file",
     .type = &TYPE_MAP_FILE,
     .offset = offsetof(Map, path),
     .only = &FILES,
     .required = true,
     .help = "Its values cover the rect, with row 0 at the lowest y. It is resampled if its size differs "
             "from the grid's."},
    {MEMBER(Map, range, TYPE_MAP_RANGE), .position = POSITION_MAP_RANGE, .only = &FILES,
     .range = ANY_COORDINATE,
     .default_help = "required, except for NumPy and OpenEXR files and TIFF files of floats",
     .help = "The values that the file's black and white stand for."},
    {MEMBER(Map, nodata, TYPE_NODATA), .only = &FILES, .default_help = "none",
     .help = "The value that marks missing samples. In a bed they are outside the water, and in an initial "
             "state they are 0."},
    {.key = "shape",
     .type = &TYPE_CHOICE,
     .offset = offsetof(Map, shape.form),
     .only = &SHAPES,
     .choices = FORMS,
     .help = "A built-in shape, used instead of a file."},
    {SHAPE_ROW(from, TYPE_NUMBER, SHAPES), .position = POSITION_MAP_VALUE, .range = ANY_COORDINATE,
     .compute = default_from, .default_help = "the shape's",
     .help = "The value where it starts, or around a bowl or hump."},
    {SHAPE_ROW(to, TYPE_NUMBER, SHAPES), .position = POSITION_MAP_VALUE, .range = ANY_COORDINATE,
     .compute = default_to, .default_help = "the shape's",
     .help = "The value where it ends, or at the centre of a bowl or hump."},
    {SHAPE_ROW(direction, TYPE_NUMBER, STRAIGHT), .unit = UNIT_DEGREES, .range = FROM(-360, 360),
     .default_json = "0",
     .help = "The direction in which it runs: 0 is to the right, and 90 down the picture."},
    {SHAPE_ROW(span, TYPE_RISING_PAIR, GRADUAL), .range = FROM(-100, 100), .default_json = "[0, 1]",
     .help = "Where it starts and ends, as fractions of the distance across the rect."},
    {SHAPE_ROW(count, TYPE_INTEGER, STEPS), .range = FROM(1, 10000), .default_json = "4",
     .help = "Number of rises."},
    {SHAPE_ROW(at, TYPE_NUMBER, DAM), .range = FROM(0, 1), .default_json = "0.5",
     .help = "Where it stands, as a fraction of the distance across the rect."},
    {SHAPE_ROW(center, TYPE_VECTOR_2, ROUND), .position = POSITION_XY, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .compute = default_center, .default_help = "the middle of the rect",
     .help = "The position of its centre."},
    {SHAPE_ROW(radius, TYPE_PER_AXIS, ROUND), .unit = UNIT_METRES, .range = ANY_SIZE,
     .compute = default_radius,
     .default_help = "a bowl fills the rect; a hump has 1/4 of its shorter side in a bed, else 1/10",
     .help = "Distance to a bowl's rim, or to where a hump has 37% of its height."},
    {SHAPE_ROW(width, TYPE_NUMBER, VALLEY), .unit = UNIT_METRES, .range = ANY_SIZE, .compute = default_width,
     .default_help = "the rect's shorter side", .help = "From the top of one bank to the top of the other."},
    {SHAPE_ROW(banks, TYPE_NUMBER, VALLEY), .unit = UNIT_METRES, .range = FROM(0, 1000), .default_json = "1",
     .help = "How far they stand above its middle."},
    {SHAPE_ROW(meander, TYPE_NUMBER, VALLEY), .unit = UNIT_METRES, .range = ANY_COORDINATE,
     .default_json = "0", .help = "How far it swings to its right, and then to its left."},
    {SHAPE_ROW(rocks, TYPE_INTEGER, VALLEY), .range = FROM(0, 1000), .default_json = "0",
     .help = "Number of boulders in it, less any that would cross an edge that does not wrap. The scene's "
             "seed places them."},
    {SHAPE_ROW(rock_size, TYPE_NUMBER, VALLEY), .unit = UNIT_METRES, .range = FROM(1e-3, 1000),
     .default_json = "1", .help = "Width of the largest boulder, up to half the rect's shorter side."},
    {SHAPE_ROW(roughness, TYPE_NUMBER, SHAPES), .range = FROM(0, 1), .default_json = "0",
     .help = "How far its contours wander, like a natural coast. The scene's seed picks the pattern."},
};

const ObjectSchema MAP_SCHEMA = {.noun = "map", SCHEMA_OF(Map, FIELDS)};
