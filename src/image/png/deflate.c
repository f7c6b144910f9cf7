#include "image/png/deflate.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include "base/memory.h"
#include "image/png/deflate_runs.h"

enum { SMALL_LEVEL = 7 }; /* on ripples, 9 takes several times as long */

/* No code is longer than 15 bits. */
size_t deflate_bound(size_t count) { return 2 * count + 1024; }

static size_t deflate_with_zlib(uint8_t *bytes, size_t count, int level, int strategy, uint8_t *blocks)
{
    z_stream stream = {.avail_in = (uInt)count, .avail_out = (uInt)deflate_bound(count)};
    stream.next_in = bytes;
    stream.next_out = blocks;
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK ||
        deflate(&stream, Z_SYNC_FLUSH) != Z_OK)
        memory_exhausted(0);
    size_t size = stream.total_out;
    deflateEnd(&stream);
    return size;
}

#ifdef HAVE_ISAL
static size_t deflate_lz77(uint8_t *bytes, size_t count, uint8_t *blocks)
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
    const uint8_t stored[] = {0x00, 0x01, 0x00, 0xFE, 0xFF, bytes[0]};
    memcpy(blocks, stored, sizeof stored);
    isal_deflate_set_dict(stream, bytes, 1);
    stream->next_in = bytes + 1;
    stream->avail_in = (uint32_t)count - 1;
    stream->next_out = blocks + sizeof stored;
    stream->avail_out = (uint32_t)(deflate_bound(count) - sizeof stored);
    if (isal_deflate(stream) != COMP_OK || !stream->avail_out) memory_exhausted(0);
    size_t size = sizeof stored + stream->total_out;
    free(state);
    return size;
}

static uint32_t checksum_of(const uint8_t *bytes, size_t count) { return isal_adler32(1, bytes, count); }
#else
static size_t deflate_lz77(uint8_t *bytes, size_t count, uint8_t *blocks)
{
    return deflate_with_zlib(bytes, count, Z_BEST_SPEED, Z_DEFAULT_STRATEGY, blocks);
}

static uint32_t checksum_of(const uint8_t *bytes, size_t count)
{
    return (uint32_t)adler32(1, bytes, (uInt)count);
}
#endif

Deflated deflate_fast(uint8_t *bytes, size_t count, size_t row_bytes, uint8_t *blocks)
{
    Runs runs = deflate_runs(bytes, count, row_bytes, blocks);
    return (Deflated){runs.size ? runs.size : deflate_lz77(bytes, count, blocks),
                      runs.has_checksum ? runs.checksum : checksum_of(bytes, count)};
}

Deflated deflate_small(uint8_t *bytes, size_t count, bool smooth, uint8_t *blocks)
{
    int strategy = smooth ? Z_FILTERED : Z_DEFAULT_STRATEGY;
    return (Deflated){deflate_with_zlib(bytes, count, SMALL_LEVEL, strategy, blocks),
                      checksum_of(bytes, count)};
}
