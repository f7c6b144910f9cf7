/* The light from the deck, the walls and the bed. */
#include "render/common3d/lanes_ground.h"
#include "render/environment/lanes_environment_map.h"
#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"
#include "render/perspective/geometry/lanes_tank.h"
#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/shading/lanes_shading.h"
#include "render/shadows/lanes_creases.h"
#include "render/texture/lanes_cell_field.h"
#include "render/water/lanes_rocks.h"

/* Metres. */
static const float COPING_THICKNESS = 0.05f, BORDER_DEPTH = 0.1f;

/* A pixel's footprint on a surface, in its own two coordinates. */
typedef struct {
    Floats u, v;
    Floats long_u, long_v; /* its long axis */
    Floats width, length;
} Footprint;

static const float TAP_LENGTH = 0.4f;     /* the fraction of the long axis that one tap covers */
static const float TAP_LEVEL_BIAS = 0.6f; /* added before a level is truncated */

/* Anisotropic filtering with two taps along the footprint's long axis, which keeps a slanted floor sharp.
 * Each tap changes mipmap level at its own distance, so no band shows where they do. */
static Rgb albedo_anisotropic(const TiledMaterial *material, const Footprint *footprint)
{
    Floats level = mip_texture_level(
        &material->texture, lanes_max(footprint->width, footprint->length * TAP_LENGTH) * material->per_x);
    TexelQuad taps[2]; /* both are fetched first, so that their cache misses overlap */
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        float along = (float)i / 2 - 0.25f;
        taps[i] =
            mip_texture_quad(&material->texture, (footprint->u + footprint->long_u * along) * material->per_x,
                             (footprint->v + footprint->long_v * along) * material->per_y,
                             lanes_to_ints(level + (TAP_LEVEL_BIAS + along)));
    }
    Rgb sum = rgb_add(quad_color(taps[0]), quad_color(taps[1]));
    return rgb_multiply(rgb_multiply(sum, sum), rgb_splat(linear_scale(material->tint, 0.25f)));
}

static const float MIN_FACING = 0.01f; /* a cosine; bounds the footprint's length */

LANES_INLINE Footprint footprint_on(Floats u, Floats v, Floats direction_u, Floats direction_v, Floats facing,
                                    Floats width, Floats stretch)
{
    Floats length = width * lanes_max(stretch, 1.0f / lanes_max(lanes_abs(facing), splat(MIN_FACING)));
    Floats scale =
        (length - width * 0.5f) / lanes_sqrt(direction_u * direction_u + direction_v * direction_v + 1e-12f);
    return (Footprint){u, v, direction_u * scale, direction_v * scale, width, length};
}

/* From 0 to 1 as `distance` passes zero, softened to a pixel. */
LANES_INLINE Floats step_over(Floats distance, Floats pixel) { return edge_coverage(distance / pixel, true); }

Floats KERNEL(key_light_factor)(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                const Vectors *position, Floats footprint)
{
    Basin basin = basin_of(water);
    Floats level = level_over(water, position->x, position->y);
    if (!basin.has_walls && lanes_all(level - position->z < -2 * CAUSTICS_ABOVE_WATER)) return splat(1);
    Floats light = basin_sunlight(&basin, sample_light(&frame->lighting.key, *position).wi, position->x,
                                  position->y, level, level - position->z, footprint);
    return basin.has_walls ? lanes_select(position->z < basin.rim_z, light, splat(1)) : light;
}

static Vectors bed_normal(const PerspectiveWater *water, Vectors position, Floats width)
{
    const WaterPlacement *placement = water->placement;
    if (!placement->bed.values && !water->view->terrain) return vectors_of(0, 0, 1);
    Vectors uphill = vectors_of(0, 0, 0);
    if (placement->bed.values) {
        SlopeMoments slope = slope_mipmap_at(&placement->bed_slopes, position.x, position.y, width);
        uphill = (Vectors){lanes_keep((position.x > placement->constants->rect.left) &
                                          (position.x < placement->constants->rect.right),
                                      slope.x),
                           lanes_keep((position.y > placement->constants->rect.top) &
                                          (position.y < placement->constants->rect.bottom),
                                      slope.y),
                           splat(0)};
    }
    if (water->view->terrain) {
        Ints on_bank = lanes_abs(placement_distance(placement, position.x, position.y)) < BANK_WIDTH;
        if (placement->outland_reach > 0)
            on_bank |= past_wall_edges(placement, position.x, position.y) > 0.0f;
        if (lanes_any(on_bank)) {
            const float step = 0.05f;
            Floats z = ground_z(water, position.x, position.y);
            uphill = vectors_select(on_bank,
                                    (Vectors){(ground_z(water, position.x + step, position.y) - z) / step,
                                              (ground_z(water, position.x, position.y + step) - z) / step,
                                              splat(0)},
                                    uphill);
        }
    }
    return vectors_normalize((Vectors){-uphill.x, -uphill.y, splat(1)});
}

