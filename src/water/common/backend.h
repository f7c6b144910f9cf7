/* Where a solver's arrays live and its sweeps run: on the CPU, or on an OpenCL device. A device has one block
 * of memory, and the host a mirror of it with the same layout. Pointers are always the host's. The mirror
 * holds only what has been fetched or written, and its other pages are never touched. */
#pragma once

#include <pthread.h>

#include "base/memory.h"
#include "base/opencl/queue.h"
#include "water/common/sweep.h"

/* With only the first two set, it is the CPU. */
typedef struct {
    Arena *arena;        /* for arrays on the CPU, and for whatever stays on the host */
    ThreadPool *threads; /* for sweeps on the CPU */

    bool for_device; /* with no queue it only counts `bytes`, and every array is NULL */
    DeviceQueue *queue;
    char *mirror;
    size_t bytes;
    int peak_slot;
    pthread_mutex_t lock; /* for threads that fetch at the same time */
} Backend;

/* Moves it to a device. `array_bytes` is what a counting backend found for the same arrays. */
void backend_open_device(Backend *backend, Device *device, size_t array_bytes);
/* The device memory that takes. */
size_t backend_device_bytes(size_t array_bytes);
/* Leaves the arena to its owner. */
void backend_close(Backend *backend);
/* Why the device stopped working, or NULL. From then on sweeps do nothing, and every peak is infinite. */
const char *backend_failure(const Backend *backend);

/* Zeroed. The pointer is to item `first`. */
void *backend_allocate(Backend *backend, size_t count, size_t size, size_t first);
RowSums backend_allocate_sums(Backend *backend, int columns, int rows);

/* To the mirror and from it. On the CPU they do nothing. */
void backend_fetch(Backend *backend, void *block, size_t bytes);
void backend_send(Backend *backend, const void *block, size_t bytes);
void backend_copy(Backend *backend, void *target, const void *source, size_t bytes);

/* On a device this only queues the work. `columns` is the cost of a row. */
void backend_sweep(Backend *backend, Sweep sweep, const void *context, int columns, int rows);
/* Waits for the largest of the rows' peaks. */
float backend_sweep_for_peak(Backend *backend, Sweep sweep, const void *context, int columns, int rows);
/* Waits for the sum of the rows' sums. */
double backend_total(Backend *backend, RowSums sums, int rows);
