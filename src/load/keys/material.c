#include "load/keys/schemas.h"

#define CROWD_DETAIL 0.7

static const char *const CHANNELS[] = {"rgb", "rg", "ra", "ag", NULL};
static const char *const PRESETS[] = {"water", "acid", "lava", "oil", "jello", NULL};
static const char *const SHADINGS[] = {"lit", "bevel", "flat", "toon", NULL};

/* Defaults, as JSON. */
typedef struct {
    const char *top_color, *bottom_color, *refraction, *gloss, *glow, *clarity;
} PresetDefaults;

static const PresetDefaults PRESET_DEFAULTS[] = {
    [PRESET_WATER] = {"\"#14b2eec0\"", "\"#04286cf4\"", "1", "1", "0", "8"},
    [PRESET_ACID] = {"\"#a6f52ad0\"", "\"#1c6b12f5\"", "0.8", "0.9", "0.35", "1.5"},
    [PRESET_LAVA] = {"\"#ffb21eff\"", "\"#8f1004ff\"", "0", "0.35", "1", "0.01"},
    [PRESET_OIL] = {"\"#2b2218f8\"", "\"#050403ff\"", "0.4", "1.6", "0", "0.02"},
    [PRESET_JELLO] = {"\"#ff4f78c8\"", "\"#a00c3ceb\"", "1.6", "1.3", "0.1", "1.6"},
};

static const PresetDefaults *defaults_of(const Material *material)
{
    return &PRESET_DEFAULTS[material->preset];
}

static const char *preset_top_color(const void *object) { return defaults_of(object)->top_color; }
static const char *preset_bottom_color(const void *object) { return defaults_of(object)->bottom_color; }
static const char *preset_refraction(const void *object) { return defaults_of(object)->refraction; }
static const char *preset_gloss(const void *object) { return defaults_of(object)->gloss; }
static const char *preset_glow(const void *object) { return defaults_of(object)->glow; }
static const char *preset_clarity(const void *object) { return defaults_of(object)->clarity; }

static const Field DETAIL_FIELDS[] = {
    {MEMBER(Detail, strength, TYPE_NUMBER), .range = FROM(0, 100), .default_json = "1",
     .help = "Multiplies their slopes. With crowds, the perspective view's default is 0.7."},
    {MEMBER(Detail, scale, TYPE_NUMBER), .unit = UNIT_METRES, .range = ANY_SIZE, .default_json = "4",
     .help = "Width of one repeat."},
    {MEMBER(Detail, pan, TYPE_VECTOR_2), .unit = UNIT_METRES_PER_SECOND, .range = ANY_COORDINATE,
     .default_json = "[0, 0]", .help = "Velocity at which they scroll. A pool's current adds to it."},
    {MEMBER(Detail, image, TYPE_IMAGE), .default_help = "built-in wavelets",
     .help = "A normal map that tiles, with green up the picture, as OpenGL has it."},
    {MEMBER(Detail, channels, TYPE_CHOICE), .choices = CHANNELS, .default_json = "\"rgb\"",
     .help = "The image's channels that hold x, y and z. With only two, z is rebuilt from them."},
};

/* The first row is enough to tell, since no true normal has a blue of 0. */
static void check_detail(const FieldCursor *object)
{
    const Detail *detail = object->data;
    const Image *image = &detail->image.image;
    if (!image->samples || detail->channels != NORMAL_MAP_RGB || !member_is_valid(object, "channels")) return;
    for (size_t x = 0; x < (size_t)image->shape.width; x++)
        if (image->samples[4 * x + 2] > 0) return;
    cursor_warning((FieldCursor[]){cursor_member(object, "image")},
                   "its blue holds no z, so its slopes come out too steep; set \"channels\" to \"rg\"");
}

static const ObjectSchema DETAIL_SCHEMA = {
    .noun = "detail", SCHEMA_OF(Detail, DETAIL_FIELDS), .check = check_detail};

static const char *preset_tones(const void *object)
{
    static const char *const TONES[] = {
        [PRESET_WATER] = "[\"#1659b8\", \"#1f86e0\", \"#38b6f5\", \"#93e4ff\", \"#ffffff\"]",
        [PRESET_ACID] = "[\"#23761f\", \"#4aa824\", \"#86dc2c\", \"#c9f75a\", \"#f8ffd6\"]",
        [PRESET_LAVA] = "[\"#8f1a10\", \"#d63c12\", \"#fb7a1a\", \"#ffbd33\", \"#fff3a8\"]",
        [PRESET_OIL] = "[\"#0b0910\", \"#18141f\", \"#2a2433\", \"#4d4560\", \"#aaa3c2\"]",
        [PRESET_JELLO] = "[\"#9c1247\", \"#d42a5f\", \"#ff5580\", \"#ff9db4\", \"#fff0f3\"]",
    };
    return TONES[((const Material *)object)->preset];
}

