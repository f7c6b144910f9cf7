#include "image/png_write.h"

#include <png.h>

#include "base/memory.h"

/* Some readers refuse larger chunks. */
enum { MOST_CHUNK_BYTES = 1 << 20 };

/* With a valid shape and a file in memory, nothing else can fail. */
static _Noreturn void on_error(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
    memory_exhausted(0);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    text_append_bytes(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png) { (void)png; }

static int color_type(ImageShape shape)
{
    if (shape.channels == 1) return PNG_COLOR_TYPE_GRAY;
    return shape.channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
}

static void write_container(ImageShape shape, PngContent content, const Text *stream, Text *file)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) memory_exhausted(0);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)shape.width, (png_uint_32)shape.height, shape.depth,
                 color_type(shape), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (content == PNG_HOLDS_COLOR) png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (size_t done = 0; done < stream->length; done += MOST_CHUNK_BYTES) {
        size_t left = stream->length - done;
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)stream->bytes + done,
                        left < MOST_CHUNK_BYTES ? left : MOST_CHUNK_BYTES);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
}

void png_encode(const Image *image, PngContent content, PngCompression compression, ThreadPool *pool,
                Text *file)
{
    Text stream = {0};
    png_stream_encode(image, compression, pool, &stream);
    write_container(image->shape, content, &stream, file);
    text_free(&stream);
}
