#include "render/side/body_cache.h"

#include <stdatomic.h>
#include <string.h>

#include "base/hash.h"
#include "base/math/random.h"
#include "render/solids/solid_layer.h"

enum { MAX_KEPT_TILES = 2000 };

/* A thread that finds it busy does without. */
typedef struct {
    atomic_bool busy;
    uint64_t drawn, kept; /* the keys of the last tile drawn here, and of `pixels` */
    char *pixels;         /* a Tile, or NULL */
} Slot;

struct BodyCache {
    Slot *slots; /* one a tile */
    char *room;  /* for `capacity` Tiles */
    size_t capacity;
    atomic_size_t used;
};

BodyCache *body_cache_create(const Scene *scene, Viewport view, Arena *arena)
{
    if (!scene->bodies.count) return NULL;
    int tiles = divide_up(view.width, TILE_WIDTH) * divide_up(view.height, TILE_HEIGHT);
    BodyCache *cache = ARENA_ARRAY(arena, BodyCache, 1);
    cache->slots = ARENA_ARRAY(arena, Slot, tiles);
    cache->capacity = (size_t)min_int(tiles, MAX_KEPT_TILES);
    cache->room = arena_adopt(arena, memory_allocate(cache->capacity, sizeof(Tile)));
    return cache;
}

#define ADD_TO_KEY(key, values) random_branch(key, hash_bytes(values, sizeof(values)))

BodyFrame body_frame_create(BodyCache *cache, const ShapeList *polygons, const Sprites *sprites)
{
    BodyFrame frame = {cache, polygons, sprites, 0};
    for (int i = 0; i < polygons->lights.count; i++) {
        const LightState *light = &polygons->lights.items[i];
        double values[] = {light->position.x, light->position.y,  light->position.z,
                           light->color.red,  light->color.green, light->color.blue};
        frame.lights_key = ADD_TO_KEY(frame.lights_key, values);
    }
    return frame;
}

static uint64_t add_polygons(uint64_t key, const ShapeList *list, const Tile *tile)
{
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = list->bins.starts[band]; i < list->bins.starts[band + 1]; i++) {
        const PlacedShape *shape = &list->items[list->bins.items[i]];
        if (!tile_touches(tile, shape->bounds)) continue;
        double place[] = {shape->pose.position.x, shape->pose.position.y, shape->pose.cosine,
                          shape->pose.sine,       list->view.left,        list->view.top,
                          list->view.scale};
        key = random_branch(ADD_TO_KEY(key, place), (uintptr_t)shape->look);
    }
    return key;
}

static uint64_t add_sprites(uint64_t key, const Sprites *sprites, const Tile *tile)
{
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = sprites->bins.starts[band]; i < sprites->bins.starts[band + 1]; i++) {
        const Sprite *sprite = &sprites->items[sprites->bins.items[i]];
        if (!tile_touches(tile, sprite->bounds)) continue;
        float place[] = {sprite->x,      sprite->y,    sprite->half_width, sprite->half_height,
                         sprite->cosine, sprite->sine, sprite->mirrored};
        const void *look[] = {sprite->body, sprite->image};
        key = ADD_TO_KEY(ADD_TO_KEY(key, place), look);
    }
    return key;
}

static bool slot_take(Slot *slot) { return !atomic_exchange(&slot->busy, true); }
static void slot_release(Slot *slot) { atomic_store_explicit(&slot->busy, false, memory_order_release); }

static void keep(BodyCache *cache, Slot *slot, uint64_t key, const Tile *tile)
{
    if (!slot->pixels) {
        size_t index = atomic_fetch_add(&cache->used, 1);
        if (index >= cache->capacity) return;
        slot->pixels = cache->room + index * sizeof *tile;
    }
    memcpy(slot->pixels, tile, sizeof *tile);
    slot->kept = key;
}

static void paint(const BodyFrame *frame, Tile *tile)
{
    const ShapeList *polygons = frame->polygons;
    KERNEL_PICK_WIDE(shapes_paint)(polygons, tile);
    KERNEL_PICK_WIDE(sprites_draw)(frame->sprites, polygons->lights, polygons->antialias, tile);
}

/* A tile is kept when it is drawn the same twice running, so that moving bodies take no room. */
void bodies_draw(const BodyFrame *frame, Tile *tile)
{
    uint64_t key = add_sprites(add_polygons(frame->lights_key, frame->polygons, tile), frame->sprites, tile);
    if (key == frame->lights_key) return;
    Slot *slot = &frame->cache->slots[cached_tile_index(&frame->polygons->view, tile)];
    if (!slot_take(slot)) {
        paint(frame, tile);
        return;
    }
    if (slot->pixels && slot->kept == key) {
        memcpy(tile, slot->pixels, sizeof *tile);
    } else {
        paint(frame, tile);
        if (slot->drawn == key) keep(frame->cache, slot, key, tile);
    }
    slot->drawn = key;
    slot_release(slot);
}
