/* A scene: complete, checked and constant. Every default is filled in, in world units, and every name
 * is resolved to an index. The field tables describe each key. */
#pragma once

#include <stdatomic.h>

#include "base/memory.h"
#include "scene/body.h"
#include "scene/camera.h"
#include "scene/disturbances.h"
#include "scene/effect.h"
#include "scene/hdr_sky.h"
#include "scene/layers.h"
#include "scene/light.h"
#include "scene/setting.h"
#include "scene/solid.h"
#include "scene/water.h"

enum { PARTICLE_LIMIT = 10000000 };

#define DEFAULT_THRESHOLD (175.0 / 255)

/* A picture or map that the scene reads. */
typedef struct {
    const char *name; /* as written */
    const char *path; /* from the current folder */
    uint64_t hash;    /* of its bytes */
    bool look;        /* every key that names it is only the look */
} NamedFile;

typedef enum { BACKGROUND_SKY, BACKGROUND_COLOR, BACKGROUND_GRADIENT, BACKGROUND_IMAGE } BackgroundKind;

typedef struct {
    BackgroundKind kind;
    Color colors[2]; /* top and bottom; equal for one colour, and all zero for "transparent" */
    ImageFile image;
    double angle, intensity; /* of `hdr` */
    const HdrSky *hdr;       /* from an image of floats, and then the kind is BACKGROUND_SKY; or NULL */
} Background;

typedef struct {
    const char *name;
    Reference water; /* always has an index */
    double x, y;
} Probe;

typedef struct {
    double threshold, fuse;
} Metaballs;

typedef enum { NORMALS_OPENGL, NORMALS_DIRECTX } NormalConvention;

extern const char *const NORMAL_CONVENTION_NAMES[];

/* The point of a frame that a game places and turns it by. */
typedef struct {
    double at[2]; /* fractions of the whole frame, from its top left */
    bool is_set;
} Pivot;

#define MAX_PIVOT 100

typedef struct {
    NormalConvention normals;
    bool terrain; /* the height pass shows the bed where there is no water */
    double height_range[2];
    double flow_range;
    double displacement_range[2], z_depth_range[2], motion_range[2];
    Pivot pivot;
} Export;

typedef struct {
    int version;
    const char *description, *schema;
    int64_t seed;
    int size[2];
    double pixels_per_unit;
    double fps, duration, tick_rate, time_scale, warmup;
    double gravity;
    double waterline; /* the y beneath which only solids and the background are drawn; INFINITY for none */
    bool loop, antialias;
    ScenePalette palette;
    double dither;
    Background background;
    Camera camera;
    Setting setting;
    Floor deck, ground; /* in the top view, a ground that is not given has a scale of 0 */
    Metaballs metaballs;
    Export export;
    LIST_OF(Water) water;
    LIST_OF(Solid) solids;
    LIST_OF(WaterSource) sources;
    LIST_OF(Splash) splashes;
    LIST_OF(Emitter) emitters;
    LIST_OF(Body) bodies;
    LIST_OF(Prop) props;
    LIST_OF(Crowd) crowds;
    LIST_OF(WaveMachine) wave_machines;
    LIST_OF(Probe) probes;
    LIST_OF(Light) lights;
    LIST_OF(Effect) effects;
    LIST_OF(PictureLayer) layers;
    Clip clip;

    /* A scene far from (0, 0, 0) is held relative to this point; see load/origin.h. */
    Vector origin;
    struct cJSON *unmoved;             /* such a scene, resolved, in the user's coordinates; otherwise NULL */
    struct cJSON *unmoved_differences; /* the same without its defaults */

    Material plain_water;     /* what droplets show when the scene has no water */
    const char *path;         /* of the scene's own file; NULL for standard input */
    LIST_OF(NamedFile) files; /* each name once, in the order of reading */
    uint64_t files_hash;      /* over the bytes of every file that the scene names */
    atomic_int *shares;       /* its owners besides the first; see scene_share */
    Arena arena;
} Scene;

/* Whether its world is 3D, with height fields for water, as in the top and perspective views. */
static inline bool scene_is_3d(const Scene *scene) { return scene->camera.view != VIEW_SIDE; }

/* The top view keeps its `setting` only to switch views. */
static inline Setting scene_setting(const Scene *scene)
{
    return scene->camera.view == VIEW_PERSPECTIVE ? scene->setting : SETTING_GARDEN;
}
