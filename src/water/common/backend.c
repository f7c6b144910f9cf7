#include "water/common/backend.h"

#include <math.h>
#include <string.h>

#include "base/os/heap.h"

/* A device's memory begins with the peaks of this many sweeps, which are cleared together. */
enum { PEAK_SLOTS = 256, PEAK_BYTES = PEAK_SLOTS * sizeof(float) };
enum { ALIGNMENT = 128 };             /* a GPU's cache line */
enum { COPY_PART_BYTES = 256 << 10 }; /* fewer take less time than waking a thread does */

size_t backend_device_bytes(size_t array_bytes) { return PEAK_BYTES + array_bytes; }

void backend_open_device(Backend *backend, Device *device, size_t array_bytes)
{
    size_t bytes = backend_device_bytes(array_bytes);
    backend->for_device = true;
    backend->queue = device_queue_create(device, bytes);
    backend->mirror = arena_zeroed(backend->arena, bytes, 1);
    backend->bytes = PEAK_BYTES;
    pthread_mutex_init(&backend->lock, NULL);
}

void backend_close(Backend *backend)
{
    if (!backend->queue) return;
    device_queue_free(backend->queue);
    pthread_mutex_destroy(&backend->lock);
}

const char *backend_failure(const Backend *backend)
{
    return backend->queue ? device_queue_failure(backend->queue) : NULL;
}

void *backend_allocate(Backend *backend, size_t count, size_t size, size_t first)
{
    if (!backend->for_device) {
        char *block = arena_zeroed(backend->arena, count, size);
        heap_use_huge_pages(block, count * size);
        return block + first * size;
    }
    size_t start = backend->bytes;
    backend->bytes += (count * size + MEMORY_SLACK + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return backend->queue ? backend->mirror + start + first * size : NULL;
}

RowSums backend_allocate_sums(Backend *backend, int columns, int rows)
{
    RowSums sums = {backend_allocate(backend, (size_t)rows * MAX_LANES, sizeof(float), 0), NULL, columns};
    if (backend->for_device)
        sums.terms = backend_allocate(backend, (size_t)rows * (size_t)columns, sizeof(float), 0);
    return sums;
}

static size_t offset_of(const Backend *backend, const void *block)
{
    return (size_t)((const char *)block - backend->mirror);
}

void backend_fetch(Backend *backend, void *block, size_t bytes)
{
    if (backend->queue) device_read(backend->queue, offset_of(backend, block), block, bytes);
}

void backend_send(Backend *backend, const void *block, size_t bytes)
{
    if (backend->queue) device_write(backend->queue, offset_of(backend, block), block, bytes);
}

typedef struct {
    char *target;
    const char *source;
    size_t bytes;
} Copy;

static void copy_part(void *context, size_t part)
{
    const Copy *copy = context;
    size_t first = part * COPY_PART_BYTES, left = copy->bytes - first;
    memcpy(copy->target + first, copy->source + first, left < COPY_PART_BYTES ? left : COPY_PART_BYTES);
}

void backend_copy(Backend *backend, void *target, const void *source, size_t bytes)
{
    if (backend->queue)
        device_copy(backend->queue, offset_of(backend, target), offset_of(backend, source), bytes);
    else
        thread_pool_run(backend->threads, (bytes + COPY_PART_BYTES - 1) / COPY_PART_BYTES, copy_part,
                        &(Copy){target, source, bytes});
}

static void launch(const Backend *backend, Sweep sweep, const void *context, int rows)
{
    struct {
        SweepHeader header;
        char context[MAX_CONTEXT_BYTES];
    } argument;
    argument.header = (SweepHeader){(uintptr_t)backend->mirror, (size_t)backend->peak_slot * sizeof(float)};
    memcpy(argument.context, context, sweep.context_bytes);
    device_launch(backend->queue, sweep.name, rows, &argument, sizeof(SweepHeader) + sweep.context_bytes);
}

void backend_sweep(Backend *backend, Sweep sweep, const void *context, int columns, int rows)
{
    if (backend->queue)
        launch(backend, sweep, context, rows);
    else
        rows_for_each(columns, rows, sweep.function, context, backend->threads);
}

float backend_sweep_for_peak(Backend *backend, Sweep sweep, const void *context, int columns, int rows)
{
    if (!backend->queue) return rows_max(columns, rows, sweep.peak_function, context, backend->threads);
    if (backend->peak_slot == PEAK_SLOTS) {
        backend_send(backend, backend->mirror, PEAK_BYTES); /* which stay zero there */
        backend->peak_slot = 0;
    }
    launch(backend, sweep, context, rows);
    float peak = 0;
    device_read(backend->queue, (size_t)backend->peak_slot++ * sizeof peak, &peak, sizeof peak);
    return backend_failure(backend) ? INFINITY : peak;
}

double backend_total(Backend *backend, RowSums sums, int rows)
{
    backend_fetch(backend, sums.strands, (size_t)rows * MAX_LANES * sizeof(float));
    double total = 0;
    for (int row = 0; row < rows; row++)
        total = row_sums_onto(total, sums, row);
    return total;
}
