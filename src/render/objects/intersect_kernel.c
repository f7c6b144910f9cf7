/* What ray cones see of the objects. Primitives are taken in the tree's order, and one is skipped only where
 * it cannot show, so no lane depends on the others. */
#include "render/objects/lanes_skin.h"

/* In a cone's diameters: a soft edge reaches less far than this from a primitive's box. */
static const float SOFT_REACH = 2;

LANES_INLINE PrimitiveHits no_hits(const Rays *rays)
{
    return (PrimitiveHits){rgba_clear(), vectors_of(0, 0, 1), rays->limit, splat(0),
                           splat(0),     splat_int(0),        splat_int(0)};
}

/* Puts it over or under what is there. The one that shows more gives the normal. */
LANES_INLINE void add_fragment(const Primitive *primitive, Fragment fragment, Ints is_hit,
                               PrimitiveHits *hits)
{
    Rgba albedo = fragment.albedo;
    Ints nearer = (fragment.distance < hits->distance) | (hits->albedo.alpha == 0.0f);
    Rgba stack =
        rgba_over(rgba_select(nearer, albedo, hits->albedo), rgba_select(nearer, hits->albedo, albedo));
    Ints leads = is_hit & lanes_select_ints(nearer, albedo.alpha * 2.0f >= hits->albedo.alpha,
                                            hits->albedo.alpha * 2.0f < albedo.alpha);

    *hits = (PrimitiveHits){rgba_select(is_hit, stack, hits->albedo),
                            vectors_select(leads, fragment.normal, hits->normal),
                            lanes_select(leads, lanes_positive(fragment.distance), hits->distance),
                            lanes_select(leads, splat(primitive->specular), hits->specular),
                            lanes_select(leads, splat(primitive->finish == FINISH_FLAT ? 1 : 0), hits->unlit),
                            lanes_select_ints(leads, splat_int(primitive->index), hits->index),
                            lanes_select_ints(leads, fragment.dry, hits->dry)};
}

LANES_INLINE void add_intersection(const Primitive *primitive, Intersection intersection, const Rays *rays,
                                   PrimitiveHits *hits)
{
    Floats pixel = pixel_at(rays, intersection.distance), per_pixel = 1.0f / pixel;
    Floats coverage = lanes_saturate(intersection.inside * per_pixel + 0.5f) *
                      lanes_saturate((rays->limit - intersection.distance) * per_pixel + 0.5f);
    bool is_cut_out = primitive_is_cut_out(primitive) && !primitive->is_sprite;
    Ints is_hit = (coverage > 0.0f) & (rays->limit >= 0.0f) &
                  (is_cut_out ? intersection.exit > 0.0f : intersection.distance > -pixel);
    if (!lanes_any(is_hit)) return;

    Rgba albedo = rgba_premultiply(rgb_splat(primitive->albedo), splat(primitive->albedo.alpha));
    if (primitive->image || primitive->finish != FINISH_SMOOTH) {
        Intersection moved = intersection;
        albedo = is_cut_out ? KERNEL(cut_out_albedo)(primitive, rays, &moved, pixel, is_hit)
                            : KERNEL(finish_albedo)(primitive, &moved, pixel);
        intersection = moved;
    }
    add_fragment(
        primitive,
        (Fragment){rgba_scale(albedo, coverage), intersection.normal, intersection.distance, splat_int(0)},
        is_hit, hits);
}

/* For `count` vectors, `stride` apart. */
static void add_primitive(const Primitive *primitive, const Rays *rays, PrimitiveHits *hits, int count,
                          int stride)
{
    Capsule capsule = capsule_of(primitive);
    for (int v = 0; v < count * stride; v += stride) {
        if (!lanes_any(rays[v].limit >= 0.0f)) continue;
        Intersection intersection;
        if (primitive->mesh) {
            Fragment fragment;
            if (KERNEL(mesh_fragment)(primitive, &rays[v], &fragment))
                add_fragment(primitive, fragment, fragment.albedo.alpha > 0.0f, &hits[v]);
            continue;
        }
        if (primitive->is_box)
            intersection = intersect_box(primitive, &rays[v]);
        else if (!intersect_capsule(&capsule, &rays[v], &intersection))
            continue;
        add_intersection(primitive, intersection, &rays[v], &hits[v]);
    }
}

