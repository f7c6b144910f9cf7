#include "image/exr/exr_read.h"

#include "image/exr/exr_library.h"

#ifdef HAVE_EXR

#include <string.h>

#include "base/math/maths.h"
#include "image/stored_number.h"

/* A chunk is decoded whole, with the channels that are not wanted. */
enum { CHANNEL_LIMIT = 64, MAX_CHUNK_BYTES = 1 << 30 };

typedef struct {
    const uint8_t *bytes;
    size_t count;
    exr_context_t context;
    exr_attr_box2i_t window;
    bool tiled;
    int32_t chunk_width, chunk_height;
    ImageShape shape;
    int sources[4]; /* the file's channel for each of the picture's */
} ExrFile;

static int64_t read_bytes(exr_const_context_t context, void *exr_file, void *buffer, uint64_t count,
                          uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    const ExrFile *file = exr_file;
    if (offset >= file->count) return 0;
    if (count > file->count - offset) count = file->count - offset;
    memcpy(buffer, file->bytes + offset, count);
    return (int64_t)count;
}

static int64_t count_bytes(exr_const_context_t context, void *exr_file)
{
    (void)context;
    return (int64_t)((const ExrFile *)exr_file)->count;
}

static int find_channel(const exr_attr_chlist_t *list, const char *name)
{
    for (int i = 0; i < list->num_channels; i++)
        if (strcmp(list->entries[i].name.str, name) == 0) return i;
    return -1;
}

static bool choose_channels(ExrFile *file, const exr_attr_chlist_t *list, Text *problem)
{
    if (list->num_channels < 1) return REFUSE_DAMAGED(problem, "OpenEXR", "it has no channels");
    if (list->num_channels > CHANNEL_LIMIT)
        return REFUSE(problem, "has %d channels, and the limit is %d", list->num_channels, CHANNEL_LIMIT);
    for (int i = 0; i < list->num_channels; i++)
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return REFUSE(problem,
                          "is an OpenEXR file with subsampled chroma, which is not read; save it as RGB");
    int *found = &file->shape.channels;
    static const char *const NAMES[] = {"R", "G", "B", "A"};
    while (*found < 4 && (file->sources[*found] = find_channel(list, NAMES[*found])) >= 0)
        ++*found;
    if (*found >= 3) return true;
    *found = 1;
    file->sources[0] = list->num_channels == 1 ? 0 : find_channel(list, "Y");
    return file->sources[0] >= 0 ||
           REFUSE(problem,
                  "is an OpenEXR file with neither R, G and B channels nor Y; save one layer as RGB");
}

static exr_result_t find_chunk(const ExrFile *file, int x, int y, exr_chunk_info_t *chunk)
{
    return file->tiled
               ? openexr.exr_read_tile_chunk_info(file->context, 0, x / file->chunk_width,
                                                  y / file->chunk_height, 0, 0, chunk)
               : openexr.exr_read_scanline_chunk_info(file->context, 0, file->window.min.y + y, chunk);
}

static bool check_layout(ExrFile *file, Text *problem)
{
    int64_t width = (int64_t)file->window.max.x - file->window.min.x + 1,
            height = (int64_t)file->window.max.y - file->window.min.y + 1;
    if (width < 1 || height < 1) return REFUSE_DAMAGED(problem, "OpenEXR", "its data window is empty");
    if (!require_side_limit((size_t)width, (size_t)height, problem)) return false;
    file->shape.width = file->chunk_width = (int)width;
    file->shape.height = (int)height;
    exr_result_t error =
        file->tiled
            ? openexr.exr_get_tile_sizes(file->context, 0, 0, 0, &file->chunk_width, &file->chunk_height)
            : openexr.exr_get_scanlines_per_chunk(file->context, 0, &file->chunk_height);
    if (error || file->chunk_width < 1 || file->chunk_height < 1)
        return REFUSE_DAMAGED(problem, "OpenEXR", "its header is invalid");
    file->chunk_width = min_int(file->chunk_width, file->shape.width);
    file->chunk_height = min_int(file->chunk_height, file->shape.height);
    /* Either end of the picture may be the last in the file. */
    exr_chunk_info_t first, last;
    if (find_chunk(file, 0, 0, &first) || find_chunk(file, (int)width - 1, (int)height - 1, &last))
        return REFUSE_DAMAGED(problem, "OpenEXR", "it is cut short, or its table of chunks is invalid");
    return first.unpacked_size <= MAX_CHUNK_BYTES ||
           REFUSE(problem, "has tiles of more than 1 GiB; save it with smaller ones");
}

/* Close the file whatever this returns. */
static bool open_file(ExrFile *file, Text *problem)
{
    if (!require_library(exr_library_load(), "an OpenEXR", problem)) return false;
    exr_context_initializer_t settings = exr_quiet_settings(file);
    settings.read_fn = read_bytes;
    settings.size_fn = count_bytes;
    settings.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    exr_storage_t storage;
    exr_compression_t compression;
    const exr_attr_chlist_t *channels;
    if (openexr.exr_start_read(&file->context, "memory", &settings) ||
        openexr.exr_get_storage(file->context, 0, &storage) ||
        openexr.exr_get_compression(file->context, 0, &compression) ||
        openexr.exr_get_channels(file->context, 0, &channels) ||
        openexr.exr_get_data_window(file->context, 0, &file->window))
        return REFUSE_DAMAGED(problem, "OpenEXR", "its header is invalid");
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return REFUSE(problem, "is a deep OpenEXR file, which is not read; flatten it");
    /* These are lossy. The C core of 3.1 gets B44's floats wrong, and has no decoder for DWA. */
    if (compression >= EXR_COMPRESSION_B44)
        return REFUSE(problem,
                      "is an OpenEXR file with %s compression, which is not read; save it with ZIP or PIZ",
                      compression <= EXR_COMPRESSION_B44A   ? "B44"
                      : compression <= EXR_COMPRESSION_DWAB ? "DWA"
                                                            : "a newer");
    file->tiled = storage == EXR_STORAGE_TILED;
    file->shape.depth = IMAGE_FLOAT_DEPTH;
    return choose_channels(file, channels, problem) && check_layout(file, problem);
}

