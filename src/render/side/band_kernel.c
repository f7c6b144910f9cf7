/* Walks a band's tiles and stacks what each shows: bodies, liquids, sprites, and the background behind. */
#include <stdlib.h>

#include "render/core/lanes_tile.h"
#include "render/side/frame.h"

/* All that sets a layer apart in two uniform tiles of one row. A tile is uniform if each of its rows is one
 * colour. */
typedef struct {
    OccupancyKind kind;
    const Profile *water;
    const void *cel; /* see cel_is_uniform */
} UniformLook;

typedef struct {
    const SideFrame *frame;
    MetaballBand *fields, *halos, *specks; /* one a layer */
    Occupancy *occupancies;                /* one a layer, in the current tile */
    UniformLook *looks, *kept_looks;       /* the same, and in the last uniform tile that was drawn */
    bool level;    /* each row of the backdrop is one colour, in the current row of tiles */
    bool *objects; /* for each tile of that row, whether a solid, body or sprite may touch it */
} Band;

/* Whether the layer's cel is all that is drawn of it. */
static bool is_toon(const Layer *layer) { return layer->cel && layer->cel->toon; }

static void find_objects(const Band *band, int top)
{
    const SideFrame *frame = band->frame;
    const Bins *bins[] = {&frame->solids.shapes.bins, &frame->polygons.bins, &frame->behind.bins,
                          &frame->in_front.bins};
    int count = divide_up(frame->image->shape.width, TILE_WIDTH);
    memset(band->objects, 0, (size_t)count * sizeof *band->objects);
    for (size_t i = 0; i < COUNT_OF(bins); i++)
        bins_mark_row(bins[i], top, count, band->objects);
}

static bool has_objects(const Band *band, const Tile *tile) { return band->objects[tile->x / TILE_WIDTH]; }

/* Finds what is in the tile, and returns whether it is uniform. */
static bool classify_tile(const Band *band, const Tile *tile)
{
    const SideFrame *frame = band->frame;
    bool uniform = band->level && !frame->stencil.active;
    for (int i = 0; i < frame->layer_count; i++) {
        const Layer *layer = &frame->layers[i];
        UniformLook *look = &band->looks[i];
        if (layer->cel) uniform &= cel_is_uniform(layer->cel, tile, &look->cel);
        if (is_toon(layer)) continue;
        Occupancy occupancy = KERNEL(liquid_occupancy)(frame, layer, &band->fields[i], tile);
        band->occupancies[i] = occupancy;
        if (layer->mask && occupancy.kind != OCCUPANCY_EDGE) KERNEL(mask_store_tile)
        (NULL, occupancy.kind == OCCUPANCY_NONE ? 0 : UINT8_MAX, tile, layer->mask);
        look->kind = occupancy.kind;
        look->water = occupancy.water;
        uniform = uniform && KERNEL(liquid_has_uniform_rows)(frame, layer, occupancy, tile) &&
                  !KERNEL(halo_touches)(frame, layer, &band->halos[i], tile);
    }
    return uniform && !has_objects(band, tile);
}

/* Keeps the current tile's looks, and returns whether they are those that were kept before. */
static bool keep_looks(const Band *band)
{
    bool same = true;
    for (int i = 0; i < band->frame->layer_count; i++) {
        UniformLook now = band->looks[i], *kept = &band->kept_looks[i];
        same &= now.kind == kept->kind && now.water == kept->water && now.cel == kept->cel;
        *kept = now;
    }
    return same;
}

static bool has_level_backdrop(const SideFrame *frame, int top)
{
    if (frame->pass != PASS_COLOR) return true;
    for (int row = top; row < min_int(top + TILE_HEIGHT, frame->image->shape.height); row++)
        if (!backdrop_row_is_level(frame->backdrop, row)) return false;
    return true;
}

static bool shows_only_backdrop(const Band *band, const Tile *tile)
{
    const SideFrame *frame = band->frame;
    for (int i = 0; i < frame->layer_count; i++)
        if (band->occupancies[i].kind != OCCUPANCY_NONE ||
            (frame->layers[i].cel && cel_touches(frame->layers[i].cel, tile)) ||
            KERNEL(halo_touches)(frame, &frame->layers[i], &band->halos[i], tile))
            return false;
    return !has_objects(band, tile);
}

