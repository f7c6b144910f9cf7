/* Readers of one cache get what they would alone, for fewer ticks. */
#include "player/simulation/cache.h"

#include "support/scenes.h"
#include "support/testing.h"

enum { FRAMES = 20, PLENTY = 1 << 30 };

static const char POND[] = JSON({
    "size" : [ 64, 48 ],
    "warmup" : 0.1,
    "water" : [ {"model" : "springs"} ],
    "splashes" : [ {"x" : 32, "speed" : 50, "droplets" : false} ]
});
enum { POND_TICKS = 6 + FRAMES - 1 };

typedef struct {
    CacheBudget budget;
    ThreadPool *pool;
    atomic_bool stop;
    SimulationCache *cache;
    int64_t ticks, stop_after; /* in all worlds */
    size_t messages;           /* of the last play */
} Bench;

static void bench_open(Bench *bench, size_t limit)
{
    *bench = (Bench){.budget.limit = limit, .pool = thread_pool_create(1)};
    bench->cache = cache_create(&bench->budget, bench->pool, &bench->stop);
}

static void bench_close(Bench *bench)
{
    cache_free(bench->cache);
    assert_int_equal(bench->budget.used, 0);
    thread_pool_free(bench->pool);
}

static void count(void *context, int64_t ticks, int64_t total)
{
    (void)total;
    Bench *bench = context;
    bench->ticks += ticks > 0;
    if (bench->ticks == bench->stop_after && ticks > 0) bench->stop = true;
}

/* Plays a scene beside a lone simulation of it, and frees it. Returns the ticks that the cache took. */
static int64_t play(Bench *bench, Scene *scene)
{
    CacheReader *shared = cache_reader_open(bench->cache, scene, NEED_LENS, NULL, NULL);
    CacheReader *alone = cache_reader_open(NULL, scene, NEED_LENS, NULL, NULL);
    cache_reader_count_ticks(shared, (TickCount){0, count, bench});
    bench->ticks = 0;
    bench->stop = false;
    Diagnostics told = {0}, expected = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        Instant *instant = cache_reader_at(shared, frame, &told);
        if (bench->stop && !instant) break;
        Instant *own = cache_reader_at(alone, frame, &expected);
        assert_int_equal(told.count, expected.count);
        assert_int_equal(!instant, !own);
        assert_true(bench->budget.used <= bench->budget.limit);
        if (!instant || !own) break;
        assert_int_equal(snapshot_hash(instant->snapshot), snapshot_hash(own->snapshot));
        assert_memory_equal(&instant->seam, &own->seam, sizeof(Seam));
        const WetLens *lens = cache_reader_lens(shared, instant);
        assert_int_equal(!lens, !own->lens);
        if (lens) assert_memory_equal(lens->film, own->lens->film, sizeof lens->film);
        instant_release(instant);
        instant_release(own);
    }
    bench->messages = told.count;
    diagnostics_free(&told);
    diagnostics_free(&expected);
    cache_reader_close(shared);
    cache_reader_close(alone);
    scene_free(scene);
    return bench->ticks;
}

TEST(only_another_simulation_takes_ticks)
{
    Bench bench;
    bench_open(&bench, PLENTY);
    assert_int_equal(play(&bench, SCENE(POND)), POND_TICKS);
    assert_int_equal(play(&bench, SCENE(POND, "water.0.material.preset=lava")), 0);
    assert_int_equal(play(&bench, SCENE(POND, "water.0.tension=0.1")), POND_TICKS);
    bench_close(&bench);
}

TEST(every_look_hears_of_warnings_and_failures)
{
    static const double MASSES[] = {1e3, 1e40}; /* through the floor, and past what a float holds */
    for (size_t i = 0; i < COUNT_OF(MASSES); i++) {
        Bench bench;
        bench_open(&bench, PLENTY);
        for (int look = 0; look < 2; look++) {
            Scene *scene = SCENE(POND, "splashes.0.time=0.1", "splashes.0.speed=3000");
            scene->splashes.items[0].mass = MASSES[i];
            assert_int_equal(play(&bench, scene) > 0, look == 0);
            assert_int_equal(bench.messages, 1);
        }
        bench_close(&bench);
    }
}

TEST(a_stopped_simulation_goes_on_for_the_next_look)
{
    for (int stop_after = 3; stop_after < POND_TICKS; stop_after += 10) {
        Bench bench;
        bench_open(&bench, PLENTY);
        bench.stop_after = stop_after;
        assert_int_equal(play(&bench, SCENE(POND)), stop_after);
        bench.stop_after = 0;
        assert_int_equal(play(&bench, SCENE(POND, "background=red")), POND_TICKS - stop_after);
        bench_close(&bench);
    }
}

