/* The table of each noun, and the rows and rules that nouns share. */
#pragma once

#include "scene/kinds.h"

extern const Table SCENE_TABLE, CAMERA_TABLE, BACKGROUND_TABLE, METABALLS_TABLE, WATER_TABLE, MATERIAL_TABLE,
    EMITTER_TABLE, SPLASH_TABLE, BODY_TABLE, PROBE_TABLE, EFFECT_TABLE, LIGHT_TABLE, EXPORT_TABLE;
extern const Table FLOOR_TABLE, MAP_TABLE, OUTLINE_TABLE, FOAM_TABLE, LAYER_TABLE, CROWD_TABLE,
    WAVE_MACHINE_TABLE;
extern const Condition SIDE_VIEW, SPATIAL_VIEWS;
extern const Kind KIND_MAP, KIND_BACKGROUND, KIND_DROPLETS, KIND_EDGES, KIND_LAYER;

enum { FORMAT_VERSION = 1, SPRING_LIMIT = 1000000, CELL_LIMIT = 8192 * 8192, STEP_LIMIT = 10000 };

#define DEFAULT_FLAT_RECT ((Rect){0, 0, 10, 10})

#define NAME_ROW(Type) MEMBER(Type, name, KIND_NAME), .help = "Its name in references, output and --set."
#define WATER_ROW(Type) MEMBER(Type, water, KIND_REFERENCE), .table = &WATER_TABLE
#define MAP_ROW(Type, member) MEMBER(Type, member, KIND_MAP), .table = &MAP_TABLE, .range = ANY_COORDINATE
#define DROPLETS_ROW(Type)                                                                                   \
    MEMBER(Type, droplets, KIND_DROPLETS),                                                                   \
        .fallback = "true", .help = "Whether it throws droplets, or the emitter whose look they take."

/* The view that the unread scene will have. Where its first water and its camera disagree, the water wins. */
View view_foresee(const cJSON *root);

/* The default name in a table that is `numbered`. */
void name_by_number(const Slot *item);

/* The picture, in the side view's units. */
static inline Rect scene_picture_rect(const Scene *scene)
{
    return (Rect){0, 0, scene->size[0] / scene->pixels_per_unit, scene->size[1] / scene->pixels_per_unit};
}

/* When the world begins. Subtracting from zero avoids -0. */
static inline double scene_beginning(const Scene *scene) { return 0 - scene->warmup; }

/* Points `water` at the water under the item's `x` and `y`, or checks that the one it names is there. */
void water_locate(const Slot *item, double x, double y, Reference *water);
/* Whether some of the rect is over water. */
bool water_meets_rect(const Water *water, Rect rect);
/* Refuses spring constants under which some wave would grow. */
void springs_check_stability(const Slot *item);
/* Refuses a grid whose tick would have to be split into too many steps. */
void grid_check_steps(const Slot *item);
/* Refuses a pool whose numbers the solvers could not hold. */
void pool_check(const Slot *item);
/* The steps a tick that the fastest wave in the initial state needs, were the pool deeper by so much. */
double pool_steps_needed(const Scene *scene, const Water *water, double added_depth);
/* Refuses gravity that no pool can have, and pools whose tick needs too many steps. */
void pools_check_steps(const Slot *root);
/* Gives each pool its `shore`, unless some water is at fault. Only the first call does anything. */
void shores_finish(const Slot *root);
/* The water that the slot lies inside. */
const Water *slot_water(const Slot *slot);
/* Gives each map that has a file or shape its value for every cell, unless the scene is refused. */
void maps_finish(const Slot *root);
/* Gives each flat water that has no `freeboard` its default. */
void freeboards_finish(Scene *scene);
/* The limits that span items: frames, ticks, springs and live particles. */
void scene_check_limits(const Slot *root);
/* Refuses a loop that is not whole in ticks and frames, and what cannot repeat with it. */
void loop_check(const Slot *root);
/* Refuses keys that outlast a loop, or that would jump at its seam. Each is `count` numbers, its time first.
 */
void loop_check_closes(const Slot *item, const char *key, const double *first, const double *last,
                       size_t count);

#define CONDITION_PARAMETERS                                                                                 \
    const Scene *scene __attribute__((unused)), const void *item __attribute__((unused))
