#include "base/hash.h"

#include <xxhash.h>

#include "base/memory.h"

Hasher *hasher_begin(void)
{
    Hasher *hasher = XXH3_createState();
    if (!hasher) memory_exhausted(0);
    XXH3_64bits_reset(hasher);
    return hasher;
}

void hasher_add(Hasher *hasher, const void *bytes, size_t count) { XXH3_64bits_update(hasher, bytes, count); }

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
    float chunk[1024];
    for (size_t done = 0; done < count; done += COUNT_OF(chunk)) {
        size_t size = count - done < COUNT_OF(chunk) ? count - done : COUNT_OF(chunk);
        size_t i = 0;
        for (; size == COUNT_OF(chunk) && i < COUNT_OF(chunk); i++) /* a constant count vectorises at -O2 */
            chunk[i] = values[done + i] + 0.0f;
        for (; i < size; i++)
            chunk[i] = values[done + i] + 0.0f;
        hasher_add(hasher, chunk, size * sizeof(float));
    }
}

void hasher_add_double(Hasher *hasher, double value)
{
    value += 0.0;
    hasher_add(hasher, &value, sizeof value);
}

uint64_t hasher_end(Hasher *hasher)
{
    uint64_t hash = XXH3_64bits_digest(hasher);
    XXH3_freeState(hasher);
    return hash;
}

uint64_t hash_bytes(const void *bytes, size_t count) { return XXH3_64bits(bytes, count); }
