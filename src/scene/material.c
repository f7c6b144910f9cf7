#include "scene/tables.h"

static const char *const PRESETS[] = {"water", "acid", "lava", "oil", "jello", NULL};
static const char *const SHADINGS[] = {"lit", "bevel", "flat", NULL};

/* Defaults, as JSON. */
typedef struct {
    const char *top_color, *bottom_color, *refraction, *gloss, *glow;
} Look;

static const Look LOOKS[] = {
    [PRESET_WATER] = {"\"#14b2eec0\"", "\"#04286cf4\"", "1", "1", "0"},
    [PRESET_ACID] = {"\"#a6f52ad0\"", "\"#1c6b12f5\"", "0.8", "0.9", "0.35"},
    [PRESET_LAVA] = {"\"#ffb21eff\"", "\"#8f1004ff\"", "0", "0.35", "1"},
    [PRESET_OIL] = {"\"#2b2218f8\"", "\"#050403ff\"", "0.4", "1.6", "0"},
    [PRESET_JELLO] = {"\"#ff4f78c8\"", "\"#a00c3ceb\"", "1.6", "1.3", "0.1"},
};

static const Look *look_of(const Material *material) { return &LOOKS[material->preset]; }

static const char *preset_top_color(const void *item) { return look_of(item)->top_color; }
static const char *preset_bottom_color(const void *item) { return look_of(item)->bottom_color; }
static const char *preset_refraction(const void *item) { return look_of(item)->refraction; }
static const char *preset_gloss(const void *item) { return look_of(item)->gloss; }
static const char *preset_glow(const void *item) { return look_of(item)->glow; }

#define PRESET_ROW(member, kind)                                                                             \
    MEMBER(Material, member, kind), .choose = preset_##member, .default_help = "the preset's"

static const Field FIELDS[] = {
    {MEMBER(Material, preset, KIND_CHOICE), .choices = PRESETS, .fallback = "\"water\"",
     .help = "Sets the defaults of the other keys. It changes the look, never the motion."},
    {MEMBER(Material, shading, KIND_CHOICE), .choices = SHADINGS, .fallback = "\"lit\"",
     .help = "Lit has highlights and refraction, bevel a light and a dark edge, and flat the colors alone."},
    {PRESET_ROW(top_color, KIND_COLOR), .help = "Color at the surface, and of droplets."},
    {PRESET_ROW(bottom_color, KIND_COLOR), .help = "Color at the bottom of the rect."},
    {PRESET_ROW(refraction, KIND_NUMBER), .range = FROM(0, 10),
     .help = "How much lit liquid bends light: 0 not at all, 1 as water does."},
    {PRESET_ROW(gloss, KIND_NUMBER), .range = FROM(0, 10),
     .help = "Strength of lit liquid's highlights and reflections."},
    {PRESET_ROW(glow, KIND_NUMBER), .range = FROM(0, 10), .help = "Light that lit liquid gives off itself."},
};

const Table MATERIAL_TABLE = {.noun = "material", TABLE_OF(Material, FIELDS)};
