#include "render/post/effects/effects.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/random.h"
#include "render/post/effects/effect_params.h"
#include "render/post/effects/mask_surface.h"
#include "scene/clock.h"

/* A current of this many pixels a second, or more, doubles a distortion's strength. */
static const double ROUGHEST_CURRENT = 200;

typedef struct {
    EffectKernel kernel;
    int iterations;
    bool reads_around, reads_surface;
} EffectDesc;

static EffectDesc effect_desc(EffectType type)
{
    const EffectDesc descs[] = {
        [EFFECT_DISTORT] = {KERNEL_PICK(distort_rows), 1, true, false},
        [EFFECT_WOBBLE] = {KERNEL_PICK(wobble_rows), 1, true, false},
        [EFFECT_BLUR] = {KERNEL_PICK(blur_rows), 2, true, false},
        [EFFECT_TINT] = {KERNEL_PICK(tint_rows), 1, false, false},
        [EFFECT_SHIMMER] = {KERNEL_PICK(shimmer_rows), 1, false, false},
        [EFFECT_FOAM] = {KERNEL_PICK(foam_rows), 1, false, true},
        [EFFECT_SURFACE_LINE] = {KERNEL_PICK(surface_line_rows), 1, false, true},
        [EFFECT_REFLECTION] = {KERNEL_PICK(reflection_rows), 1, true, true},
    };
    return descs[type];
}

/* What the effects of one picture share. */
typedef struct {
    const Scene *scene;
    const RenderRequest *request;
    Image before, mask;
    int water; /* whose mask and surface these are */
    float *surface;
    int surface_stride;
} Workspace;

static bool row_is_empty(const Image *mask, int y)
{
    const uint8_t *row = image_row(mask, y);
    return row[0] == 0 && memcmp(row, row + 1, (size_t)mask->shape.width - 1) == 0;
}

/* The rows that it touches. */
static PixelRange mask_box(const Image *mask)
{
    PixelRange box = {0, 0, mask->shape.width, mask->shape.height};
    while (box.top < box.bottom && row_is_empty(mask, box.top))
        box.top++;
    while (box.top < box.bottom && row_is_empty(mask, box.bottom - 1))
        box.bottom--;
    return box;
}

static void trace_surface(const Water *water, const Surface *springs, const Viewport *view, float *surface)
{
    int spans = springs->columns - (!water_wraps_x(water));
    for (int x = 0; x < view->width; x++) {
        double along = (view->left + (x + 0.5) / view->scale - water->rect.x) / water->rect.width;
        double coordinate = clamp_double(along, 0, 1) * spans;
        int spring = floor_within(coordinate, 0, springs->columns - 1);
        double height = mix_double(springs->height[spring], springs->height[(spring + 1) % springs->columns],
                                   coordinate - spring);
        surface[x] = viewport_y(view, water->rect.y - height);
    }
}

static void draw_water_mask(Workspace *work, int water, DrawFunction draw, const void *context)
{
    RenderRequest request = *work->request;
    if (!work->mask.samples)
        work->mask = image_create((ImageShape){request.view.width, request.view.height, 1, 8});
    request.pass = PASS_MASK;
    request.only_water = work->water = water;
    request.image = &work->mask;
    draw(context, &request);
    free(work->surface);
    work->surface = NULL;
}

static void find_surface(Workspace *work)
{
    if (work->surface || scene_is_3d(work->scene)) return;
    RenderRequest request = *work->request;
    request.image = &work->mask;
    const Water *own = &work->scene->water.items[work->water];
    int stride = pad_to_lanes(request.view.width) + MAX_LANES;
    work->surface_stride = water_is_particles(own) ? stride : 0;
    work->surface =
        NEW_ARRAY(float, (size_t)stride *(size_t)(work->surface_stride ? request.view.height : 1));
    if (water_is_particles(own))
        mask_trace_surface(work->scene, own, &request, stride, work->surface);
    else
        trace_surface(own, &request.snapshot->surfaces[work->water], &request.view, work->surface);
}

static void set_region(EffectParams *params, const Workspace *work)
{
    const Viewport *view = &work->request->view;
    PixelRange box = {0, 0, view->width, view->height};
    if (params->effect->water.index != NO_INDEX) {
        params->mask = &work->mask;
        params->surface = work->surface;
        params->surface_stride = work->surface_stride;
        box = mask_box(&work->mask);
    }
    Rect rect = params->effect->rect;
    Bounds edges = {-1, -1, (float)view->width + 1, (float)view->height + 1};
    if (rect.width > 0) edges = viewport_bounds(view, rect);
    params->rect = edges;
    /* A pixel belongs to the rect if its centre does. */
    params->box = (PixelRange){floor_within(edges.left + 0.5, box.left, box.right),
                               floor_within(edges.top + 0.5, box.top, box.bottom),
                               floor_within(edges.right + 0.5, box.left, box.right),
                               floor_within(edges.bottom + 0.5, box.top, box.bottom)};
}

static PixelRange flipbook_frame(const Scene *scene, const Effect *effect, double time)
{
    ImageShape shape = effect->image.image.shape;
    int columns = effect->flipbook[0], rows = effect->flipbook[1];
    int frame = clock_frame(scene, time, effect->fps, columns * rows);
    int column = frame % columns, row = frame / columns;
    return (PixelRange){column * shape.width / columns, row * shape.height / rows,
                        (column + 1) * shape.width / columns, (row + 1) * shape.height / rows};
}

