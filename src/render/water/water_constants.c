#include "render/water/water_constants.h"

#include "render/texture/procedural.h"

#include "render/water/froth_texture.h"
#include "render/water/river_bed.h"
#include "scene/repeats.h"

static const double MIN_FOAM_SCALE = 2, CRUST_SCALE = 7.8; /* metres */
static const float PATIO_WIDTH = 3.5f;                     /* metres */

typedef struct {
    MipTexture painted[PATTERN_COUNT], froth[FROTH_KINDS];
    bool unseen; /* no colour will be drawn, so a plain one will do for all */
    ThreadPool *pool;
    Arena *arena;
} PatternCache;

static MipTexture built_in(PatternCache *cache, PatternKind kind)
{
    if (cache->unseen) kind = PATTERN_PLAIN;
    if (!cache->painted[kind].texels) cache->painted[kind] = pattern_paint(kind, cache->pool, cache->arena);
    return cache->painted[kind];
}

static MipTexture froth_texture(PatternCache *cache, FrothKind kind)
{
    MipTexture foam = built_in(cache, PATTERN_FOAM);
    if (cache->unseen) return foam;
    if (!cache->froth[kind].texels)
        cache->froth[kind] = froth_texture_create(&foam, kind, cache->pool, cache->arena);
    return cache->froth[kind];
}

static TiledMaterial material_for_water(const Water *water, MipTexture texture, LinearColor tint,
                                        double width, double height)
{
    return (TiledMaterial){texture, tint,
                           (float)(1 / repeat_length(width, water->rect.width, water->edges[SIDE_LEFT])),
                           (float)(1 / repeat_length(height, water->rect.height, water->edges[SIDE_TOP]))};
}

static MipTexture texture_of(PatternCache *cache, const Floor *floor)
{
    return floor->image.image.samples ? mip_texture_from_image(&floor->image.image, cache->pool, cache->arena)
                                      : built_in(cache, (PatternKind)floor->pattern);
}

/* Metres along y of one repeat. */
static double repeat_height(const Floor *floor)
{
    const Image *image = &floor->image.image;
    return image->samples ? floor->scale * image->shape.height / image->shape.width : floor->scale;
}

static TiledMaterial floor_material(PatternCache *cache, const Water *water)
{
    const Floor *floor = &water->floor;
    return material_for_water(water, texture_of(cache, floor), linear_from_color(floor->color), floor->scale,
                              repeat_height(floor));
}

static TiledMaterial dry_material(PatternCache *cache, const Floor *floor)
{
    return (TiledMaterial){texture_of(cache, floor), linear_from_color(floor->color),
                           (float)(1 / floor->scale), (float)(1 / repeat_height(floor))};
}

static float mean_depth(const Water *water)
{
    size_t cells = water->bed.values ? (size_t)water->columns * (size_t)water->rows : 1;
    /* A pool that will be filled may have no depth at its level. */
    double top = water->level + (water->level_varies ? water->freeboard : 0), sum = 0;
    for (size_t cell = 0; cell < cells; cell++)
        sum += max_double(top - map_at(&water->bed, cell), 0);
    return (float)(sum / (double)cells);
}

static void set_bounds(WaterConstants *constants, const Scene *scene)
{
    const Water *water = constants->settings;
    Rect rect = water->rect;
    constants->rect = constants->extent =
        (Bounds){(float)rect.x, (float)rect.y, (float)(rect.x + rect.width), (float)(rect.y + rect.height)};
    constants->shore = cell_field_of(constants, water->shore);
    constants->in_tank = scene_setting(scene) == SETTING_TANK;
    if (constants->in_tank) return;
    if (water->edges[SIDE_LEFT] == EDGE_OPEN) constants->extent.left -= UNBOUNDED;
    if (water->edges[SIDE_TOP] == EDGE_OPEN) constants->extent.top -= UNBOUNDED;
    if (water->edges[SIDE_RIGHT] == EDGE_OPEN) constants->extent.right += UNBOUNDED;
    if (water->edges[SIDE_BOTTOM] == EDGE_OPEN) constants->extent.bottom += UNBOUNDED;
    for (int side = 0; side < SIDE_COUNT; side++)
        constants->has_open_edge = constants->has_open_edge || water->edges[side] == EDGE_OPEN;
}

/* Painting the paving takes as long as a frame, so it is left out where water fills every picture. */
static bool may_show_ground(const Scene *scene)
{
    if (scene->camera.view == VIEW_PERSPECTIVE) return true;
    if (scene->background.kind != BACKGROUND_SKY) return false;
    if (scene->water.count != 1 || scene->camera.keyframes.count || clip_is_set(&scene->clip)) return true;
    const Water *water = scene->water.items;
    Rect seen = scene->camera.rect;
    return water->shore || !water->visible || !rect_contains(water->rect, seen.x, seen.y) ||
           !rect_contains(water->rect, seen.x + seen.width, seen.y + seen.height);
}

static const double HIDDEN_DEPTH = 8;       /* in clarities: under a thousandth of the light gets through */
static const float MIN_WAVE_HEIGHT = 1e-4f; /* metres */

static bool hides_bed(const Camera *camera, const WaterConstants *constants)
{
    const Water *water = constants->settings;
    if (camera->view != VIEW_PERSPECTIVE || water->shore || !water->visible || constants->in_tank)
        return false;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (water->edges[side] == EDGE_WALL) return false;
    double lowest = min_double(water->level - constants->wave_height, camera->pose.position.z);
    for (int i = 0; i < camera->keyframes.count; i++)
        lowest = min_double(lowest, camera->keyframes.items[i].pose.position.z);
    double bed = water->bed.values ? cell_field_range(cell_field_of(constants, water->bed.values)).high
                                   : water->bed.constant;
    return lowest - bed > HIDDEN_DEPTH * water->material.clarity;
}

