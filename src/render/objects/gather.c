#include "render/objects/gather.h"

#include "render/objects/swimmers.h"

static const float SMOOTH_SPECULAR = 0.5f;

static Primitive primitive_of_body(const Scene *scene, const Body *body, const BodyState *state,
                                   const ImageTexture *image)
{
    bool is_sprite = scene->camera.view == VIEW_TOP && image->level_count &&
                     (body->faces_motion || body->flipbook[0] * body->flipbook[1] > 1);
    bool is_box = body->shape == SHAPE_BOX;
    return (Primitive){.is_box = is_box,
                       .from = state->position,
                       .to = state->position,
                       .radius = is_box ? 0 : body->size.x / 2,
                       .half = vector_scale(body->size, is_box ? 0.5 : 0),
                       .specular = body->finish == FINISH_SMOOTH ? SMOOTH_SPECULAR : 0,
                       .albedo = linear_from_color(body->color),
                       .finish = body->finish,
                       .image = image->level_count ? image : NULL,
                       .turned = state->heading != 0,
                       .cosine = (float)cos_turns(state->heading),
                       .sine = (float)sin_turns(state->heading),
                       .is_sprite = is_sprite,
                       .unfiltered = is_sprite && !scene->antialias};
}

Primitives primitives_gather(const Scene *scene, const Snapshot *snapshot, const Flipbook *images,
                             ScaleAt scale_at, const void *camera, Arena *arena)
{
    Primitives primitives = {0};
    for (int i = 0; i < snapshot->body_count; i++) {
        if (!snapshot->bodies[i].present) continue;
        int index = i % scene->bodies.count;
        const Body *body = &scene->bodies.items[index];
        primitives_add(&primitives,
                       primitive_of_body(scene, body, &snapshot->bodies[i],
                                         flipbook_frame_at(&images[index], scene, body, snapshot->time)));
    }
    for (size_t i = 0; i < snapshot->swimmer_count; i++) {
        const SwimmerPose *swimmer = &snapshot->swimmers[i];
        swimmer_add(&primitives, swimmer,
                    swimmer->length *
                        scale_at(camera, (Vector){swimmer->x, swimmer->y, swimmer->z}, 2 * swimmer->length));
    }
    primitives_index(&primitives, arena);
    return primitives;
}
