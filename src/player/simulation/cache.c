#include "player/simulation/cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "load/identity/simulation_hash.h"
#include "load/load.h"
#include "player/simulation/lens_tracker.h"
#include "scene/timing.h"

typedef struct {
    Need need;
    uint64_t simulation, lens; /* hashes; the second is 0 without NEED_LENS */
} CacheKey;

/* A runner, and the time that it has reached or is bound for. */
typedef struct Slot {
    struct Slot *next;
    Runner *runner;
    double time;
    bool busy;
} Slot;

struct SimulationCache {
    ThreadPool *pool;
    const atomic_bool *stop;
    atomic_uint changes; /* counts the turns that runners have ended */

    pthread_mutex_t lock; /* for the rest */
    Scene *scene;         /* of the reader that began this simulation; NULL while it is empty */
    CacheKey key;
    double waves; /* the greatest of any instant */
    Timeline kept;
    Slot *slots;
    CacheReader *readers;
};

struct CacheReader {
    const Scene *scene;
    ThreadPool *pool;
    const atomic_bool *stop;
    CacheKey key;
    TickCount count;
    size_t told; /* how many of the simulation's messages it has passed on */
    bool has_seam;
    Seam seam;

    SimulationCache *cache;
    Runner *alone;     /* in its place, if that is NULL */
    bool owns_lens;    /* the instants' lens is of this reader's camera */
    double safe_waves; /* else this reader's is clear while their waves are lower */
    double time;       /* the last that it asked for; this and `next` are under the cache's lock */
    CacheReader *next;
};

SimulationCache *cache_create(CacheBudget *budget, ThreadPool *pool, const atomic_bool *stop)
{
    if (budget->limit == 0) return NULL;
    SimulationCache *cache = NEW(SimulationCache);
    *cache = (SimulationCache){
        .pool = pool, .stop = stop, .lock = PTHREAD_MUTEX_INITIALIZER, .kept.budget = budget};
    return cache;
}

static void slot_remove(Slot **link)
{
    Slot *slot = *link;
    *link = slot->next;
    runner_free(slot->runner);
    free(slot);
}

static void cache_empty(SimulationCache *cache)
{
    while (cache->slots)
        slot_remove(&cache->slots);
    timeline_clear(&cache->kept);
    scene_free(cache->scene);
    cache->scene = NULL;
    cache->waves = 0;
}

