#include "load/keys/schemas.h"
#include "load/load_state.h"
#include "load/origin.h"
#include "load/validate/rules.h"
#include "scene/filling.h"

#define LARGEST_EXACT_INTEGER 9007199254740991.0

static void default_fps(const FieldCursor *object)
{
    Scene *scene = object->data;
    scene->fps = scene->tick_rate;
}

static bool has_palette(CONDITION_PARAMETERS) { return palette_is_given(&scene->palette); }

static const Condition WITH_PALETTE = {has_palette, "scenes with a palette"};

static const char *default_antialias(const void *scene)
{
    return has_palette(scene, NULL) ? "false" : "true";
}

static const char *const SETTINGS[] = {"garden", "plain", "tank", "none", NULL};

static bool is_top_view(CONDITION_PARAMETERS) { return scene->camera.view == VIEW_TOP; }
static bool is_perspective(CONDITION_PARAMETERS) { return scene->camera.view == VIEW_PERSPECTIVE; }

static const Condition TOP_VIEW = {is_top_view, "the top view"};
static const Condition PERSPECTIVE_VIEW = {is_perspective, "the perspective view"};

#define LIST_ROW(member, its_schema) MEMBER(Scene, member, TYPE_LIST), .table = &(its_schema)

static void default_waterline(const FieldCursor *object) { ((Scene *)object->data)->waterline = INFINITY; }

