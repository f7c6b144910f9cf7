/* The side view's data passes. A tile gathers the normal, the flow or the foam in its colour planes, and the
 * mask in alpha. */
#include "render/core/lanes_passes.h"
#include "render/side/lanes_froth.h"
#include "render/side/lanes_rim.h"

LANES_INLINE Rgb data_at(const SideFrame *frame, const LiquidTile *liquid, int at)
{
    const Interior *interior = &liquid->interior;
    if (frame->pass == PASS_FOAM)
        return rgb_grey(liquid->has_interior && interior->has_froth
                            ? froth_opacity(interior, frame->pixel, at)
                            : splat(0));
    if (frame->pass == PASS_FLOW)
        return liquid->has_interior
                   ? (Rgb){lanes_load(interior->flow[0] + at), lanes_load(interior->flow[1] + at), splat(0)}
                   : rgb_of(0, 0, 0);
    Vectors normal = frame->pass == PASS_NORMAL && liquid->has_rim
                         ? vectors_normalize(rim_normal(frame, liquid, at))
                         : vectors_of(0, 0, 1);
    return (Rgb){normal.x, normal.y, normal.z};
}

void KERNEL(liquid_add_data)(const SideFrame *frame, const LiquidTile *liquid, Tile *tile)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_composite(tile, at,
                       rgba_premultiply(data_at(frame, liquid, at), lanes_load(liquid->coverage + at)));
}

void KERNEL(mask_store_tile)(const float *coverage, uint8_t level, const Tile *tile, Image *mask)
{
    PackedTile packed;
    for (int row = 0; row < TILE_HEIGHT; row++) {
        memset(packed.rows[row], level, TILE_WIDTH);
        for (int x = 0; coverage && x < TILE_WIDTH; x += LANES)
            lanes_store_bytes(&packed.rows[row][x],
                              (Ints)lanes_to_byte(lanes_load(&coverage[row * TILE_WIDTH + x])));
    }
    KERNEL(tile_copy_to_image)(&packed, tile->x, tile->y, mask);
}

/* Where waters lie over one another, a pixel takes the one whose rect is nearest. */
static Floats rise_at(const SideFrame *frame, const Tile *tile, int at)
{
    Floats x = tile_x(tile, at), y = tile_y(tile, at), rise = splat(0), min_distance = splat(INFINITY);
    for (const Layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++)
        for (const Profile *water = layer->waters; water < layer->waters + layer->water_count; water++) {
            Floats distance = lanes_positive(lanes_max(water->rect.top - y, y - water->rect.bottom));
            Ints nearer = (x >= water->rect.left) & (x < water->rect.right) & (distance <= min_distance);
            min_distance = lanes_select(nearer, distance, min_distance);
            rise = lanes_select(nearer, lanes_load(water->rise + tile_column(tile, at)), rise);
        }
    return rise;
}

void KERNEL(side_encode_data)(const SideFrame *frame, Tile *tile)
{
    StencilTile stencil;
    bool clipped = frame->pass == PASS_HEIGHT && KERNEL(stencil_measure)(&frame->stencil, tile, &stencil);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        if (frame->pass == PASS_MASK) {
            tile_store_grey(tile, at, lanes_load(tile->alpha + at));
        } else if (frame->pass == PASS_HEIGHT) {
            Floats rise = rise_at(frame, tile, at);
            if (clipped) rise = lanes_keep(lanes_load(stencil.shown + at) >= 0.5f, rise);
            tile_store_height(tile, at, rise, frame->export);
        } else if (frame->pass == PASS_FLOW) {
            tile_store_flow(tile, at, lanes_load(tile->red + at), lanes_load(tile->green + at),
                            frame->export);
        } else if (frame->pass == PASS_NORMAL) {
            Rgba gathered = tile_load(tile, at);
            Vectors normal = {gathered.color.red, gathered.color.green,
                              gathered.color.blue + (1.0f - gathered.alpha)};
            tile_store_normal(tile, at, vectors_normalize(normal), frame->export);
        }
    }
}
