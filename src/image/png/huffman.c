#include "image/png/huffman.h"

#include <string.h>

/* Lists the symbols that have a weight, lightest first, and returns their number. Most are light, and a
 * counting sort places those. An insertion sort does the rest. */
static size_t sort_symbols(const uint32_t *weights, size_t count, uint16_t *symbols)
{
    enum { HEAVY = 127 };
    uint16_t starts[HEAVY + 2] = {0};
    for (size_t i = 0; i < count; i++)
        if (weights[i]) starts[(weights[i] < HEAVY ? weights[i] : HEAVY) + 1]++;
    for (size_t weight = 1; weight <= HEAVY; weight++)
        starts[weight + 1] += starts[weight];
    size_t first_heavy = starts[HEAVY], end = first_heavy;
    for (size_t i = 0; i < count; i++) {
        if (!weights[i]) continue;
        size_t place = weights[i] < HEAVY ? starts[weights[i]]++ : end++;
        for (; place > first_heavy && weights[symbols[place - 1]] > weights[i]; place--)
            symbols[place] = symbols[place - 1];
        symbols[place] = (uint16_t)i;
    }
    return end;
}

/* Counts the leaves at each depth, by van Leeuwen's two queues: branches are made in order of weight. A
 * branch that lies too deep takes the place of the deepest leaf with room for it. */
static void count_lengths(const uint32_t *leaves, size_t count, unsigned max_bits, unsigned *per_length)
{
    uint32_t branches[HUFFMAN_SYMBOLS];
    uint16_t parents[HUFFMAN_SYMBOLS] = {0};
    size_t leaf = 0, branch = 0;
    for (size_t made = 0; made + 1 < count; made++) {
        uint32_t weight = 0;
        branches[made] = UINT32_MAX;
#pragma GCC unroll 2
        for (int child = 0; child < 2; child++) {
            if (leaves[leaf] <= branches[branch]) {
                weight += leaves[leaf++];
            } else {
                parents[branch] = (uint16_t)made;
                weight += branches[branch++];
            }
        }
        branches[made] = weight;
    }
    uint16_t depths[HUFFMAN_SYMBOLS] = {0};
    per_length[1] = 2;
    for (size_t i = count - 2; i-- > 0;) {
        unsigned depth = depths[i] = (uint16_t)(depths[parents[i]] + 1);
        if (depth >= max_bits)
            for (depth = max_bits - 1; !per_length[depth];)
                depth--;
        per_length[depth]--;
        per_length[depth + 1] += 2;
    }
}

static uint16_t reversed(uint16_t bits)
{
    bits = (uint16_t)((bits & 0x5555) << 1 | (bits >> 1 & 0x5555));
    bits = (uint16_t)((bits & 0x3333) << 2 | (bits >> 2 & 0x3333));
    bits = (uint16_t)((bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F));
    return (uint16_t)(bits << 8 | bits >> 8);
}

void huffman_build(const uint32_t *weights, size_t count, unsigned max_bits, HuffmanCode *code)
{
    uint16_t symbols[HUFFMAN_SYMBOLS] = {0};
    uint32_t leaves[HUFFMAN_SYMBOLS + 1];
    size_t used = sort_symbols(weights, count, symbols);
    for (size_t i = 0; i < used; i++)
        leaves[i] = weights[symbols[i]];
    leaves[used] = UINT32_MAX;
    unsigned per_length[HUFFMAN_MAX_BITS + 1] = {0}, next[HUFFMAN_MAX_BITS + 1] = {0}, first = 0;
    count_lengths(leaves, used, max_bits, per_length);

    /* Codes count up in the top bits of 16, and are then turned round. */
    memset(code, 0, sizeof *code);
    for (unsigned length = 1; length <= max_bits; length++) {
        next[length] = first;
        first += per_length[length] << (16 - length);
        for (unsigned i = 0; i < per_length[length]; i++)
            code->lengths[symbols[--used]] = (uint8_t)length;
    }
    for (size_t i = 0; i < count; i++) {
        unsigned length = code->lengths[i];
        code->codes[i] = (uint16_t)next[length];
        next[length] += 0x10000U >> length;
    }
    for (size_t i = 0; i < HUFFMAN_SYMBOLS; i++)
        code->codes[i] = reversed(code->codes[i]);
}
