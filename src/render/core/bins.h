/* Screen-space binning: which items touch each band of the picture, in their own order. */
#pragma once

#include <stdint.h>

#include "base/memory.h"
#include "render/core/tile.h"

typedef struct {
    size_t *starts;     /* band b has items[starts[b]] up to items[starts[b + 1]] */
    uint32_t *items;    /* indices */
    const char *bounds; /* of item 0; the others follow every `item_size` bytes */
    size_t item_size;
} Bins;

/* Each of the `count` items is `item_size` bytes and begins with its Bounds, which grow by `margin`. */
Bins bins_create(const void *items, size_t item_size, size_t count, float margin, int height, Arena *arena);
/* Whether any item's own bounds touch the tile. */
bool bins_touch(const Bins *bins, const Tile *tile);
/* Sets the flag of each of the `count` tiles in the row at `top` that an item may touch. */
void bins_mark_row(const Bins *bins, int top, int count, bool *touched);
