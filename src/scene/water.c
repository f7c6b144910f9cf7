#include "base/maths.h"
#include "scene/tables.h"

enum { PIXELS_PER_SPRING = 4, PASS_LIMIT = 64 };

static const char *const MODELS[] = {"springs", NULL};
static const char *const ROW_EDGES[] = {"wall", "wrap", NULL};
static const char *const INTEGRATORS[] = {"symplectic", "euler", NULL};
static const char *const COUPLINGS[] = {"both", "velocity", NULL};

static bool is_spring_row(CONDITION_PARAMETERS) { return ((const Water *)item)->model == MODEL_SPRINGS; }

static const Condition SPRINGS = {is_spring_row, "the springs model"};

static void default_row_rect(const Slot *item)
{
    Rect picture = scene_picture_rect(item->reader->scene);
    ((Water *)item->data)->rect = (Rect){0, picture.height / 2, picture.width, picture.height / 2};
}

static void default_spring_count(const Slot *item)
{
    Water *water = item->data;
    double gaps =
        (double)round_count(water->rect.width * item->reader->scene->pixels_per_unit / PIXELS_PER_SPRING);
    water->springs.count = floor_within(gaps + 1, 2, INT32_MAX);
}

#define SPRING_ROW(member, its_kind)                                                                         \
    .key = #member, .kind = &(its_kind), .offset = offsetof(Water, springs.member), .only = &SPRINGS

static const Field FIELDS[] = {
    {NAME_ROW(Water), .compute = name_by_number, .default_help = "water0, water1, ..."},
    {MEMBER(Water, model, KIND_CHOICE), .choices = MODELS, .required = true,
     .help = "How it is simulated: springs is a row of them, seen from the side."},
    {MEMBER(Water, rect, KIND_RECT), .only = &SPRINGS, .unit = UNIT_LENGTH, .compute = default_row_rect,
     .default_help = "the lower half of the picture", .help = "Where it lies. The surface rests at the top."},
    {MEMBER(Water, edges, KIND_CHOICE), .only = &SPRINGS, .choices = ROW_EDGES, .fallback = "\"wall\"",
     .help = "Whether waves bounce off the ends or come in again at the other."},
    {MEMBER(Water, visible, KIND_BOOLEAN), .fallback = "true",
     .help = "If false it is simulated and swallows droplets, but only the droplets are drawn."},
    {MEMBER(Water, material, KIND_OBJECT), .table = &MATERIAL_TABLE, .fallback = "{}",
     .help = "How it looks."},
    {SPRING_ROW(count, KIND_INTEGER), .range = FROM(2, SPRING_LIMIT), .compute = default_spring_count,
     .default_help = "one every 4 px", .help = "Springs from the left edge to the right."},
    {SPRING_ROW(tension, KIND_NUMBER), .unit = UNIT_PER_TICK, .range = ABOVE(0, 4), .fallback = "0.025",
     .help = "Pull of each spring back to rest: low is slow and heavy, high is stiff."},
    {SPRING_ROW(damping, KIND_NUMBER), .unit = UNIT_PER_TICK, .range = FROM(0, 4), .fallback = "0.025",
     .help = "Share of its speed that a spring loses."},
    {SPRING_ROW(spread, KIND_NUMBER), .unit = UNIT_PER_TICK, .range = FROM(0, 100), .fallback = "0.25",
     .help = "Pull between neighbours, which makes waves travel. With the other defaults it is stable up to "
             "0.5."},
    {SPRING_ROW(passes, KIND_INTEGER), .range = FROM(0, PASS_LIMIT), .fallback = "8",
     .help = "Times in a tick that neighbours pull on each other."},
    {SPRING_ROW(integrator, KIND_CHOICE), .choices = INTEGRATORS, .fallback = "\"symplectic\"",
     .help = "Symplectic changes the speed before the height; euler changes the height first."},
    {SPRING_ROW(coupling, KIND_CHOICE), .choices = COUPLINGS, .fallback = "\"both\"",
     .help = "Whether the neighbours' pull changes both height and speed, or the speed alone."},
};

static void check_water(const Slot *item)
{
    Water *water = item->data;
    const Slot *root = item->parent->parent;
    if (!cJSON_IsObject(item->node) || !member_is_sound(item, "rect") || !member_is_sound(root, "size") ||
        !member_is_sound(root, "pixels_per_unit"))
        item->reader->water_unknown = true;
    if (water->model != MODEL_SPRINGS) return;
    for (int side = 1; side < SIDE_COUNT; side++)
        water->edges[side] = water->edges[0];
    springs_check_stability(item);
}

const Table WATER_TABLE = {.noun = "water", TABLE_OF(Water, FIELDS), .check = check_water, .numbered = true};