/* A list comes after those that its items name. */
static const Field FIELDS[] = {
    {.key = "$schema",
     .type = &TYPE_TEXT,
     .offset = offsetof(Scene, schema),
     .annotation = true,
     .help = "Free text; editors take it as the path of the JSON Schema."},
    {MEMBER(Scene, version, TYPE_INTEGER), .range = FROM(1, FORMAT_VERSION), .default_json = "1",
     .help = "Version of the scene format."},
    {MEMBER(Scene, description, TYPE_TEXT), .annotation = true, .help = "Free text."},
    {MEMBER(Scene, seed, TYPE_LONG_INTEGER), .range = FROM(-LARGEST_EXACT_INTEGER, LARGEST_EXACT_INTEGER),
     .default_json = "0", .help = "Seed for every random choice."},
    {MEMBER(Scene, size, TYPE_INTEGER_PAIR), .look = true, .unit = UNIT_PIXELS,
     .range = FROM(1, IMAGE_SIDE_LIMIT), .default_json = "[800, 480]",
     .help = "Width and height of the picture."},
    {MEMBER(Scene, pixels_per_unit, TYPE_NUMBER), .only = &SIDE_VIEW, .range = FROM(1e-3, 1e5),
     .default_json = "1", .help = "Pixels in one world unit: 40 makes the default picture 20 units wide."},
    {MEMBER(Scene, tick_rate, TYPE_NUMBER), .unit = UNIT_PER_SECOND, .range = FROM(1e-3, 1e9),
     .default_json = "60", .help = "Simulation steps (ticks) per second; it may be fractional."},
    {MEMBER(Scene, fps, TYPE_NUMBER), .unit = UNIT_PER_SECOND, .range = FROM(1e-3, 1e9),
     .compute = default_fps, .default_help = "tick_rate",
     .help = "Frames per second. It never changes the simulation."},
    {MEMBER(Scene, duration, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ABOVE(0, MAX_SECONDS),
     .default_json = "3", .help = "Length of the sequence."},
    {MEMBER(Scene, time_scale, TYPE_NUMBER), .range = ABOVE(0, 1e6), .default_json = "1",
     .help = "Seconds simulated in each second of the sequence: 0.25 is slow motion."},
    {MEMBER(Scene, warmup, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = FROM(0, MAX_SECONDS),
     .default_json = "0", .help = "Time simulated before frame 0."},
    {MEMBER(Scene, loop, TYPE_BOOLEAN), .default_json = "false",
     .help = "Everything repeats, so that the frame after the last would be frame 0."},
    {MEMBER(Scene, palette, TYPE_PALETTE), .look = true, .table = &PALETTE_SCHEMA, .default_help = "none",
     .help = "The only colors of the color pass, whose alpha is then 0 or 255."},
    {MEMBER(Scene, dither, TYPE_NUMBER), .look = true, .only = &WITH_PALETTE, .range = FROM(0, 1),
     .default_json = "0",
     .help = "How much of the step between two of the palette's colors is an ordered pattern of both."},
    {MEMBER(Scene, antialias, TYPE_BOOLEAN), .look = true, .choose = default_antialias,
     .default_help = "true, or false with a palette", .help = "False gives hard edges, for pixel art."},
    {MEMBER(Scene, background, TYPE_BACKGROUND), .look = true, .table = &BACKGROUND_SCHEMA,
     .default_json = "\"sky\"", .help = "What lies behind everything."},
    {LIST_ROW(water, WATER_SCHEMA), .default_json = "[]", .help = "The bodies of liquid."},
    {MEMBER(Scene, setting, TYPE_CHOICE), .look = true, .only = &VIEWS_3D, .choices = SETTINGS,
     .default_json = "\"garden\"", .help = "What surrounds the water in the perspective view."},
    {MEMBER(Scene, camera, TYPE_OBJECT), .look = true, .table = &CAMERA_SCHEMA, .default_json = "{}",
     .help = "What the picture shows."},
    {MEMBER(Scene, deck, TYPE_OBJECT), .look = true, .only = &VIEWS_3D, .table = &DECK_SCHEMA,
     .default_json = "{}", .help = "How the deck round a pool looks, or a tank's rim and cut faces."},
    {MEMBER(Scene, ground, TYPE_OBJECT), .look = true, .only = &PERSPECTIVE_VIEW, .table = &GROUND_SCHEMA,
     .default_json = "{}", .help = "How the ground beyond the deck or bank looks."},
    {MEMBER(Scene, ground, TYPE_OPTIONAL_GROUND), .look = true, .only = &TOP_VIEW, .table = &GROUND_SCHEMA,
     .default_help = "none: the deck or bank goes on",
     .help = "How the ground beyond the deck or bank looks."},
    {MEMBER(Scene, gravity, TYPE_NUMBER), .unit = UNIT_ACCELERATION, .range = ANY_COORDINATE,
     .default_json = "1080", .default_json_3d = "9.81",
     .help = "Downward pull on particles, bodies and pools."},
    {MEMBER(Scene, waterline, TYPE_OPTIONAL_NUMBER), .look = true, .position = POSITION_Y, .only = &SIDE_VIEW,
     .unit = UNIT_LENGTH, .range = ANY_COORDINATE, .compute = default_waterline, .default_help = "none",
     .help =
         "The y beneath which no liquid, particle or body is drawn, so that a splash sits on a game's own "
         "water."},
    {MEMBER(Scene, metaballs, TYPE_OBJECT), .look = true, .table = &METABALLS_SCHEMA, .default_json = "{}",
     .help = "How droplets merge with each other and with the surface."},
    {LIST_ROW(solids, SOLID_SCHEMA), .only = &SIDE_VIEW, .default_json = "[]",
     .help = "The level: what stops liquid, droplets and rigid bodies."},
    {LIST_ROW(emitters, EMITTER_SCHEMA), .default_json = "[]",
     .help = "Sources of particles: fountains, rain, spray."},
    {LIST_ROW(sources, SOURCE_SCHEMA), .default_json = "[]",
     .help = "Taps and drains, which add volume to a liquid or a pool, or take it away."},
    {LIST_ROW(splashes, SPLASH_SCHEMA), .default_json = "[]",
     .help = "Impulses that push the water at set times."},
    {LIST_ROW(bodies, BODY_SCHEMA), .default_json = "[]",
     .help = "Solid objects that fall, splash, and float or sink."},
    {LIST_ROW(props, PROP_SCHEMA), .only = &VIEWS_3D, .default_json = "[]",
     .help = "Meshes that stand still: a jetty, a ladder, a level."},
    {LIST_ROW(crowds, CROWD_SCHEMA), .default_json = "[]",
     .help = "Swimmers who wander, dive and splash in flat water."},
    {LIST_ROW(wave_machines, WAVE_MACHINE_SCHEMA), .default_json = "[]",
     .help = "Sources of regular waves in a pool."},
    {LIST_ROW(effects, EFFECT_SCHEMA), .look = true, .default_json = "[]",
     .help = "Post-processing effects, applied in order: refraction, haze, foam, reflections."},
    {LIST_ROW(layers, PICTURE_LAYER_SCHEMA), .look = true, .default_json = "[]",
     .help = "Pictures behind and in front of the water in the side and top views, from back to front."},
    {MEMBER(Scene, clip, TYPE_CLIP), .look = true, .table = &CLIP_SCHEMA, .default_help = "none",
     .help = "The only part of the world in which the side and top views draw water and droplets."},
    {LIST_ROW(probes, PROBE_SCHEMA), .default_json = "[]",
     .help = "Points whose water height is recorded in metrics.csv."},
    {LIST_ROW(lights, LIGHT_SCHEMA), .look = true, .default_json = "[{\"type\": \"sun\"}]",
     .help = "The suns and point lights. An empty list means no lights. Under an HDR sky the default is an "
             "empty list, and the sky's sun shines unless the list has a sun."},
    {MEMBER(Scene, export, TYPE_OBJECT), .look = true, .table = &EXPORT_SCHEMA, .default_json = "{}",
     .help = "How the data passes are encoded."},
};

const Synonym SCENE_SYNONYMS[] = {{"swimmers", "crowds"}, {"particles", "emitters"}, {"pools", "water"},
                                  {"radius", "size"},     {"diameter", "size"},      {"depth", "bed"},
                                  {"type", "model"},      {"type", "shape"},         {NULL, NULL}};

static void locate_items(const FieldCursor *root)
{
    /* Each item may be held against every water, which a scene that is refused anyway should not wait for. */
    enum { QUICK_WATERS = 256 };
    Reader *reader = root->reader;
    if (reader->discarded && reader->scene->water.count > QUICK_WATERS) return;
    cursor_each_item(root, "wave_machines", wave_machine_check_steps);
    shores_finish(root);
    cursor_each_item(root, "splashes", splash_locate);
    cursor_each_item(root, "probes", probe_locate);
    solids_check(root);
    cursor_each_item(root, "sources", source_locate);
    cursor_each_item(root, "sources", source_warn_if_endless);
    cursor_each_item(root, "emitters", emitter_warn_if_endless);
    cursor_each_item(root, "wave_machines", wave_machine_locate);
}

static void check_outline(Reader *reader)
{
    const SceneSource *source = reader->load->source;
    if (!source->check || reader_has_errors(reader)) return;
    source->check(source->check_context, reader->scene, &reader->load->refusals);
    if (reader->load->refusals.errors) reader->discarded = true;
}

static void finish_scene(const FieldCursor *root)
{
    cJSON nothing = {.type = cJSON_Object};
    Scene *scene = root->data;
    object_read(&(FieldCursor){.reader = root->reader, .node = &nothing, .data = &scene->plain_water},
                &MATERIAL_SCHEMA);
    background_finish(root);
    scene_check_limits(root);
    loop_check(root);
    layers_warn_if_unseen(root);
    cursor_each_item(root, "water", water_check_in_scene);
    check_outline(root->reader);
    locate_items(root);
    maps_finish(root);
    if (root->reader->discarded) return;
    pools_mark_filled(scene);
    freeboards_finish(scene);
    export_finish((FieldCursor[]){cursor_member(root, "export")});
    cursor_each_item(root, "water", water_warn_if_dry);
    cursor_each_item(root, "water", edges_check_walls);
    origin_warn_if_scattered(root);
}

ObjectSchema SCENE_SCHEMA = {.noun = "scene", SCHEMA_OF(Scene, FIELDS), .check = finish_scene};
