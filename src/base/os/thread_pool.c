#define _GNU_SOURCE /* sched_getaffinity */
#include "base/os/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/math/maths.h"
#include "base/memory.h"
#include "base/os/heap.h"
#include "base/os/stats.h"

enum {
    STACK_BYTES = 4 << 20, /* kernels keep rows on the stack; musl and macOS give threads very little */
    SPIN_COUNT = 40000, /* some 20 microseconds: a solver's next loop usually comes sooner than a wake-up */
};

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint changes;
    Batch *queue; /* batches with calls not yet started, oldest first */
    pthread_t *workers;
    int worker_count;
    bool closing;
};

/* How many tasks enclose what this thread is doing. */
static _Thread_local int current_depth;

int thread_pool_available_cpus(void)
{
    int cpus = (int)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
#endif
    return max_int(cpus, 1);
}

static void notify_all(ThreadPool *pool)
{
    atomic_fetch_add_explicit(&pool->changes, 1, memory_order_relaxed);
    pthread_cond_broadcast(&pool->changed);
}

static void wait_for_change(ThreadPool *pool)
{
    Phase outer = stats_enter(PHASE_WAITING);
    unsigned seen = atomic_load_explicit(&pool->changes, memory_order_relaxed);
    pthread_mutex_unlock(&pool->lock);
    for (int spin = 0; spin < SPIN_COUNT; spin++)
        if (atomic_load_explicit(&pool->changes, memory_order_relaxed) != seen) break;
    pthread_mutex_lock(&pool->lock);
    while (atomic_load_explicit(&pool->changes, memory_order_relaxed) == seen)
        pthread_cond_wait(&pool->changed, &pool->lock);
    stats_enter(outer);
}

/* Runs the batch's next call. The lock is held before and after. */
static void run_next(ThreadPool *pool, Batch *batch)
{
    size_t index = batch->started++;
    if (batch->started == batch->count) {
        Batch **link = &pool->queue;
        while (*link != batch)
            link = &(*link)->next;
        *link = batch->next;
    }
    pthread_mutex_unlock(&pool->lock);
    int outer_depth = current_depth;
    current_depth = batch->depth + 1;
    batch->function(batch->context, index);
    current_depth = outer_depth;
    pthread_mutex_lock(&pool->lock);
    if (++batch->finished == batch->count) notify_all(pool);
}

static void help_or_wait(ThreadPool *pool, int min_depth)
{
    Batch *batch = pool->queue;
    while (batch && batch->depth < min_depth)
        batch = batch->next;
    if (batch)
        run_next(pool, batch);
    else
        wait_for_change(pool);
}

static void *worker_main(void *argument)
{
    ThreadPool *pool = argument;
    heap_prepare_thread();
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing)
        help_or_wait(pool, 0);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

ThreadPool *thread_pool_create(int threads)
{
    ThreadPool *pool = NEW(ThreadPool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->workers = NEW_ARRAY(pthread_t, threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* Where the system refuses a thread, fewer do the same work. */
    while (pool->worker_count < threads - 1 &&
           pthread_create(&pool->workers[pool->worker_count], &attributes, worker_main, pool) == 0)
        pool->worker_count++;
    pthread_attr_destroy(&attributes);
    return pool;
}

void thread_pool_free(ThreadPool *pool)
{
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    notify_all(pool);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool->workers);
    free(pool);
}

int thread_pool_size(const ThreadPool *pool) { return pool ? pool->worker_count + 1 : 1; }

void thread_pool_start(ThreadPool *pool, Batch *batch, size_t count, TaskFunction function, void *context)
{
    *batch = (Batch){.function = function, .context = context, .count = count, .depth = current_depth};
    if (thread_pool_size(pool) == 1 || count == 0) {
        for (size_t i = 0; i < count; i++)
            function(context, i);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    Batch **link = &pool->queue;
    while (*link)
        link = &(*link)->next;
    *link = batch;
    notify_all(pool);
    pthread_mutex_unlock(&pool->lock);
}

/* A waiter takes only work at least `min_depth` deep, so a band never waits behind a whole run. */
static void finish(ThreadPool *pool, Batch *batch, int min_depth)
{
    if (thread_pool_size(pool) == 1) return;
    pthread_mutex_lock(&pool->lock);
    while (batch->started < batch->count)
        run_next(pool, batch);
    while (batch->finished < batch->count)
        help_or_wait(pool, min_depth);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_finish(ThreadPool *pool, Batch *batch) { finish(pool, batch, batch->depth); }

/* Work that counts towards the phase of the thread that asked for it, whichever thread does it. */
typedef struct {
    TaskFunction function;
    void *context;
    Phase phase;
} PhasedTask;

static void run_in_phase(void *context, size_t index)
{
    const PhasedTask *task = context;
    Phase outer = stats_enter(task->phase);
    task->function(task->context, index);
    stats_enter(outer);
}

void thread_pool_run(ThreadPool *pool, size_t count, TaskFunction function, void *context)
{
    if (count == 1) pool = NULL;
    Batch batch;
    PhasedTask phased = {function, context, stats_phase()};
    if (stats_enabled())
        thread_pool_start(pool, &batch, count, run_in_phase, &phased);
    else
        thread_pool_start(pool, &batch, count, function, context);
    finish(pool, &batch, batch.depth + 1);
}

void thread_pool_await(ThreadPool *pool, const atomic_uint *changes, unsigned seen)
{
    pthread_mutex_lock(&pool->lock);
    while (*changes == seen)
        help_or_wait(pool, current_depth);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_announce(ThreadPool *pool, atomic_uint *changes)
{
    pthread_mutex_lock(&pool->lock);
    ++*changes;
    notify_all(pool);
    pthread_mutex_unlock(&pool->lock);
}
