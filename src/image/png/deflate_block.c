#include "image/png/deflate_block.h"

/* The alphabet in which a code's lengths are written. */
enum { REPEAT = 16, FEW_ZEROS = 17, MANY_ZEROS = 18, LENGTH_SYMBOLS = 19, MAX_LENGTH_BITS = 7 };
enum { DISTANCES = 2, LENGTHS = DEFLATE_SYMBOLS + DISTANCES }; /* a second distance completes their code */

typedef struct {
    uint8_t symbol, extra, extra_bits;
} LengthRun;

static size_t find_runs(const uint8_t *lengths, LengthRun *runs)
{
    size_t count = 0;
    for (size_t i = 0; i < LENGTHS;) {
        uint8_t length = lengths[i];
        size_t same = 1, most = !length ? 138 : i && lengths[i - 1] == length ? 6 : 1;
        while (same < most && i + same < LENGTHS && lengths[i + same] == length)
            same++;
        runs[count++] = same < 3    ? (LengthRun){length, 0, 0}
                        : length    ? (LengthRun){REPEAT, (uint8_t)(same - 3), 2}
                        : same < 11 ? (LengthRun){FEW_ZEROS, (uint8_t)(same - 3), 3}
                                    : (LengthRun){MANY_ZEROS, (uint8_t)(same - 11), 7};
        i += same < 3 ? 1 : same;
    }
    return count;
}

BitWriter deflate_block_begin(const HuffmanCode *code, uint8_t *block)
{
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    enum { DYNAMIC = 2 };
    uint8_t lengths[LENGTHS];
    memcpy(lengths, code->lengths, DEFLATE_SYMBOLS);
    memset(lengths + DEFLATE_SYMBOLS, DISTANCE_BITS, DISTANCES);
    LengthRun runs[LENGTHS];
    size_t count = find_runs(lengths, runs);
    uint32_t weights[LENGTH_SYMBOLS] = {0};
    for (size_t i = 0; i < count; i++)
        weights[runs[i].symbol]++;
    HuffmanCode length_code;
    huffman_build(weights, LENGTH_SYMBOLS, MAX_LENGTH_BITS, &length_code);

    BitWriter writer = {0};
    writer.next = block;
    bit_writer_put(&writer, bits_of(DYNAMIC << 1, 3));
    bit_writer_put(&writer, bits_of(DEFLATE_SYMBOLS - 257, 5));
    bit_writer_put(&writer, bits_of(DISTANCES - 1, 5));
    bit_writer_put(&writer, bits_of(LENGTH_SYMBOLS - 4, 4));
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++)
        bit_writer_put(&writer, bits_of(length_code.lengths[ORDER[i]], 3));
    for (size_t i = 0; i < count; i++) {
        bit_writer_add(&writer, symbol_bits(&length_code, runs[i].symbol));
        bit_writer_put(&writer, bits_of(runs[i].extra, runs[i].extra_bits));
    }
    return writer;
}

uint8_t *deflate_block_end(BitWriter writer, const HuffmanCode *code)
{
    bit_writer_put(&writer, symbol_bits(code, END_OF_BLOCK));
    /* An empty stored block reaches a whole byte. */
    bit_writer_put(&writer, bits_of(0, 3));
    bit_writer_add(&writer, bits_of(0, (8 - bit_writer_count(writer)) % 8));
    bit_writer_put(&writer, bits_of(0xFFFF0000, 32));
    return writer.next;
}
