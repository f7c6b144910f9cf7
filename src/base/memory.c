#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void (*exhaustion_handler)(size_t bytes);

void memory_on_exhaustion(void (*handler)(size_t bytes)) { exhaustion_handler = handler; }

void memory_exhausted(size_t bytes)
{
    if (exhaustion_handler) exhaustion_handler(bytes);
    abort();
}

static size_t block_bytes(size_t count, size_t size)
{
    if (size && count > (PTRDIFF_MAX - MEMORY_SLACK) / size) memory_exhausted(SIZE_MAX);
    return count * size + MEMORY_SLACK;
}

void *memory_allocate(size_t count, size_t size) { return memory_resize(NULL, count, size); }

void *memory_zeroed(size_t count, size_t size)
{
    size_t bytes = block_bytes(count, size);
    void *block = calloc(1, bytes);
    if (!block) memory_exhausted(bytes);
    return block;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t bytes = block_bytes(count, size);
    char *resized = realloc(block, bytes);
    if (!resized) memory_exhausted(bytes);
    memset(resized + bytes - MEMORY_SLACK, 0, MEMORY_SLACK);
    return resized;
}

void *memory_copy(const void *source, size_t count, size_t size)
{
    void *block = memory_allocate(count, size);
    if (count) memcpy(block, source, count * size);
    return block;
}

char *memory_copy_string(const char *string) { return memory_copy(string, strlen(string) + 1, 1); }

void *memory_reserve(void *block, size_t *capacity, size_t needed, size_t size)
{
    if (block && needed <= *capacity) return block;
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = grown > needed ? grown : needed;
    return memory_resize(block, *capacity, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t size)
{
    return arena_adopt(arena, memory_zeroed(count, size));
}

void *arena_adopt(Arena *arena, void *block)
{
    arena->blocks = memory_reserve(arena->blocks, &arena->capacity, arena->count + 1, sizeof(void *));
    arena->blocks[arena->count++] = block;
    return block;
}

void arena_free(Arena *arena)
{
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (Arena){0};
}