static const LinearColor BORDER_TINT = {0.07f, 0.24f, 0.55f, 1}; /* multiplies the tiles */
static const float COPING_SHADOW = 0.45f;                        /* the light left just under the coping */
static const float COPING_SHADOW_RECOVERY = 0.55f;               /* regained below it */
static const float COPING_SHADOW_HEIGHT = 0.035f;                /* metres */

/* The waterline that the tiles are laid for. A pool that is filled or drained has it just under the deck. */
static float border_level(const PerspectiveWater *water)
{
    bool varies = water->placement->constants->settings->level_varies;
    return varies ? water->view->deck_z - (float)CALM_FREEBOARD : water->placement->level;
}

/* A garden pool's wall has a darker border at the waterline, under the coping's edge. */
static Rgb wall_albedo(const PerspectiveWater *water, Rgb albedo, Floats z, Floats pixel)
{
    if (!water->view->resources.waters.paved || water->view->setting != SETTING_GARDEN) return albedo;
    if (water->placement->constants->settings->floor.pattern == FLOOR_TILES &&
        !water->placement->constants->settings->floor.image.path)
        albedo = rgb_mix(albedo, rgb_multiply(albedo, rgb_splat(BORDER_TINT)),
                         step_over(z - (border_level(water) - BORDER_DEPTH), pixel));
    Floats under_coping = water->view->deck_z - COPING_THICKNESS - z;
    albedo = rgb_scale(albedo, COPING_SHADOW + COPING_SHADOW_RECOVERY *
                                                   lanes_smoothstep(0, COPING_SHADOW_HEIGHT, under_coping));
    return rgb_mix(rgb_splat(COPING_COLOR), albedo, step_over(under_coping, pixel));
}

static const float LAWN_PATCHES_PER_METRE = 0.13f;
static const float LAWN_PATCH_FADE = 0.3f; /* per metre of footprint */
static const float LAWN_PATCH_RED = 0.5f;  /* dry patches are yellower */
static const float LAWN_PATCH_GREEN = 0.26f;
static const float LAWN_PATCH_BLUE = 0.2f;

/* On a lawn, broad patches that never repeat hide the pattern that does. */
static Rgb outer_ground_albedo(const PerspectiveView *view, const Footprint *footprint)
{
    const WaterSet *waters = &view->resources.waters;
    if (!waters->grassy) return albedo_anisotropic(&waters->ground, footprint);
    Floats patches = lanes_fractal_noise(footprint->u * LAWN_PATCHES_PER_METRE,
                                         footprint->v * LAWN_PATCHES_PER_METRE, 0, 0, 2, 1) /
                     (1.0f + footprint->length * LAWN_PATCH_FADE);
    return rgb_multiply(albedo_anisotropic(&waters->ground, footprint),
                        (Rgb){1.0f + patches * LAWN_PATCH_RED, 1.0f + patches * LAWN_PATCH_GREEN,
                              1.0f + patches * LAWN_PATCH_BLUE});
}

/* Turns the height over a river's flood line into a distance from its water. */
static const float RIVER_BANK_SLOPE = 0.2f;

static Rgb grow_grass(const PerspectiveWater *water, Rgb albedo, const Footprint *footprint, Floats z)
{
    const WaterConstants *constants = water->placement->constants;
    Floats from_water = -placement_distance(water->placement, footprint->u, footprint->v);
    if (constants->is_river)
        from_water =
            lanes_max(from_water,
                      (z - field_at(&constants->flood_line, footprint->u, footprint->v)) / RIVER_BANK_SLOPE);
    Floats beyond = beyond_bank(footprint->u, footprint->v, from_water);
    if (!lanes_any(beyond > 0.0f)) return albedo;
    return rgb_select(beyond > 0.0f, rgb_mix(albedo, outer_ground_albedo(water->view, footprint), beyond),
                      albedo);
}

static const float WET_SAND_BLUR = 0.08f; /* radians */