/* Lets what lay `behind` a layer show through its fading droplets, whatever its shading. */
static void fade_droplets(const TintTile *tints, const Tile *behind, Tile *tile, Refraction *refraction)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats fade = lanes_load(tints->fade + at);
        tile_store(tile, at, rgba_mix(tile_load(tile, at), tile_load(behind, at), fade));
        if (!refraction) continue;
        lanes_store(refraction->x + at, lanes_load(refraction->x + at) * (1.0f - fade));
        lanes_store(refraction->y + at, lanes_load(refraction->y + at) * (1.0f - fade));
    }
}

/* Clears what has been drawn beneath the waterline. */
static void cut_at_waterline(const SideFrame *frame, Tile *tile, Refraction *refraction)
{
    for (int at = max_int(frame->waterline - tile->y, 0) * TILE_WIDTH; at < TILE_PIXELS; at += LANES) {
        tile_store(tile, at, rgba_clear());
        lanes_store(refraction->x + at, splat(0));
        lanes_store(refraction->y + at, splat(0));
    }
}

static bool has_rim(const Band *band)
{
    for (int i = 0; i < band->frame->layer_count; i++)
        if (band->occupancies[i].kind == OCCUPANCY_EDGE) return true;
    return false;
}

/* `refracts` says whether `refraction` is in use. It returns the same. */
static bool draw_liquid(const Band *band, int i, bool blank, Tile *tile, Refraction *refraction,
                        bool refracts)
{
    const SideFrame *frame = band->frame;
    const Layer *layer = &frame->layers[i];
    if (band->occupancies[i].kind == OCCUPANCY_NONE) return refracts;
    LiquidTile liquid;
    Tile behind;
    KERNEL(liquid_shape)(frame, layer, &band->fields[i], band->occupancies[i], tile, &liquid);
    liquid.on_blank = blank;
    if (layer->mask && liquid.has_rim) KERNEL(mask_store_tile)(liquid.coverage, 0, tile, layer->mask);
    KERNEL(liquid_add_specks)(&band->specks[i], tile, &liquid);
    if (liquid.has_tints) behind = *tile;
    if (frame->pass != PASS_COLOR) {
        KERNEL(liquid_add_data)(frame, &liquid, tile);
    } else if (layer->material->shading == SHADING_LIT) {
        /* Only a rim moves rays up or down, and a level backdrop shows no other move. */
        if (!refracts && (!band->level || has_rim(band))) {
            memset(refraction, 0, sizeof *refraction);
            refracts = true;
        }
        KERNEL(liquid_shade_lit)(frame, layer, &liquid, tile, refracts ? refraction : NULL);
    } else {
        KERNEL(liquid_shade_unlit)(frame, layer, &liquid, tile);
    }
    if (liquid.has_tints) fade_droplets(&liquid.tints, &behind, tile, refracts ? refraction : NULL);
    return refracts;
}

/* Leaves the result in `packed`, or in the tile if that is NULL. */
static void draw_tile(const Band *band, Tile *tile, PackedTile *packed)
{
    const SideFrame *frame = band->frame;
    Refraction refraction;
    bool refracts = false;
    int channels = frame->image->shape.channels;
    tile_clear(tile);
    if (frame->pass == PASS_COLOR && solids_cover(&frame->solids, tile)) {
        KERNEL(solids_draw)(&frame->solids, tile, NULL);
        if (packed) KERNEL(tile_pack)(tile, channels, packed);
        return;
    }
    bool objects = has_objects(band, tile), blank = !objects;
    if (objects) bodies_draw(&frame->bodies, tile);
    StencilTile stencil;
    Tile dry;
    bool clipped = KERNEL(stencil_measure)(&frame->stencil, tile, &stencil);
    if (clipped) dry = *tile;
    for (int i = 0; i < frame->layer_count; i++)
        if (KERNEL(halo_touches)(frame, &frame->layers[i], &band->halos[i], tile)) {
            KERNEL(halo_draw)(frame, &frame->layers[i], &band->halos[i], tile);
            blank = false;
        }
    for (int i = 0; i < frame->layer_count; i++) {
        refracts = draw_liquid(band, i, blank, tile, &refraction, refracts);
        blank &= band->occupancies[i].kind == OCCUPANCY_NONE && !frame->layers[i].cel;
        if (frame->layers[i].cel) KERNEL(cel_draw)(frame->layers[i].cel, tile);
    }
    if (objects) KERNEL(sprites_draw)(&frame->in_front, frame->lights, frame->antialias, tile);
    if (clipped) KERNEL(stencil_restore)(&stencil, &dry, tile);
    if (clipped && refracts) {
        KERNEL(stencil_scale)(&stencil, refraction.x);
        KERNEL(stencil_scale)(&stencil, refraction.y);
    }
    cut_at_waterline(frame, tile, &refraction);
    KERNEL(solids_draw)(&frame->solids, tile, refracts ? &refraction : NULL);
    if (frame->pass == PASS_COLOR && packed && channels == 3) {
        KERNEL(backdrop_pack_behind)(frame->backdrop, refracts ? &refraction : NULL, tile, packed);
        return;
    }
    if (frame->pass == PASS_COLOR)
        KERNEL(backdrop_draw_behind)(frame->backdrop, refracts ? &refraction : NULL, tile);
    else
        KERNEL(side_encode_data)(frame, tile);
    if (packed) KERNEL(tile_pack)(tile, channels, packed);
}

