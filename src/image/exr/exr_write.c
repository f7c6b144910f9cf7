#include "image/exr/exr_write.h"

#include "image/exr/exr_library.h"

#ifdef HAVE_EXR

#include <string.h>

enum { FAST_LEVEL = 1, SMALL_LEVEL = 6, ZIP_ROWS = 16 };

bool exr_can_encode(Text *problem)
{
    const SharedLibrary *library = exr_library_load();
    return !library->failure[0] ||
           REFUSE(problem, "this machine lacks %s (%s); install it", library->version, library->failure);
}

/* The table of chunks is written last, into a gap that the library leaves. */
static int64_t write_bytes(exr_const_context_t context, void *text, const void *bytes, uint64_t count,
                           uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    Text *file = text;
    if (offset + count > file->length) {
        text_reserve(file, offset + count - file->length);
        file->length = offset + count;
        file->bytes[file->length] = '\0';
    }
    memcpy(file->bytes + offset, bytes, count);
    return (int64_t)count;
}

/* A file keeps its channels in alphabetical order, which is the reverse of a picture's. */
static bool write_header(exr_context_t context, ImageShape shape, bool small)
{
    static const char *const NAMES[] = {"R", "G", "B", "A"};
    int part;
    if (openexr.exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part) ||
        openexr.exr_initialize_required_attr_simple(context, part, shape.width, shape.height,
                                                    EXR_COMPRESSION_ZIP))
        return false;
    for (int i = 0; i < shape.channels; i++)
        if (openexr.exr_add_channel(context, part, shape.channels == 1 ? "Y" : NAMES[i], EXR_PIXEL_FLOAT,
                                    EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1))
            return false;
    return !openexr.exr_set_zip_compression_level(context, part, small ? SMALL_LEVEL : FAST_LEVEL) &&
           !openexr.exr_attr_set_string(context, part, "software", "sploosh") &&
           !openexr.exr_write_header(context);
}

static bool write_chunk(exr_context_t context, const Image *image, int y, exr_encode_pipeline_t *encoder)
{
    exr_chunk_info_t chunk;
    if (openexr.exr_write_scanline_chunk_info(context, 0, y, &chunk) ||
        (y ? openexr.exr_encoding_update : openexr.exr_encoding_initialize)(context, 0, &chunk, encoder))
        return false;
    int channels = image->shape.channels;
    for (int i = 0; i < channels; i++) {
        exr_coding_channel_info_t *channel = &encoder->channels[channels - 1 - i];
        channel->encode_from_ptr = (const uint8_t *)(image_float_row(image, y) + i);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = channels * (int)sizeof(float);
        channel->user_line_stride = (int32_t)image_row_bytes(image->shape);
    }
    return !openexr.exr_encoding_choose_default_routines(context, 0, encoder) &&
           !openexr.exr_encoding_run(context, 0, encoder);
}

bool exr_encode(const Image *image, bool small, Text *file)
{
    exr_context_initializer_t settings = exr_quiet_settings(file);
    settings.write_fn = write_bytes;
    exr_context_t context;
    if (openexr.exr_start_write(&context, "memory", EXR_WRITE_FILE_DIRECTLY, &settings)) return false;
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    bool written = write_header(context, image->shape, small);
    for (int y = 0; written && y < image->shape.height; y += ZIP_ROWS)
        written = write_chunk(context, image, y, &encoder);
    openexr.exr_encoding_destroy(context, &encoder);
    return !openexr.exr_finish(&context) && written;
}

#else

bool exr_can_encode(Text *problem)
{
    return REFUSE(problem, "this build lacks OpenEXR; install it with \"make setup\" and build again");
}

bool exr_encode(const Image *image, bool small, Text *file)
{
    (void)image, (void)small, (void)file;
    return false;
}

#endif
