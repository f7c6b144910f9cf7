#include "image/png_stream.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include "base/maths.h"
#include "base/memory.h"
#include "image/png_filter.h"

enum { FAST_BAND_ROWS = 32, SMALL_BAND_ROWS = 256 };
enum { SMALL_LEVEL = 7 }; /* on ripples, 9 takes several times as long */

typedef enum { METHOD_FAST, METHOD_SMALL_FOR_FLAT, METHOD_SMALL_FOR_SMOOTH } Method;

/* Deflate blocks that end on a whole byte and refer to nothing before them, so bands join end to end. */
typedef struct {
    uint8_t *blocks;
    size_t size, filtered_size;
    uint32_t checksum; /* Adler-32 of the filtered rows */
} Band;

typedef struct {
    const Image *image;
    PngCompression compression;
    int band_rows;
    Band *bands;
} Encoding;

/* Either compressor falls back on stored blocks, which add far less than this. */
static size_t room_for_blocks(size_t filtered_size) { return filtered_size + filtered_size / 4 + 1024; }

static void deflate_with_zlib(uint8_t *filtered, int level, int strategy, Band *band)
{
    uInt size = (uInt)band->filtered_size;
    z_stream stream = {.next_in = filtered,
                       .avail_in = size,
                       .next_out = band->blocks,
                       .avail_out = (uInt)room_for_blocks(size)};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK ||
        deflate(&stream, Z_SYNC_FLUSH) != Z_OK)
        memory_exhausted(0);
    band->size = stream.total_out;
    band->checksum = (uint32_t)adler32(1, filtered, size);
    deflateEnd(&stream);
}

#ifdef HAVE_ISAL
static void deflate_fast(uint8_t *filtered, Band *band)
{
    struct {
        struct isal_zstream stream;
        uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
    } *state = memory_allocate(1, sizeof *state);
    struct isal_zstream *stream = &state->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = state->level_buffer;
    stream->level_buf_size = sizeof state->level_buffer;
    stream->flush = FULL_FLUSH;
    /* With no history, ISA-L 2.30 on x86 hashes an address in place of the input's third position, so its
     * bytes change from run to run. Storing the first byte ourselves gives it a history. */
    const uint8_t stored[] = {0x00, 0x01, 0x00, 0xFE, 0xFF, filtered[0]};
    memcpy(band->blocks, stored, sizeof stored);
    isal_deflate_set_dict(stream, filtered, 1);
    stream->next_in = filtered + 1;
    stream->avail_in = (uint32_t)band->filtered_size - 1;
    stream->next_out = band->blocks + sizeof stored;
    stream->avail_out = (uint32_t)(room_for_blocks(band->filtered_size) - sizeof stored);
    if (isal_deflate(stream) != COMP_OK || !stream->avail_out) memory_exhausted(0);
    band->size = sizeof stored + stream->total_out;
    band->checksum = isal_adler32(1, filtered, band->filtered_size);
    free(state);
}
#else
static void deflate_fast(uint8_t *filtered, Band *band)
{
    deflate_with_zlib(filtered, Z_BEST_SPEED, Z_DEFAULT_STRATEGY, band);
}
#endif

static Band compress_rows(const Image *rows, Method method)
{
    Band band = {.filtered_size = (size_t)rows->shape.height * (1 + image_row_bytes(rows->shape))};
    uint8_t *filtered = memory_allocate(band.filtered_size + room_for_blocks(band.filtered_size), 1);
    band.blocks = filtered + band.filtered_size;
    if (method == METHOD_SMALL_FOR_SMOOTH)
        KERNEL_PICK(png_filter_thoroughly)(rows, filtered);
    else
        KERNEL_PICK(png_filter_quickly)(rows, filtered);
    if (method == METHOD_FAST)
        deflate_fast(filtered, &band);
    else
        deflate_with_zlib(filtered, SMALL_LEVEL,
                          method == METHOD_SMALL_FOR_SMOOTH ? Z_FILTERED : Z_DEFAULT_STRATEGY, &band);
    band.blocks = memory_copy(band.blocks, band.size, 1);
    free(filtered);
    return band;
}

static Band keep_smaller(Band a, Band b)
{
    free(a.size <= b.size ? b.blocks : a.blocks);
    return a.size <= b.size ? a : b;
}

static void encode_band(void *context, size_t index)
{
    const Encoding *encoding = context;
    int top = (int)index * encoding->band_rows;
    Image rows = {encoding->image->shape, image_row(encoding->image, top)};
    rows.shape.height = min_int(encoding->band_rows, rows.shape.height - top);
    encoding->bands[index] = encoding->compression == PNG_COMPRESS_FAST
                                 ? compress_rows(&rows, METHOD_FAST)
                                 : keep_smaller(compress_rows(&rows, METHOD_SMALL_FOR_FLAT),
                                                compress_rows(&rows, METHOD_SMALL_FOR_SMOOTH));
}

static void join_bands(const Band *bands, size_t count, Text *stream)
{
    static const uint8_t HEADER[] = {0x78, 0x01}, EMPTY_LAST_BLOCK[] = {0x03, 0x00};
    uLong checksum = 1;
    text_append_bytes(stream, HEADER, sizeof HEADER);
    for (size_t i = 0; i < count; i++) {
        text_append_bytes(stream, bands[i].blocks, bands[i].size);
        checksum = adler32_combine(checksum, bands[i].checksum, (z_off_t)bands[i].filtered_size);
    }
    text_append_bytes(stream, EMPTY_LAST_BLOCK, sizeof EMPTY_LAST_BLOCK);
    for (int shift = 24; shift >= 0; shift -= 8)
        text_append_bytes(stream, &(uint8_t){(uint8_t)(checksum >> shift)}, 1);
}

void png_stream_encode(const Image *image, PngCompression compression, ThreadPool *pool, Text *stream)
{
    int band_rows = compression == PNG_COMPRESS_FAST ? FAST_BAND_ROWS : SMALL_BAND_ROWS;
    size_t count = (size_t)divide_up(image->shape.height, band_rows);
    Encoding encoding = {image, compression, band_rows, NEW_ARRAY(Band, count)};
    thread_pool_run(pool, count, encode_band, &encoding);
    join_bands(encoding.bands, count, stream);
    for (size_t i = 0; i < count; i++)
        free(encoding.bands[i].blocks);
    free(encoding.bands);
}
