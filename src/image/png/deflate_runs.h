/* Deflate without a search: Huffman codes, and runs of zeros, much as zlib's Z_RLE writes. Filtered rows are
 * mostly noise or zeros, where a search takes most of the time and finds little. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t size;       /* of the blocks; 0 where the rows repeat themselves, so that a search would pay */
    bool has_checksum; /* only where it comes cheap */
    uint32_t checksum;
} Runs;

/* The arguments are those of deflate_fast. */
Runs deflate_runs(const uint8_t *bytes, size_t count, size_t row_bytes, uint8_t *blocks);
