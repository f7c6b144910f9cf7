/* The side of a tank's liquid. A ray refracts into it, and is then shaded as one from a camera under water.
 */
#include "render/core/lanes_tile.h"
#include "render/environment/lanes_environment_map.h"
#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/shading/lanes_shading.h"

/* What the side itself adds: L = transmitted * L_inside + reflected. */
typedef struct {
    Floats transmitted;
    Rgb reflected;
    Ints faces_x;
} SideLayer;

static const float SIDE_BLUR = 0.02f; /* radians */

/* The sky, or the ground with neither its pattern nor its shadows. */
static Rgb surroundings_along(const PerspectiveFrame *frame, Vectors position, Vectors direction)
{
    Rgb ground = rgb_multiply(rgb_splat(frame->view->resources.waters.ground.tint),
                              surface_light(&frame->lighting, position, vectors_of(0, 0, 1), splat(1)));
    Ints rises = direction.z > 0.0f;
    if (!lanes_any(rises)) return ground;
    return rgb_select(rises,
                      KERNEL(environment_prefiltered)(frame->view->environment, &direction, splat(SIDE_BLUR)),
                      ground);
}

static const float EDGE_HEIGHT = 0.0035f; /* metres: about water's capillary length */
static const float MIN_EDGE_PIXELS = 1.3f;
static const float EDGE_SHADE = 0.5f, EDGE_SHINE = 0.7f;

/* The liquid's upper edge gathers the sky into a bright line, with a dark one beneath it. */
static void add_top_edge(const PerspectiveFrame *frame, const PerspectiveWater *water, Vectors position,
                         Floats width, SideLayer *layer)
{
    Floats height = lanes_max(splat(EDGE_HEIGHT), width * MIN_EDGE_PIXELS);
    Ints near = position.z > water->low - 4.0f * height;
    if (!lanes_any(near)) return;
    Floats below = (surface_z(water, position.x, position.y) - position.z) / height;
    Floats bright = lanes_keep(near, 1.0f - lanes_smoothstep(0.4f, 1.3f, below)) * EDGE_SHINE,
           dark = lanes_keep(near, 1.0f - lanes_smoothstep(1.5f, 4, below)) * EDGE_SHADE;
    Rgb shine = rgb_multiply(
        surface_light(&frame->lighting, position, vectors_of(0, 0, 1), splat(1)),
        rgb_mix(rgb_of(1, 1, 1), rgb_splat(water->placement->constants->optics.shallow), splat(0.35f)));
    layer->transmitted *= (1.0f - dark) * (1.0f - bright);
    layer->reflected = rgb_add_scaled(layer->reflected, shine, bright);
}

/* The floor, a wall, or the surface from below. */
static SurfaceHit trace_inside(const PerspectiveWater *water, const Rays *rays, Ints wanted)
{
    SurfaceHit hit = KERNEL(ground_trace)(water, rays, wanted, true);
    Floats to_surface =
        KERNEL(height_march)(water, rays, splat(0), hit.distance, wanted, MARCH_UP_TO_SURFACE);
    return hit_select(to_surface < hit.distance, (SurfaceHit){to_surface, splat_int(SURFACE_WATER)}, hit);
}

static void enter_side(const PerspectiveFrame *frame, const PerspectiveWater *water, const Rays *incident,
                       Ints mine, Rays *inner, SurfaceHit *inner_hit, SideLayer *layer)
{
    const Optics *optics = &water->placement->constants->optics;
    Floats distance = lanes_keep(mine, incident->limit), width = ray_width_at(incident, distance);
    Vectors position = ray_at(incident, distance);
    Vectors normal = vectors_scale(inward_at(water->placement, position.x, position.y), splat(-1));
    Floats cos_i = lanes_clamp(-vectors_dot(incident->direction, normal), 1e-3f, 1),
           eta = splat(1 / optics->ior);
    Floats cos_t = snell_cosine(cos_i, eta);
    Floats fresnel = lanes_min(fresnel_dielectric(cos_i, cos_t, eta) * optics->gloss, splat(1));
    SideLayer own = {
        1.0f - fresnel,
        rgb_scale(surroundings_along(frame, position, reflect(incident->direction, normal, cos_i)), fresnel),
        lanes_abs(normal.x) > lanes_abs(normal.y)};
    add_top_edge(frame, water, position, width, &own);
    *layer = (SideLayer){lanes_select(mine, own.transmitted, layer->transmitted),
                         rgb_select(mine, own.reflected, layer->reflected),
                         lanes_select_ints(mine, own.faces_x, layer->faces_x)};

    inner->origin = vectors_select(mine, position, inner->origin);
    inner->direction = vectors_select(
        mine, vectors_normalize(refract(incident->direction, normal, cos_i, cos_t, eta)), inner->direction);
    inner->width = lanes_select(mine, width, inner->width);
    inner->spread = lanes_select(mine, incident->spread * eta, inner->spread);
    *inner_hit = hit_select(mine, trace_inside(water, inner, mine), *inner_hit);
    inner->limit = lanes_select(mine, inner_hit->distance, inner->limit);
}

void KERNEL(tank_sides_shade)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile,
                              TileDepths *depths)
{
    PrimaryRays inner;
    SideLayer layers[TILE_VECTORS];
    bool any = false;
    for (int v = 0; v < TILE_VECTORS; v++) {
        inner.active[v] = primary->active[v] && lanes_any(primary->hits[v].surface == SURFACE_SIDE);
        any = any || inner.active[v];
    }
    if (!any) return;
    inner.in_rows = primary->in_rows;
    memset(&inner.visibility, 0, sizeof inner.visibility);
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (inner.active[v]) inner.rays[v] = primary->rays[v];
        inner.rays[v].limit = splat(-1);
        if (!inner.active[v]) continue;
        Ints on_side = primary->hits[v].surface == SURFACE_SIDE;
        inner.hits[v] = (SurfaceHit){splat(0), splat_int(SURFACE_SKY)};
        inner.immersed[v] = on_side;
        inner.water[v] = lanes_select_ints(on_side, primary->water[v], splat_int(NO_INDEX));
        layers[v] = (SideLayer){0};
        for (int i = 0; i < frame->water_count; i++)
            if (lanes_any(inner.water[v] == i))
                enter_side(frame, &frame->waters[i], &primary->rays[v], inner.water[v] == i, &inner.rays[v],
                           &inner.hits[v], &layers[v]);
    }
    KERNEL(primary_rays_shade)(frame, &inner, tile, depths);
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (!inner.active[v]) continue;
        Rgb color =
            rgb_add_scaled(layers[v].reflected, tile_load(tile, v * LANES).color, layers[v].transmitted);
        tile_store(tile, v * LANES, (Rgba){color, splat(1)});
        depths->id_depths[v] = (depths->id_depths[v] >> 8 << 1 | (layers[v].faces_x & 1)) << ID_INNER_SHIFT;
    }
}
