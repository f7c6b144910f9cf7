#include "base/math/maths.h"
#include "load/keys/schemas.h"

const char *const NORMAL_CONVENTION_NAMES[] = {"opengl", "directx", NULL};

static const double SIDE_HEIGHT_RANGE = 128; /* pixels */
static const double SIDE_FLOW_RANGE = 512;   /* pixels a second */
static const double HEIGHT_RANGE_3D = 0.25;  /* metres */
static const double LARGEST_RANGE = 1024;    /* metres */

/* Times the significant height: six standard deviations, which no sample of a sea is likely to pass. */
static const double SEA_RANGE = 1.5;

/* A power of two, so that a small change of wind keeps the range. */
static double range_3d(const Scene *scene, bool with_shift)
{
    double range = HEIGHT_RANGE_3D;
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        if (!(water->wind.speed > 0 && scene->gravity > 0) || water->layer_factor) continue;
        WindSpectrum spectrum = wind_spectrum(&water->wind, scene->gravity);
        double reach = SEA_RANGE * wind_significant_height(&spectrum);
        while (range <
               min_double(with_shift ? reach * max_double(water->choppiness, 1) : reach, LARGEST_RANGE))
            range *= 2;
    }
    return range;
}

static void default_displacement_range(const FieldCursor *object)
{
    double *range = ((Export *)object->data)->displacement_range;
    range[1] = range_3d(object->reader->scene, true);
    range[0] = -range[1];
}

/* Times the distance to the camera's target, and then a power of two. */
static const double DEPTH_RANGE = 4;

static void default_z_depth_range(const FieldCursor *object)
{
    Pose pose = object->reader->scene->camera.pose;
    double reach = DEPTH_RANGE * vector_length(vector_subtract(pose.target, pose.position)), far = 1;
    while (far < reach && 2 * far < MAX_LENGTH)
        far *= 2;
    double *range = ((Export *)object->data)->z_depth_range;
    range[0] = 0;
    range[1] = far;
}

static void default_height_range(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    double *range = object->reader->scene->export.height_range;
    range[1] =
        scene->camera.view == VIEW_SIDE ? SIDE_HEIGHT_RANGE / scene->pixels_per_unit : range_3d(scene, false);
    range[0] = -range[1];
    if (!scene->export.terrain) return;
    for (const Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++) {
        double top = max_double(water->bed.highest - water->level, water->freeboard);
        range[0] =
            max_double(min_double(range[0], water->bed.lowest - water->level - HEIGHT_RANGE_3D), -MAX_LENGTH);
        range[1] = min_double(max_double(range[1], top + HEIGHT_RANGE_3D), MAX_LENGTH);
    }
}

void export_finish(const FieldCursor *object)
{
    if (!member_is_given(object, "height_range")) default_height_range(object);
}

static void default_flow_range(const FieldCursor *object)
{
    ((Export *)object->data)->flow_range = SIDE_FLOW_RANGE / object->reader->scene->pixels_per_unit;
}

/* Rapids run faster than anything in a pool, and a current is faster between its rocks than on average. */
static void default_flow_range_3d(const FieldCursor *object)
{
    static const double POOL_RANGE = 2, RIVER_RANGE = 4;
    const Scene *scene = object->reader->scene;
    double range = POOL_RANGE;
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        if (water_is_river(water)) range = max_double(range, RIVER_RANGE);
        range = max_double(range, 2 * max_double(fabs(water->pool_current[0]), fabs(water->pool_current[1])));
    }
    ((Export *)object->data)->flow_range = range;
}

static bool read_pivot(const FieldCursor *cursor)
{
    return ((Pivot *)cursor->data)->is_set = TYPE_PAIR.read(cursor);
}

static cJSON *write_pivot(const Scene *scene, const Field *field, const void *data)
{
    return ((const Pivot *)data)->is_set ? TYPE_PAIR.write(scene, field, data) : NULL;
}

static cJSON *describe_pivot(const Field *field) { return TYPE_PAIR.schema(field); }

static const FieldType TYPE_PIVOT = {"[x, y]", read_pivot, write_pivot, describe_pivot};

static const Field FIELDS[] = {
    {MEMBER(Export, normals, TYPE_CHOICE), .choices = NORMAL_CONVENTION_NAMES, .default_json = "\"opengl\"",
     .help = "Green in the normal pass points up the picture for OpenGL, and down for DirectX."},
    {MEMBER(Export, terrain, TYPE_BOOLEAN), .only = &VIEWS_3D, .default_json = "false",
     .help = "The height pass shows the bed wherever there is no water, so that a bank has no cliff."},
    {MEMBER(Export, height_range, TYPE_RISING_PAIR), .unit = UNIT_LENGTH, .range = ANY_COORDINATE,
     .compute = default_height_range,
     .default_help = "[-128, 128] px in the side view, else [-0.25, 0.25], doubled until it holds the wind's "
                     "sea, and widened to cover the terrain",
     .help = "The heights that black and white stand for in the height pass. Those beyond are clipped."},
    {MEMBER(Export, displacement_range, TYPE_RISING_PAIR), .only = &VIEWS_3D, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE, .compute = default_displacement_range,
     .default_help = "[-0.25, 0.25], doubled until it holds the wind's sea",
     .help = "The shifts that none and all of a channel stand for in the displacement pass. Those beyond are "
             "clipped."},
    {MEMBER(Export, z_depth_range, TYPE_RISING_PAIR), .only = &VIEWS_3D, .unit = UNIT_METRES,
     .range = ANY_COORDINATE, .compute = default_z_depth_range,
     .default_help = "from 0 to the power of two that holds four times the distance to the camera's target",
     .help = "The depths that black and white stand for in the z_depth pass. The sky has the far end."},
    {MEMBER(Export, motion_range, TYPE_RISING_PAIR), .only = &VIEWS_3D, .unit = UNIT_PIXELS,
     .range = FROM(-65536, 65536), .default_json = "[-64, 64]",
     .help = "The motion that none and all of red or green stand for in the motion pass. Faster is clipped."},
    {MEMBER(Export, flow_range, TYPE_NUMBER), .only = &VIEWS_3D, .unit = UNIT_METRES_PER_SECOND,
     .range = ANY_SIZE, .compute = default_flow_range_3d,
     .default_help = "2; 4 with a river's edge; at least twice a current",
     .help = "The speed that full red or green stands for in the flow pass. Faster flow is clipped."},
    {MEMBER(Export, flow_range, TYPE_NUMBER), .only = &WITH_LIQUID, .unit = UNIT_SPEED, .range = ANY_SIZE,
     .compute = default_flow_range, .default_help = "512 px/s",
     .help = "The speed that full red or green stands for in the flow pass. Faster flow is clipped."},
    {MEMBER(Export, pivot, TYPE_PIVOT), .range = FROM(-MAX_PIVOT, MAX_PIVOT), .default_help = "none",
     .help = "The point that a game places a sheet's frames by, in fractions of the picture from its top "
             "left. [0.5, 1] is the middle of the bottom edge."},
};

const ObjectSchema EXPORT_SCHEMA = {.noun = "export", SCHEMA_OF(Export, FIELDS)};
