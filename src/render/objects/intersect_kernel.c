/* What ray cones see of the objects. Primitives are taken in the tree's order, and one is skipped only where
 * it cannot show, so no lane depends on the others. */
#include "render/objects/lanes_skin_rows.h"

/* In a cone's diameters: a soft edge reaches less far than this from a primitive's box. */
static const float SOFT_REACH = 2;

LANES_INLINE PrimitiveHits no_hits(const Rays *rays)
{
    return (PrimitiveHits){rgba_clear(), vectors_of(0, 0, 1), rays->limit, splat(0),
                           splat(0),     splat_int(0),        splat_int(0)};
}

/* A frosted lamp is brightest where it faces the ray. Over a ball the mean is its glow. */
LANES_INLINE Fragment make_glow(const Primitive *primitive, Fragment fragment, const Rays *rays)
{
    if (primitive->glow == 0) return fragment;
    Floats facing = lanes_square(vectors_dot(fragment.normal, rays->direction));
    fragment.albedo.color =
        rgb_scale(fragment.albedo.color, primitive->glow * (0.2f + 2.4f * lanes_square(facing)));
    return fragment;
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
    Fragment fragment = {rgba_scale(albedo, coverage), intersection.normal, intersection.distance,
                         splat_int(0)};
    add_fragment(primitive, make_glow(primitive, fragment, rays), is_hit, hits);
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
                add_fragment(primitive, make_glow(primitive, fragment, &rays[v]),
                             fragment.albedo.alpha > 0.0f, &hits[v]);
            continue;
        }
        if (primitive->is_box)
            intersection = intersect_box(primitive, &rays[v]);
        else if (!intersect_capsule(&capsule, &rays[v], &intersection))
            continue;
        add_intersection(primitive, intersection, &rays[v], &hits[v]);
    }
}

static void add_skin_hit(const Primitive *bones, const Rays *rays, const SkinHit *hit, PrimitiveHits *hits)
{
    Fragment fragment;
    KERNEL(skin_paint)(bones, rays, hit, &fragment);
    add_fragment(bones, fragment, hit->coverage > 0.0f, hits);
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
            SkinHit hit;
            if (!KERNEL(skin_march)(primitives, walk.object.first, bones, rays, splat_int(-1), &hit))
                continue;
            if (!any) *hits = no_hits(rays);
            any = true;
            add_skin_hit(&primitives->items[walk.object.first], rays, &hit, hits);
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
enum { BLOCK_ROWS = 8, BLOCKS = TILE_VECTORS / BLOCK_ROWS };

LANES_INLINE int block_start(int block)
{
    return block / ROW_VECTORS * ROW_VECTORS * BLOCK_ROWS + block % ROW_VECTORS;
}

typedef struct {
    const Rays *rays;
    PrimitiveHits *hits;
    bool shares_rows;
    bool any; /* until then, `hits` is unset */
    Envelope envelopes[BLOCKS];
    Beam whole, beams[BLOCKS];
} TileTrace;

LANES_INLINE PrimitiveHits *hits_of(TileTrace *tile, int vector)
{
    for (int v = 0; !tile->any && v < TILE_VECTORS; v++)
        tile->hits[v] = no_hits(&tile->rays[v]);
    tile->any = true;
    return tile->hits + vector;
}

LANES_INLINE void trace_parts(const Primitives *primitives, Object object, TileTrace *tile)
{
    for (size_t part = object.first; part < object.first + object.count; part++) {
        if (!lanes_any(beam_touches(&tile->whole, &primitives->boxes[part]))) continue;
        for (int block = 0; block < BLOCKS; block++)
            if (lanes_any(beam_touches(&tile->beams[block], &primitives->boxes[part])))
                add_primitive(&primitives->items[part], tile->rays + block_start(block),
                              hits_of(tile, block_start(block)), BLOCK_ROWS, ROW_VECTORS);
    }
}

/* One vector wide, with the bones of each of its blocks. */
static void trace_skin_column(const Primitives *primitives, size_t first, const uint32_t *block_bones,
                              int column, TileTrace *tile)
{
    SkinRow rows[TRACED_VECTORS / ROW_VECTORS];
    for (int i = column; i < TILE_VECTORS; i += ROW_VECTORS) {
        int v = shade_rows_order(i);
        const Rays *rays = &tile->rays[v];
        uint32_t bones = block_bones[v / (ROW_VECTORS * BLOCK_ROWS) * ROW_VECTORS + column];
        RowPlace place = row_place(v);
        SkinRow *row = &rows[place.above / ROW_VECTORS];
        SkinHit own, *hit = place.down == 0 ? &row->hit : &own;
        bool is_hit = lanes_any(rays->limit >= 0.0f) &&
                      (tile->shares_rows && place.down > 0
                           ? march_between(primitives, first, bones, rays, row, row + 1, place.down, hit)
                           : bones && KERNEL(skin_march)(primitives, first, bones, rays, splat_int(-1), hit));
        if (place.down == 0) {
            Floats coverage = is_hit ? hit->coverage : splat(0);
            row->clear = (rays->limit >= 0.0f) & ~(coverage > 0.0f);
            row->covered = coverage >= 1.0f;
            row->origin = lanes_any(rays->limit >= 0.0f) ? rays->origin : vectors_of(0, 0, 0);
        }
        if (is_hit) add_skin_hit(&primitives->items[first], rays, hit, hits_of(tile, v));
    }
}

LANES_INLINE void trace_skin(const Primitives *primitives, size_t first, TileTrace *tile)
{
    uint32_t in_tile = bones_touched(primitives, first, ALL_BONES, &tile->whole), bones[BLOCKS];
    for (int column = 0; in_tile && column < ROW_VECTORS; column++) {
        uint32_t in_column = 0;
        for (int block = column; block < BLOCKS; block += ROW_VECTORS) {
            bones[block] = bones_touched(primitives, first, in_tile, &tile->beams[block]);
            if (bones[block])
                bones[block] = KERNEL(bones_near)(primitives, first, bones[block], &tile->envelopes[block]);
            in_column |= bones[block];
        }
        if (in_column) trace_skin_column(primitives, first, bones, column, tile);
    }
}

static bool trace_tile(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits, bool shares_rows)
{
    if (!primitives->count) return false;
    TileTrace tile;
    tile.rays = rays;
    tile.hits = hits;
    tile.shares_rows = shares_rows;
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

bool KERNEL(objects_intersect_tile)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits)
{
    return trace_tile(primitives, rays, hits, false);
}

bool KERNEL(objects_intersect_rows)(const Primitives *primitives, const Rays *rays, PrimitiveHits *hits)
{
    return trace_tile(primitives, rays, hits, true);
}
