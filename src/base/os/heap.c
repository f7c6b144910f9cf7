#include "base/os/heap.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { LARGEST_IN_HEAP = 32 << 20, KEPT_WHEN_FREE = 256 << 20, HUGE_PAGE = 2 << 20 };
enum { BLOCK = LARGEST_IN_HEAP - HUGE_PAGE, PROCESS_BLOCKS = 3, THREAD_BLOCKS = 1 };

static bool uses_huge_pages;

void heap_use_huge_pages(void *block, size_t bytes)
{
    size_t before = -(uintptr_t)block % HUGE_PAGE;
    if (bytes >= before + HUGE_PAGE)
        (void)madvise((char *)block + before, (bytes - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

/* Grows this thread's heap without touching it, and asks for that part in huge pages. In small ones, page
 * faults take a quarter of a short render. */
static void reserve_huge_pages(int count)
{
    char *blocks[PROCESS_BLOCKS];
    for (int i = 0; i < count; i++) {
        blocks[i] = malloc(BLOCK);
        if (blocks[i]) heap_use_huge_pages(blocks[i], BLOCK);
    }
    for (int i = 0; i < count; i++)
        free(blocks[i]);
}

static bool is_unlimited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

void heap_prepare_process(void)
{
    /* By default each frame's buffers would go back to the system and be faulted in again. */
    bool kept =
        mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP) == 1 && mallopt(M_TRIM_THRESHOLD, KEPT_WHEN_FREE) == 1;
    /* A reserve would count against these limits. */
    uses_huge_pages = kept && is_unlimited(RLIMIT_AS) && is_unlimited(RLIMIT_DATA);
    if (uses_huge_pages) reserve_huge_pages(PROCESS_BLOCKS);
}

void heap_prepare_thread(void)
{
    if (uses_huge_pages) reserve_huge_pages(THREAD_BLOCKS);
}
#else
void heap_use_huge_pages(void *block, size_t bytes) { (void)block, (void)bytes; }
void heap_prepare_process(void) {}
void heap_prepare_thread(void) {}
#endif