static void close_file(ExrFile *file)
{
    if (file->context) openexr.exr_finish(&file->context);
}

bool exr_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    ExrFile file = {.bytes = bytes, .count = count};
    bool valid = open_file(&file, problem);
    *shape = file.shape;
    close_file(&file);
    return valid;
}

/* Where a chunk goes. */
typedef struct {
    const ExrFile *file;
    Image *image;
    int x, y;
} Target;

static void unpack_line(const uint8_t *stored, const exr_coding_channel_info_t *channel, float *samples,
                        int step)
{
    size_t bytes = (size_t)channel->bytes_per_element;
    for (int x = 0; x < channel->width; x++, stored += bytes, samples += step) {
        uint64_t bits = stored_bits(stored, bytes, false);
        *samples = channel->data_type == EXR_PIXEL_UINT ? (float)bits : (float)stored_float(bits, bytes);
    }
}

/* In place of the library's own, which in 3.1 crashes on a file of halves if a channel is left out. */
static exr_result_t unpack_chunk(exr_decode_pipeline_t *decoder)
{
    const Target *target = decoder->decoding_user_data;
    int channels = target->image->shape.channels;
    const uint8_t *stored = decoder->unpacked_buffer;
    uint64_t left = decoder->chunk.unpacked_size;
    if (!stored || (decoder->chunk.compression == EXR_COMPRESSION_NONE && decoder->chunk.packed_size != left))
        return EXR_ERR_CORRUPT_CHUNK;
    for (int row = 0; row < decoder->chunk.height; row++) {
        float *samples = image_float_row(target->image, target->y + row) + (ptrdiff_t)target->x * channels;
        for (int source = 0; source < decoder->channel_count; source++) {
            const exr_coding_channel_info_t *channel = &decoder->channels[source];
            size_t bytes = (size_t)channel->width * (size_t)channel->bytes_per_element;
            if (bytes > left) return EXR_ERR_CORRUPT_CHUNK;
            for (int i = 0; i < channels; i++)
                if (target->file->sources[i] == source) unpack_line(stored, channel, samples + i, channels);
            stored += bytes;
            left -= bytes;
        }
    }
    return EXR_ERR_SUCCESS;
}

static exr_result_t decode_chunk(const ExrFile *file, int x, int y, exr_decode_pipeline_t *decoder,
                                 Image *image)
{
    exr_chunk_info_t chunk;
    exr_result_t error = find_chunk(file, x, y, &chunk);
    if (error) return error;
    if (chunk.width != min_int(file->chunk_width, image->shape.width - x) ||
        chunk.height != min_int(file->chunk_height, image->shape.height - y))
        return EXR_ERR_BAD_CHUNK_LEADER;
    error = (decoder->channels ? openexr.exr_decoding_update
                               : openexr.exr_decoding_initialize)(file->context, 0, &chunk, decoder);
    if (error) return error;
    error = openexr.exr_decoding_choose_default_routines(file->context, 0, decoder);
    Target target = {file, image, x, y};
    decoder->decoding_user_data = &target;
    decoder->unpack_and_convert_fn = unpack_chunk;
    if (!error) error = openexr.exr_decoding_run(file->context, 0, decoder);
    decoder->decoding_user_data = NULL;
    return error;
}

static bool decode_chunks(const ExrFile *file, Image *image, Text *problem)
{
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t error = EXR_ERR_SUCCESS;
    for (int y = 0; !error && y < image->shape.height; y += file->chunk_height)
        for (int x = 0; !error && x < image->shape.width; x += file->chunk_width)
            error = decode_chunk(file, x, y, &decoder, image);
    openexr.exr_decoding_destroy(file->context, &decoder);
    if (error) image_free(image);
    return !error || REFUSE_DAMAGED(problem, "OpenEXR", "its pixels do not decode");
}

bool exr_decode(const uint8_t *bytes, size_t count, int max_channels, Image *image, Text *problem)
{
    *image = (Image){0};
    ExrFile file = {.bytes = bytes, .count = count};
    bool valid = open_file(&file, problem);
    if (valid) {
        file.shape.channels = min_int(file.shape.channels, max_channels);
        *image = image_create(file.shape);
        valid = decode_chunks(&file, image, problem);
    }
    close_file(&file);
    return valid;
}

#else

bool exr_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    (void)bytes, (void)count, (void)shape;
    return REFUSE_UNBUILT(problem, "an OpenEXR", "OpenEXR");
}

bool exr_decode(const uint8_t *bytes, size_t count, int max_channels, Image *image, Text *problem)
{
    (void)max_channels;
    *image = (Image){0};
    return exr_inspect(bytes, count, &image->shape, problem);
}

#endif
