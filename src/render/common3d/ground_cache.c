#include "render/common3d/ground_cache.h"

#include <string.h>

enum { EMPTY, CLAIMED, KEPT };
enum { MAX_TILES = 8192 }; /* 48 MiB */

GroundCache ground_cache_create(Viewport view, Arena *arena)
{
    GroundCache cache = {.view = view};
    size_t count = (size_t)divide_up(view.width, TILE_WIDTH) * (size_t)divide_up(view.height, TILE_HEIGHT);
    if (count > MAX_TILES) return cache;
    cache.states = ARENA_ARRAY(arena, atomic_int, count);
    cache.albedos = arena_adopt(arena, memory_allocate(count, sizeof *cache.albedos));
    return cache;
}

bool ground_cache_serves(const GroundCache *cache, const Viewport *view)
{
    const Viewport *own = &cache->view;
    return cache->albedos && own->width == view->width && own->height == view->height &&
           own->scale == view->scale && own->left == view->left && own->top == view->top;
}

static int index_of(const GroundCache *cache, const Tile *tile)
{
    return tile->y / TILE_HEIGHT * divide_up(cache->view.width, TILE_WIDTH) + tile->x / TILE_WIDTH;
}

bool ground_cache_read(const GroundCache *cache, Tile *tile)
{
    int index = index_of(cache, tile);
    if (atomic_load(&cache->states[index]) != KEPT) return false;
    memcpy(tile->red, cache->albedos[index][0], sizeof tile->red);
    memcpy(tile->green, cache->albedos[index][1], sizeof tile->green);
    memcpy(tile->blue, cache->albedos[index][2], sizeof tile->blue);
    return true;
}

void ground_cache_keep(const GroundCache *cache, const Tile *tile)
{
    int index = index_of(cache, tile), expected = EMPTY;
    if (!atomic_compare_exchange_strong(&cache->states[index], &expected, CLAIMED)) return;
    memcpy(cache->albedos[index][0], tile->red, sizeof tile->red);
    memcpy(cache->albedos[index][1], tile->green, sizeof tile->green);
    memcpy(cache->albedos[index][2], tile->blue, sizeof tile->blue);
    atomic_store(&cache->states[index], KEPT);
}
