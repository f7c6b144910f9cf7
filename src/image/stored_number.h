/* Numbers as files store them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An unsigned number of `count` bytes, up to 8. */
static inline uint64_t stored_bits(const uint8_t *bytes, size_t count, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits = bits << 8 | bytes[big_endian ? i : count - 1 - i];
    return bits;
}

/* An IEEE 754 number of 2, 4 or 8 bytes. */
double stored_float(uint64_t bits, size_t count);
/* What is too large becomes infinite, and -0 becomes 0. */
float narrow_to_float(double value);
