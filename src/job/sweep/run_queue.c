#include "job/sweep/run_queue.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    uint64_t key; /* the same for runs that may share a simulation */
    int position;
    int leader; /* the first entry of its group, which alone has the next two */
    int unfinished;
    SimulationCache *cache;
} Entry;

struct RunQueue {
    const Summary *summary;
    const JobContext *context;
    CacheBudget budget;
    pthread_mutex_t lock; /* for the rest */
    Entry *entries;
    int count, taken;
};

/* An outline may hash wrongly, as may a file that is about to be saved. That costs only time, since a cache
 * checks each of its readers. */
static void find_key(void *context, size_t position)
{
    const RunQueue *queue = context;
    if (job_is_stopped(queue->context)) return;
    const Sweep *sweep = queue->summary->sweep;
    SceneSource source = *sweep->source;
    source.outline_only = true;
    RunParameters run = sweep_plan_parameters(sweep->plan, summary_run_index(queue->summary, (int)position));
    Diagnostics ignored = {0};
    Scene *outline = scene_load(&source, run.overrides, &ignored);
    bool shows_lens = !sweep->sim_only && sweep->options.passes[PASS_COLOR];
    if (outline) queue->entries[position].key = cache_hash(outline, shows_lens ? NEED_LENS : NEED_STATE);
    scene_free(outline);
    diagnostics_free(&ignored);
    run_parameters_free(&run);
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->position - b->position;
}

/* A group is a stretch of equal keys. */
static void find_leaders(RunQueue *queue)
{
    for (int i = 0; i < queue->count; i++) {
        Entry *entry = &queue->entries[i];
        entry->leader = i > 0 && entry[-1].key == entry->key ? entry[-1].leader : i;
    }
}

/* Moves each run up to follow the first that has its key. */
static void gather_groups(RunQueue *queue)
{
    qsort(queue->entries, (size_t)queue->count, sizeof(Entry), compare_entries);
    find_leaders(queue);
    for (Entry *entry = queue->entries; entry < queue->entries + queue->count; entry++)
        entry->key = (uint64_t)queue->entries[entry->leader].position;
    qsort(queue->entries, (size_t)queue->count, sizeof(Entry), compare_entries);
}

RunQueue *run_queue_create(const Summary *summary, const JobContext *context)
{
    RunQueue *queue = NEW(RunQueue);
    *queue = (RunQueue){.summary = summary,
                        .context = context,
                        .budget.limit = summary->sweep->cache_bytes,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .entries = NEW_ARRAY(Entry, summary->result.run_count),
                        .count = summary->result.run_count};
    for (int i = 0; i < queue->count; i++)
        queue->entries[i] = (Entry){.key = (uint64_t)i, .position = i};
    if (queue->budget.limit > 0 && queue->count > 1)
        thread_pool_run(context->pool, (size_t)queue->count, find_key, queue);
    /* --fail-fast must not have run what comes after the failure. */
    if (!summary->sweep->fail_fast) gather_groups(queue);
    find_leaders(queue);
    for (int i = 0; i < queue->count; i++)
        queue->entries[queue->entries[i].leader].unfinished++;
    return queue;
}

void run_queue_free(RunQueue *queue)
{
    for (int i = 0; i < queue->taken; i++)
        cache_free(queue->entries[i].cache);
    pthread_mutex_destroy(&queue->lock);
    free(queue->entries);
    free(queue);
}

bool run_queue_take(RunQueue *queue, Turn *turn)
{
    pthread_mutex_lock(&queue->lock);
    bool found = queue->taken < queue->count;
    if (found) {
        Entry *entry = &queue->entries[queue->taken];
        if (entry->unfinished > 1)
            entry->cache = cache_create(&queue->budget, queue->context->pool, queue->context->stop);
        *turn = (Turn){queue->taken++, entry->position, queue->entries[entry->leader].cache};
    }
    pthread_mutex_unlock(&queue->lock);
    return found;
}

void run_queue_end_turn(RunQueue *queue, const Turn *turn)
{
    pthread_mutex_lock(&queue->lock);
    Entry *leader = &queue->entries[queue->entries[turn->number].leader];
    bool is_last = --leader->unfinished == 0;
    if (is_last) leader->cache = NULL;
    pthread_mutex_unlock(&queue->lock);
    if (is_last) cache_free(turn->cache);
}
