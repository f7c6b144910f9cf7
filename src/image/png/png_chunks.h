/* A PNG file's chunks. Walking them shows most damage without decoding a pixel. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"
#include "image/image.h"

typedef struct {
    char type[5];
    const uint8_t *data;
    uint32_t length;
} PngChunk;

typedef struct {
    int width, height, depth;
    int fast_channels; /* 3 or 4 for 8-bit RGB or RGBA with no interlace, palette or tRNS; else 0 */
    bool animated;
    PngChunk first_data; /* points into the file */
} PngInfo;

/* Checks the signature, the header, the size limit and the CRC of every chunk that bears on the pixels. On
 * failure says why in `problem`, as a phrase that can follow the file's name. */
bool png_inspect(const void *bytes, size_t count, PngInfo *info, Text *problem);
/* Writes such a phrase, and returns false. */
bool png_refuse_damaged(Text *problem, const char *reason);
/* In a file that has passed png_inspect, and not past its IEND. */
PngChunk png_chunk_after(PngChunk chunk);

/* Of a chunk's type and data. */
uint32_t png_chunk_crc(const void *bytes, size_t count);
/* Four bytes, the highest first. */
void png_append_number(Text *file, uint32_t number);
