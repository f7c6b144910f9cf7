#include "render/top/top_view.h"

#include <string.h>

#include "render/core/wrap_copies.h"
#include "render/objects/gather.h"
#include "render/top/frame.h"
#include "render/water/shifted.h"
#include "scene/default_rect.h"

/* Caustics are soft, so half the resolution of a large picture is enough. */
static const double MAX_PIXELS_PER_TEXEL = 1.9, SHARP_PICTURE = 700 * 700, TEXELS_PER_PIXEL = 3;
/* Metres of depth for which refraction and the light's slant are allowed for. */
static const double MAX_SEEN_DEPTH = 4;

/* False for a water that is all there is to see, such as one baked into a texture. */
static bool shows_ground(const Scene *scene)
{
    if (scene->background.kind != BACKGROUND_SKY) return false;
    if (scene->water.count != 1) return true;
    const Water *water = scene->water.items;
    Rect rect = water->rect, seen = scene->camera.rect;
    bool wraps = water_wraps_x(water) || water_wraps_y(water);
    return water->shore || (!wraps && (seen.width > rect.width + water->cell_size ||
                                       seen.height > rect.height + water->cell_size));
}

void top_view_init(TopView *top, const Artwork *artwork, Viewport view, bool for_color, ThreadPool *pool,
                   Arena *arena)
{
    const Scene *scene = artwork->scene;
    *top = (TopView){.resources = scene_resources_create(scene, for_color, pool, arena),
                     .artwork = artwork,
                     .background.opaque = true,
                     .has_walls = shows_ground(scene)};
    LightState key = lighting_create(scene, 0, arena).key;
    if (for_color) top->reliefs = reliefs_create(&top->resources.waters, &key, INFINITY, arena);
    if (for_color && top->has_walls) top->ground = ground_cache_create(view, arena);
    if (scene->background.kind == BACKGROUND_SKY) return;
    top->background = backdrop_source_create(artwork, scene_default_rect(scene), view.scale, pool, arena);
    top->backdrop = backdrop_create(&top->background, view, pool, arena);
}

static const float CEILING_CLEARANCE = 0.01f; /* metres */

static float ceiling_over(const Primitives *primitives)
{
    return primitives->count ? primitives->bvh.nodes->box.high[2] + CEILING_CLEARANCE : -1e9f;
}

/* Light that enters this far outside the picture can land in it. */
static const double CAUSTICS_MARGIN_PER_DEPTH = 1.2;

static void build_caustics(const TopFrame *frame, TopWater *water, Arena *arena)
{
    const Viewport *view = &frame->request->view;
    double margin = min_double(water->fields.mean_depth, MAX_SEEN_DEPTH) * CAUSTICS_MARGIN_PER_DEPTH;
    Rect seen = viewport_seen(view, margin);
    double pixels = (double)view->width * view->height,
           coarseness = clamp_double(sqrt(pixels / SHARP_PICTURE), 1, MAX_PIXELS_PER_TEXEL);
    double max_texels = max_double(TEXELS_PER_PIXEL * pixels / (coarseness * coarseness), 65536);
    water->caustics = caustics_create(&water->fields, seen, coarseness / view->scale, max_texels,
                                      frame->resources->pool, arena);
}

static void fit_foam_and_flow(TopWater *water, double pixel_size, Arena *arena)
{
    const WaterFields *fields = &water->fields;
    if (fields->foam.values)
        water->foam = spline_create(fields->foam, SPLINE_APPROXIMATING, pixel_size, arena);
    if (!fields->flow_x.values) return;
    water->flow_x = spline_create(fields->flow_x, SPLINE_INTERPOLATING, pixel_size, arena);
    water->flow_y = spline_create(fields->flow_y, SPLINE_INTERPOLATING, pixel_size, arena);
}

/* A sea's light is drawn where the shift puts it. Its other passes stay before the shift, for an engine. */
static void prepare_shift(const TopFrame *frame, TopWater *water, Arena *arena)
{
    const RenderRequest *request = frame->request;
    WaterFields *fields = &water->fields;
    if (request->pass == PASS_COLOR || request->pass == PASS_CAUSTICS || pass_is_geometric(request->pass)) {
        water_fields_apply_shift(fields, frame->resources->pool, arena);
        return;
    }
    fields->for_mesh = fields->constants->settings->wind.speed > 0;
    if (!fields->shift_x.values || (request->pass != PASS_NORMAL && request->pass != PASS_DISPLACEMENT))
        return;
    water->shift_x = spline_create_for_mesh(fields->shift_x, SPLINE_INTERPOLATING, &request->view, arena);
    water->shift_y = spline_create_for_mesh(fields->shift_y, SPLINE_INTERPOLATING, &request->view, arena);
}

