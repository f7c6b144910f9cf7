/* A vector of rays walks a mesh's tree together. Each lane counts only the leaves that its own ray enters,
 * and no hit is nearer than its leaf, so neither the order of the walk nor the other lanes can change it. */
#include "render/objects/lanes_beam.h"
#include "render/objects/mesh/lanes_mesh.h"

typedef struct {
    const MeshRays *rays;
    Floats origin[3], per_direction[3];
    CrossSection section;
    Floats across, up, along; /* the origin's place along the section and the direction */
} Packet;

LANES_INLINE Packet packet_of(const MeshRays *rays)
{
    Vectors o = rays->origin, d = rays->direction;
    CrossSection section = cross_section_of(d);
    return (Packet){rays,
                    {o.x, o.y, o.z},
                    {reciprocal_of_rate(d.x), reciprocal_of_rate(d.y), reciprocal_of_rate(d.z)},
                    section,
                    vectors_dot(o, section.across),
                    vectors_dot(o, section.up),
                    vectors_dot(o, d)};
}

/* The slab method (Kay and Kajiya, 1986). */
LANES_INLINE Ints enters(const Packet *packet, const Aabb *box, Floats far, Floats *entry)
{
    Floats near = splat(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Floats a = (box->low[axis] - packet->origin[axis]) * packet->per_direction[axis],
               b = (box->high[axis] - packet->origin[axis]) * packet->per_direction[axis];
        near = lanes_max(near, lanes_min(a, b));
        far = lanes_min(far, lanes_max(a, b));
    }
    *entry = near;
    return near <= far;
}

LANES_INLINE Floats project(const float point[3], Vectors axis, Floats origin)
{
    return point[0] * axis.x + point[1] * axis.y + point[2] * axis.z - origin;
}

/* Edge functions in the ray's cross-section. Neighbours work out a shared edge alike, so no ray slips between
 * them (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013). */
LANES_INLINE void meet_triangle(const TracedMesh *mesh, const Packet *packet, uint32_t slot, Ints inside,
                                Floats entry, TriangleHits *best)
{
    float(*corners)[3] = mesh->corners[slot];
    Floats x[3], y[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        x[i] = project(corners[i], packet->section.across, packet->across);
        y[i] = project(corners[i], packet->section.up, packet->up);
    }
    Floats a = x[1] * y[2] - y[1] * x[2], b = x[2] * y[0] - y[2] * x[0], c = x[0] * y[1] - y[0] * x[1];
    inside &= (lanes_min(a, lanes_min(b, c)) >= 0.0f) ^ (lanes_max(a, lanes_max(b, c)) <= 0.0f);
    if (!lanes_any(inside)) return;

    Vectors direction = packet->rays->direction;
    Floats per_area = 1.0f / lanes_select(inside, a + b + c, splat(1));
    Floats distance = (a * project(corners[0], direction, packet->along) +
                       b * project(corners[1], direction, packet->along) +
                       c * project(corners[2], direction, packet->along)) *
                      per_area;
    TriangleHits hit = {inside & (distance > 0.0f), splat_int((int32_t)slot), lanes_max(distance, entry),
                        b * per_area, c * per_area};
    hit.found &=
        (hit.distance < best->distance) | ((hit.distance == best->distance) & (hit.slot < best->slot));
    const Mesh *source = mesh->source;
    if (mesh->has_cut_outs && lanes_any(hit.found) &&
        source->materials.items[source->triangle_materials[mesh->bvh.order[slot]]].alpha_mode ==
            ALPHA_CUT_OUT)
        hit.found &= KERNEL(mesh_surface)(mesh, &hit, &direction, splat(0)).color.alpha >= 0.5f;
    *best = (TriangleHits){best->found | hit.found, lanes_select_ints(hit.found, hit.slot, best->slot),
                           lanes_select(hit.found, hit.distance, best->distance),
                           lanes_select(hit.found, hit.second, best->second),
                           lanes_select(hit.found, hit.third, best->third)};
}

static inline float longest_side(const Aabb *box)
{
    return max_float(box->high[0] - box->low[0],
                     max_float(box->high[1] - box->low[1], box->high[2] - box->low[2]));
}

LANES_INLINE TriangleHits walk(const TracedMesh *mesh, const MeshRays *rays, bool any_will_do)
{
    TriangleHits best = {.distance = rays->limit};
    Ints live = rays->limit >= 0.0f;
    if (!mesh->bvh.nodes || !lanes_any(live)) return best;
    Packet packet = packet_of(rays);
    bool coarse = any_will_do && !mesh->has_cut_outs, backward[3];
    for (int axis = 0; axis < 3; axis++)
        backward[axis] = lanes_any(live & (packet.per_direction[axis] < 0.0f));
    uint32_t waiting[BVH_MAX_DEPTH + 1];
    waiting[0] = 0;
    for (int count = 1; count;) {
        uint32_t at = waiting[--count];
        const BvhNode *node = &mesh->bvh.nodes[at];
        Floats entry;
        Ints inside = enters(&packet, &node->box, best.distance, &entry);
        if (!lanes_any(inside)) continue;
        if (coarse) {
            Ints solid = inside & (longest_side(&node->box) < rays->grain + rays->grain_growth * entry);
            best.found |= solid;
            best.distance = lanes_select(solid, splat(-1), best.distance);
            inside &= ~solid;
            if (lanes_all(best.found | ~live)) break;
            if (!lanes_any(inside)) continue;
        }
        if (!node->count) {
            __builtin_prefetch(&mesh->bvh.nodes[node->index]);
            const uint32_t children[] = {node->index, at + 1};
            waiting[count++] = children[backward[node->axis]];
            waiting[count++] = children[!backward[node->axis]];
            continue;
        }
        for (uint32_t slot = node->index; slot < node->index + node->count; slot++)
            meet_triangle(mesh, &packet, slot, inside, entry, &best);
        if (!any_will_do) continue;
        if (lanes_all(best.found | ~live)) break;
        best.distance = lanes_select(best.found, splat(-1), best.distance);
    }
    return best;
}

TriangleHits KERNEL(mesh_nearest)(const TracedMesh *mesh, const MeshRays *rays)
{
    return walk(mesh, rays, false);
}

Ints KERNEL(mesh_blocks)(const TracedMesh *mesh, const MeshRays *rays)
{
    return walk(mesh, rays, true).found;
}
