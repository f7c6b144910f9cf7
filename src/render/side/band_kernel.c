/* Walks a band's tiles and stacks what each shows: bodies, liquids, sprites, and the background behind. */
#include <stdlib.h>

#include "render/core/lanes_tile.h"
#include "render/side/frame.h"

typedef struct {
    const SideFrame *frame;
    MetaballBand *fields, *halos, *specks; /* one a layer */
    Occupancy *occupancies;                /* one a layer, in the current tile */
    const void **cel_looks;                /* the same; see cel_is_uniform */
} Band;

/* Whether the layer's cel is all that is drawn of it. */
static bool is_toon(const Layer *layer) { return layer->cel && layer->cel->toon; }

static bool has_objects(const SideFrame *frame, const Tile *tile)
{
    return bins_touch(&frame->solids.shapes.bins, tile) || bins_touch(&frame->polygons.bins, tile) ||
           bins_touch(&frame->behind.bins, tile) || bins_touch(&frame->in_front.bins, tile);
}

/* Finds what is in the tile, and returns whether it looks just like the tile before. `uniform` says of that
 * one, and then of this, whether each row is one colour. */
static bool classify_tile(const Band *band, const Tile *tile, bool *uniform)
{
    const SideFrame *frame = band->frame;
    bool repeats = *uniform && tile->x > 0;
    bool has_plate = frame->pass == PASS_COLOR && frame->backdrop->plate.samples;
    *uniform = !has_plate && !frame->stencil.active && !has_objects(frame, tile);
    for (int i = 0; i < frame->layer_count; i++) {
        if (frame->layers[i].cel) {
            const void *look = band->cel_looks[i];
            *uniform &= cel_is_uniform(frame->layers[i].cel, tile, &band->cel_looks[i]);
            repeats &= look == band->cel_looks[i];
        }
        if (is_toon(&frame->layers[i])) continue;
        Occupancy before = band->occupancies[i],
                  now = KERNEL(liquid_occupancy)(frame, &frame->layers[i], &band->fields[i], tile);
        band->occupancies[i] = now;
        if (now.kind != before.kind || now.water != before.water) repeats = false;
        *uniform = *uniform && KERNEL(liquid_has_uniform_rows)(frame, &frame->layers[i], now, tile) &&
                   !KERNEL(halo_touches)(frame, &frame->layers[i], &band->halos[i], tile);
    }
    return repeats && *uniform;
}