void cache_free(SimulationCache *cache)
{
    if (!cache) return;
    cache_empty(cache);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* Leaves no more worlds than readers, or else one. The one that is furthest on is of use to the fewest. */
static void trim_slots(SimulationCache *cache)
{
    int spare = cache->readers ? 0 : -1;
    for (const CacheReader *reader = cache->readers; reader; reader = reader->next)
        spare--;
    Slot **furthest = NULL;
    for (Slot **link = &cache->slots; *link; link = &(*link)->next, spare++)
        if (!(*link)->busy && (!furthest || (*link)->time > (*furthest)->time)) furthest = link;
    if (spare > 0 && furthest) slot_remove(furthest);
}

/* The one that is nearest to `time` and not past it, or else a new one. */
static Slot *slot_for(SimulationCache *cache, double time)
{
    Slot *nearest = NULL;
    for (Slot *slot = cache->slots; slot; slot = slot->next)
        if (slot->time <= time && (!nearest || slot->time > nearest->time)) nearest = slot;
    if (nearest) return nearest;
    Slot *slot = NEW(Slot);
    *slot = (Slot){.next = cache->slots,
                   .runner = runner_create(cache->scene, cache->key.need, cache->pool, cache->stop)};
    cache->slots = slot;
    trim_slots(cache);
    return slot;
}

static CacheKey key_of(const Scene *scene, Need need)
{
    return (CacheKey){need, scene_simulation_hash(scene), need == NEED_LENS ? lens_hash(scene) : 0};
}

static Need need_of(const Scene *scene, Need need)
{
    return need == NEED_LENS && !scene_has_lens_drops(scene) ? NEED_STATE : need;
}

static double safe_waves_of(const Scene *scene, Need need)
{
    return need == NEED_LENS ? lens_safe_waves(scene) : INFINITY;
}

uint64_t cache_hash(const Scene *scene, Need need)
{
    CacheKey key = key_of(scene, need_of(scene, need));
    return safe_waves_of(scene, key.need) > 0 ? key.simulation : key.simulation ^ key.lens;
}

static bool cache_suits(const SimulationCache *cache, const CacheReader *reader)
{
    return cache->scene && cache->key.simulation == reader->key.simulation &&
           (cache->key.need == NEED_METRICS) == (reader->key.need == NEED_METRICS) &&
           (cache->key.lens == reader->key.lens || cache->waves < reader->safe_waves);
}

static bool try_to_join(CacheReader *reader, SimulationCache *cache)
{
    pthread_mutex_lock(&cache->lock);
    if (!cache_suits(cache, reader) && !cache->readers) {
        cache_empty(cache);
        cache->scene = scene_share(reader->scene);
        cache->key = reader->key;
    }
    if (cache_suits(cache, reader)) {
        reader->cache = cache;
        reader->owns_lens = cache->key.lens == reader->key.lens;
        reader->next = cache->readers;
        cache->readers = reader;
    }
    pthread_mutex_unlock(&cache->lock);
    return reader->cache != NULL;
}

static void join(CacheReader *reader, SimulationCache *cache)
{
    if (cache && try_to_join(reader, cache)) return;
    reader->alone = runner_create(reader->scene, reader->key.need, reader->pool, reader->stop);
    reader->owns_lens = true;
}

/* Returns the cache that it has left. */
static SimulationCache *leave(CacheReader *reader)
{
    SimulationCache *cache = reader->cache;
    pthread_mutex_lock(&cache->lock);
    CacheReader **link = &cache->readers;
    while (*link != reader)
        link = &(*link)->next;
    *link = reader->next;
    trim_slots(cache);
    pthread_mutex_unlock(&cache->lock);
    reader->cache = NULL;
    return cache;
}

CacheReader *cache_reader_open(SimulationCache *cache, const Scene *scene, Need need, ThreadPool *pool,
                               const atomic_bool *stop)
{
    CacheReader *reader = NEW(CacheReader);
    *reader = (CacheReader){.scene = scene, .pool = pool, .stop = stop, .key.need = need_of(scene, need)};
    if (cache) {
        reader->key = key_of(scene, reader->key.need);
        reader->safe_waves = safe_waves_of(scene, reader->key.need);
    }
    join(reader, cache);
    return reader;
}

void cache_reader_close(CacheReader *reader)
{
    if (!reader) return;
    if (reader->cache)
        leave(reader);
    else
        runner_free(reader->alone);
    free(reader);
}

void cache_reader_count_ticks(CacheReader *reader, TickCount count) { reader->count = count; }

/* Every runner of a simulation gives the same messages in the same order. */
static void tell(CacheReader *reader, const Diagnostics *messages, Diagnostics *diagnostics)
{
    diagnostics_copy(diagnostics, messages, reader->told);
    if (messages->count > reader->told) reader->told = messages->count;
}

static Instant *run(CacheReader *reader, Runner *runner, double time, Diagnostics *diagnostics)
{
    Instant *instant = runner_at(runner, time, reader->count);
    if (!instant) tell(reader, runner_messages(runner), diagnostics);
    return instant;
}

static void keep(const CacheReader *reader, Instant *instant)
{
    SimulationCache *cache = reader->cache;
    double awaited = INFINITY;
    for (const CacheReader *other = cache->readers; other; other = other->next)
        if (other != reader) awaited = min_double(awaited, other->time);
    timeline_add(&cache->kept, instant, awaited);
    cache->waves = max_double(cache->waves, instant->waves);
}

/* The lock is held before and after. */
static Instant *take_turn(CacheReader *reader, Slot *slot, Diagnostics *diagnostics)
{
    SimulationCache *cache = reader->cache;
    slot->busy = true;
    slot->time = reader->time;
    pthread_mutex_unlock(&cache->lock);
    Instant *instant = run(reader, slot->runner, reader->time, diagnostics);
    pthread_mutex_lock(&cache->lock);
    slot->busy = false;
    if (instant) keep(reader, instant);
    if (cache->readers->next) thread_pool_announce(cache->pool, &cache->changes);
    return instant;
}

static Instant *take_shared(CacheReader *reader, double time, Diagnostics *diagnostics)
{
    SimulationCache *cache = reader->cache;
    pthread_mutex_lock(&cache->lock);
    reader->time = time;
    Instant *instant;
    while (!(instant = timeline_find(&cache->kept, time))) {
        Slot *slot = slot_for(cache, time);
        if (!slot->busy) {
            instant = take_turn(reader, slot, diagnostics);
            break;
        }
        unsigned seen = cache->changes;
        pthread_mutex_unlock(&cache->lock);
        thread_pool_await(cache->pool, &cache->changes, seen);
        pthread_mutex_lock(&cache->lock);
    }
    pthread_mutex_unlock(&cache->lock);
    return instant;
}

Instant *cache_reader_at(CacheReader *reader, double frame, Diagnostics *diagnostics)
{
    double time = scene_frame_time(reader->scene, frame);
    Instant *instant = reader->cache ? take_shared(reader, time, diagnostics)
                                     : run(reader, reader->alone, time, diagnostics);
    if (!instant) return NULL;
    if (reader->cache && !reader->owns_lens && instant->waves >= reader->safe_waves) {
        /* The water may have reached its lens, which only a world with that lens can tell. */
        instant_release(instant);
        join(reader, leave(reader));
        return cache_reader_at(reader, frame, diagnostics);
    }
    tell(reader, &instant->warnings, diagnostics);
    reader->seam = instant->seam;
    reader->has_seam = true;
    return instant;
}

const WetLens *cache_reader_lens(const CacheReader *reader, const Instant *instant)
{
    return reader->owns_lens ? instant->lens : NULL;
}

const Seam *cache_reader_seam(CacheReader *reader, Diagnostics *diagnostics)
{
    if (!reader->has_seam) instant_release(cache_reader_at(reader, 0, diagnostics));
    return reader->has_seam ? &reader->seam : NULL;
}
