/* Checked allocation. Nothing here returns NULL: exhaustion goes to the handler, which does not return. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed((size_t)(count), sizeof(Type)))

/* Spare bytes after every block, so that a vector may start at its last element. */
enum { MEMORY_SLACK = 64 };

void memory_on_exhaustion(void (*handler)(size_t bytes));
_Noreturn void memory_exhausted(size_t bytes);

/* Release all of these with free(). */
void *memory_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *source, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));

/* Returns `block` with room for `needed` items, growing `*capacity` geometrically. */
void *memory_reserve(void *block, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Blocks that are released together. A zeroed Arena is empty. */
typedef struct {
    void **blocks;
    size_t count, capacity;
} Arena;

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, (size_t)(count), sizeof(Type)))

void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* Takes over a block that would otherwise need free(), and returns it. */
void *arena_adopt(Arena *arena, void *block);
void arena_free(Arena *arena);