static bool is_orthographic(CONDITION_PARAMETERS) { return scene->camera.view != VIEW_PERSPECTIVE; }
static bool is_toon(CONDITION_PARAMETERS) { return ((const Material *)object)->shading == SHADING_TOON; }

static const Condition SIDE_AND_TOP = {is_orthographic, "the side and top views"};
static const Condition TOON = {is_toon, "\"shading\": \"toon\""};

static const Field STROKE_FIELDS[] = {
    {MEMBER(Stroke, width, TYPE_NUMBER), .unit = UNIT_LENGTH, .range = ANY_EXTENT, .default_json = "1",
     .default_json_3d = "0.03",
     .help = "0 for none. Without antialias it is whole pixels, and at least one."},
    {MEMBER(Stroke, color, TYPE_COLOR), .default_json = "\"#10204a\"", .help = "Color of the line."},
};

static const ObjectSchema STROKE_SCHEMA = {.noun = "outline stroke", SCHEMA_OF(Stroke, STROKE_FIELDS)};

#define PRESET_ROW(member, its_type)                                                                         \
    MEMBER(Material, member, its_type), .choose = preset_##member, .default_help = "the preset's"

static const Field FIELDS[] = {
    {MEMBER(Material, preset, TYPE_CHOICE), .choices = PRESETS, .default_json = "\"water\"",
     .help = "Sets the defaults of the other keys. It changes the look, never the motion."},
    {MEMBER(Material, shading, TYPE_CHOICE), .only = &SIDE_AND_TOP, .choices = SHADINGS,
     .default_json = "\"lit\"",
     .help = "Lit has highlights and refraction, bevel a light and a dark edge, flat the colors alone, "
             "and toon flat bands of `tones`. The top view has lit and toon."},
    {PRESET_ROW(tones, TYPE_TONES), .only = &TOON,
     .help = "The only colors of the liquid, from dark to light; the last is for highlights and foam."},
    {MEMBER(Material, band_width, TYPE_NUMBER), .only = &TOON, .unit = UNIT_LENGTH, .range = ANY_SIZE,
     .default_json = "4", .default_json_3d = "0.08",
     .help = "Width of the light and the shadow along an edge, and of the foam on a surface or a shore."},
    {MEMBER(Material, outline, TYPE_OBJECT), .only = &SIDE_AND_TOP, .table = &STROKE_SCHEMA,
     .default_json = "{\"width\": 0}", .help = "A line round the outside of the liquid and its droplets."},
    {PRESET_ROW(top_color, TYPE_COLOR), .help = "Color at the surface, and of droplets."},
    {PRESET_ROW(bottom_color, TYPE_COLOR), .help = "Color at the bottom of the rect, or of deep flat water."},
    {PRESET_ROW(refraction, TYPE_NUMBER), .range = FROM(0, 10),
     .help =
         "How much the liquid bends light: 0 not at all, 1 as water does. Bevel and flat shading ignore it."},
    {PRESET_ROW(gloss, TYPE_NUMBER), .range = FROM(0, 10),
     .help = "Strength of highlights and reflections; bevel and flat shading ignore it."},
    {PRESET_ROW(glow, TYPE_NUMBER), .range = FROM(0, 10),
     .help = "Light that the liquid emits; bevel and flat shading ignore it."},
    {PRESET_ROW(clarity, TYPE_NUMBER), .only = &VIEWS_3D, .unit = UNIT_METRES, .range = ANY_SIZE,
     .help = "Distance through the liquid at which white light becomes top_color: low is murky."},
    {MEMBER(Material, detail, TYPE_OBJECT), .only = &VIEWS_3D, .table = &DETAIL_SCHEMA,
     .default_json = "{\"strength\": 0}", .help = "Fine ripples that are drawn but not simulated."},
};

/* Seen from close by, a busy pool has ripples finer than its cells. The crowds are not read yet. */
static void add_detail_for_crowds(const FieldCursor *object)
{
    const Reader *reader = object->reader;
    const cJSON *crowds = json_member(reader->json->root, "crowds");
    if (reader->scene->camera.view != VIEW_PERSPECTIVE || !crowds || !crowds->child) return;
    if (!json_member(json_member(object->node, "detail"), "strength"))
        ((Material *)object->data)->detail.strength = CROWD_DETAIL;
}

static void check_material(const FieldCursor *object)
{
    Shading shading = ((const Material *)object->data)->shading;
    if (scene_is_3d(object->reader->scene) && (shading == SHADING_BEVEL || shading == SHADING_FLAT))
        MEMBER_ERROR(object, "shading", "\"%s\" applies only to the side view; use \"lit\" or \"toon\"",
                     SHADINGS[shading]);
    add_detail_for_crowds(object);
}

const ObjectSchema MATERIAL_SCHEMA = {
    .noun = "material", SCHEMA_OF(Material, FIELDS), .check = check_material};
