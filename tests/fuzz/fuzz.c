#include "fuzz/fuzz.h"

#include <string.h>

char *fuzz_copy(const uint8_t *bytes, size_t count)
{
    char *copy = calloc(count + 1, 1);
    REQUIRE(copy);
    return memcpy(copy, bytes, count);
}
