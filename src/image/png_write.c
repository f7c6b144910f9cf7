#include "image/png_write.h"

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/fraction.h"
#include "base/memory.h"
#include "image/png_chunks.h"

/* Some readers refuse larger chunks. */
enum { MOST_CHUNK_BYTES = 1 << 20 };
enum { FRAMING_BYTES = 1024 }; /* enough for the chunks of most files, which then grow only once */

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

struct PngWriter {
    png_structp png;
    png_infop info;
    ImageShape shape;
    uint32_t sequence; /* numbers an animation's chunks */
};

static PngWriter begin_file(ImageShape shape, PngContent content, Text *file)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) memory_exhausted(0);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)shape.width, (png_uint_32)shape.height, shape.depth,
                 color_type(shape), PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (content == PNG_HOLDS_COLOR) png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    return (PngWriter){.png = png, .info = info, .shape = shape};
}

static void append_number(Text *file, uint32_t number)
{
    png_byte bytes[sizeof number];
    png_save_uint_32(bytes, number);
    text_append_bytes(file, bytes, sizeof bytes);
}

/* Written here because libpng's CRC is slow. An animation's frames after the first go in numbered chunks. */
static void write_pixels(PngWriter *writer, const Text *stream, bool numbered)
{
    Text *file = png_get_io_ptr(writer->png);
    file->bytes =
        memory_reserve(file->bytes, &file->capacity, file->length + stream->length + FRAMING_BYTES, 1);
    for (size_t done = 0; done < stream->length; done += MOST_CHUNK_BYTES) {
        size_t left = stream->length - done, count = left < MOST_CHUNK_BYTES ? left : MOST_CHUNK_BYTES;
        append_number(file, (uint32_t)(count + (numbered ? sizeof writer->sequence : 0)));
        size_t start = file->length;
        text_append(file, numbered ? "fdAT" : "IDAT");
        if (numbered) append_number(file, writer->sequence++);
        text_append_bytes(file, stream->bytes + done, count);
        append_number(file, png_chunk_crc(file->bytes + start, file->length - start));
    }
}

static void end_file(PngWriter *writer)
{
    png_write_chunk(writer->png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&writer->png, &writer->info);
}

void png_encode(const Image *image, PngContent content, PngCompression compression, ThreadPool *pool,
                Text *file)
{
    png_encode_next(image, content, compression, NULL, pool, file);
}

void png_encode_next(const Image *image, PngContent content, PngCompression compression, PngCache *cache,
                     ThreadPool *pool, Text *file)
{
    Text stream = {0};
    png_stream_encode(image, compression, cache, pool, &stream);
    PngWriter writer = begin_file(image->shape, content, file);
    write_pixels(&writer, &stream, false);
    end_file(&writer);
    text_free(&stream);
}

PngWriter *png_animation_begin(ImageShape shape, PngContent content, int frame_count, Text *file)
{
    PngWriter *writer = NEW(PngWriter);
    *writer = begin_file(shape, content, file);
    png_byte control[8] = {0}; /* then the number of plays, where 0 is for ever */
    png_save_uint_32(control, (png_uint_32)frame_count);
    png_write_chunk(writer->png, (png_const_bytep) "acTL", control, sizeof control);
    return writer;
}

void png_animation_add(PngWriter *writer, const Text *stream, double seconds)
{
    bool first = writer->sequence == 0;
    Fraction delay = fraction_near(seconds, UINT16_MAX);
    png_byte control[26] = {0}; /* the zeros put the frame at the corner, replacing what was there */
    png_save_uint_32(control, writer->sequence++);
    png_save_uint_32(control + 4, (png_uint_32)writer->shape.width);
    png_save_uint_32(control + 8, (png_uint_32)writer->shape.height);
    png_save_uint_16(control + 20, (unsigned)delay.numerator);
    png_save_uint_16(control + 22, (unsigned)delay.denominator);
    png_write_chunk(writer->png, (png_const_bytep) "fcTL", control, sizeof control);
    write_pixels(writer, stream, !first);
}

void png_animation_end(PngWriter *writer)
{
    end_file(writer);
    free(writer);
}
