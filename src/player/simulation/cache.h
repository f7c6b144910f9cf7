/* One simulation, shared by scenes that differ only in the look, at once or in turn.
 *
 * A reader takes each instant from those that are kept. If it is not there, the reader runs the cache's world
 * on to it, or helps the reader that is doing so. Only where every world has passed that time does another
 * begin. Each reader gets the instants and the messages that it would alone. */
#pragma once

#include "player/simulation/runner.h"
#include "player/simulation/timeline.h"

typedef struct SimulationCache SimulationCache;
typedef struct CacheReader CacheReader;

/* Its worlds run on `pool`, and look at `stop`. Readers that are open at once must be tasks of that pool.
 * With a budget of 0 it returns NULL, which is no cache. */
SimulationCache *cache_create(CacheBudget *budget, ThreadPool *pool, const atomic_bool *stop);
/* After its readers are closed. NULL is ignored. */
void cache_free(SimulationCache *cache);

/* Scenes with equal hashes are worth giving one cache. An outline is enough. */
uint64_t cache_hash(const Scene *scene, Need need);

/* A cache that holds another simulation is emptied for this one, unless it is being read. Then, or with no
 * cache, the reader simulates alone, with `pool` and `stop`. */
CacheReader *cache_reader_open(SimulationCache *cache, const Scene *scene, Need need, ThreadPool *pool,
                               const atomic_bool *stop);
/* NULL is ignored. */
void cache_reader_close(CacheReader *reader);
/* The listener hears only of the ticks that this reader runs. */
void cache_reader_count_ticks(CacheReader *reader, TickCount count);

/* For the caller to release. `frame` need not be whole, and never decreases from call to call. NULL when the
 * simulation failed, with the reason in `diagnostics`, or was stopped. */
Instant *cache_reader_at(CacheReader *reader, double frame, Diagnostics *diagnostics);
/* What is on this reader's own lens at the instant that it has just taken, or NULL. */
const WetLens *cache_reader_lens(const CacheReader *reader, const Instant *instant);
/* Of a scene that loops. NULL as for cache_reader_at. */
const Seam *cache_reader_seam(CacheReader *reader, Diagnostics *diagnostics);