/* Sand that the water has just left still reflects the sky. */
static Rgb add_wet_sheen(const PerspectiveFrame *frame, Rgb color, Vectors direction, Vectors normal,
                         Floats soaked)
{
    Ints shiny = soaked > SHEEN_WETNESS;
    if (!lanes_any(shiny)) return color;
    Floats cosine = -vectors_dot(direction, normal);
    Vectors reflected = reflect(direction, normal, cosine);
    Rgb sky = KERNEL(environment_prefiltered)(frame->view->environment, &reflected, splat(WET_SAND_BLUR));
    return rgb_select(
        shiny,
        rgb_mix(color, sky,
                fresnel_schlick(cosine) * lanes_smoothstep(SHEEN_WETNESS, 1, soaked) * SAND_SHEEN),
        color);
}

static const float WETNESS_REACH = 0.25f; /* metres past the outline */
/* Per metre of depth, as the water's own tint takes over. */
static const float WET_DARKENING_FADE = 4.0f;
static const float WALL_BOUNCE = 0.2f; /* of the direct light on level ground */
static const float FLOOR_BOUNCE = 0.03f;

/* The fraction of the indirect light that the corners of a basin leave. */
static Floats basin_openness(const PerspectiveWater *water, Vectors position, Ints on_wall)
{
    const WaterPlacement *placement = water->placement;
    Bounds walls = placement->constants->in_tank ? standing_walls(water) : placement->extent;
    Floats to_face = outline_distance(placement->constants, walls, position.x, position.y);
    if (lanes_any(on_wall))
        to_face = lanes_select(on_wall, position.z - ground_z(water, position.x, position.y), to_face);
    return corner_openness(to_face, walls, position.x, position.y);
}

/* Lambert shading of a bed or a wall. Constants stand in for bounced light. */
static Rgb shade_basin(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                       const SurfaceHit *hit, Floats stretch, bool in_liquid, ShadeRows *shades, int v)
{
    const WaterPlacement *placement = water->placement;
    Vectors position = ray_at(rays, hit->distance), direction = rays->direction;
    Floats width = ray_width_at(rays, hit->distance);
    Ints on_wall = hit->surface == SURFACE_WALL;
    Vectors normal = bed_normal(water, position, width);
    Footprint footprint =
        footprint_on(position.x, position.y, direction.x, direction.y, direction.z, width, stretch);
    if (lanes_any(on_wall)) {
        normal = vectors_select(on_wall, inward_at(placement, position.x, position.y), normal);
        Ints along_y = on_wall & (lanes_abs(normal.x) > lanes_abs(normal.y));
        footprint = footprint_on(
            lanes_select(along_y, position.y, position.x),
            lanes_select(on_wall, position.z - border_level(water) + BORDER_DEPTH, position.y),
            lanes_select(along_y, direction.y, direction.x), lanes_select(on_wall, direction.z, direction.y),
            lanes_select(on_wall, vectors_dot(direction, normal), direction.z), width,
            lanes_select(on_wall, splat(1), stretch));
    }
    Rgb albedo = albedo_anisotropic(&placement->constants->floor, &footprint);
    if (lanes_any(on_wall))
        albedo = rgb_select(on_wall, wall_albedo(water, albedo, position.z, width), albedo);

    if (water->view->terrain && !placement->endless)
        albedo = grow_grass(water, albedo, &footprint, position.z);
    albedo = rgb_select(on_wall, albedo, lay_rocks(placement->constants, albedo, position.x, position.y));
    Floats depth =
        in_liquid ? lanes_positive(level_over(water, position.x, position.y) - position.z) : splat(0);
    Floats soaked = splat(0);
    if (water->fields.wetness.values && placement->constants->natural) {
        soaked = field_at(&water->fields.wetness, position.x, position.y) *
                 (1.0f -
                  lanes_smoothstep(0, WETNESS_REACH, -placement_distance(placement, position.x, position.y)));
        albedo = rgb_scale(albedo, 1.0f - WET_DARKENING * soaked *
                                              (1.0f - lanes_saturate(depth * WET_DARKENING_FADE)));
    }
    Receiver receiver = {ON_BED,
                         (hit->surface == SURFACE_BED) | on_wall,
                         position,
                         normal,
                         in_liquid ? lanes_max(depth, splat(1e-3f)) : depth,
                         width};
    Shade shade = KERNEL(shade_in_rows)(shades, v, &receiver);
    Rgb direct = direct_light(&frame->lighting, position, normal);
    Ints lined = on_wall & may_meet_waterline(position.z - water->high, position.z - water->low, width);
    Floats sunlit = shade.direct;
    if (lanes_any(lined | (direct.red + direct.green + direct.blue > 0.0f)))
        sunlit *= KERNEL(key_light_factor)(frame, water, &position, width);
    if (!water->view->terrain) shade.sky *= basin_openness(water, position, on_wall);
    Rgb light = rgb_add_scaled(rgb_splat(frame->lighting.ambient),
                               direct_light(&frame->lighting, position, vectors_of(0, 0, 1)),
                               lanes_select(on_wall, splat(WALL_BOUNCE), splat(FLOOR_BOUNCE)));
    light = rgb_add_scaled(rgb_scale(add_lamplight(&frame->lamps, &receiver, light), shade.sky), direct,
                           sunlit * ground_exposure(depth) * sunlight_in_crease(shade.sky));
    Rgb color = rgb_multiply(albedo, light);
    if (lanes_any(lined))
        color =
            rgb_select(lined,
                       add_waterline(color, rgb_add(light, waterline_light(&frame->lighting, sunlit * 0.5f)),
                                     height_over_water(water, &position), width),
                       color);
    return in_liquid ? color : add_wet_sheen(frame, color, direction, normal, soaked);
}

