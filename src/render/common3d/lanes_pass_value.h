/* Encodes the data passes of the 3D views. */
#pragma once

#include "render/core/lanes_passes.h"
#include "render/core/pass.h"

/* Both slopes, both flows, a displacement, or one value alone. Zero is level water at rest, with no light. */
typedef struct {
    Floats first, second, third;
} PassValue;

LANES_INLINE PassValue pass_value_select(Ints mask, PassValue yes, PassValue no)
{
    return (PassValue){lanes_select(mask, yes.first, no.first), lanes_select(mask, yes.second, no.second),
                       lanes_select(mask, yes.third, no.third)};
}

LANES_INLINE void tile_store_pass_value(Tile *tile, int at, Pass pass, PassValue value, const Export *export)
{
    /* Rounding leaves level water with slopes of either sign, which would flip between 127 and 128. */
    Vectors upward = {-lanes_snap_tiny(value.first, 1e-5f), -lanes_snap_tiny(value.second, 1e-5f), splat(1)};
    switch (pass) {
    case PASS_NORMAL: tile_store_normal(tile, at, vectors_normalize(upward), export); break;
    case PASS_FLOW: tile_store_flow(tile, at, value.first, value.second, export); break;
    case PASS_HEIGHT: tile_store_height(tile, at, value.first, export); break;
    case PASS_DISPLACEMENT:
        tile_store_displacement(tile, at, (Vectors){value.first, value.second, value.third}, export);
        break;
    case PASS_CAUSTICS: tile_store_grey(tile, at, value.first * ((float)CAUSTICS_LEVEL / 255.0f)); break;
    default: tile_store(tile, at, (Rgba){rgb_grey(value.first), value.first});
    }
}
