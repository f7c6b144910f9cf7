#include "image/png/png_stream.h"

#include <pthread.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/hash.h"
#include "base/math/maths.h"
#include "base/memory.h"
#include "image/png/deflate.h"
#include "image/png/png_chunks.h"
#include "image/png/png_filter.h"

enum { FAST_BAND_ROWS = 32, SMALL_BAND_ROWS = 256 };
/* Each band builds a code of its own, so shorter rows than this come twice as many to a fast band. */
enum { LONG_ROW_BYTES = 4096 };

/* Compressed at once, so that a large page's bands are never all held beside the stream. */
enum { BATCH_BANDS = 36 };

typedef enum { METHOD_FAST, METHOD_SMALL_FOR_FLAT, METHOD_SMALL_FOR_SMOOTH } Method;

typedef struct {
    uint8_t *blocks; /* of deflate */
    size_t size, filtered_size;
    uint32_t checksum; /* Adler-32 of the filtered rows */
} Band;

/* The band that was last seen at one height. */
typedef struct {
    uint64_t row_hash;   /* of the middle row alone: a cheap sign that the band is unchanged */
    uint64_t image_hash; /* of the rows that `band` holds */
    PngCompression compression;
    Band band;
} CacheSlot;

struct PngCache {
    pthread_mutex_t lock;
    CacheSlot slots[IMAGE_SIDE_LIMIT / FAST_BAND_ROWS];
};

typedef struct {
    const Image *image;
    PngCompression compression;
    PngCache *cache;
    int band_rows;
    int top; /* the batch's first row */
    Band bands[BATCH_BANDS];
} Encoding;

PngCache *png_cache_create(void)
{
    PngCache *cache = NEW(PngCache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void png_cache_free(PngCache *cache)
{
    if (!cache) return;
    for (size_t i = 0; i < COUNT_OF(cache->slots); i++)
        free(cache->slots[i].band.blocks);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static Band copy_band(Band band)
{
    band.blocks = memory_copy(band.blocks, band.size, 1);
    return band;
}

static Band compress_with(const Image *rows, Method method)
{
    size_t row_bytes = 1 + image_row_bytes(rows->shape), count = (size_t)rows->shape.height * row_bytes;
    uint8_t *filtered = memory_allocate(count + deflate_bound(count), 1), *blocks = filtered + count;
    bool smooth = method == METHOD_SMALL_FOR_SMOOTH;
    (smooth ? KERNEL_PICK(png_filter_best) : KERNEL_PICK(png_filter_fast))(rows, filtered);
    Deflated deflated = method == METHOD_FAST ? deflate_fast(filtered, count, row_bytes, blocks)
                                              : deflate_small(filtered, count, smooth, blocks);
    Band band = copy_band((Band){blocks, deflated.size, count, deflated.checksum});
    free(filtered);
    return band;
}

static Band compress_rows(const Image *rows, PngCompression compression)
{
    if (compression == PNG_COMPRESS_FAST) return compress_with(rows, METHOD_FAST);
    Band flat = compress_with(rows, METHOD_SMALL_FOR_FLAT),
         smooth = compress_with(rows, METHOD_SMALL_FOR_SMOOTH);
    free(flat.size <= smooth.size ? smooth.blocks : flat.blocks);
    return flat.size <= smooth.size ? flat : smooth;
}

static bool may_repeat(PngCache *cache, CacheSlot *slot, const Image *rows)
{
    uint64_t row_hash = hash_bytes(image_row(rows, rows->shape.height / 2), image_row_bytes(rows->shape));
    pthread_mutex_lock(&cache->lock);
    bool same = slot->row_hash == row_hash;
    slot->row_hash = row_hash;
    pthread_mutex_unlock(&cache->lock);
    return same;
}

static Band compress_cached(PngCache *cache, CacheSlot *slot, const Image *rows, PngCompression compression)
{
    uint64_t hash = image_hash(rows);
    pthread_mutex_lock(&cache->lock);
    bool known = slot->band.blocks && slot->image_hash == hash && slot->compression == compression;
    Band band = known ? copy_band(slot->band) : (Band){0};
    pthread_mutex_unlock(&cache->lock);
    if (known) return band;

    band = compress_rows(rows, compression);
    pthread_mutex_lock(&cache->lock);
    free(slot->band.blocks);
    *slot = (CacheSlot){slot->row_hash, hash, compression, copy_band(band)};
    pthread_mutex_unlock(&cache->lock);
    return band;
}

static void encode_band(void *context, size_t index)
{
    Encoding *encoding = context;
    int top = encoding->top + (int)index * encoding->band_rows;
    Image rows = {encoding->image->shape, image_row(encoding->image, top)};
    rows.shape.height = min_int(encoding->band_rows, rows.shape.height - top);
    PngCache *cache = encoding->cache;
    CacheSlot *slot =
        cache ? &cache->slots[(size_t)(top / encoding->band_rows) % COUNT_OF(cache->slots)] : NULL;
    encoding->bands[index] = slot && may_repeat(cache, slot, &rows)
                                 ? compress_cached(cache, slot, &rows, encoding->compression)
                                 : compress_rows(&rows, encoding->compression);
}

static const uint8_t HEADER[] = {0x78, 0x01}, EMPTY_LAST_BLOCK[] = {0x03, 0x00};

/* Frees the bands, and returns the checksum with theirs added. */
static uLong append_bands(const Band *bands, size_t count, uLong checksum, Text *stream)
{
    size_t size = sizeof EMPTY_LAST_BLOCK + sizeof(uint32_t);
    for (size_t i = 0; i < count; i++)
        size += bands[i].size;
    text_reserve(stream, size);
    for (size_t i = 0; i < count; i++) {
        text_append_bytes(stream, bands[i].blocks, bands[i].size);
        checksum = adler32_combine(checksum, bands[i].checksum, (z_off_t)bands[i].filtered_size);
        free(bands[i].blocks);
    }
    return checksum;
}

void png_stream_encode(const Image *image, PngCompression compression, PngCache *cache, ThreadPool *pool,
                       Text *stream)
{
    int fast_rows = image_row_bytes(image->shape) < LONG_ROW_BYTES ? 2 * FAST_BAND_ROWS : FAST_BAND_ROWS;
    int band_rows = compression == PNG_COMPRESS_FAST ? fast_rows : SMALL_BAND_ROWS;
    Encoding encoding = {image, compression, cache, band_rows, .top = 0};
    uLong checksum = 1;
    text_append_bytes(stream, HEADER, sizeof HEADER);
    for (; encoding.top < image->shape.height; encoding.top += BATCH_BANDS * band_rows) {
        size_t count = (size_t)min_int(divide_up(image->shape.height - encoding.top, band_rows), BATCH_BANDS);
        thread_pool_run(pool, count, encode_band, &encoding);
        checksum = append_bands(encoding.bands, count, checksum, stream);
    }
    text_append_bytes(stream, EMPTY_LAST_BLOCK, sizeof EMPTY_LAST_BLOCK);
    png_append_number(stream, (uint32_t)checksum);
}