/* Built-in patterns fit a whole number of times into the effect's wrapped water, or else the picture's. */
static double pattern_scale(const EffectParams *params, const Scene *scene, int axis)
{
    const Effect *effect = params->effect;
    double length = axis ? params->wrapping.y.length : params->wrapping.x.length;
    if (effect->water.index != NO_INDEX && (axis == 0 || scene->camera.view == VIEW_TOP)) {
        const Water *water = &scene->water.items[effect->water.index];
        if (water->edges[axis ? SIDE_TOP : SIDE_LEFT] == EDGE_WRAP && scene->camera.view != VIEW_PERSPECTIVE)
            length = axis ? water->rect.height : water->rect.width;
    }
    return length > 0 && !effect->image.image.samples ? tiling_fit(effect->scale[axis], length)
                                                      : effect->scale[axis];
}

static void set_pattern(EffectParams *params, const Scene *scene, const Viewport *view, double time,
                        double current)
{
    const Effect *effect = params->effect;
    if (effect->scale[0] == 0) return;
    double corner[] = {view->left, view->top}, pan[] = {effect->pan[0] + current, effect->pan[1]};
    for (int axis = 0; axis < 2; axis++) {
        double scale = pattern_scale(params, scene, axis);
        params->origin[axis] =
            (float)wrap_double(corner[axis] / scale - clock_travel(scene, time, pan[axis] / scale), 1);
        params->step[axis] = (float)(1 / (scale * view->scale));
    }
    double phase = clock_phase(scene, time, effect->rate);
    params->phase = (float)phase;
    params->sine = (float)sin_turns(phase);
    params->cosine = (float)cos_turns(phase);
    if (effect->image.image.samples) params->frame = flipbook_frame(scene, effect, time);
}

static EffectParams params_of(const Effect *effect, const Workspace *work)
{
    const Scene *scene = work->scene;
    const Viewport *view = &work->request->view;
    double current = effect->water.index == NO_INDEX ? 0 : scene->water.items[effect->water.index].current;
    double roughness = 1;
    if (effect->type == EFFECT_DISTORT)
        roughness += min_double(fabs(current) * scene->pixels_per_unit / ROUGHEST_CURRENT, 1);
    EffectParams params = {
        .effect = effect,
        .image = work->request->image,
        .before = &work->before,
        .wrapping = wrapping_of(scene, view),
        .smooth = scene->antialias,
        .seed = (uint32_t)random_branch(random_key((uint64_t)scene->seed, "effect"), effect->type),
        .feather = viewport_length(view, effect->feather),
        .strength = {viewport_length(view, effect->strength[0] * roughness),
                     viewport_length(view, effect->strength[1] * roughness)},
        .radius = viewport_length(view, effect->radius),
        .width = viewport_length(view, effect->width),
        .depth = max_float(viewport_length(view, effect->depth), 1e-6f),
        .color = srgb_from_color(effect->color),
    };
    set_region(&params, work);
    set_pattern(&params, scene, view, work->request->snapshot->time, current);
    return params;
}

/* Copies the rows that the effect can read. */
static void copy_source(Workspace *work, const EffectParams *params)
{
    const Image *image = params->image;
    if (!work->before.samples)
        work->before = image_create((ImageShape){image->shape.width, image->shape.height, 4, 8});
    double reach = fabsf(params->strength[1]) + params->radius + 2;
    if (params->effect->type == EFFECT_REFLECTION || params->wrapping.y.fills) reach = image->shape.height;
    int top = floor_within(params->box.top - reach, 0, image->shape.height);
    int bottom = floor_within(params->box.bottom + reach + 1, 0, image->shape.height);
    KERNEL_PICK(effect_copy_rows)(params, top, bottom);
}

static void run_band(void *context, size_t band)
{
    const EffectParams *params = context;
    int top = params->box.top + (int)band * BAND_HEIGHT;
    effect_desc(params->effect->type).kernel(params, top, min_int(top + BAND_HEIGHT, params->box.bottom));
}

static void apply_effect(const Effect *effect, Workspace *work, ThreadPool *pool)
{
    EffectParams params = params_of(effect, work);
    if (params.box.left >= params.box.right || params.box.top >= params.box.bottom) return;
    EffectDesc desc = effect_desc(effect->type);
    for (; params.iteration < desc.iterations; params.iteration++) {
        if (desc.reads_around) copy_source(work, &params);
        thread_pool_run(pool, (size_t)band_count(params.box.bottom - params.box.top), run_band, &params);
    }
}

int effects_first_water(const Scene *scene)
{
    for (int i = 0; i < scene->effects.count; i++)
        if (scene->effects.items[i].water.index != NO_INDEX) return scene->effects.items[i].water.index;
    return NO_INDEX;
}

void effects_apply(const Scene *scene, const RenderRequest *request, WaterMask mask, DrawFunction draw,
                   const void *context, ThreadPool *pool)
{
    Workspace work = {.scene = scene,
                      .request = request,
                      .mask = mask.image,
                      .water = mask.image.samples ? mask.water : NO_INDEX};
    for (int i = 0; i < scene->effects.count; i++) {
        const Effect *effect = &scene->effects.items[i];
        int water = effect->water.index;
        if (water != NO_INDEX && water != work.water) draw_water_mask(&work, water, draw, context);
        if (water != NO_INDEX && effect_desc(effect->type).reads_surface) find_surface(&work);
        apply_effect(effect, &work, pool);
    }
    image_free(&work.before);
    image_free(&work.mask);
    free(work.surface);
}
