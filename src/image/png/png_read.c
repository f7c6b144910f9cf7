#include "image/png/png_read.h"

#include <png.h>
#include <string.h>

#include "base/memory.h"
#include "image/png/png_chunks.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} Source;

static _Noreturn void on_error(png_structp png, png_const_charp message)
{
    png_refuse_damaged(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

/* libpng only warns of a wrong checksum that comes after the last row. */
static void on_warning(png_structp png, png_const_charp message)
{
    if (strstr(message, "incorrect data check")) on_error(png, message);
}

static void read_bytes(png_structp png, png_bytep target, size_t count)
{
    Source *source = png_get_io_ptr(png);
    if (count > source->left) png_error(png, "it is cut short");
    memcpy(target, source->next, count);
    source->next += count;
    source->left -= count;
}

static void convert_to_rgba(png_structp png, int depth)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    if (depth == 16)
        png_set_expand_16(png);
    else
        png_set_scale_16(png);
}

static void read_image(png_structp png, png_infop info, int depth, Image *image)
{
    /* Of the optional chunks only tRNS changes a sample. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    convert_to_rgba(png, depth);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = image_create(
        (ImageShape){(int)png_get_image_width(png, info), (int)png_get_image_height(png, info), 4, depth});
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->shape.height; y++)
            png_read_row(png, image_row(image, y), NULL);
    png_read_end(png, NULL);
}

static bool try_reading(png_structp png, png_infop info, int depth, Image *image)
{
    if (setjmp(png_jmpbuf(png))) return false;
    read_image(png, info, depth, image);
    return true;
}

bool png_decode(const void *bytes, size_t count, PngLayout layout, Image *image, Text *problem)
{
    *image = (Image){0};
    if (!png_inspect(bytes, count, &(PngInfo){0}, problem)) return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) memory_exhausted(0);
    Source source = {bytes, count};
    png_set_read_fn(png, &source, read_bytes);
    bool decoded = try_reading(png, info, layout == PNG_AS_RGBA_16 ? 16 : 8, image);
    png_destroy_read_struct(&png, &info, NULL);
    if (!decoded) image_free(image);
    return decoded;
}
