#include "render/texture/mip_texture.h"

#include "base/simd/lanes.h"

/* The rounded means of the values under `mask`, `shift` bits up, in each square of four texels. */
LANES_INLINE Words square_means(const uint32_t *upper, const uint32_t *lower, int shift, uint32_t mask)
{
    uint32_t columns[2 * LANES];
    for (size_t at = 0; at < 2 * LANES; at += LANES)
        lanes_store_ints(columns + at, (Ints)(((Words)lanes_load_ints(upper + at) >> shift & mask) +
                                              ((Words)lanes_load_ints(lower + at) >> shift & mask)));
    uint32_t sums[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        sums[lane] = columns[2 * lane] + columns[2 * lane + 1];
    return (((Words)lanes_load_ints(sums) + (mask & 0x00020002)) >> 2 & mask) << shift;
}

void KERNEL(texels_halve)(const uint32_t *upper, const uint32_t *lower, size_t count, int bits,
                          uint32_t *halved)
{
    uint32_t mask = bits == 8 ? 0x00FF00FF : 0xFFFF; /* two bytes are summed at once */
    for (size_t x = 0; x < count; x += LANES, upper += 2 * LANES, lower += 2 * LANES) {
        Words means = square_means(upper, lower, 0, mask) | square_means(upper, lower, bits, mask);
        if (count < LANES)
            memcpy(halved, &means, count * sizeof *halved);
        else
            lanes_store_ints(halved + x, (Ints)means);
    }
}
