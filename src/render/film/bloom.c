#include "render/film/bloom.h"

#include <string.h>

#include "base/memory.h"

/* A tight halo and a wide veil. Each is a Gaussian, with its deviation in heights of the picture. */
static const struct {
    double deviation;
    float share;
} LOBES[BLOOM_LOBES] = {{0.004, 0.55f}, {0.016, 0.45f}};
static const double LOBE_REACH = 3; /* deviations */
enum { MIN_ROWS = 180 };

static BloomLobe lobe_of(double deviation, float share)
{
    BloomLobe lobe = {.radius = floor_within(LOBE_REACH * deviation + 1, 1, BLOOM_MARGIN), .share = share};
    float total = 0;
    for (int i = 0; i <= lobe.radius; i++) {
        double spreads = min_double(i / deviation, 6);
        lobe.weights[i] = (float)portable_pow(0.60653066 /* exp(-1/2) */, spreads * spreads);
        total += lobe.weights[i] * (i ? 2.0f : 1.0f);
    }
    for (int i = 0; i <= lobe.radius; i++)
        lobe.weights[i] /= total;
    return lobe;
}

void film_bloom(Film *film, float amount, ThreadPool *pool)
{
    if (amount <= 0 || !memchr(film->bright, true, (size_t)film->columns * (size_t)film->rows)) return;
    Bloom bloom = {.film = film, .amount = amount, .cell = 1};
    while (bloom.cell < TILE_HEIGHT && film->shape.height >= 2 * bloom.cell * MIN_ROWS)
        bloom.cell *= 2;
    bloom.columns = film->columns * TILE_WIDTH / bloom.cell;
    bloom.rows = film->rows * TILE_HEIGHT / bloom.cell;
    bloom.stride = bloom.columns + 2 * BLOOM_MARGIN + WIDE_LANES;
    size_t floats = 3 * (size_t)bloom.stride * (size_t)bloom.rows;
    Arena arena = {0};
    bloom.taken = ARENA_ARRAY(&arena, float, floats);
    bloom.glow = ARENA_ARRAY(&arena, float, floats);
    bloom.lit = ARENA_ARRAY(&arena, bool, bloom.rows);
    for (int i = 0; i < BLOOM_LOBES; i++) {
        bloom.lobes[i] = lobe_of(LOBES[i].deviation * film->shape.height / bloom.cell, LOBES[i].share);
        bloom.across[i] = arena_adopt(&arena, memory_allocate(floats, sizeof(float)));
    }
    size_t bands = (size_t)band_count(film->shape.height);
    thread_pool_run(pool, bands, KERNEL_PICK(bloom_take_band), &bloom);
    thread_pool_run(pool, (size_t)divide_up(bloom.rows, BLOOM_ROWS_PER_TASK), KERNEL_PICK(bloom_spread_down),
                    &bloom);
    thread_pool_run(pool, bands, KERNEL_PICK(bloom_add_band), &bloom);
    arena_free(&arena);
}
