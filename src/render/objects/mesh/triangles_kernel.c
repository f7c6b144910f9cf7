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

LANES_INLINE void meet_leaf(const TracedMesh *mesh, const Packet *packet, const BvhNode *leaf, Ints inside,
                            Floats entry, bool any_will_do, TriangleHits *best)
{
    if (!lanes_any(inside)) return;
    for (uint32_t slot = leaf->index; slot < leaf->index + leaf->count; slot++)
        meet_triangle(mesh, packet, slot, inside, entry, best);
    if (any_will_do) best->distance = lanes_select(best->found, splat(-1), best->distance);
}

/* A lane that is found looks no further. */
LANES_INLINE Ints still_looking(const TriangleHits *best, int count)
{
    Ints looking = splat_int(0);
    for (int i = 0; i < count; i++)
        looking |= best[i].distance >= 0.0f;
    return looking;
}

/* `count` and `any_will_do` are constants. The vectors share the walk, whose cache misses and branches cost
 * more than its sums. */
LANES_INLINE void walk(const TracedMesh *mesh, const MeshRays *rays, int count, bool any_will_do,
                       TriangleHits *best)
{
    Packet packets[MAX_BUNDLE];
    for (int i = 0; i < count; i++)
        best[i] = (TriangleHits){.distance = rays[i].limit};
    Ints live = still_looking(best, count);
    if (!mesh->bvh.nodes || !lanes_any(live)) return;
    for (int i = 0; i < count; i++)
        packets[i] = packet_of(&rays[i]);
    bool coarse = any_will_do && !mesh->has_cut_outs, backward[3];
    for (int axis = 0; axis < 3; axis++)
        backward[axis] = lanes_any(live & (packets->per_direction[axis] < 0.0f));
    uint32_t waiting[BVH_MAX_DEPTH + 1];
    waiting[0] = 0;
    for (int depth = 1; depth;) {
        uint32_t at = waiting[--depth];
        const BvhNode *node = &mesh->bvh.nodes[at];
        Floats entry[MAX_BUNDLE];
        Ints inside[MAX_BUNDLE], any = splat_int(0);
        float side = coarse ? longest_side(&node->box) : INFINITY;
#pragma GCC unroll 3
        for (int i = 0; i < count; i++) {
            inside[i] = enters(&packets[i], &node->box, best[i].distance, &entry[i]);
            if (any_will_do) {
                Ints solid = inside[i] & (side < rays[i].grain + rays[i].grain_growth * entry[i]);
                best[i].found |= solid;
                best[i].distance = lanes_select(solid, splat(-1), best[i].distance);
                inside[i] &= ~solid;
            }
            any |= inside[i];
        }
        if (any_will_do && !lanes_any(still_looking(best, count))) return;
        if (!lanes_any(any)) continue;
        if (!node->count) {
            __builtin_prefetch(&mesh->bvh.nodes[node->index]);
            const uint32_t children[] = {node->index, at + 1};
            waiting[depth++] = children[backward[node->axis]];
            waiting[depth++] = children[!backward[node->axis]];
            continue;
        }
        for (int i = 0; i < count; i++)
            meet_leaf(mesh, &packets[i], node, inside[i], entry[i], any_will_do, &best[i]);
    }
}

void KERNEL(mesh_nearest)(const TracedMesh *mesh, const MeshRays rays[NEAREST_BUNDLE],
                          TriangleHits hits[NEAREST_BUNDLE])
{
    walk(mesh, rays, NEAREST_BUNDLE, false, hits);
}

Ints KERNEL(mesh_blocks)(const TracedMesh *mesh, const MeshRays *rays)
{
    TriangleHits hits;
    walk(mesh, rays, 1, true, &hits);
    return hits.found;
}

Ints KERNEL(mesh_count_blocked)(const TracedMesh *mesh, const MeshRays rays[MAX_BUNDLE])
{
    TriangleHits hits[MAX_BUNDLE];
    walk(mesh, rays, MAX_BUNDLE, true, hits);
    Ints blocked = splat_int(0);
    for (int i = 0; i < MAX_BUNDLE; i++)
        blocked -= hits[i].found;
    return blocked;
}
