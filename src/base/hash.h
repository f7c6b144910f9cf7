/* 64-bit XXH3, fed piece by piece. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Hasher Hasher;

Hasher *hasher_begin(void);
void hasher_add(Hasher *hasher, const void *bytes, size_t count);
/* Little-endian on every machine. */
void hasher_add_u32(Hasher *hasher, uint32_t value);
void hasher_add_u64(Hasher *hasher, uint64_t value);
/* Both zeros hash alike, since compilers disagree on a zero's sign. */
void hasher_add_floats(Hasher *hasher, const float *values, size_t count);
void hasher_add_double(Hasher *hasher, double value);
/* Releases the hasher. */
uint64_t hasher_end(Hasher *hasher);

uint64_t hash_bytes(const void *bytes, size_t count);
