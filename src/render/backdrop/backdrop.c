#include "render/backdrop/backdrop.h"

#include <string.h>

#include "render/backdrop/sky.h"

/* Clouds are soft, so a larger sky would cost time and show nothing more. */
enum { MAX_SKY = 1280 };

static ImageTexture paint_sky(Rect home, double scale, ThreadPool *pool, Arena *arena)
{
    scale = min_double(scale, (double)MAX_SKY / max_double(home.width, home.height));
    Image sky = image_create((ImageShape){floor_within(home.width * scale + 0.5, 1, MAX_SKY),
                                          floor_within(home.height * scale + 0.5, 1, MAX_SKY), 4, 8});
    arena_adopt(arena, sky.samples);
    thread_pool_run(pool, (size_t)sky.shape.height, KERNEL_PICK(sky_paint_row), &sky);
    return (ImageTexture){.levels = {sky}, .level_count = 1, .opaque = true};
}

/* The image keeps its shape and covers `home`, centred. */
static Rect area_of_image(ImageShape shape, Rect home)
{
    double scale = max_double(home.width / shape.width, home.height / shape.height);
    double width = shape.width * scale, height = shape.height * scale;
    return (Rect){home.x + (home.width - width) / 2, home.y + (home.height - height) / 2, width, height};
}

BackdropSource backdrop_source_create(const Artwork *artwork, Rect home, double scale, ThreadPool *pool,
                                      Arena *arena)
{
    const Scene *scene = artwork->scene;
    const Background *background = &scene->background;
    BackdropSource source = {.area = home,
                             .artwork = artwork,
                             .top = srgb_premultiplied(background->colors[0]),
                             .bottom = srgb_premultiplied(background->colors[1]),
                             .smooth = scene->antialias,
                             .repeats = background->kind == BACKGROUND_SKY};
    if (background->kind == BACKGROUND_SKY) source.texture = paint_sky(home, scale, pool, arena);
    if (background->kind == BACKGROUND_IMAGE) {
        source.texture = image_texture_create(&background->image.image, arena);
        source.area = area_of_image(background->image.image.shape, home);
    }
    source.opaque = source.texture.level_count
                        ? source.texture.opaque
                        : background->colors[0].alpha == 255 && background->colors[1].alpha == 255;
    return source;
}

static void find_level_rows(Backdrop *backdrop, Arena *arena)
{
    enum { PIXEL_BYTES = 4 };
    const Image *plate = &backdrop->plate;
    int rows = plate->shape.height, *reach = ARENA_ARRAY(arena, int, rows);
    uint8_t *colors = arena_zeroed(arena, (size_t)rows, PIXEL_BYTES);
    for (int row = 0; row < rows; row++) {
        const uint8_t *pixels = image_row(plate, row);
        memcpy(colors + (size_t)row * PIXEL_BYTES, pixels, PIXEL_BYTES);
        if (!memcmp(pixels, pixels + PIXEL_BYTES, image_row_bytes(plate->shape) - PIXEL_BYTES))
            reach[row] = row ? reach[row - 1] + 1 : IMAGE_SIDE_LIMIT;
    }
    for (int row = rows - 2; row >= 0; row--)
        reach[row] = min_int(reach[row], reach[row + 1] + 1);
    backdrop->level_reach = reach;
    backdrop->row_colors = (Image){{rows, 1, PIXEL_BYTES, 8}, colors};
}

Backdrop backdrop_create(const BackdropSource *source, Viewport view, ThreadPool *pool, Arena *arena)
{
    Backdrop backdrop = {.source = source,
                         .view = view,
                         .layers = artwork_place_layers(source->artwork, PLACE_BEHIND, &view, arena)};
    if (!source->texture.level_count && !backdrop.layers.count) return backdrop;
    backdrop.plate = image_create((ImageShape){view.width, view.height, 4, 8});
    arena_adopt(arena, backdrop.plate.samples);
    thread_pool_run(pool, (size_t)band_count(view.height), KERNEL_PICK(backdrop_draw_plate), &backdrop);
    find_level_rows(&backdrop, arena);
    return backdrop;
}

Backdrop backdrop_follow(const Backdrop *first, Viewport view, ThreadPool *pool, Arena *arena)
{
    bool still =
        view.scale == first->view.scale && view.left == first->view.left && view.top == first->view.top;
    return still ? *first : backdrop_create(first->source, view, pool, arena);
}
