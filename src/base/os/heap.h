/* Tunes glibc's allocator for buffers that come and go with each frame. Elsewhere these do nothing. */
#pragma once

#include <stddef.h>

/* Call it before any thread starts. */
void heap_prepare_process(void);
/* Each thread has a heap of its own. This does nothing unless the process was prepared. */
void heap_prepare_thread(void);
/* For a large block that is not yet touched, and will be swept from end to end. */
void heap_use_huge_pages(void *block, size_t bytes);
