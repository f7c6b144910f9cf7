#include "water/pool/swe/tile_cache.h"

#include <stdatomic.h>

#include "water/pool/swe/tiles_kernel.h"

enum { BATCH_TILES = 256 }; /* a megabyte */

typedef struct {
    int *tiles;
    int count;
} TileList;

struct TileCache {
    Backend *backend;
    TileCopy copy;
    int batch_capacity, batch_count;
    _Atomic unsigned char *states; /* a TileState for each */
    TileList fresh;                /* those that are not stale */
    TileList expected;             /* those that were used before the last step, and are not fetched yet */
};

TileCache *tile_cache_create(Backend *backend, const SweState *flow, float *foam)
{
    if (!backend->for_device) return NULL;
    int columns = flow->columns / TILE_SIDE + 1, count = columns * (flow->rows / TILE_SIDE + 1);
    TileCache *cache = ARENA_ARRAY(backend->arena, TileCache, 1);
    *cache = (TileCache){.backend = backend,
                         .copy = {.flow = *flow, .foam = foam, .tile_columns = columns},
                         .batch_capacity = min_int(count, BATCH_TILES)};
    size_t capacity = (size_t)cache->batch_capacity;
    cache->copy.tiles = backend_allocate(backend, capacity, sizeof(int), 0);
    cache->copy.packed = backend_allocate(backend, capacity * TILE_CELLS * TILE_ARRAYS, sizeof(float), 0);
    cache->states = arena_zeroed(backend->arena, (size_t)count, sizeof *cache->states);
    cache->fresh.tiles = ARENA_ARRAY(backend->arena, int, count);
    cache->expected.tiles = ARENA_ARRAY(backend->arena, int, count);
    return cache;
}

static void copy_on_host(const TileCache *cache)
{
    for (int slot = 0; slot < cache->batch_count; slot++)
        KERNEL_PICK(tiles_copy_row)(&cache->copy, slot);
}

static void batch_move(TileCache *cache, bool to_device)
{
    if (cache->batch_count == 0) return;
    Backend *backend = cache->backend;
    TileCopy *copy = &cache->copy;
    size_t count = (size_t)cache->batch_count, bytes = count * TILE_CELLS * TILE_ARRAYS * sizeof(float);
    backend_send(backend, copy->tiles, count * sizeof(int));
    copy->unpack = false;
    if (to_device) {
        copy_on_host(cache);
        backend_send(backend, copy->packed, bytes);
        copy->unpack = true;
    }
    backend_sweep(backend, SWEEP(tiles_copy_row), copy, TILE_CELLS, cache->batch_count);
    if (!to_device) {
        backend_fetch(backend, copy->packed, bytes);
        copy->unpack = true;
        if (!backend_failure(backend)) copy_on_host(cache);
    }
    cache->batch_count = 0;
}

static void batch_add(TileCache *cache, int tile, bool to_device)
{
    cache->copy.tiles[cache->batch_count++] = tile;
    if (cache->batch_count == cache->batch_capacity) batch_move(cache, to_device);
}

/* Tiles along one axis: `count` of them from `first`, going on from 0 after `period`. */
typedef struct {
    int first, count, period;
} TileSpan;

static TileSpan tile_span(CellSpan span, int cells, Edge edge)
{
    int period = cells / TILE_SIDE + 1;
    if (span.count >= cells && edge == EDGE_WRAP) return (TileSpan){0, period, period};
    int first = edge == EDGE_WRAP ? wrap_int(span.first, cells) : clamp_int(span.first, 0, cells - 1);
    int last_face =
        edge == EDGE_WRAP ? first + span.count : clamp_int(span.first + span.count, first + 1, cells);
    int last = last_face > cells ? period + (last_face - cells) / TILE_SIDE : last_face / TILE_SIDE;
    return (TileSpan){first / TILE_SIDE, min_int(last - first / TILE_SIDE + 1, period), period};
}

typedef struct {
    TileSpan across, down;
    int count;
} TileWindow;

static int window_tile(const TileWindow *window, int index)
{
    TileSpan across = window->across, down = window->down;
    return (down.first + index / across.count) % down.period * across.period +
           (across.first + index % across.count) % across.period;
}

/* Returns whether it was stale. */
static bool request(TileCache *cache, int tile)
{
    if (cache->states[tile] != TILE_STALE) return false;
    cache->states[tile] = TILE_FETCHED;
    cache->fresh.tiles[cache->fresh.count++] = tile;
    batch_add(cache, tile, false);
    return true;
}

/* What was used in one tick is likely to be used in the next, so the first miss fetches all of that. */
static void window_fetch(TileCache *cache, const TileWindow *window)
{
    bool missed = false;
    for (int i = 0; i < window->count; i++)
        missed |= request(cache, window_tile(window, i));
    while (missed && cache->expected.count > 0)
        request(cache, cache->expected.tiles[--cache->expected.count]);
    batch_move(cache, false);
}

void tile_cache_use(TileCache *cache, CellSpan across, CellSpan down, TileState use)
{
    const SweState *flow = &cache->copy.flow;
    TileWindow window = {tile_span(across, flow->columns, flow->edges[SIDE_LEFT]),
                         tile_span(down, flow->rows, flow->edges[SIDE_TOP]), 0};
    window.count = window.across.count * window.down.count;
    int ready = 0;
    while (ready < window.count && cache->states[window_tile(&window, ready)] >= use)
        ready++;
    if (ready == window.count) return;

    pthread_mutex_lock(&cache->backend->lock);
    window_fetch(cache, &window);
    for (int i = 0; i < window.count; i++) {
        _Atomic unsigned char *state = &cache->states[window_tile(&window, i)];
        if (*state < use) *state = (unsigned char)use;
    }
    pthread_mutex_unlock(&cache->backend->lock);
}

void tile_cache_flush(TileCache *cache)
{
    if (!cache) return;
    for (int i = 0; i < cache->fresh.count; i++) {
        int tile = cache->fresh.tiles[i];
        if (cache->states[tile] != TILE_EDITED) continue;
        cache->states[tile] = TILE_READ;
        batch_add(cache, tile, true);
    }
    batch_move(cache, true);
}

void tile_cache_invalidate(TileCache *cache)
{
    if (!cache) return;
    cache->expected.count = 0;
    for (int i = 0; i < cache->fresh.count; i++) {
        int tile = cache->fresh.tiles[i];
        if (cache->states[tile] >= TILE_READ) cache->expected.tiles[cache->expected.count++] = tile;
        cache->states[tile] = TILE_STALE;
    }
    cache->fresh.count = 0;
}
