#include "image/png/png_chunks.h"

#include <png.h>
#include <string.h>
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/crc.h>
#endif

#include "base/memory.h"
#include "image/refusal.h"

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD_BYTES = 12, HEADER_BYTES = 13, MAX_DEFLATE_RATIO = 1032 };

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/* By colour type. The depths are powers of two, so a set of them is their sum. */
static const struct {
    int channels, depths;
} COLOR_TYPES[] = {
    [PNG_COLOR_TYPE_GRAY] = {1, 1 + 2 + 4 + 8 + 16},
    [PNG_COLOR_TYPE_PALETTE] = {1, 1 + 2 + 4 + 8},
    [PNG_COLOR_TYPE_GA] = {2, 8 + 16},
    [PNG_COLOR_TYPE_RGB] = {3, 8 + 16},
    [PNG_COLOR_TYPE_RGBA] = {4, 8 + 16},
};

bool png_refuse_damaged(Text *problem, const char *reason)
{
    text_printf(problem, "is a damaged PNG file (%s)", reason);
    return false;
}

static PngChunk chunk_at(const uint8_t *start)
{
    PngChunk chunk = {.data = start + 8, .length = png_get_uint_32(start)};
    memcpy(chunk.type, start + 4, 4);
    return chunk;
}

PngChunk png_chunk_after(PngChunk chunk) { return chunk_at(chunk.data + chunk.length + 4); }

uint32_t png_chunk_crc(const void *bytes, size_t count)
{
#ifdef HAVE_ISAL
    return crc32_gzip_refl(0, bytes, count);
#else
    return (uint32_t)crc32_z(0, bytes, count);
#endif
}

void png_append_number(Text *file, uint32_t number)
{
    uint8_t bytes[sizeof number];
    png_save_uint_32(bytes, number);
    text_append_bytes(file, bytes, sizeof bytes);
}

static bool crc_matches(PngChunk chunk)
{
    return png_chunk_crc(chunk.data - 4, (size_t)chunk.length + 4) ==
           png_get_uint_32(chunk.data + chunk.length);
}

static bool read_header(PngChunk chunk, size_t file_bytes, PngInfo *info, Text *problem)
{
    if (strcmp(chunk.type, "IHDR") != 0 || chunk.length != HEADER_BYTES)
        return png_refuse_damaged(problem, "no header");
    size_t width = png_get_uint_32(chunk.data), height = png_get_uint_32(chunk.data + 4);
    uint8_t depth = chunk.data[8], type = chunk.data[9], interlace = chunk.data[12];
    if (!width || !height || type >= COUNT_OF(COLOR_TYPES) || !(COLOR_TYPES[type].depths & depth) ||
        (depth & (depth - 1)) || chunk.data[10] || chunk.data[11] || interlace > 1)
        return png_refuse_damaged(problem, "its header is invalid");
    if (!require_side_limit(width, height, problem)) return false;
    /* So that a few forged bytes cannot claim gigabytes. */
    int channels = COLOR_TYPES[type].channels;
    if (width * height * (size_t)(channels * depth) / 8 / MAX_DEFLATE_RATIO > file_bytes)
        return png_refuse_damaged(problem, "it is cut short");
    *info = (PngInfo){.width = (int)width, .height = (int)height, .depth = depth};
    if (depth == 8 && channels >= 3 && !interlace) info->fast_channels = channels;
    return true;
}

static bool chunk_is_ancillary(const char *type) { return type[0] >= 'a' && strspn(type, LETTERS) == 4; }

/* libpng discards any ancillary chunk whose CRC is wrong. Without one of these, the picture would change in
 * silence: tRNS holds its alpha, and the rest an animation's frames. */
static bool chunk_is_discardable(const char *type)
{
    static const char *const NEEDED[] = {"tRNS", "acTL", "fcTL", "fdAT"};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++)
        if (strcmp(type, NEEDED[i]) == 0) return false;
    return chunk_is_ancillary(type);
}

/* Of a chunk after the header. The others add colours or make the file invalid, which libpng judges. */
static bool chunk_allows_fast_reader(const char *type)
{
    if (strcmp(type, "IDAT") == 0 || strcmp(type, "IEND") == 0) return true;
    return chunk_is_ancillary(type) && strcmp(type, "tRNS") != 0;
}

bool png_inspect(const void *bytes, size_t count, PngInfo *info, Text *problem)
{
    if (count < SIGNATURE_BYTES || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0) {
        text_append(problem, "is not a PNG file");
        return false;
    }
    for (size_t at = SIGNATURE_BYTES; count - at >= CHUNK_OVERHEAD_BYTES;) {
        PngChunk chunk = chunk_at((const uint8_t *)bytes + at);
        if (chunk.length > count - at - CHUNK_OVERHEAD_BYTES) break;
        if (!chunk_is_discardable(chunk.type) && !crc_matches(chunk))
            return png_refuse_damaged(problem, "CRC error");
        if (at == SIGNATURE_BYTES && !read_header(chunk, count, info, problem)) return false;
        if (at > SIGNATURE_BYTES && !chunk_allows_fast_reader(chunk.type)) info->fast_channels = 0;
        if (strcmp(chunk.type, "acTL") == 0) info->animated = true;
        if (strcmp(chunk.type, "IDAT") == 0 && !info->first_data.data) info->first_data = chunk;
        if (strcmp(chunk.type, "IEND") == 0)
            return info->first_data.data || png_refuse_damaged(problem, "no pixels");
        at += CHUNK_OVERHEAD_BYTES + (size_t)chunk.length;
    }
    return png_refuse_damaged(problem, "it is cut short");
}
