/* The `deep` model: its keys and rules. */
#include "scene/limits.h"
#include "scene/terrain/shore.h"
#include "water/deep/deep.h"
#include "water/deep/settings.h"
#include "water/dispersion/basin.h"
#include "water/pool/keys.h"
#include "water/sea/keys.h"
#include "water/sea/windy.h"

static const KeyGroup KEYS;
KEY_GROUP_CONDITION(DEEP, KEYS, "the deep model");

static const Field FIELDS[] = {
    {MODEL_SETTING(DeepSettings, surface_tension, TYPE_NUMBER), .only = &DEEP,
     .unit = UNIT_VOLUME_PER_SECOND_SQUARED, .range = FROM(0, 1000), .default_json = "7.3e-5",
     .help = "Surface tension over density: it speeds up the finest ripples."},
    {MODEL_SETTING(PoolSettings, friction, TYPE_NUMBER), .only = &DEEP, .range = FROM(0, 1000),
     .default_json = "0.15",
     .help = "How fast waves die away, the shortest first; 0 switches off every added damping."},
    {.key = "foam",
     .type = &TYPE_OBJECT,
     .offset = offsetof(Water, model_settings),
     .only = &DEEP,
     .table = &POOL_FOAM_SCHEMA,
     .default_json = "{}",
     .help = "White water, which fades where it lies. It includes the wind's whitecaps."},
    {WIND_ROW, .only = &DEEP, .help = "Raises a sea of waves, with whitecaps."},
    {MEMBER(Water, choppiness, TYPE_NUMBER), .only = &DEEP, .range = FROM(0, 4), .default_json = "1",
     .help = "How far the wind's crests are drawn together sideways: 0 not at all, 1 as in real water."},
};

static const KeyGroup KEYS = {FIELDS, COUNT_OF(FIELDS)};

/* The maps and the shore have not been read yet. */
static bool may_have_land(const Water *water)
{
    return outline_is_drawn(&water->outline) || water->islands.count || water->bed.path ||
           water->bed.shaped || water->level - water->bed.constant <= DRY_DEPTH;
}

static void check_in_scene(const FieldCursor *object)
{
    const Water *water = object->data;
    const Scene *scene = object->reader->scene;
    sea_warn_of_scale(object);
    if (member_is_known(object, "choppiness") && water->choppiness != 1 && !member_is_given(object, "wind"))
        cursor_warning((FieldCursor[]){cursor_member(object, "choppiness")},
                       "it shapes only the wind's waves; add a \"wind\", or leave it out");
    if (!pool_check_gravity(object) || !cursor_is_valid(object) ||
        !member_is_valid(object->parent->parent, "tick_rate") ||
        !(may_have_land(water) || scene->props.count > 0))
        return;
    Dispersion dispersion = {scene->gravity, BASIN_DEEPEST * water->cell_size,
                             deep_settings(water)->surface_tension};
    double steps = basin_substeps(&dispersion, water->cell_size, 1 / scene->tick_rate);
    if (steps > (double)STEP_LIMIT)
        cursor_error(
            object,
            "beside land or props its ripples need a tick split into %.15g steps, more than the limit of %d; "
            "lower cells or surface_tension, or raise tick_rate",
            steps, STEP_LIMIT);
}

static WaterState *create(const Scene *scene, const Water *water)
{
    const DeepSettings *settings = deep_settings(water);
    return windy_create(scene, deep_create(scene, water), settings->surface_tension,
                        (WhitecapSettings){settings->pool.foam_amount, settings->pool.foam_life});
}

const WaterModel DEEP_MODEL = {
    .name = "deep",
    .summary = "flat water whose waves disperse, for rings, wakes and the sea",
    .capabilities = {GEOMETRY_HEIGHT_FIELD, .flow = true, .outline = true, .open_edges = true,
                     .disperses = true},
    .keys = {&KEYS},
    .damping_keys = "friction",
    .check = pool_check_scale,
    .check_in_scene = check_in_scene,
    .create = create,
    .probe = deep_probe,
};