static void add_wind(WaterConstants *constants, const Scene *scene, bool for_color, ThreadPool *pool,
                     Arena *arena)
{
    const Water *water = constants->settings;
    Wind wind = water->layer_factor ? water->layer_wind : water->wind;
    if (!(wind.speed > 0 && scene->gravity > 0)) return;
    if (for_color) constants->ripples = ripple_spectrum_create(scene, water, wind, pool, arena);
    if (water->layer_factor) return;
    WindSpectrum spectrum = wind_spectrum(&wind, scene->gravity);
    constants->downwind = (Vector){cos_turns(wind.direction / 360), sin_turns(wind.direction / 360), 0};
    constants->wave_height = max_float((float)wind_significant_height(&spectrum), MIN_WAVE_HEIGHT);
    constants->is_sea = true;
    constants->bottomless = hides_bed(&scene->camera, constants);
    if (water->material.preset == PRESET_WATER) optics_make_sea(&constants->optics);
}

static void lay_ground(WaterSet *waters, const Scene *scene, PatternCache *cache)
{
    Setting setting = scene_setting(scene);
    waters->paved = waters->count == 0 || !waters->items[0].natural || setting == SETTING_TANK;
    waters->patio = NO_BOUNDS;
    bool endless = false;
    for (const WaterConstants *water = waters->items; water < waters->items + waters->count; water++) {
        Bounds extent = extend_past_wraps(water, water->extent);
        waters->patio =
            bounds_union(waters->patio, (Bounds){extent.left - PATIO_WIDTH, extent.top - PATIO_WIDTH,
                                                 extent.right + PATIO_WIDTH, extent.bottom + PATIO_WIDTH});
        endless = endless || (water->has_open_edge && !water->is_river);
    }
    if (!waters->paved || waters->all_sea) waters->deck = waters->items[0].floor;
    if (!may_show_ground(scene)) return;
    cache->unseen = cache->unseen || waters->all_sea || setting == SETTING_NONE;
    if (waters->paved && !waters->all_sea) {
        waters->deck = dry_material(cache, &scene->deck);
        if (setting == SETTING_GARDEN) waters->grain = built_in(cache, PATTERN_PAVING);
    }
    waters->grassy = scene->ground.pattern == FLOOR_LAWN && !scene->ground.image.path;
    bool all_beach = endless && !waters->paved && waters->count == 1;
    if (scene->ground.scale > 0 && !all_beach) waters->ground = dry_material(cache, &scene->ground);
}

static const double COARSE_CELL = 0.04; /* metres; the foam texture grows with larger cells */
static const double FOAM_SCALE_PER_CELL = 50;

WaterSet water_set_create(const Scene *scene, bool for_color, ThreadPool *pool, Arena *arena)
{
    PatternCache cache = {.unseen = !for_color, .pool = pool, .arena = arena};
    WaterSet waters = {.items = ARENA_ARRAY(arena, WaterConstants, scene->water.count),
                       .count = scene->water.count};
    for (int i = 0; i < waters.count; i++) {
        const Water *water = &scene->water.items[i];
        WaterConstants *constants = &waters.items[i];
        *constants = (WaterConstants){.settings = water,
                                      .optics = optics_of(&water->material),
                                      .natural = water->floor.pattern == FLOOR_SAND ||
                                                 water->floor.pattern == FLOOR_PEBBLES,
                                      .leaves_level = water->level_varies || water_is_river(water),
                                      .mean_depth = mean_depth(water)};
        set_bounds(constants, scene);
        river_bed_describe(constants, scene, arena);
        add_wind(constants, scene, for_color, pool, arena);
        waters.all_sea = constants->bottomless && waters.count == 1;
        constants->floor = waters.all_sea ? (TiledMaterial){.texture = built_in(&cache, PATTERN_PLAIN)}
                                          : floor_material(&cache, water);
        double foam_scale =
            water->material.preset == PRESET_LAVA
                ? CRUST_SCALE
                : MIN_FOAM_SCALE + max_double(water->cell_size - COARSE_CELL, 0) * FOAM_SCALE_PER_CELL;
        if (water->material.preset == PRESET_LAVA || water_has_flow(water) || constants->is_sea)
            constants->foam_texture = material_for_water(water, built_in(&cache, PATTERN_FOAM),
                                                         (LinearColor){1, 1, 1, 1}, foam_scale, foam_scale);
        constants->froth = constants->foam_texture;
        if (constants->froth.texture.texels)
            constants->froth.texture =
                froth_texture(&cache, has_dense_foam(constants) ? FROTH_HEAPS : FROTH_LACE);
    }
    lay_ground(&waters, scene, &cache);
    return waters;
}

Bounds extend_past_wraps(const WaterConstants *constants, Bounds bounds)
{
    if (constants->in_tank) return bounds;
    float across = water_wraps_x(constants->settings) ? UNBOUNDED : 0,
          down = water_wraps_y(constants->settings) ? UNBOUNDED : 0;
    return (Bounds){bounds.left - across, bounds.top - down, bounds.right + across, bounds.bottom + down};
}

Spline bed_spline(const WaterConstants *constants, double pixel_size, Arena *arena)
{
    const Map *bed = &constants->settings->bed;
    return bed->values
               ? spline_create(cell_field_of(constants, bed->values), SPLINE_APPROXIMATING, pixel_size, arena)
               : (Spline){.constant = (float)bed->constant};
}
