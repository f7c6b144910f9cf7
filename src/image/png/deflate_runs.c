#include "image/png/deflate_runs.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/png/deflate_block.h"

/* Bytes are taken a word at a time. A word of zeros is part of a run, and any other is eight literals. */
enum { WORD = sizeof(uint64_t) };
/* Deflate's numbers (RFC 1951, 3.2.5). */
enum { MIN_MATCH = 3, MAX_MATCH = 258, WINDOW = 32768 };
enum { MAX_RUN = MAX_MATCH / WORD }; /* words */

typedef struct {
    const uint8_t *bytes;
    size_t count;
    uint32_t *words; /* the index of each that is not zero */
    size_t word_count;
} Input;

static inline uint64_t word_at(const uint8_t *bytes, size_t index)
{
    uint64_t word;
    memcpy(&word, bytes + index * WORD, WORD);
    return word;
}

/* Most differences lie from -2 to 1. Their low two bits tell them apart, so four fit in a table's index. */
static inline bool is_faint(uint64_t word) { return !((word ^ word << 1) & 0xFCFCFCFCFCFCFCFC); }
/* The index of each half of the word is in that half's top byte. */
static inline uint64_t faint_indices(uint64_t word) { return (word & 0x0303030303030303) * 0x01041040; }

static Input find_words(const uint8_t *bytes, size_t count)
{
    enum { STRIDE = 8 }; /* words that are skipped at once */
    size_t total = count / WORD, found = 0, index = 0;
    uint32_t *words = memory_allocate(total, sizeof *words);
    for (; index + STRIDE <= total; index += STRIDE) {
        uint64_t any = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < STRIDE; i++)
            any |= word_at(bytes, index + i);
        if (!any) continue;
#pragma GCC unroll 8
        for (size_t i = 0; i < STRIDE; i++) {
            words[found] = (uint32_t)(index + i);
            found += word_at(bytes, index + i) != 0;
        }
    }
    for (; index < total; index++)
        if (word_at(bytes, index)) words[found++] = (uint32_t)index;
    return (Input){bytes, count, words, found};
}

/* Whether many of the strings in the middle rows were met before: in the row above, or a whole number of
 * words back. */
static bool repeats_itself(const Input *input, size_t row_bytes)
{
    enum { STRING = 3 * WORD, MIN_TRIALS = 128, MAX_TRIALS = 384, HASH_BITS = 9 };
    enum { PIXELS = 12 }; /* bytes: whole pixels of any size */
    uint32_t seen[1 << HASH_BITS] = {0};
    size_t trials = input->word_count < MAX_TRIALS ? input->word_count : MAX_TRIALS, repeats = 0;
    const uint32_t *words = input->words + (input->word_count - trials) / 2;
    for (size_t i = 0; i < trials && words[i] * (size_t)WORD + STRING <= input->count; i++) {
        size_t at = words[i] * (size_t)WORD;
        const uint8_t *string = input->bytes + at;
        uint64_t hash =
            ((word_at(string, 0) * 3 + word_at(string, 1)) * 5 + word_at(string, 2)) * 0x9E3779B97F4A7C15U;
        uint32_t *slot = &seen[hash >> (64 - HASH_BITS)];
        repeats += (at > *slot && at - *slot <= WINDOW && !memcmp(string, input->bytes + *slot, STRING)) ||
                   (at >= row_bytes && !memcmp(string, string - row_bytes, STRING));
        *slot = (uint32_t)at;
        /* A run of one pixel saves much, unless its codes are short anyway. */
        if (at >= PIXELS && !is_faint(word_at(string, 0)) && !memcmp(string, string - PIXELS, WORD))
            repeats += 3;
    }
    return trials >= MIN_TRIALS && 5 * repeats > 2 * trials;
}

typedef struct {
    size_t symbol, extra;
    unsigned extra_bits;
} MatchLength;

static inline MatchLength match_length(size_t length)
{
    if (length == MAX_MATCH) return (MatchLength){MAX_MATCH_SYMBOL, 0, 0};
    unsigned rest = (unsigned)length - MIN_MATCH, extra_bits = 29 - (unsigned)__builtin_clz(rest | 4);
    return (MatchLength){END_OF_BLOCK + 1 + 4 * extra_bits + (rest >> extra_bits),
                         rest & ((1U << extra_bits) - 1), extra_bits};
}