static bool shows_only_plate(const Band *band, const Tile *tile)
{
    const SideFrame *frame = band->frame;
    if (frame->pass != PASS_COLOR || !frame->backdrop->plate.samples || frame->image->shape.channels != 3)
        return false;
    for (int i = 0; i < frame->layer_count; i++)
        if (band->occupancies[i].kind != OCCUPANCY_NONE ||
            (frame->layers[i].cel && cel_touches(frame->layers[i].cel, tile)) ||
            KERNEL(halo_touches)(frame, &frame->layers[i], &band->halos[i], tile))
            return false;
    return !has_objects(frame, tile);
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

/* `refracts` says whether `refraction` is in use. It returns the same. */
static bool draw_liquid(const Band *band, int i, Tile *tile, Refraction *refraction, bool refracts)
{
    const SideFrame *frame = band->frame;
    const Layer *layer = &frame->layers[i];
    if (band->occupancies[i].kind == OCCUPANCY_NONE) return refracts;
    LiquidTile liquid;
    Tile behind;
    KERNEL(liquid_shape)(frame, layer, &band->fields[i], band->occupancies[i], tile, &liquid);
    KERNEL(liquid_add_specks)(&band->specks[i], tile, &liquid);
    if (liquid.has_tints) behind = *tile;
    if (frame->pass != PASS_COLOR) {
        KERNEL(liquid_add_data)(frame, &liquid, tile);
    } else if (layer->material->shading == SHADING_LIT) {
        if (!refracts) memset(refraction, 0, sizeof *refraction);
        refracts = true;
        KERNEL(liquid_shade_lit)(frame, layer, &liquid, tile, refraction);
    } else {
        KERNEL(liquid_shade_unlit)(frame, layer, &liquid, tile);
    }
    if (liquid.has_tints) fade_droplets(&liquid.tints, &behind, tile, refracts ? refraction : NULL);
    return refracts;
}

static void draw_tile(const Band *band, Tile *tile)
{
    const SideFrame *frame = band->frame;
    Refraction refraction;
    bool refracts = false;
    tile_clear(tile);
    if (frame->pass == PASS_COLOR && solids_cover(&frame->solids, tile)) {
        KERNEL(solids_draw)(&frame->solids, tile, NULL);
        return;
    }
    KERNEL(shapes_paint)(&frame->polygons, tile);
    KERNEL(sprites_draw)(&frame->behind, frame->lights, frame->antialias, tile);
    StencilTile stencil;
    Tile dry;
    bool clipped = KERNEL(stencil_measure)(&frame->stencil, tile, &stencil);
    if (clipped) dry = *tile;
    for (int i = 0; i < frame->layer_count; i++)
        if (KERNEL(halo_touches)(frame, &frame->layers[i], &band->halos[i], tile))
            KERNEL(halo_draw)(frame, &frame->layers[i], &band->halos[i], tile);
    for (int i = 0; i < frame->layer_count; i++) {
        refracts = draw_liquid(band, i, tile, &refraction, refracts);
        if (frame->layers[i].cel) KERNEL(cel_draw)(frame->layers[i].cel, tile);
    }
    KERNEL(sprites_draw)(&frame->in_front, frame->lights, frame->antialias, tile);
    if (clipped) KERNEL(stencil_restore)(&stencil, &dry, tile);
    if (clipped && refracts) {
        KERNEL(stencil_scale)(&stencil, refraction.x);
        KERNEL(stencil_scale)(&stencil, refraction.y);
    }
    cut_at_waterline(frame, tile, &refraction);
    KERNEL(solids_draw)(&frame->solids, tile, refracts ? &refraction : NULL);
    if (frame->pass == PASS_COLOR)
        KERNEL(backdrop_draw_behind)(frame->backdrop, refracts ? &refraction : NULL, tile);
    else
        KERNEL(side_encode_data)(frame, tile);
}

void KERNEL(side_draw_band)(void *side_frame, size_t index)
{
    const SideFrame *frame = side_frame;
    ImageShape picture = frame->image->shape;
    Band band = {frame,
                 NEW_ARRAY(MetaballBand, frame->layer_count),
                 NEW_ARRAY(MetaballBand, frame->layer_count),
                 NEW_ARRAY(MetaballBand, frame->layer_count),
                 NEW_ARRAY(Occupancy, frame->layer_count),
                 NEW_ARRAY(const void *, frame->layer_count)};
    for (int i = 0; i < frame->layer_count; i++) {
        const Layer *layer = &frame->layers[i];
        if (is_toon(layer)) continue;
        band.fields[i] = KERNEL(metaballs_sum_band)(&layer->droplets, (int)index, picture.width);
        if (layer->specks.count)
            band.specks[i] = KERNEL(metaballs_sum_band)(&layer->specks, (int)index, picture.width);
        if (layer->halo_strength > 0)
            band.halos[i] = KERNEL(metaballs_sum_band)(&layer->halo, (int)index, picture.width);
    }

    Tile tile;
    PackedTile packed;
    bool uniform = false;
    for (tile_first_in_band(&tile, index); tile_is_in_band(&tile, index, picture);
         tile_next(&tile, picture)) {
        if (frame->pass == PASS_HEIGHT) {
            KERNEL(side_encode_data)(frame, &tile);
            KERNEL(tile_write)(&tile, frame->image);
            continue;
        }
        bool repeats = classify_tile(&band, &tile, &uniform);
        if (image_holds_floats(picture)) {
            draw_tile(&band, &tile);
            KERNEL(tile_write)(&tile, frame->image);
            continue;
        }
        if (shows_only_plate(&band, &tile)) {
            KERNEL(backdrop_pack_plate)(frame->backdrop, &tile, &packed);
        } else if (!repeats) {
            draw_tile(&band, &tile);
            KERNEL(tile_pack)(&tile, picture.channels, &packed);
        }
        KERNEL(tile_copy_to_image)(&packed, tile.x, tile.y, frame->image);
    }

    for (int i = 0; i < frame->layer_count; i++) {
        free(band.fields[i].nodes);
        free(band.halos[i].nodes);
        free(band.specks[i].nodes);
    }
    free(band.specks);
    free(band.halos);
    free(band.fields);
    free(band.occupancies);
    free((void *)band.cel_looks);
}
