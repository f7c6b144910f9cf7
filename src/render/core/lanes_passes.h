/* The data passes' encodings. Each stores lanes in a tile's planes, from 0 to 1, for tile_write to round. */
#pragma once

#include "base/simd/lanes_vector.h"
#include "render/core/lanes_tile.h"
#include "scene/scene.h"

/* For the mask and the caustics. A grey picture takes the red plane alone. */
LANES_INLINE void tile_store_grey(Tile *tile, int at, Floats level) { lanes_store(tile->red + at, level); }

/* `height` is the rise above rest, in world units. */
LANES_INLINE void tile_store_height(Tile *tile, int at, Floats height, const Export *export)
{
    const double *range = export->height_range;
    tile_store_grey(tile, at, (height - (float)range[0]) / (float)(range[1] - range[0]));
}

/* In metres along the world's axes. */
LANES_INLINE void tile_store_displacement(Tile *tile, int at, Vectors shift, const Export *export)
{
    float low = (float)export->displacement_range[0];
    float span = (float)(export->displacement_range[1] - export->displacement_range[0]);
    Rgb encoded = {(shift.x - low) / span, (shift.y - low) / span, (shift.z - low) / span};
    tile_store(tile, at, (Rgba){encoded, splat(1)});
}

/* `normal` is a unit vector with x to the right, y down the picture and z toward the viewer. */
LANES_INLINE void tile_store_normal(Tile *tile, int at, Vectors normal, const Export *export)
{
    Floats green = export->normals == NORMALS_OPENGL ? -normal.y : normal.y;
    Rgb encoded = {normal.x * 0.5f + 0.5f, green * 0.5f + 0.5f, normal.z * 0.5f + 0.5f};
    tile_store(tile, at, (Rgba){encoded, splat(1)});
}

/* In metres a second. Rounding leaves still water with speeds of either sign, which would flip a level. */
LANES_INLINE void tile_store_flow(Tile *tile, int at, Floats x, Floats y, const Export *export)
{
    float scale = (float)(0.5 / export->flow_range);
    Rgb encoded = {lanes_snap_tiny(x * scale, 1e-5f) + 0.5f, lanes_snap_tiny(y * scale, 1e-5f) + 0.5f,
                   splat(0)};
    tile_store(tile, at, (Rgba){encoded, splat(1)});
}

/* In metres along the view axis. The sky has the far end of the range. */
LANES_INLINE void tile_store_z_depth(Tile *tile, int at, Floats depth, Ints sky, const Export *export)
{
    const double *range = export->z_depth_range;
    tile_store_grey(tile, at,
                    lanes_select(sky, splat(1), (depth - (float)range[0]) / (float)(range[1] - range[0])));
}

/* In pixels. Rounding leaves what is still with motion of either sign, which would flip a level. */
LANES_INLINE void tile_store_motion(Tile *tile, int at, Floats right, Floats down, const Export *export)
{
    float low = (float)export->motion_range[0],
          span = (float)(export->motion_range[1] - export->motion_range[0]);
    Rgb encoded = {(lanes_snap_tiny(right, 1e-3f) - low) / span, (lanes_snap_tiny(down, 1e-3f) - low) / span,
                   splat(0)};
    tile_store(tile, at, (Rgba){encoded, splat(1)});
}
