#include "render/side/side_view.h"

#include "base/math/random.h"
#include "render/core/wrap_copies.h"
#include "render/side/layers.h"
#include "render/side/shared_mask.h"
#include "render/side/whitewater.h"
#include "scene/clock.h"

/* Cycles a second. */
static const double SLOW_RATE = 1.0 / 9, QUICK_RATE = 2, RISE_RATE = 1.0 / 48;

static double closest_scale(const Camera *camera, Viewport view)
{
    double scale = view.scale;
    for (int i = 0; i < camera->keyframes.count; i++)
        scale = max_double(scale,
                           viewport_covering(camera->keyframes.items[i].rect, view.width, view.height).scale);
    return scale;
}

void side_view_init(SideView *side, const Artwork *artwork, Viewport view, ThreadPool *pool, Arena *arena)
{
    const Scene *scene = artwork->scene;
    Rect home = {0, 0, scene->size[0] / scene->pixels_per_unit, scene->size[1] / scene->pixels_per_unit};
    Repeat repeat = wrapping_of(scene, &view).x;
    if (repeat.length > 0 && scene->background.kind == BACKGROUND_SKY)
        home = (Rect){repeat.start, home.y, repeat.length, home.height};
    *side = (SideView){
        .scene = scene,
        .pool = pool,
        .background = backdrop_source_create(artwork, home, closest_scale(&scene->camera, view), pool, arena),
        .liquids = liquids_create(scene, arena),
        .solids = solid_layer_create(scene, view, pool, arena),
        .polygon_looks = polygon_looks_create(scene, arena),
        .body_cache = body_cache_create(scene, view, arena),
        .body_images = flipbooks_of_bodies(scene, arena),
        .emitter_images = textures_of_emitters(scene, arena)};
    side->backdrop = backdrop_create(&side->background, view, pool, arena);
}

static Cycles cycles_at(const Scene *scene, double time)
{
    return (Cycles){(float)clock_phase(scene, time, SLOW_RATE), (float)clock_phase(scene, time, QUICK_RATE),
                    (float)clock_phase(scene, time, RISE_RATE)};
}

static void create_cels(const SideView *side, const RenderRequest *request, SideFrame *frame)
{
    bool any = false;
    for (Layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        if (!material_has_cel(layer->material)) continue;
        layer->cel = cel_create(side->scene, layer->material, &request->view, request->snapshot->time, true);
        any = true;
    }
    if (!any) return;
    thread_pool_run(side->pool, (size_t)band_count(request->view.height), KERNEL_PICK_WIDE(side_store_cels),
                    frame);
    for (int i = 0; i < frame->layer_count; i++)
        if (frame->layers[i].cel) cel_finish(frame->layers[i].cel, side->pool);
}

/* A row that the line crosses is cut away whole, so that still water leaves no faint line. */
static int waterline_row(const Scene *scene, const Viewport *view)
{
    const double HAIR = 1e-3; /* pixels */
    return floor_within(viewport_y(view, scene->waterline) + HAIR, 0, view->height + TILE_HEIGHT);
}

void side_view_draw(const SideView *side, const RenderRequest *request, WaterMask *mask)
{
    const Scene *scene = side->scene;
    const Viewport *view = &request->view;
    Arena arena = {0};
    Backdrop backdrop = request->pass == PASS_COLOR
                            ? backdrop_follow(&side->backdrop, *view, side->pool, &arena)
                            : side->backdrop;
    backdrop.tiles = wrapping_of(scene, view).x.fills;
    backdrop.tiles_down = wrapping_of(scene, view).y.fills;
    SideFrame frame = {.pass = request->pass,
                       .export = &scene->export,
                       .backdrop = &backdrop,
                       .lights = light_list_create(scene, view, request->snapshot->time, &arena),
                       .layers = layers_create(side, request, &arena),
                       .layer_count = side->liquids.count,
                       .solids = solid_frame_create(&side->solids, request, &arena),
                       .stencil = stencil_create(side->background.artwork, request, &arena),
                       .polygons = shapes_for_polygons(side, request, &arena),
                       .behind = sprites_for_bodies(side, request, &arena),
                       .in_front = sprites_for_particles(side, request, &arena),
                       .pixel = viewport_length(view, 1 / scene->pixels_per_unit),
                       .threshold = (float)scene->metaballs.threshold,
                       .fuse = viewport_length(view, scene->metaballs.fuse),
                       .waterline = waterline_row(scene, view),
                       .cycles = cycles_at(scene, request->snapshot->time),
                       .seed = (uint32_t)random_key((uint64_t)scene->seed, "presets"),
                       .antialias = scene->antialias,
                       .image = request->image};
    frame.bodies = body_frame_create(side->body_cache, &frame.polygons, &frame.behind);
    if (mask) shared_mask_attach(side, request, &frame, mask);
    whitewater_hide_bubbles(frame.layers, frame.layer_count, &frame.in_front);
    if (request->pass == PASS_COLOR) create_cels(side, request, &frame);
    thread_pool_run(side->pool, (size_t)band_count(view->height), KERNEL_PICK_WIDE(side_draw_band), &frame);
    for (int i = 0; i < frame.layer_count; i++)
        cel_free(frame.layers[i].cel);
    arena_free(&arena);
}
