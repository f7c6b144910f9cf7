/* Raw deflate blocks that end on a whole byte and refer to nothing before them, so they join end to end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The size that `blocks` must have for `count` bytes. */
size_t deflate_bound(size_t count);

typedef struct {
    size_t size;       /* of the blocks */
    uint32_t checksum; /* Adler-32 of the bytes */
} Deflated;

/* `bytes` are filtered rows, at least one of `row_bytes`. */
Deflated deflate_fast(uint8_t *bytes, size_t count, size_t row_bytes, uint8_t *blocks);
/* `smooth` favours small differences over short matches. */
Deflated deflate_small(uint8_t *bytes, size_t count, bool smooth, uint8_t *blocks);