static const float LAWN_EDGE_ALBEDO = 0.6f;   /* the lawn is darker beside the paving */
static const float LAWN_EDGE_RECOVERY = 0.4f; /* regained away from it */
static const float LAWN_EDGE_WIDTH = 0.3f;    /* metres */

/* A garden has a coping and a patio. Elsewhere the deck is only a rim. */
static Rgb deck_albedo(const PerspectiveView *view, const Footprint *footprint, Waterside side, Floats pixel)
{
    const WaterSet *waters = &view->resources.waters;
    if (view->setting == SETTING_TANK) return albedo_anisotropic(&waters->deck, footprint);
    bool is_garden = view->setting == SETTING_GARDEN;
    Floats within =
        is_garden ? within_patio(waters, footprint->u, footprint->v) : COPING_WIDTH - side.distance;
    Floats paved = step_over(within, pixel);
    Rgb albedo = rgb_of(0, 0, 0);
    if (lanes_any(paved > 0.0f)) {
        albedo = albedo_anisotropic(&waters->deck, footprint);
        if (is_garden) albedo = ground_by_water(waters, albedo, footprint->u, footprint->v, side, pixel);
        albedo = rgb_scale(albedo, paved);
    }
    if (!lanes_any(paved < 1.0f)) return albedo;
    Floats shade = waters->grassy
                       ? LAWN_EDGE_ALBEDO + LAWN_EDGE_RECOVERY * lanes_smoothstep(0, LAWN_EDGE_WIDTH, -within)
                       : splat(1);
    return rgb_add_scaled(albedo, outer_ground_albedo(view, footprint), (1.0f - paved) * shade);
}

LANES_INLINE Footprint deck_footprint(const Rays *rays, Floats distance)
{
    Vectors position = ray_at(rays, distance), direction = rays->direction;
    return footprint_on(position.x, position.y, direction.x, direction.y, direction.z,
                        ray_width_at(rays, distance), splat(1));
}

LANES_INLINE Floats mean_size(const Footprint *footprint)
{
    return (footprint->width + footprint->length) * 0.5f;
}

static Rgb deck_albedo_along(const PerspectiveFrame *frame, const Rays *rays, Floats distance)
{
    Footprint footprint = deck_footprint(rays, distance);
    Waterside side = {splat(1e9f), splat(0)};
    for (int i = 0; i < frame->water_count; i++)
        side = waterside_nearer(side, frame->waters[i].placement->constants,
                                frame->waters[i].placement->extent, footprint.u, footprint.v);
    return deck_albedo(frame->view, &footprint, side, mean_size(&footprint));
}

/* It is kept for all of the deck's plane, whatever hides that in this frame. */
bool KERNEL(kept_deck_albedo)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *albedo)
{
    const PerspectiveView *view = frame->view;
    Viewport picture = {.width = frame->camera.width, .height = frame->camera.height};
    if (!primary->in_rows || !ground_cache_serves(&view->deck_albedos, &picture)) return false;
    Ints shows = splat_int(0);
    for (int v = 0; v < TILE_VECTORS; v++)
        shows |= primary->hits[v].surface == SURFACE_DECK;
    if (!lanes_any(shows)) return false;
    if (ground_cache_read(&view->deck_albedos, albedo)) return true;
    for (int v = 0; v < TILE_VECTORS; v++) {
        const Rays *rays = &primary->rays[v];
        tile_store(albedo, v * LANES,
                   (Rgba){deck_albedo_along(frame, rays, distance_to_deck(view, rays)), splat(1)});
    }
    ground_cache_keep(&view->deck_albedos, albedo);
    return true;
}