TEST(a_loop_is_settled_once_unless_that_is_stopped)
{
    Bench bench;
    bench_open(&bench, PLENTY);
    bench.stop_after = 45;
    assert_int_equal(play(&bench, SCENE(POND, "loop=true", "duration=0.5")), 45);
    bench.stop_after = 0;
    assert_true(play(&bench, SCENE(POND, "loop=true", "duration=0.5")) > 90);
    assert_int_equal(play(&bench, SCENE(POND, "loop=true", "duration=0.5", "background=red")), 0);
    bench_close(&bench);
}

TEST(past_the_budget_the_end_is_kept)
{
    Bench bench;
    bench_open(&bench, PLENTY);
    play(&bench, SCENE(POND));
    size_t whole = bench.budget.used;
    bench_close(&bench);

    bench_open(&bench, whole / 2);
    assert_int_equal(play(&bench, SCENE(POND)), POND_TICKS);
    for (int again = 0; again < 2; again++)
        assert_int_equal(play(&bench, SCENE(POND)), POND_TICKS - FRAMES / 2);
    bench_close(&bench);
}

TEST(past_the_budget_readers_that_keep_together_share_all)
{
    Bench bench;
    bench_open(&bench, 5000);
    Scene *scene = SCENE(POND);
    for (int wave = 0; wave < 2; wave++) {
        CacheReader *readers[2];
        for (int i = 0; i < 2; i++) {
            readers[i] = cache_reader_open(bench.cache, scene, NEED_STATE, NULL, NULL);
            cache_reader_count_ticks(readers[i], (TickCount){0, count, &bench});
        }
        bench.ticks = 0;
        for (int frame = 0; frame <= FRAMES; frame++) {
            if (frame < FRAMES) instant_release(cache_reader_at(readers[0], frame, &(Diagnostics){0}));
            if (frame > 0) instant_release(cache_reader_at(readers[1], frame - 1, &(Diagnostics){0}));
        }
        assert_in_range(bench.ticks, POND_TICKS - FRAMES / 2, POND_TICKS);
        cache_reader_close(readers[0]);
        cache_reader_close(readers[1]);
    }
    scene_free(scene);
    bench_close(&bench);
}

TEST(cameras_share_until_the_water_may_reach_their_lens)
{
    const char *pool = JSON({
        "water" : [ {"model" : "grid", "cells" : 16} ],
        "splashes" : [ {"x" : 5, "y" : 5, "speed" : 6, "time" : 0.1, "droplets" : false} ],
        "camera" : {"view" : "perspective", "target" : [ 5, 0, 0 ]}
    });
    const char *under = "camera.position=[5, 5, -0.01]", *low = "camera.position=[5, 5, 0.1]";
    Bench bench;
    bench_open(&bench, PLENTY);
    assert_int_equal(play(&bench, SCENE(pool, under)), FRAMES - 1);
    assert_int_equal(play(&bench, SCENE(pool, under, "camera.exposure=1")), 0);
    assert_int_equal(play(&bench, SCENE(pool, "camera.position=[5, 5, 9]")), 0);
    assert_int_equal(play(&bench, SCENE(pool, "camera.position=[5, 12, 0.1]")), 0);
    assert_int_equal(play(&bench, SCENE(pool, low, "camera.lens_drops=false")), 0);
    assert_int_equal(play(&bench, SCENE(pool, low)), FRAMES - 1);

    /* The low camera joins while the pool is calm, and must leave at the splash. */
    bench.stop_after = 2;
    play(&bench, SCENE(pool, under, "seed=1"));
    bench.stop_after = 0;
    assert_in_range(play(&bench, SCENE(pool, low, "seed=1")), FRAMES, 2 * FRAMES);
    bench_close(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_another_simulation_takes_ticks),
        cmocka_unit_test(every_look_hears_of_warnings_and_failures),
        cmocka_unit_test(a_stopped_simulation_goes_on_for_the_next_look),
        cmocka_unit_test(a_loop_is_settled_once_unless_that_is_stopped),
        cmocka_unit_test(past_the_budget_the_end_is_kept),
        cmocka_unit_test(past_the_budget_readers_that_keep_together_share_all),
        cmocka_unit_test(cameras_share_until_the_water_may_reach_their_lens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
