#include "image/png_read.h"

#include <png.h>
#include <string.h>

#include "base/memory.h"

enum { SIGNATURE_BYTES = 8, BEST_DEFLATE_RATIO = 1032 };

typedef struct {
    const uint8_t *next;
    size_t left;
} Source;

static _Noreturn void on_error(png_structp png, png_const_charp message)
{
    text_printf(png_get_error_ptr(png), "is a damaged PNG file (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void read_bytes(png_structp png, png_bytep target, size_t count)
{
    Source *source = png_get_io_ptr(png);
    if (count > source->left) png_error(png, "it is cut short");
    memcpy(target, source->next, count);
    source->next += count;
    source->left -= count;
}

/* Comes before the allocation, so that a few forged bytes cannot claim gigabytes. */
static bool check_size(png_structp png, png_infop info)
{
    png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT) {
        text_printf(png_get_error_ptr(png), "is %lux%lu pixels, and the limit is %d a side",
                    (unsigned long)width, (unsigned long)height, IMAGE_SIDE_LIMIT);
        return false;
    }
    const Source *source = png_get_io_ptr(png);
    if (png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO > source->left)
        png_error(png, "it is cut short");
    return true;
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

static bool read_image(png_structp png, png_infop info, int depth, Image *image)
{
    /* The header's size gets our own message; of the optional chunks only tRNS changes a sample. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    if (!check_size(png, info)) return false;
    convert_to_rgba(png, depth);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = image_create(
        (ImageShape){(int)png_get_image_width(png, info), (int)png_get_image_height(png, info), 4, depth});
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->shape.height; y++)
            png_read_row(png, image_row(image, y), NULL);
    png_read_end(png, NULL);
    return true;
}

static bool try_reading(png_structp png, png_infop info, int depth, Image *image)
{
    if (setjmp(png_jmpbuf(png))) return false;
    return read_image(png, info, depth, image);
}

bool png_decode(const void *bytes, size_t count, PngLayout layout, Image *image, Text *problem)
{
    *image = (Image){0};
    if (count < SIGNATURE_BYTES || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0) {
        text_append(problem, "is not a PNG file");
        return false;
    }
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