static Bounds in_pixels(const Viewport *view, Bounds metres)
{
    return (Bounds){viewport_x(view, metres.left), viewport_y(view, metres.top),
                    viewport_x(view, metres.right), viewport_y(view, metres.bottom)};
}

/* A wrapped edge is no wall. Where there is no background to show, the water repeats past it, behind the
 * other waters. */
static void add_repeats(TopFrame *frame, Arena *arena)
{
    TopWater *all = ARENA_ARRAY(arena, TopWater, 2 * frame->water_count), *next = all;
    for (TopWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
        const WaterConstants *constants = water->fields.constants;
        water->extent = extend_past_wraps(constants, water->extent);
        if (!water_repeats_from_above(frame->resources->scene, constants->settings, &frame->request->view))
            continue;
        *next = *water;
        next++->bounds = in_pixels(&frame->request->view, water->extent);
    }
    memcpy(next, frame->waters, (size_t)frame->water_count * sizeof *next);
    frame->water_count += (int)(next - all);
    frame->waters = all;
}

static void gather_waters(TopFrame *frame, Arena *arena)
{
    const RenderRequest *request = frame->request;
    const WaterSet *waters = &frame->resources->waters;
    frame->waters = ARENA_ARRAY(arena, TopWater, waters->count);
    bool reaches_on = (request->pass == PASS_COLOR || pass_is_geometric(request->pass)) &&
                      frame->resources->scene->background.kind == BACKGROUND_SKY;
    for (int i = 0; i < waters->count; i++) {
        const WaterConstants *constants = &waters->items[i];
        if (!constants->settings->visible || !request_shows(request, i)) continue;
        int index = frame->water_count++;
        for (; index > 0 &&
               frame->waters[index - 1].fields.constants->settings->level > constants->settings->level;
             index--)
            frame->waters[index] = frame->waters[index - 1];
        frame->waters[index] = (TopWater){.fields = water_fields_create(frame->resources->scene, constants,
                                                                        &request->snapshot->surfaces[i],
                                                                        request->snapshot->time, arena),
                                          .extent = reaches_on ? constants->extent : constants->rect};
    }
    for (TopWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
        water->bounds = in_pixels(&request->view, water->extent);
        prepare_shift(frame, water, arena);
        if (request->pass == PASS_COLOR)
            water->fields.ripples = ripples_create(&water->fields.constants->ripples, request->snapshot->time,
                                                   1 / request->view.scale, frame->resources->pool, arena);
        water->sampler = surface_sampler_create(&water->fields, request->view, arena);
        bool shows_foam = request->pass == PASS_COLOR || request->pass == PASS_FOAM;
        if ((water->fields.foam.values && shows_foam) || request->pass == PASS_FLOW)
            fit_foam_and_flow(water, 1 / request->view.scale, arena);
        water->wetness =
            request->pass == PASS_COLOR && water->fields.wetness.values
                ? spline_create(water->fields.wetness, SPLINE_APPROXIMATING, 1 / request->view.scale, arena)
                : (Spline){.constant = 1};
        bool shows_floor = !material_is_opaque_toon(&water->fields.constants->settings->material);
        if ((request->pass == PASS_COLOR && shows_floor) || request->pass == PASS_CAUSTICS)
            build_caustics(frame, water, arena);
    }
    add_repeats(frame, arena);
}

static const double REFRACTION_SHIFT_PER_DEPTH = 0.15; /* the allowance for it, in metres a metre */

/* A submerged object may be seen through ripples some distance off. */
static double objects_margin(const TopFrame *frame)
{
    if (!frame->objects->count) return 0;
    const Scene *scene = frame->resources->scene;
    double highest = -INFINITY;
    for (int i = 0; i < scene->water.count; i++)
        highest = max_double(highest, scene->water.items[i].level);
    for (int i = 0; i < frame->water_count; i++)
        highest = max_double(highest, frame->waters[i].fields.level);
    double depth = clamp_double(highest - frame->objects->bvh.nodes->box.low[2], 0, MAX_SEEN_DEPTH);
    return REFRACTION_SHIFT_PER_DEPTH * depth + 1 / frame->request->view.scale;
}

