#include "base/hash.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/hash_kernel.h"
#include "base/memory.h"

Hasher *hasher_begin(void)
{
    Hasher *hasher = aligned_alloc(alignof(Hasher), sizeof *hasher);
    if (!hasher) memory_exhausted(0);
    XXH3_64bits_reset(&hasher->state);
    return hasher;
}

void hasher_add(Hasher *hasher, const void *bytes, size_t count)
{
    KERNEL_PICK(hasher_add)(hasher, bytes, count);
}

void hasher_add_u32(Hasher *hasher, uint32_t value)
{
    uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    hasher_add(hasher, bytes, sizeof bytes);
}

void hasher_add_u64(Hasher *hasher, uint64_t value)
{
    hasher_add_u32(hasher, (uint32_t)value);
    hasher_add_u32(hasher, (uint32_t)(value >> 32));
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats and pixels are handled as little-endian");

void hasher_add_floats(Hasher *hasher, const float *values, size_t count)
{
    KERNEL_PICK(hasher_add_floats)(hasher, values, count);
}

void hasher_add_double(Hasher *hasher, double value)
{
    value += 0.0;
    hasher_add(hasher, &value, sizeof value);
}

uint64_t hasher_end(Hasher *hasher)
{
    uint64_t hash = XXH3_64bits_digest(&hasher->state);
    free(hasher);
    return hash;
}

uint64_t hash_bytes(const void *bytes, size_t count) { return XXH3_64bits(bytes, count); }