static Rgb shade_deck(const PerspectiveFrame *frame, const Rays *rays, const SurfaceHit *hit, GroundJob *job,
                      int v)
{
    Footprint footprint = deck_footprint(rays, hit->distance);
    Receiver receiver =
        deck_receiver(hit->surface == SURFACE_DECK, ray_at(rays, hit->distance), mean_size(&footprint));
    Rgb light = deck_light_in(&frame->lighting, &frame->lamps, &receiver,
                              KERNEL(shade_in_rows)(&job->shades, v, &receiver));
    return rgb_multiply(light, job->deck_albedo ? tile_load(job->deck_albedo, v * LANES).color
                                                : deck_albedo_along(frame, rays, hit->distance));
}

/* The ground under a tank, and the faces cut through it. */
static Rgb shade_tank(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                      const SurfaceHit *hit)
{
    const PerspectiveView *view = frame->view;
    Vectors position = ray_at(rays, hit->distance), direction = rays->direction;
    Floats width = ray_width_at(rays, hit->distance);
    Ints cut = hit->surface == SURFACE_CUT;
    Rgb color = rgb_of(0, 0, 0);
    if (lanes_any(hit->surface == SURFACE_GROUND)) {
        Footprint footprint =
            footprint_on(position.x, position.y, direction.x, direction.y, direction.z, width, splat(1));
        Receiver ground = {ON_DECK, hit->surface == SURFACE_GROUND, position, vectors_of(0, 0, 1), splat(0),
                           width};
        color =
            rgb_multiply(outer_ground_albedo(view, &footprint), KERNEL(tank_ground_light)(frame, &ground));
    }
    if (!lanes_any(cut)) return color;
    Vectors normal = cut_normal(water, &position, &direction);
    Ints along_y = lanes_abs(normal.x) > lanes_abs(normal.y);
    Footprint footprint = footprint_on(lanes_select(along_y, position.y, position.x), -position.z,
                                       lanes_select(along_y, direction.y, direction.x), -direction.z,
                                       vectors_dot(direction, normal), width, splat(1));
    return rgb_select(cut,
                      rgb_multiply(albedo_anisotropic(&view->resources.waters.deck, &footprint),
                                   KERNEL(tank_cut_light)(frame, &position, &normal)),
                      color);
}

/* In diagonals of the first water, from the nearest one. */
static const float BACKDROP_START = 0.5f, BACKDROP_HALFWAY = 5;

/* A plain ground blends into the horizon, as a studio's floor does into its wall. */
static Rgb fade_into_backdrop(const PerspectiveFrame *frame, const Rays *rays, const SurfaceHit *hit,
                              Rgb color)
{
    Ints on_ground = (hit->surface == SURFACE_GROUND) | (hit->surface == SURFACE_DECK);
    if (!lanes_any(on_ground)) return color;
    Vectors position = ray_at(rays, hit->distance);
    Floats away = splat(MISS_DISTANCE);
    for (int i = 0; i < frame->water_count; i++)
        away = lanes_min(away, distance_outside(frame->waters[i].placement, position.x, position.y));
    Rect rect = frame->waters->placement->constants->settings->rect;
    Floats past =
        lanes_positive(away / (float)vector_length((Vector){rect.width, rect.height, 0}) - BACKDROP_START);
    Ints fades = on_ground & (past > 0.0f);
    if (!lanes_any(fades)) return color;
    return rgb_select(fades,
                      rgb_mix(color, KERNEL(environment_horizon)(frame->view->environment, &rays->direction),
                              past * past / (past * past + BACKDROP_HALFWAY * BACKDROP_HALFWAY)),
                      color);
}

Rgb KERNEL(ground_shade)(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *rays,
                         const SurfaceHit *hit, Floats stretch, bool in_liquid, GroundJob *job, int v)
{
    Ints on_deck = hit->surface == SURFACE_DECK;
    Rgb color = rgb_of(0, 0, 0);
    if (lanes_any((hit->surface == SURFACE_BED) | (hit->surface == SURFACE_WALL)))
        color = shade_basin(frame, water, rays, hit, stretch, in_liquid, &job->shades, v);
    Ints outside = hit->surface >= SURFACE_CUT;
    if (lanes_any(outside)) color = rgb_select(outside, shade_tank(frame, water, rays, hit), color);
    if (lanes_any(on_deck)) color = rgb_select(on_deck, shade_deck(frame, rays, hit, job, v), color);
    return frame->view->setting == SETTING_GARDEN ? color : fade_into_backdrop(frame, rays, hit, color);
}
