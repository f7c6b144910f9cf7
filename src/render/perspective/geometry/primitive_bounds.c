#include "render/perspective/geometry/primitive_bounds.h"

/* Radians by which ripples usually turn a reflected ray and a refracted one. */
static const double REFLECTION_WOBBLE = 0.16, REFRACTION_WOBBLE = 0.09;

/* Of a ball on the picture, along one axis. `side` is -1 for the low edge and 1 for the high one. */
static float edge_of(const PerspectiveCamera *camera, double across, double depth, double reach, double side,
                     int size)
{
    double edge = across + side * reach;
    double distance = edge * side > 0 ? depth - reach : depth + reach;
    return pixels_within_reach(edge / max_double(distance, LENS_DISTANCE) * camera->focal + size / 2.0 +
                               side);
}

static Bounds bounds_of_ball(const PerspectiveCamera *camera, Vector center, double reach)
{
    Vector seen = to_camera_space(camera, center);
    if (seen.z + reach < LENS_DISTANCE) return NO_BOUNDS;
    return (Bounds){edge_of(camera, seen.x, seen.z, reach, -1, camera->width),
                    edge_of(camera, seen.y, seen.z, reach, -1, camera->height),
                    edge_of(camera, seen.x, seen.z, reach, 1, camera->width),
                    edge_of(camera, seen.y, seen.z, reach, 1, camera->height)};
}

double perspective_scale_at(const void *context, Vector position, double reach)
{
    const PerspectiveCamera *camera = context;
    Bounds bounds = bounds_of_ball(camera, position, reach);
    bool shows = bounds.right > 0 && bounds.left < (float)camera->width && bounds.bottom > 0 &&
                 bounds.top < (float)camera->height;
    return shows ? camera->focal / max_double(to_camera_space(camera, position).z, reach) : 0;
}

static Bounds reflected_bounds(const PerspectiveCamera *camera, Vector center, double reach, double level)
{
    double rise = fabs(center.z - level) + reach, camera_rise = fabs(camera->position.z - level);
    center.z = 2 * level - center.z;
    double onward = vector_length(vector_subtract(center, camera->position)) * rise / (rise + camera_rise);
    return bounds_of_ball(camera, center, reach + REFLECTION_WOBBLE * onward);
}

/* The allowance for a refracted image's larger size. */
static const double REFRACTED_MAGNIFICATION = 1.15;

/* Finds by bisection where the light crosses level water, from Snell's law: eta sin i = sin t. `eta` is
 * the index of refraction at the camera over that at the primitive. */
static Bounds refracted_bounds(const PerspectiveCamera *camera, Vector center, double reach, double level,
                               double eta)
{
    Vector run = {center.x - camera->position.x, center.y - camera->position.y, 0};
    double length = vector_length(run), near = fabs(camera->position.z - level) + 1e-3,
           far = max_double(fabs(center.z - level), 1e-3);
    double low = 0, high = 1, before = 0, after = 0;
    for (int halving = 0; halving < 12; halving++) {
        double t = (low + high) / 2;
        before = vector_length((Vector){t * length, near, 0});
        after = vector_length((Vector){(1 - t) * length, far, 0});
        *(eta * t / before < (1 - t) / after ? &low : &high) = t;
    }
    Vector direction = vector_scale(run, low);
    direction.z = eta < 1 ? -near : near;
    Vector image =
        vector_add(camera->position, vector_scale(vector_normalize(direction), before + after * eta));
    return bounds_of_ball(camera, image,
                          reach * REFRACTED_MAGNIFICATION + REFRACTION_WOBBLE * (after + reach) * eta * eta);
}

static PrimitiveIndex index_create(const Primitives *primitives, Arena *arena)
{
    PrimitiveIndex index = {.primitives = primitives,
                            .bounds = ARENA_ARRAY(arena, Bounds, primitives->count)};
    for (size_t i = 0; i < primitives->count; i++)
        index.bounds[i] = NO_BOUNDS;
    return index;
}

static void index_through_surface(PerspectiveFrame *frame, const PerspectiveWater *water,
                                  const Primitives *primitives)
{
    const PerspectiveCamera *camera = &frame->camera;
    bool from_below = frame->immersed_in != NO_INDEX, from_above = !from_below || frame->split;
    double ior = water->placement->constants->optics.ior + 1e-6;
    for (size_t i = 0; i < primitives->count; i++) {
        Vector center = primitive_center(&primitives->items[i]);
        double reach = primitive_reach(&primitives->items[i]),
               level = (float)water_level_near(&water->fields, center);
        Bounds *air = &frame->through_air.bounds[i], *liquid = &frame->through_liquid.bounds[i];
        if (center.z + reach > water->low) {
            if (from_above) *air = bounds_union(*air, reflected_bounds(camera, center, reach, level));
            if (from_below) *air = bounds_union(*air, refracted_bounds(camera, center, reach, level, ior));
        }
        if (center.z - reach < water->high) {
            if (from_above)
                *liquid = bounds_union(*liquid, refracted_bounds(camera, center, reach, level, 1 / ior));
            if (from_below) *liquid = bounds_union(*liquid, reflected_bounds(camera, center, reach, level));
            /* Waves lift the surface, and what lies just under it hardly shifts. */
            if (center.z + reach > water->low) *liquid = bounds_union(*liquid, frame->direct.bounds[i]);
        }
    }
}

void primitives_index_for_frame(PerspectiveFrame *frame, const Primitives *primitives, Arena *arena)
{
    PrimitiveIndex *indices[] = {&frame->direct, &frame->through_air, &frame->through_liquid};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        *indices[i] = index_create(primitives, arena);
    for (size_t i = 0; i < primitives->count; i++)
        frame->direct.bounds[i] = bounds_of_ball(&frame->camera, primitive_center(&primitives->items[i]),
                                                 primitive_reach(&primitives->items[i]));
    for (int i = 0; i < frame->water_count; i++)
        if (frame->waters[i].shown) index_through_surface(frame, &frame->waters[i], primitives);
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i]->bins = bins_create(indices[i]->bounds, sizeof(Bounds), primitives->count, 0,
                                       frame->camera.height, arena);
}
