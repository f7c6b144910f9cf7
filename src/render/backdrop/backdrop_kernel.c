#include "render/backdrop/backdrop.h"

#include "base/simd/lanes_bytes.h"
#include "render/core/lanes_rows.h"
#include "render/texture/lanes_image.h"

static void draw_plate_tile(const Backdrop *backdrop, Tile *tile)
{
    const BackdropSource *source = backdrop->source;
    double width = source->area.width * backdrop->view.scale,
           height = source->area.height * backdrop->view.scale;
    const Image *image =
        source->smooth ? image_texture_level(&source->texture, width, height) : source->texture.levels;
    float left = viewport_x(&backdrop->view, source->area.x),
          top = viewport_y(&backdrop->view, source->area.y);
    float texels_x = (float)(image->shape.width / width), texels_y = (float)(image->shape.height / height);
    Sampling sampling = {.smooth = source->smooth, .repeat_x = source->repeats};
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_store(tile, at,
                   image_sample(image, (tile_x(tile, at) - left) * texels_x,
                                (tile_y(tile, at) - top) * texels_y, sampling));
}

/* Where the tile goes once the backdrop is behind it: to one of these. */
typedef struct {
    Tile *tile;
    PackedTile *packed;
    bool packs;
} Target;

/* As lanes_to_byte, but for what lanes_store_three does. */
LANES_INLINE Floats byte_level(Floats value) { return lanes_min(splat(1), value) * 255.0f + 0.5f; }

/* Whether the backdrop's own packed pixels will do. */
LANES_INLINE bool is_bare(const Tile *tile, int at, Target target)
{
    if (!target.packs || lanes_any(lanes_load(tile->alpha + at) != 0.0f)) return false;
    Rgb color = tile_load(tile, at).color;
    return !lanes_any(
        lanes_from_bits(lanes_bits(color.red) | lanes_bits(color.green) | lanes_bits(color.blue)) != 0.0f);
}

LANES_INLINE uint8_t *packed_at(Target target, int row, int x)
{
    return &target.packed->rows[row][3 * (size_t)x];
}

LANES_INLINE void put_behind(const Tile *tile, int row, int x, Rgba color, Target target)
{
    int at = row * TILE_WIDTH + x;
    Rgba pixels = rgba_over(tile_load(tile, at), color);
    if (target.packs)
        lanes_store_three(packed_at(target, row, x), byte_level(pixels.color.red),
                          byte_level(pixels.color.green), byte_level(pixels.color.blue));
    else
        tile_store(target.tile, at, pixels);
}

LANES_INLINE void draw_gradient(const Backdrop *backdrop, const Refraction *refraction, const Tile *tile,
                                Target target)
{
    const BackdropSource *source = backdrop->source;
    float top = viewport_y(&backdrop->view, source->area.y);
    float per_pixel = 1 / viewport_length(&backdrop->view, source->area.height);
    Rgba upper = rgba_splat(source->top), lower = rgba_splat(source->bottom);
    for (int row = 0; row < TILE_HEIGHT; row++) {
        Floats y = tile_y(tile, row * TILE_WIDTH);
        Rgba straight = rgba_mix(upper, lower, lanes_saturate((y - top) * per_pixel));
        Ints bare = {0};
        bool has_bare = false;
        FOR_TILE_ROW (x) {
            int at = row * TILE_WIDTH + x;
            Floats shift = refraction ? lanes_load(refraction->y + at) : splat(0);
            if (refraction && lanes_any(shift != 0.0f)) {
                put_behind(tile, row, x,
                           rgba_mix(upper, lower, lanes_saturate((y + shift - top) * per_pixel)), target);
            } else if (is_bare(tile, at, target)) {
                if (!has_bare) bare = rgb_pack(straight.color);
                has_bare = true;
                lanes_store_triples(packed_at(target, row, x), bare);
            } else {
                put_behind(tile, row, x, straight, target);
            }
        }
    }
}

void KERNEL(backdrop_draw_plate)(void *backdrop, size_t band)
{
    Backdrop *job = backdrop;
    Image *plate = &job->plate;
    Tile tile;
    for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, plate->shape);
         tile_next(&tile, plate->shape)) {
        if (job->source->texture.level_count) {
            draw_plate_tile(job, &tile);
        } else {
            tile_clear(&tile);
            draw_gradient(job, NULL, &tile, (Target){.tile = &tile});
        }
        KERNEL(pictures_paint)(job->layers, &tile);
        KERNEL(tile_write)(&tile, plate);
    }
}

