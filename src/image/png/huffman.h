/* Deflate's Huffman codes (RFC 1951, 3.2.2). A band of a PNG needs one in a few microseconds, and a library
 * takes several times as long. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { HUFFMAN_SYMBOLS = 288, HUFFMAN_MAX_BITS = 15 };

typedef struct {
    uint8_t lengths[HUFFMAN_SYMBOLS]; /* 0 for a symbol with no code */
    uint16_t codes[HUFFMAN_SYMBOLS];  /* with the first bit lowest */
} HuffmanCode;

/* A complete code for those of the `count` symbols whose weight is not 0. There must be from 2 to 2^max_bits
 * of them, and their weights must add up to less than 2^32. */
void huffman_build(const uint32_t *weights, size_t count, unsigned max_bits, HuffmanCode *code);
