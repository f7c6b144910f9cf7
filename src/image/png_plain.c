#include "image/png_plain.h"

#ifdef HAVE_ISAL

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

enum { BAND_BYTES = 256 << 10 }; /* stays in the cache */

typedef struct {
    struct inflate_state state;
    PngChunk next;
} Inflater;

/* Goes on until `target` is full or the stream ends. Returns the bytes made, or -1. */
static long inflate_into(Inflater *inflater, uint8_t *target, size_t count)
{
    struct inflate_state *state = &inflater->state;
    state->next_out = target;
    state->avail_out = (uint32_t)count;
    for (;;) {
        if (isal_inflate(state) != ISAL_DECOMP_OK) return -1;
        if (!state->avail_out || state->block_state == ISAL_BLOCK_FINISH) return state->next_out - target;
        if (state->avail_in || strcmp(inflater->next.type, "IDAT") != 0) return -1;
        state->next_in = (uint8_t *)inflater->next.data;
        state->avail_in = inflater->next.length;
        inflater->next = png_chunk_after(inflater->next);
    }
}

static bool read_rows(Inflater *inflater, uint8_t *band, Image *image)
{
    size_t stride = image_row_bytes(image->shape) + 1;
    for (int y = 0; y < image->shape.height;) {
        size_t bytes = stride * (size_t)min_int((int)(BAND_BYTES / stride), image->shape.height - y);
        if (inflate_into(inflater, band, bytes) != (long)bytes) return false;
        for (size_t at = 0; at < bytes; at += stride)
            if (!KERNEL_PICK(png_unfilter_row)(band + at, image, y++)) return false;
    }
    return inflate_into(inflater, band, 1) == 0; /* reaches the checksum */
}

bool png_plain_decode(const PngFacts *facts, Image *image)
{
    if (!facts->plain_channels) return false;
    Inflater *inflater = NEW(Inflater);
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_ZLIB;
    inflater->state.next_in = (uint8_t *)facts->first_data.data;
    inflater->state.avail_in = facts->first_data.length;
    inflater->next = png_chunk_after(facts->first_data);
    uint8_t *band = memory_zeroed(BAND_BYTES, 1);
    *image = image_create((ImageShape){facts->width, facts->height, facts->plain_channels, 8});
    bool decoded = read_rows(inflater, band, image);
    if (!decoded) image_free(image);
    free(band);
    free(inflater);
    return decoded;
}

#else

bool png_plain_decode(const PngFacts *facts, Image *image)
{
    (void)facts, (void)image;
    return false;
}

#endif