/* Where the rays meet only level rows, it does not matter how far they move along them. */
LANES_INLINE Rgba sample_plate(const Backdrop *backdrop, const Tile *tile, int at, Floats shift_x,
                               Floats shift_y)
{
    bool smooth = backdrop->source->smooth;
    Floats y = tile_y(tile, at) + shift_y;
    float reach = (float)(backdrop->level_reach[tile_row(tile, at)] - 2);
    if (!backdrop->tiles_down && lanes_all(lanes_abs(shift_y) < reach))
        return image_sample(&backdrop->row_colors, y, splat(0.5f), (Sampling){.smooth = smooth});
    return image_sample(&backdrop->plate, tile_x(tile, at) + shift_x, y,
                        (Sampling){smooth, backdrop->tiles, backdrop->tiles_down});
}

LANES_INLINE void draw_from_plate(const Backdrop *backdrop, const Refraction *refraction, const Tile *tile,
                                  Target target)
{
    const Image *plate = &backdrop->plate;
    int columns = min_int(TILE_WIDTH, plate->shape.width - tile->x),
        rows = min_int(TILE_HEIGHT, plate->shape.height - tile->y), channels = target.packs ? 3 : 4;
    for (int row = 0; row < rows; row++) {
        bool level = backdrop_row_is_level(backdrop, tile->y + row);
        int32_t first;
        memcpy(&first, backdrop->row_colors.samples + 4 * (size_t)(tile->y + row), sizeof first);
        Rgba row_color = pixels_unpack(splat_int(first), channels);
        const uint8_t *texels = image_row(plate, tile->y + row) + 4 * (size_t)tile->x;
        for (int x = 0; x < columns; x += LANES) {
            int at = row * TILE_WIDTH + x;
            Floats shift_x = refraction ? lanes_load(refraction->x + at) : splat(0),
                   shift_y = refraction ? lanes_load(refraction->y + at) : splat(0);
            if (refraction &&
                (lanes_any(shift_y != 0.0f) || (!level && (backdrop->tiles || lanes_any(shift_x != 0.0f)))))
                put_behind(tile, row, x, sample_plate(backdrop, tile, at, shift_x, shift_y), target);
            else if (is_bare(tile, at, target))
                lanes_store_triples(packed_at(target, row, x),
                                    level ? splat_int(first) : lanes_load_ints(texels + 4 * (size_t)x));
            else if (level)
                put_behind(tile, row, x, row_color, target);
            else
                put_behind(tile, row, x, pixels_unpack(lanes_load_ints(texels + 4 * (size_t)x), channels),
                           target);
        }
    }
}

LANES_INLINE void draw_behind(const Backdrop *backdrop, const Refraction *refraction, const Tile *tile,
                              Target target)
{
    if (backdrop->plate.samples)
        draw_from_plate(backdrop, refraction, tile, target);
    else if (refraction)
        draw_gradient(backdrop, refraction, tile, target);
    else
        draw_gradient(backdrop, NULL, tile, target);
}

void KERNEL(backdrop_draw_behind)(const Backdrop *backdrop, const Refraction *refraction, Tile *restrict tile)
{
    const BackdropSource *source = backdrop->source;
    if (!backdrop->plate.samples && source->top.alpha == 0 && source->bottom.alpha == 0) return;
    draw_behind(backdrop, refraction, tile, (Target){.tile = tile});
}

void KERNEL(backdrop_pack_behind)(const Backdrop *backdrop, const Refraction *refraction, const Tile *tile,
                                  PackedTile *restrict packed)
{
    draw_behind(backdrop, refraction, tile, (Target){.packed = packed, .packs = true});
}

void KERNEL(backdrop_copy_plate)(const Backdrop *backdrop, int top, Image *image)
{
    enum { OVERRUN = 3 }; /* pixels that lanes_store_triples may write over */
    size_t columns = (size_t)image->shape.width;
    for (int row = top; row < min_int(top + TILE_HEIGHT, image->shape.height); row++) {
        const uint8_t *texels = image_row(&backdrop->plate, row);
        uint8_t *pixels = image_row(image, row);
        size_t x = 0;
        for (; x + LANES + OVERRUN <= columns; x += LANES)
            lanes_store_triples(pixels + 3 * x, lanes_load_ints(texels + 4 * x));
        for (; x < columns; x++)
            memcpy(pixels + 3 * x, texels + 4 * x, 3);
    }
}