static double scale_from_above(const void *camera, Vector position, double reach)
{
    const Viewport *view = camera;
    return rect_contains(viewport_seen(view, reach), position.x, position.y) ? view->scale : 0;
}

static ProjectedParticle project_from_above(const void *camera, Vector position, Vector velocity)
{
    const Viewport *view = camera;
    return (ProjectedParticle){
        viewport_x(view, position.x),    viewport_y(view, position.y),    (float)view->scale,
        pixels_within_reach(velocity.x), pixels_within_reach(velocity.y), 0};
}

static Spray gather_spray(const TopFrame *frame, Arena *arena)
{
    const Viewport *view = &frame->request->view;
    Rect seen = viewport_seen(view, 0);
    Vector center = {seen.x + seen.width / 2, seen.y + seen.height / 2, 0};
    SprayView spray_view = {.project = project_from_above,
                            .camera = view,
                            .width = view->width,
                            .height = view->height,
                            .usual_scale = (float)view->scale,
                            .key_direction = key_light_direction(&frame->lighting, center),
                            .splash_size = 1};
    return spray_create(frame->resources, frame->request, &frame->lamps.all, &spray_view, arena);
}

static void prepare_light(TopFrame *frame, const Relief *reliefs, Arena *arena)
{
    frame->deck_z = -UNBOUNDED;
    for (const TopWater *water = frame->waters; water < frame->waters + frame->water_count; water++) {
        const Water *settings = water->fields.constants->settings;
        frame->deck_z = max_float(frame->deck_z, (float)(settings->level + settings->freeboard));
        lamps_take(&frame->lamps, &frame->lighting, &water->fields, &water->caustics, arena);
    }
    if (!frame->water_count) frame->deck_z = 0;
    frame->shadows =
        shadows_create(&frame->lighting, frame->objects, &frame->resources->waters, reliefs, arena);
}

void top_view_draw(const TopView *top, const RenderRequest *request)
{
    const SceneResources *resources = &top->resources;
    Arena arena = {0};
    double time = request->snapshot->time;
    TopFrame frame = {.resources = resources,
                      .request = request,
                      .has_walls = top->has_walls,
                      .layers = artwork_place_layers(top->artwork, PLACE_BEHIND, &request->view, &arena),
                      .stencil = stencil_create(top->artwork, request, &arena),
                      .lighting = lighting_of_snapshot(resources->scene, request->snapshot, &arena),
                      .gain = camera_gain(&resources->scene->camera),
                      .creep = crust_creep(resources->scene, time)};
    Primitives primitives = primitives_gather(resources->scene, request->snapshot, resources->body_images,
                                              &resources->meshes, scale_from_above, &request->view, &arena);
    frame.objects = &primitives;
    Movement movement;
    if (request->pass == PASS_MOTION) {
        movement = movement_create(resources, request, &primitives, scale_from_above, &request->view, &arena);
        frame.movement = &movement;
    }
    frame.ceiling = ceiling_over(&primitives);
    Backdrop backdrop;
    if (request->pass == PASS_COLOR && top->backdrop.source) {
        backdrop = backdrop_follow(&top->backdrop, request->view, resources->pool, &arena);
        frame.backdrop = &backdrop;
    }
    gather_waters(&frame, &arena);
    frame.objects_margin = objects_margin(&frame);
    frame.lamps = lamps_create(&frame.lighting, &primitives, &arena);
    if (request->pass == PASS_COLOR) prepare_light(&frame, top->reliefs, &arena);
    if (request->pass == PASS_COLOR || request->pass == PASS_MASK) frame.spray = gather_spray(&frame, &arena);
    if (request->pass == PASS_COLOR) top_cels_create(&frame, &arena);
    if (top_water_hides_ground(&frame) && ground_cache_serves(&top->ground, &request->view))
        frame.ground = &top->ground;
    thread_pool_run(
        resources->pool, (size_t)band_count(request->view.height),
        request->pass == PASS_COLOR ? KERNEL_PICK_WIDE(top_draw_color) : KERNEL_PICK(top_draw_data), &frame);
    top_cels_free(&frame);
    arena_free(&arena);
}