/* From a sample of the words, and of the runs before them. */
static void build_code(const Input *input, HuffmanCode *code)
{
    enum { SAMPLES = 384, SEEN = 6 }; /* a symbol that the sample may have missed weighs 1 */
    uint32_t weights[DEFLATE_SYMBOLS] = {[0] = 1, [END_OF_BLOCK] = 1};
    size_t spacing = input->word_count / SAMPLES + 1, zeros = input->count - input->word_count * WORD;
    for (size_t i = 0; i < input->word_count; i += spacing) {
        size_t index = input->words[i], run = (index - (i ? input->words[i - 1] + 1 : 0)) * WORD;
#pragma GCC unroll 8
        for (size_t byte = 0; byte < WORD; byte++)
            weights[input->bytes[index * WORD + byte]] += SEEN;
        if (!run) continue;
        size_t rest = (run - 1) % MAX_MATCH;
        weights[0] += SEEN;
        if (rest >= MIN_MATCH) weights[match_length(rest).symbol] += SEEN;
        zeros -= rest * spacing < zeros ? rest * spacing : zeros;
    }
    weights[MAX_MATCH_SYMBOL] += (uint32_t)(zeros / MAX_MATCH * SEEN / spacing);
    for (size_t i = input->count / WORD * WORD; i < input->count; i++)
        weights[input->bytes[i]]++;
    /* Only a full count tells which literals need no code. */
    for (size_t symbol = spacing == 1 ? END_OF_BLOCK : 0; symbol < DEFLATE_SYMBOLS; symbol++)
        weights[symbol] += !weights[symbol];
    huffman_build(weights, DEFLATE_SYMBOLS, HUFFMAN_MAX_BITS, code);
}

typedef struct {
    Bits symbols[DEFLATE_SYMBOLS];
    Bits faint[UINT8_MAX + 1]; /* of half a word */
    Bits runs[MAX_RUN + 1];    /* by their words */
} Tables;

/* Repeats the last byte. */
static inline Bits match_bits(const Tables *tables, size_t length)
{
    MatchLength match = match_length(length);
    return bits_join(tables->symbols[match.symbol], bits_of(match.extra, match.extra_bits + DISTANCE_BITS));
}

static void fill_tables(const HuffmanCode *code, Tables *tables)
{
    for (size_t i = 0; i < DEFLATE_SYMBOLS; i++)
        tables->symbols[i] = symbol_bits(code, i);
    static const uint8_t FAINT[] = {0, 1, 0xFE, 0xFF};
    Bits pairs[16];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pairs[i] = bits_join(tables->symbols[FAINT[i % 4]], tables->symbols[FAINT[i / 4]]);
    for (size_t second = 0; second < COUNT_OF(pairs); second++)
        for (size_t first = 0; first < COUNT_OF(pairs); first++)
            tables->faint[second * COUNT_OF(pairs) + first] = bits_join(pairs[first], pairs[second]);
    tables->runs[0] = bits_of(0, 0);
    for (size_t run = 1; run <= MAX_RUN; run++)
        tables->runs[run] = bits_join(tables->symbols[0], match_bits(tables, run * WORD - 1));
}

static inline void put_long_run(BitWriter *writer, const Tables *tables, size_t zeros)
{
    Bits zero = tables->symbols[0], longest = match_bits(tables, MAX_MATCH);
    bit_writer_put(writer, zero);
    for (zeros--; zeros >= MAX_MATCH; zeros -= MAX_MATCH)
        bit_writer_put(writer, longest);
    if (zeros >= MIN_MATCH) bit_writer_put(writer, match_bits(tables, zeros));
    for (size_t i = 0; zeros < MIN_MATCH && i < zeros; i++)
        bit_writer_put(writer, zero);
}

