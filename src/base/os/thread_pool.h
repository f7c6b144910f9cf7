/* The one thread pool. A thread that waits runs queued work, so runs, frames and bands can nest.
 * No result may depend on the threads: split work by its size, not by the thread count. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

typedef struct ThreadPool ThreadPool;
typedef void (*TaskFunction)(void *context, size_t index);

/* The calls of one parallel loop. The members belong to the pool. */
typedef struct Batch {
    TaskFunction function;
    void *context;
    size_t count, started, finished;
    int depth;
    struct Batch *next;
} Batch;

/* The CPUs in this process's affinity mask. */
int thread_pool_available_cpus(void);

/* `threads` includes the caller. All but the last two functions take NULL as a pool of one. */
ThreadPool *thread_pool_create(int threads);
void thread_pool_free(ThreadPool *pool);
int thread_pool_size(const ThreadPool *pool);

/* Calls function(context, i) for each i below `count`, and returns when all have. */
void thread_pool_run(ThreadPool *pool, size_t count, TaskFunction function, void *context);

/* The same in two halves, so that the caller can work in between. `batch` must not move until then. */
void thread_pool_start(ThreadPool *pool, Batch *batch, size_t count, TaskFunction function, void *context);
void thread_pool_finish(ThreadPool *pool, Batch *batch);

/* For tasks of one pool that wait for each other. The first runs queued work until `changes` is no longer
 * `seen`; it takes only work that such tasks have started, never another of them. The second adds one to
 * `changes`. */
void thread_pool_await(ThreadPool *pool, const atomic_uint *changes, unsigned seen);
void thread_pool_announce(ThreadPool *pool, atomic_uint *changes);
