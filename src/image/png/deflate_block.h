/* The two ends of a deflate block with a code of its own (RFC 1951, 3.2.7), whose only distance is 1. */
#pragma once

#include "image/png/bit_writer.h"
#include "image/png/huffman.h"

enum { END_OF_BLOCK = 256, MAX_MATCH_SYMBOL = 285, DEFLATE_SYMBOLS = 286 };
enum { DISTANCE_BITS = 1 }; /* all zero */

static inline Bits symbol_bits(const HuffmanCode *code, size_t symbol)
{
    return bits_of(code->codes[symbol], code->lengths[symbol]);
}

/* It is not the stream's last block. */
BitWriter deflate_block_begin(const HuffmanCode *code, uint8_t *block);
/* Ends on a whole byte, and returns the place after it. */
uint8_t *deflate_block_end(BitWriter writer, const HuffmanCode *code);