/* Likewise, for a swimmer's skin. */
static void add_skin(const Primitives *primitives, size_t first, uint32_t bones, const Rays *rays,
                     PrimitiveHits *hits, int count, int stride)
{
    for (int v = 0; v < count * stride; v += stride) {
        Fragment fragment;
        if (lanes_any(rays[v].limit >= 0.0f) &&
            KERNEL(skin_fragment)(primitives, first, bones, &rays[v], &fragment))
            add_fragment(&primitives->items[first], fragment, fragment.albedo.alpha > 0.0f, &hits[v]);
    }
}

bool KERNEL(objects_intersect)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits)
{
    if (!primitives->count) return false;
    Beam beam = beam_of(envelope_of(rays, SOFT_REACH));
    bool any = false;
    ObjectWalk walk;
    for (walk_begin(&walk, primitives); walk_next(&walk, primitives, &beam);) {
        if (object_has_skin(walk.object)) {
            uint32_t bones = bones_touched(primitives, walk.object.first, ALL_BONES, &beam);
            if (!bones) continue;
            if (!any) *hits = no_hits(rays);
            any = true;
            add_skin(primitives, walk.object.first, bones, rays, hits, 1, 1);
            continue;
        }
        for (size_t part = walk.object.first; part < walk.object.first + walk.object.count; part++) {
            if (!lanes_any(beam_touches(&beam, &primitives->boxes[part]))) continue;
            if (!any) *hits = no_hits(rays);
            any = true;
            add_primitive(&primitives->items[part], rays, hits, 1, 1);
        }
    }
    return any;
}

/* A block is one vector wide. Each lane of its beam holds a column of its rays. */
enum { BLOCK_ROWS = 8, ROW_VECTORS = TILE_WIDTH / LANES, BLOCKS = TILE_VECTORS / BLOCK_ROWS };

LANES_INLINE int block_start(int block)
{
    return block / ROW_VECTORS * ROW_VECTORS * BLOCK_ROWS + block % ROW_VECTORS;
}

typedef struct {
    const Rays *rays;
    PrimitiveHits *hits;
    bool any; /* until then, `hits` is unset */
    Envelope envelopes[BLOCKS];
    Beam whole, beams[BLOCKS];
} TileTrace;

LANES_INLINE PrimitiveHits *block_hits(TileTrace *tile, int block)
{
    for (int v = 0; !tile->any && v < TILE_VECTORS; v++)
        tile->hits[v] = no_hits(&tile->rays[v]);
    tile->any = true;
    return tile->hits + block_start(block);
}

LANES_INLINE void trace_parts(const Primitives *primitives, Object object, TileTrace *tile)
{
    for (size_t part = object.first; part < object.first + object.count; part++) {
        if (!lanes_any(beam_touches(&tile->whole, &primitives->boxes[part]))) continue;
        for (int block = 0; block < BLOCKS; block++)
            if (lanes_any(beam_touches(&tile->beams[block], &primitives->boxes[part])))
                add_primitive(&primitives->items[part], tile->rays + block_start(block),
                              block_hits(tile, block), BLOCK_ROWS, ROW_VECTORS);
    }
}

LANES_INLINE void trace_skin(const Primitives *primitives, size_t first, TileTrace *tile)
{
    uint32_t in_tile = bones_touched(primitives, first, ALL_BONES, &tile->whole);
    for (int block = 0; block < BLOCKS; block++) {
        uint32_t bones = bones_touched(primitives, first, in_tile, &tile->beams[block]);
        if (bones) bones = KERNEL(bones_near)(primitives, first, bones, &tile->envelopes[block]);
        if (bones)
            add_skin(primitives, first, bones, tile->rays + block_start(block), block_hits(tile, block),
                     BLOCK_ROWS, ROW_VECTORS);
    }
}

bool KERNEL(objects_intersect_tile)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits)
{
    if (!primitives->count) return false;
    TileTrace tile;
    tile.rays = rays;
    tile.hits = hits;
    tile.any = false;
    Envelope whole = envelope_empty();
    for (int block = 0; block < BLOCKS; block++) {
        tile.envelopes[block] =
            envelope_around(rays + block_start(block), BLOCK_ROWS, ROW_VECTORS, SOFT_REACH);
        whole = envelope_union(whole, tile.envelopes[block]);
    }
    tile.whole = beam_of(whole);
    bool has_beams = false;
    ObjectWalk walk;
    for (walk_begin(&walk, primitives); walk_next(&walk, primitives, &tile.whole); has_beams = true) {
        for (int block = 0; !has_beams && block < BLOCKS; block++)
            tile.beams[block] = beam_of(tile.envelopes[block]);
        if (object_has_skin(walk.object))
            trace_skin(primitives, walk.object.first, &tile);
        else
            trace_parts(primitives, walk.object, &tile);
    }
    return tile.any;
}
