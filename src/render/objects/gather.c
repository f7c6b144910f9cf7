#include "render/objects/gather.h"

#include "render/objects/swimmers.h"

static const float SMOOTH_SPECULAR = 0.5f, MESH_SPECULAR = 0.08f;

/* `size` is its longest side. */
static Primitive primitive_of_mesh(const TracedMesh *mesh, Vector position, double size, Color color)
{
    return (Primitive){.from = position,
                       .to = position,
                       .half = vector_scale(mesh->source->extents, size / 2),
                       .mesh = mesh,
                       .mesh_size = size,
                       .albedo = linear_from_color(color),
                       .specular = MESH_SPECULAR};
}

static Primitive primitive_of_hull(const Body *body, const BodyState *state, const TracedMesh *mesh)
{
    Primitive hull = primitive_of_mesh(mesh, state->position, vector_greatest(body->size), body->color);
    hull.is_hull = true;
    hull.finish = body->finish;
    if (body->finish != FINISH_SMOOTH) hull.specular = 0;
    return hull;
}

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
                       .is_sprite = is_sprite,
                       .unfiltered = is_sprite && !scene->antialias};
}

Primitives primitives_gather(const Scene *scene, const Snapshot *snapshot, const Flipbook *images,
                             const TracedMeshes *meshes, ScaleAt scale_at, const void *camera, Arena *arena)
{
    Primitives primitives = {0};
    for (int i = 0; i < snapshot->body_count; i++) {
        if (!snapshot->bodies[i].present) continue;
        int index = i % scene->bodies.count;
        const Body *body = &scene->bodies.items[index];
        const BodyState *state = &snapshot->bodies[i];
        const TracedMesh *mesh = traced_meshes_find(meshes, body->mesh.mesh);
        Primitive primitive =
            mesh ? primitive_of_hull(body, state, mesh)
                 : primitive_of_body(scene, body, state,
                                     flipbook_frame_at(&images[index], scene, body, snapshot->time));
        if (body->glow > 0) {
            primitive.glow = (float)body->glow;
            primitive.finish = FINISH_FLAT;
            primitive.specular = 0;
        }
        Quaternion heading = quaternion_from_turns((Vector){.z = state->heading});
        primitives_add(&primitives,
                       primitive_turned(primitive, quaternion_multiply(state->orientation, heading)));
    }
    for (int i = 0; i < scene->props.count; i++) {
        const Prop *prop = &scene->props.items[i];
        const TracedMesh *mesh = traced_meshes_find(meshes, prop->mesh.mesh);
        if (!mesh) continue;
        primitives_add(&primitives,
                       primitive_turned(primitive_of_mesh(mesh, prop->position, prop->size, prop->color),
                                        quaternion_from_degrees(prop->angle)));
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