/* For an 8-bit image. A uniform tile is drawn once for all like it. An opaque plate is copied first, whole:
 * that reads memory in order, and leaves it in the cache for the tiles. */
static void draw_row_of_tiles(Band *band, int top)
{
    const SideFrame *frame = band->frame;
    Image *image = frame->image;
    find_objects(band, top);
    band->level = has_level_backdrop(frame, top);
    bool copied = !band->level && image->shape.channels == 3, has_kept = false;
    if (copied) KERNEL(backdrop_copy_plate)(frame->backdrop, top, image);
    PackedTile packed, kept;
    Tile tile;
    for (tile.x = 0, tile.y = top; tile.x < image->shape.width; tile.x += TILE_WIDTH) {
        bool uniform = classify_tile(band, &tile);
        if (copied && shows_only_backdrop(band, &tile)) continue;
        if (!uniform)
            draw_tile(band, &tile, &packed);
        else if (!keep_looks(band) || !has_kept)
            draw_tile(band, &tile, &kept);
        has_kept |= uniform;
        KERNEL(tile_copy_to_image)(uniform ? &kept : &packed, tile.x, top, image);
    }
}

static void draw_wide_samples(const Band *band, size_t index)
{
    const SideFrame *frame = band->frame;
    ImageShape picture = frame->image->shape;
    Tile tile;
    for (tile_first_in_band(&tile, index); tile_is_in_band(&tile, index, picture);
         tile_next(&tile, picture)) {
        if (frame->pass == PASS_HEIGHT) {
            KERNEL(side_encode_data)(frame, &tile);
        } else {
            if (tile.x == 0) find_objects(band, tile.y);
            classify_tile(band, &tile);
            draw_tile(band, &tile, NULL);
        }
        KERNEL(tile_write)(&tile, frame->image);
    }
}

void KERNEL(side_draw_band)(void *side_frame, size_t index)
{
    const SideFrame *frame = side_frame;
    ImageShape picture = frame->image->shape;
    Band band = {.frame = frame,
                 .fields = NEW_ARRAY(MetaballBand, frame->layer_count),
                 .halos = NEW_ARRAY(MetaballBand, frame->layer_count),
                 .specks = NEW_ARRAY(MetaballBand, frame->layer_count),
                 .occupancies = NEW_ARRAY(Occupancy, frame->layer_count),
                 .looks = NEW_ARRAY(UniformLook, frame->layer_count),
                 .kept_looks = NEW_ARRAY(UniformLook, frame->layer_count),
                 .objects = NEW_ARRAY(bool, divide_up(picture.width, TILE_WIDTH))};
    for (int i = 0; i < frame->layer_count; i++) {
        const Layer *layer = &frame->layers[i];
        if (is_toon(layer)) continue;
        band.fields[i] = KERNEL(metaballs_sum_band)(&layer->droplets, (int)index, picture.width);
        if (layer->specks.count)
            band.specks[i] = KERNEL(metaballs_sum_band)(&layer->specks, (int)index, picture.width);
        if (layer->halo_strength > 0)
            band.halos[i] = KERNEL(metaballs_sum_band)(&layer->halo, (int)index, picture.width);
    }

    if (frame->pass == PASS_HEIGHT || image_holds_floats(picture))
        draw_wide_samples(&band, index);
    else
        for (int top = band_top(index); top < band_bottom(index, picture.height); top += TILE_HEIGHT)
            draw_row_of_tiles(&band, top);

    for (int i = 0; i < frame->layer_count; i++) {
        free(band.fields[i].nodes);
        free(band.halos[i].nodes);
        free(band.specks[i].nodes);
    }
    free(band.specks);
    free(band.halos);
    free(band.fields);
    free(band.occupancies);
    free(band.looks);
    free(band.kept_looks);
    free(band.objects);
}
