#include "water/sea/keys.h"

#include "scene/timing.h"

/* The arguments give the fetch its default. */
#define WIND_FIELDS(...)                                                                                     \
    {MEMBER(Wind, speed, TYPE_NUMBER), .unit = UNIT_METRES_PER_SECOND, .range = FROM(0, 100),                \
     .required = true, .help = "Its speed 10 m above the water: 5 is a gentle breeze, and 20 a gale."},      \
        {MEMBER(Wind, direction, TYPE_NUMBER), .unit = UNIT_DEGREES, .range = FROM(-3600, 3600),             \
         .default_json = "0", .help = "The way that it blows: 0 toward +x, and 90 toward +y."},              \
        {MEMBER(Wind, fetch, TYPE_NUMBER), .unit = UNIT_METRES, .range = FROM(1, 1e8), __VA_ARGS__,          \
         .help = "How far it has blown over open water. A shorter fetch makes shorter, lower waves."},       \
    {                                                                                                        \
        MEMBER(Wind, spread, TYPE_NUMBER), .unit = UNIT_DEGREES, .range = FROM(5, 180),                      \
                                           .default_json = "30",                                             \
                                           .help = "How far the longest waves stray from `direction`: 10 "   \
                                                   "gives long crests, and 90 a confused sea."               \
    }

static const Field FIELDS[] = {WIND_FIELDS(.default_json = "100000")};

const ObjectSchema WIND_SCHEMA = {.noun = "wind", SCHEMA_OF(Wind, FIELDS)};

static bool read_wind(const FieldCursor *cursor) { return TYPE_OBJECT.read(cursor); }

static cJSON *write_wind(WRITE_PARAMETERS)
{
    return ((const Wind *)data)->speed > 0 ? TYPE_OBJECT.write(scene, field, data) : NULL;
}

static cJSON *describe_wind(const Field *field) { return TYPE_OBJECT.schema(field); }

const FieldType TYPE_WIND = {"object", read_wind, write_wind, describe_wind};

/* Each is of the wave at the spectrum's peak. With fewer cells, over 5% of the sea's height is lost. */
static const double WAVES_PER_TILE = 2, CELLS_PER_WAVE = 6, WAVES_PER_LOOP = 0.75;

/* Down to two significant figures. */
static double round_down(double value)
{
    double unit = 1;
    for (int i = 0; i < 20 && (value >= 100 * unit || value < 10 * unit); i++)
        unit *= value < 10 * unit ? 0.1 : 10;
    return floor(value / unit) * unit;
}

/* The peak's wavelength grows as the fetch to the power ⅔, until the sea is fully grown. */
static double fetch_for(const Wind *wind, double gravity, double wavelength)
{
    double cube_root = 22 / sqrt(TAU * gravity / wavelength);
    return cube_root * cube_root * cube_root * gravity * gravity / wind->speed;
}

/* A pool's own length is often a fetch whose waves are shorter than a cell. The scene's gravity is not yet
 * read. */
static void fit_fetch_to_layer(const FieldCursor *object)
{
    static const double EARTH_GRAVITY = 9.81;
    Wind *wind = object->data;
    const Water *water = object->parent->data;
    double wavelength = CELLS_PER_WAVE * water->cell_size / max_int(water->layer_factor, 1);
    double resolved = wind->speed > 0 && wavelength > 0 ? fetch_for(wind, EARTH_GRAVITY, wavelength) : 0;
    wind->fetch =
        ceil(clamp_double(max_double(resolved, max_double(water->rect.width, water->rect.height)), 1, 1e8));
}

static const Field LAYER_FIELDS[] = {
    WIND_FIELDS(.compute = fit_fetch_to_layer,
                .default_help = "the rect's longer side, or enough for waves 6 of the layer's cells long")};

const ObjectSchema LAYER_WIND_SCHEMA = {.noun = "layer's wind", SCHEMA_OF(Wind, LAYER_FIELDS)};

void sea_warn_of_scale(const FieldCursor *object)
{
    const Water *water = object->data;
    const Scene *scene = object->reader->scene;
    if (!cursor_is_valid(object) || !(water->wind.speed > 0) || !(scene->gravity > 0)) return;
    FieldCursor wind = cursor_member(object, "wind");
    double peak = wind_spectrum(&water->wind, scene->gravity).peak, period = TAU / peak;
    double length = period * scene->gravity / peak, side = min_double(water->rect.width, water->rect.height);
    if (side < WAVES_PER_TILE * length) {
        double fetch = round_down(fetch_for(&water->wind, scene->gravity, side / WAVES_PER_TILE));
        cursor_warning(
            &wind,
            "its waves are %.3g m long, too long for a rect of %.3g m; make each side of the rect at "
            "least %.15g m, or lower the %s %.15g",
            length, side, ceil(WAVES_PER_TILE * length), fetch >= 1 ? "fetch to" : "speed below",
            fetch >= 1 ? (double)round_count(fetch) : water->wind.speed);
    } else if (CELLS_PER_WAVE * water->cell_size > length) {
        cursor_warning(
            &wind,
            "its waves are %.3g m long, too short for cells of %.3g m; raise cells to %.15g, or make "
            "the rect at most %.3g m wide",
            length, water->cell_size, ceil(CELLS_PER_WAVE * water->rect.width / length),
            round_down(water->columns * length / CELLS_PER_WAVE));
    }
    if (scene->loop && MEMBERS_ARE_VALID(object->parent->parent, "duration", "fps", "time_scale") &&
        scene_loop_period(scene) < WAVES_PER_LOOP * period)
        cursor_warning(
            &wind,
            "its waves take %.3g s, and must hurry to repeat in a loop of %.3g s; make the duration at "
            "least %.15g",
            period, scene_loop_period(scene), ceil(period / scene->time_scale));
}
