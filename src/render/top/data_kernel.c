/* The top view's data passes. Outside the water they show a level surface at rest, with no light. */
#include "render/flat/lanes_light.h"
#include "render/lanes_data.h"
#include "render/top/lanes_top.h"

/* A pass's numbers, before they are encoded. */
typedef struct {
    Floats first, second;
} Datum;

LANES_INLINE Datum datum_at(const TopFrame *frame, const TopWater *water, const ReliefTile *relief,
                            const SplineTile *fields, const Tile *tile, int at)
{
    Lens lens = lens_of(frame);
    switch (frame->shot->pass) {
    case PASS_NORMAL:
        return (Datum){lanes_load(relief->surface.slope_x + at), lanes_load(relief->surface.slope_y + at)};
    case PASS_HEIGHT: return (Datum){.first = lanes_load(relief->surface.value + at)};
    case PASS_FLOW: return (Datum){lanes_load(fields[0].value + at), lanes_load(fields[1].value + at)};
    case PASS_FOAM: return (Datum){.first = lanes_load(fields[0].value + at)};
    case PASS_CAUSTICS:
        return (Datum){.first =
                           caustics_at(&water->caustics, world_x(lens, tile, at), world_y(lens, tile, at)) *
                           (CAUSTICS_LEVEL / 255.0f)};
    default: return (Datum){.first = splat(1)};
    }
}

static void add_water(const TopFrame *frame, const TopWater *water, const Tile *tile, Datum *data)
{
    Lens lens = lens_of(frame);
    ReliefTile relief;
    KERNEL(relief_sample)(&water->relief, tile->x, tile->y, SPLINE_BEND, &relief);
    SplineTile fields[2];
    Pass pass = frame->shot->pass;
    if (pass == PASS_FLOW || pass == PASS_FOAM) KERNEL(spline_sample)
    (pass == PASS_FLOW ? &water->flow_x : &water->foam, &frame->shot->view, tile->x, tile->y, SPLINE_VALUE,
     &fields[0]);
    if (pass == PASS_FLOW)
        KERNEL(spline_sample)(&water->flow_y, &frame->shot->view, tile->x, tile->y, SPLINE_VALUE, &fields[1]);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats cover = basin_cover(lens, water, tile, at) * wet_cover(lens, &relief, at);
        if (pass != PASS_MASK) cover = lanes_keep(cover >= 0.5f, splat(1)); /* half a height is no height */
        Datum own = datum_at(frame, water, &relief, fields, tile, at), *datum = &data[at / LANES];
        *datum =
            (Datum){lanes_mix(datum->first, own.first, cover), lanes_mix(datum->second, own.second, cover)};
    }
}

static void encode(const TopFrame *frame, const Datum *data, Tile *tile)
{
    const Export *export = &frame->setting->scene->export;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Datum datum = data[at / LANES];
        switch (frame->shot->pass) {
        case PASS_NORMAL:
            /* Rounding leaves level water with slopes of either sign, which would flip between 127 and 128.
             */
            tile_store_normal(tile, at,
                              vectors_unit((Vectors){-lanes_snap_tiny(datum.first, 1e-5f),
                                                     -lanes_snap_tiny(datum.second, 1e-5f), splat(1)}),
                              export);
            break;
        case PASS_FLOW: tile_store_flow(tile, at, datum.first, datum.second, export); break;
        case PASS_HEIGHT: tile_store_height(tile, at, datum.first, export); break;
        default: tile_store(tile, at, (Rgba){rgb_grey(datum.first), datum.first});
        }
    }
}

void KERNEL(top_draw_data)(void *top_frame, size_t band)
{
    const TopFrame *frame = top_frame;
    Image *image = frame->shot->image;
    FieldBand *fields = KERNEL(spray_begin_band)(&frame->spray, (int)band);
    Tile tile;
    for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, image->shape);
         tile_next(&tile, image->shape)) {
        Datum data[TILE_PIXELS / LANES] = {0};
        for (int i = 0; i < frame->water_count; i++)
            if (tile_touches(&tile, frame->waters[i].bounds))
                add_water(frame, &frame->waters[i], &tile, data);
        encode(frame, data, &tile);
        if (frame->shot->pass == PASS_MASK) KERNEL(spray_cover)(&frame->spray, fields, &tile);
        KERNEL(tile_write)(&tile, image);
    }
    spray_end_band(&frame->spray, fields);
}
