#include "render/core/bins.h"

typedef struct {
    int first, last;
} BandRange;

static BandRange bands_touched(const void *item, float margin, int bands)
{
    const Bounds *bounds = item;
    /* One band is added so that truncation rounds down. */
    float first = clamp_float((bounds->top - margin) / (float)BAND_HEIGHT + 1, 1, (float)bands + 1);
    float last = clamp_float((bounds->bottom + margin) / (float)BAND_HEIGHT + 1, 0, (float)bands);
    return (BandRange){(int)first - 1, (int)last - 1};
}

Bins bins_create(const void *items, size_t item_size, size_t count, float margin, int height, Arena *arena)
{
    int bands = band_count(height);
    /* A counting sort. Counted at index + 2 and filled at index + 1, each entry ends as its own band's
     * start. */
    size_t *starts = ARENA_ARRAY(arena, size_t, bands + 2);
    for (size_t i = 0; i < count; i++) {
        BandRange range = bands_touched((const char *)items + i * item_size, margin, bands);
        for (int band = range.first; band <= range.last; band++)
            starts[band + 2]++;
    }
    for (int band = 0; band < bands; band++)
        starts[band + 2] += starts[band + 1];
    uint32_t *indices = ARENA_ARRAY(arena, uint32_t, starts[bands + 1]);
    for (size_t i = 0; i < count; i++) {
        BandRange range = bands_touched((const char *)items + i * item_size, margin, bands);
        for (int band = range.first; band <= range.last; band++)
            indices[starts[band + 1]++] = (uint32_t)i;
    }
    return (Bins){starts, indices, items, item_size};
}

bool bins_touch(const Bins *bins, const Tile *tile)
{
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = bins->starts[band]; i < bins->starts[band + 1]; i++) {
        const void *item = bins->bounds + bins->items[i] * bins->item_size;
        if (tile_touches(tile, *(const Bounds *)item)) return true;
    }
    return false;
}

void bins_mark_row(const Bins *bins, int top, int count, bool *touched)
{
    int band = top / BAND_HEIGHT;
    for (size_t i = bins->starts[band]; i < bins->starts[band + 1]; i++) {
        const void *item = bins->bounds + bins->items[i] * bins->item_size;
        const Bounds *bounds = item;
        if (!(bounds->top < (float)(top + TILE_HEIGHT) && bounds->bottom > (float)top)) continue;
        int end = floor_within((double)bounds->right / TILE_WIDTH + 1, 0, count);
        for (int tile = floor_within((double)bounds->left / TILE_WIDTH, 0, count); tile < end; tile++)
            touched[tile] = true;
    }
}
