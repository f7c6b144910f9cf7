#include "base/hash_kernel.h"

#include "base/memory.h"
#include "base/simd/lanes.h"

void KERNEL(hasher_add)(Hasher *hasher, const void *bytes, size_t count)
{
    XXH3_64bits_update(&hasher->state, bytes, count);
}

/* Adding zero turns -0 into 0. */
void KERNEL(hasher_add_floats)(Hasher *hasher, const float *values, size_t count)
{
    float chunk[1024];
    for (size_t done = 0; done < count; done += COUNT_OF(chunk)) {
        size_t size = count - done < COUNT_OF(chunk) ? count - done : COUNT_OF(chunk), i = 0;
        for (; i + LANES <= size; i += LANES)
            lanes_store(chunk + i, lanes_load(values + done + i) + 0.0f);
        for (; i < size; i++)
            chunk[i] = values[done + i] + 0.0f;
        KERNEL(hasher_add)(hasher, chunk, size * sizeof(float));
    }
}
