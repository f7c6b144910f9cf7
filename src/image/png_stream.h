/* The zlib stream of filtered rows that a PNG keeps in its data chunks. */
#pragma once

#include "base/text.h"
#include "base/thread_pool.h"
#include "image/image.h"

typedef enum {
    PNG_COMPRESS_FAST,
    PNG_COMPRESS_SMALL,
} PngCompression;

/* Appends to `stream`. Bands of rows are compressed on `pool`, each from its own pixels alone. */
void png_stream_encode(const Image *image, PngCompression compression, ThreadPool *pool, Text *stream);
