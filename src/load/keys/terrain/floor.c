/* What covers a bed, the deck and the ground. */
#include "load/keys/schemas.h"

static const char *const PATTERNS[] = {"tiles", "sand", "pebbles", "plain", NULL};
static const char *const DRY_PATTERNS[] = {"tiles", "sand", "pebbles", "plain", "paving", "lawn", NULL};

static void default_pattern(const FieldCursor *object)
{
    const Water *water = object->parent->data;
    ((Floor *)object->data)->pattern = water->bed.highest > water->level ? FLOOR_SAND : FLOOR_TILES;
}

static const char *pattern_color(const void *object)
{
    static const char *const COLORS[] = {
        [FLOOR_TILES] = "\"#d6eef2\"", [FLOOR_SAND] = "\"#f4e7c8\"",   [FLOOR_PEBBLES] = "\"#efe7da\"",
        [FLOOR_PLAIN] = "\"#ffffff\"", [FLOOR_PAVING] = "\"#dcd2c2\"", [FLOOR_LAWN] = "\"#7e9356\""};
    const Floor *floor = object;
    return COLORS[floor->image.path ? FLOOR_PLAIN : floor->pattern];
}

static const char *pattern_scale(const void *object)
{
    switch (((const Floor *)object)->pattern) {
    case FLOOR_TILES: return "2";
    case FLOOR_PAVING: return "3.6";
    case FLOOR_LAWN: return "5";
    default: return "4";
    }
}

#define IMAGE_ROW MEMBER(Floor, image, TYPE_IMAGE), .help = "A picture repeated in place of the pattern."
#define COLOR_ROW                                                                                            \
    MEMBER(Floor, color, TYPE_COLOR), .default_help = "the pattern's, or white with an image",               \
                                      .help = "Tints the pattern or image."
#define SCALE_ROW                                                                                            \
    MEMBER(Floor, scale, TYPE_NUMBER), .unit = UNIT_METRES, .range = ANY_SIZE, .choose = pattern_scale,      \
                                       .help = "Width of one repeat."
#define DRY_SCALES "2 for tiles, 3.6 for paving, 5 for lawn, otherwise 4"

static const Field FIELDS[] = {
    {MEMBER(Floor, pattern, TYPE_CHOICE), .choices = PATTERNS, .compute = default_pattern,
     .default_help = "tiles, or sand if any of the bed stands above the level",
     .help = "What covers the bed."},
    {IMAGE_ROW},
    {COLOR_ROW, .choose = pattern_color},
    {SCALE_ROW, .default_help = "2 for tiles, otherwise 4"},
};

const ObjectSchema FLOOR_SCHEMA = {.noun = "floor", SCHEMA_OF(Floor, FIELDS)};

static void default_dry_pattern(const FieldCursor *object, FloorPattern in_garden)
{
    bool is_garden = scene_setting(object->reader->scene) == SETTING_GARDEN;
    ((Floor *)object->data)->pattern = is_garden ? in_garden : FLOOR_PLAIN;
}

static void default_deck_pattern(const FieldCursor *object) { default_dry_pattern(object, FLOOR_PAVING); }
static void default_ground_pattern(const FieldCursor *object) { default_dry_pattern(object, FLOOR_LAWN); }

static bool is_bare(const Floor *floor) { return floor->pattern == FLOOR_PLAIN && !floor->image.path; }

static const char *deck_color(const void *deck)
{
    return is_bare(deck) ? "\"#e6e2da\"" : pattern_color(deck);
}

static const char *ground_color(const void *ground)
{
    return is_bare(ground) ? "\"#b4b6ba\"" : pattern_color(ground);
}

static const Field DECK_FIELDS[] = {
    {MEMBER(Floor, pattern, TYPE_CHOICE), .choices = DRY_PATTERNS, .compute = default_deck_pattern,
     .default_help = "paving in a garden, otherwise plain", .help = "What covers the deck."},
    {IMAGE_ROW},
    {COLOR_ROW, .choose = deck_color},
    {SCALE_ROW, .default_help = DRY_SCALES},
};

const ObjectSchema DECK_SCHEMA = {.noun = "deck", SCHEMA_OF(Floor, DECK_FIELDS)};

static const Field GROUND_FIELDS[] = {
    {MEMBER(Floor, pattern, TYPE_CHOICE), .choices = DRY_PATTERNS, .compute = default_ground_pattern,
     .default_help = "lawn in a garden, otherwise plain", .help = "What covers the ground."},
    {IMAGE_ROW},
    {COLOR_ROW, .choose = ground_color},
    {SCALE_ROW, .default_help = DRY_SCALES},
};

const ObjectSchema GROUND_SCHEMA = {.noun = "ground", SCHEMA_OF(Floor, GROUND_FIELDS)};

static bool read_ground(const FieldCursor *cursor) { return TYPE_OBJECT.read(cursor); }

static cJSON *write_ground(WRITE_PARAMETERS)
{
    return ((const Floor *)data)->scale > 0 ? TYPE_OBJECT.write(scene, field, data) : NULL;
}

static cJSON *describe_ground(const Field *field) { return TYPE_OBJECT.schema(field); }

const FieldType TYPE_OPTIONAL_GROUND = {"object", read_ground, write_ground, describe_ground};