/* A word and the zeros before it nearly always fit the writer at once. */
static inline void put_word(BitWriter *writer, const Tables *tables, Bits zeros, const uint8_t *bytes)
{
    uint64_t word = word_at(bytes, 0);
    BitWriter trial = {NULL, writer->held, writer->count};
    bit_writer_add(&trial, zeros);
    if (is_faint(word)) {
        bit_writer_add(&trial, tables->faint[(uint32_t)faint_indices(word) >> 24]);
        bit_writer_add(&trial, tables->faint[faint_indices(word) >> 56]);
    } else {
#pragma GCC unroll 8
        for (size_t byte = 0; byte < WORD; byte++)
            bit_writer_add(&trial, tables->symbols[bytes[byte]]);
    }
    if (__builtin_expect(bit_writer_count(trial) <= BITS_MAX, 1)) {
        writer->held = trial.held;
        writer->count = trial.count;
        bit_writer_flush(writer);
        return;
    }
    bit_writer_add(writer, zeros);
    bit_writer_flush(writer);
    for (size_t byte = 0; byte < WORD; byte += 2) {
        bit_writer_add(writer, tables->symbols[bytes[byte]]);
        bit_writer_put(writer, tables->symbols[bytes[byte + 1]]);
    }
}

/* It calls nothing, and has a writer of its own, so that all stays in registers. */
static __attribute__((noinline, flatten)) void put_words(BitWriter *shared, const Tables *tables,
                                                         const Input *input)
{
    BitWriter writer = {shared->next, shared->held, shared->count};
    const uint8_t *bytes = input->bytes;
    size_t next = 0;
    for (const uint32_t *index = input->words, *end = index + input->word_count; index < end; index++) {
        size_t run = *index - next;
        next += run + 1;
        if (__builtin_expect(run > MAX_RUN, 0)) {
            put_long_run(&writer, tables, run * WORD);
            run = 0;
        }
        put_word(&writer, tables, tables->runs[run], bytes + (next - 1) * WORD);
    }
    if (next < input->count / WORD) put_long_run(&writer, tables, (input->count / WORD - next) * WORD);
    *shared = (BitWriter){writer.next, writer.held, writer.count};
}

static size_t write_block(Input input, uint8_t *blocks)
{
    HuffmanCode code;
    Tables tables;
    build_code(&input, &code);
    fill_tables(&code, &tables);
    BitWriter writer = deflate_block_begin(&code, blocks);
    put_words(&writer, &tables, &input);
    for (size_t i = input.count / WORD * WORD; i < input.count; i++)
        bit_writer_put(&writer, tables.symbols[input.bytes[i]]);
    return (size_t)(deflate_block_end(writer, &code) - blocks);
}

/* Adler-32 is the sum of the bytes, and the sum of each times its distance from the end. Zeros add nothing.
 * A product's top 16 bits add up four 16-bit parts of a word. */
static uint32_t checksum_of_words(Input input)
{
    enum { MODULUS = 65521 };
    const uint64_t EVEN = 0x00FF00FF00FF00FF, ONCE = 0x0001000100010001, BY_PLACE = 0x0000000200040006;
    uint64_t sum = 1, weighted = input.count;
    for (size_t i = 0; i < input.word_count; i++) {
        uint64_t word = word_at(input.bytes, input.words[i]), odd = word >> 8 & EVEN,
                 pairs = (word & EVEN) + odd;
        uint64_t own = pairs * ONCE >> 48;
        sum += own;
        weighted +=
            own * (input.count - input.words[i] * (size_t)WORD) - ((pairs * BY_PLACE + odd * ONCE) >> 48);
    }
    for (size_t i = input.count / WORD * WORD; i < input.count; i++) {
        sum += input.bytes[i];
        weighted += input.bytes[i] * (input.count - i);
    }
    return (uint32_t)(weighted % MODULUS << 16 | sum % MODULUS);
}

Runs deflate_runs(const uint8_t *bytes, size_t count, size_t row_bytes, uint8_t *blocks)
{
    enum { SPARSE = 6 }; /* with under one word in this many, adding them up beats reading all again */
    Input input = find_words(bytes, count);
    Runs runs = {.size = repeats_itself(&input, row_bytes) ? 0 : write_block(input, blocks),
                 .has_checksum = input.word_count < count / WORD / SPARSE};
    if (runs.has_checksum) runs.checksum = checksum_of_words(input);
    free(input.words);
    return runs;
}
