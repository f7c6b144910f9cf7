/* Writes codes to memory, first bit lowest, as deflate does. */
#pragma once

#include <stdint.h>
#include <string.h>

/* A code in the top bits, and its length in the low byte. So adding one takes a shift, an or and a sum. */
typedef uint64_t Bits;

enum { BITS_LENGTH_MASK = 63, BITS_MAX = 56 };

static inline Bits bits_of(uint64_t code, unsigned length)
{
    return code << 1 << (BITS_LENGTH_MASK - length) | length;
}

static inline unsigned bits_length(Bits bits) { return bits & BITS_LENGTH_MASK; }

/* Where the two are longer than BITS_MAX, the result has no code, and a length that no writer has room for.
 */
static inline Bits bits_join(Bits first, Bits second)
{
    unsigned length = bits_length(first) + bits_length(second);
    if (length > BITS_MAX) return BITS_LENGTH_MASK;
    return ((first >> bits_length(second) | second) & ~(Bits)BITS_LENGTH_MASK) | length;
}

typedef struct {
    uint8_t *next;
    uint64_t held;  /* the last bits are the highest */
    uint64_t count; /* of them, in its low byte */
} BitWriter;

static inline unsigned bit_writer_count(BitWriter writer) { return writer.count & UINT8_MAX; }

static inline void bit_writer_add(BitWriter *writer, Bits bits)
{
    writer->held = writer->held >> bits_length(bits) | bits;
    writer->count += bits;
}

/* It must hold at most BITS_MAX bits, and keeps under 8. It may write over the next 8 bytes. */
static inline void bit_writer_flush(BitWriter *writer)
{
    unsigned count = bit_writer_count(*writer);
    uint64_t bytes = writer->held >> (-count & 63);
    memcpy(writer->next, &bytes, sizeof bytes);
    writer->next += count / 8;
    writer->count = count % 8;
}

static inline void bit_writer_put(BitWriter *writer, Bits bits)
{
    bit_writer_add(writer, bits);
    bit_writer_flush(writer);
}
