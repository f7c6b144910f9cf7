#include "bench/rows.h"

#include "base/memory.h"

#define RENDER(size, scene) "sploosh render" BENCH_FLAGS " --size " size " tests/bench/" scene
#define HD(scene) RENDER("1920x1080", scene)
#define SIDE_300 HD("side_300.json")
#define SIDE_20000 HD("side_20000.json")
#define ROCK "sploosh render" BENCH_FLAGS " --size 1920x1080 scenes/rock.json"
#define FOUNTAINS HD("fountains.json")
#define LIT " --set water.0.material.shading=lit"
#define TOON " --set water.0.material.shading=toon --set 'water.0.material.outline={}'"
#define STILL RENDER("7680x4320", "side_300.json") LIT " --frames 30"
#define SWEEP "sploosh sweep" BENCH_FLAGS " --size 960x540 tests/bench/side_300.json --vary seed=1:8:1"
#define TOP HD("top.json")
#define POOL HD("pool.json")
#define BALL HD("ball.json")
#define BOULDER " --set bodies.0.shape=mesh --set bodies.0.mesh=\"$OUT/boulder.obj\""
#define WRITE_BOULDER "awk -f tests/bench/boulder.awk >\"$OUT/boulder.obj\" && "
#define OCEAN HD("ocean.json")
#define OCEAN_TILE RENDER("512x512", "ocean.json") FROM_ABOVE " --pass normal,displacement"
#define PIPES "sploosh sim" BENCH_FLAGS " tests/bench/hump.json"
#define SHALLOW PIPES " --set water.0.model=shallow"
#define WIDER " --set water.0.cells=1619 --set 'water.0.rect=[-31.6,-31.6,63.2,63.2]'"
#define SIM(scene) "sploosh sim" BENCH_FLAGS " tests/bench/" scene
#define SMALL(scene) RENDER("480x270", scene)
#define SWIMMERS(count) " --set crowds.0.count=" #count
#define FROM_ABOVE " --set 'camera={\"view\":\"top\"}'"
/* A list of separate splashes, a thousandth of a second apart. */
#define SPLASH "'{\"time\":%ge-3,\"x\":400,\"speed\":9}'"
#define SPLASHES(count) " --set \"splashes=[$(seq -s, -f " SPLASH " " #count ")]\""
#define EVENTS(count) SIM("side_300.json") " --set duration=5" SPLASHES(count)
#define RUNS(count)                                                                                          \
    "sploosh sweep" BENCH_FLAGS " --size 320x180 --frames 0:9 tests/bench/side_300.json --vary "             \
    "seed=1:" #count ":1"
#define BRIEFLY " --set fps=2 --set duration=1"
#define LIQUID SIM("liquid.json")
#define LIQUID_HD HD("liquid.json")
/* The same dam break in a larger tank, with cells of the same size. */
#define TANK(cells, width, height, column)                                                                   \
    LIQUID " --set duration=0.5 --set water.0.cells=" #cells " --set 'water.0.rect=[0,0," #width "," #height \
           "]'"                                                                                              \
           " --set 'water.0.fill.0.rect=[0,1.5," #column ",999]'"
#define LIQUID_SWEEP "sploosh sweep" BENCH_FLAGS " --size 320x180 --set duration=2.5 tests/bench/liquid.json"
#define LOOKS LIQUID_SWEEP " --vary water.0.material.gloss=0.25:2:0.25"
#define MILLION TANK(1333, 66.65, 26.5, 25)
#define LAKE_PIPES SIM("lake.json") " --frames 1000" /* ten times 10 billion cell-steps */
#define LAKE_SHALLOW SIM("lake.json") " --frames 120 --set water.0.model=shallow"
#define TEN_SECONDS " --set duration=10"

/* clang-format off */
#define OURS(line, frames) {line, frames, NULL, NULL}
#define PEER(program, frames, droplets) {program " 1920 1080 " #frames " " #droplets " \"$OUT\"", frames, program, NULL}
#define CAIRO(droplets) PEER("cairo_baseline", 10, droplets)
#define ANUGA {"anuga_baseline 512 >/dev/null", 1, "anuga_baseline", NULL}
#define LIQUIDFUN {"liquidfun_baseline tests/bench/liquid.json >/dev/null", 300, "liquidfun_baseline", NULL}
/* Eight simulations and their drawing, less seven simulations. */
#define ONE_SIMULATION {LIQUID_SWEEP " --vary seed=1:8:1", 1, NULL, LIQUID_SWEEP " --sim-only --vary seed=1:7:1"}

#define TWO_THREADS(name, line, frames) \
    {name ": two threads, against one", WALL_TIME, OURS(line " --threads 2", frames), \
     OURS(line " --threads 1", frames), TIMES_FASTER, 1.7}
#define MEMORY(name, line, megabytes) \
    {name ": memory, two threads", PEAK_MEMORY, OURS(line " --threads 2", 1), {0}, AT_MOST, megabytes}
#define SIZE(name, line) \
    {name ": PNG size, against libpng", PNG_SIZE, OURS(line " --frames 0,30", 2), \
     OURS(line " --frames 0,30 && libpng_baseline \"$OUT\"/*.png", 2), TIMES_AS_MUCH, 1.5}
#define TENFOLD(name, larger, line) \
    {name, CPU_TIME, OURS(larger, 1), OURS(line, 1), TIMES_AS_MUCH, 12}
#define DIFF(name, other, their_check, our_check, target) \
    {name, CPU_TIME, OURS("sploosh diff \"$FRAMES\"/frame_0030.png \"$FRAMES\"/" other " --quiet" our_check, 1), \
     {"odiff \"$FRAMES\"/frame_0030.png \"$FRAMES\"/" other " >/dev/null 2>&1" their_check, 1, "odiff", NULL}, TIMES_FASTER, target}

const Row ROWS[] = {
    {"rock: a frame, against Cairo", CPU_TIME, OURS(ROCK, 180), CAIRO(300), TIMES_FASTER, 14},
    {"fountains: a frame, against Cairo", CPU_TIME, OURS(FOUNTAINS, 120), CAIRO(300), TIMES_FASTER, 20},
    {"side_300: a frame, against Cairo", CPU_TIME, OURS(SIDE_300, 60), CAIRO(300), TIMES_FASTER, 30},
    {"side_300 lit: a frame, against Cairo", CPU_TIME, OURS(SIDE_300 LIT, 60), CAIRO(300), TIMES_FASTER, 14},
    {"side_300 toon: a frame, against lit", CPU_TIME, OURS(SIDE_300 TOON, 60), OURS(SIDE_300 LIT, 60), TIMES_AS_MUCH, 1},
    {"top toon: a frame, against lit", CPU_TIME, OURS(TOP TOON, 30), OURS(TOP, 30), TIMES_AS_MUCH, 1},
    {"side_20000: a frame, against Cairo", CPU_TIME, OURS(SIDE_20000, 60), CAIRO(20000), TIMES_FASTER, 15},
    {"side_300: a frame, against OpenGL", CPU_TIME, OURS(SIDE_300, 60), PEER("gl_baseline", 10, 300), TIMES_FASTER, 0},
    {"side_20000: a frame, against OpenGL", CPU_TIME, OURS(SIDE_20000, 60), PEER("gl_baseline", 3, 20000), TIMES_FASTER, 0},
    {"top: a frame, against Cairo", CPU_TIME, OURS(TOP, 30), CAIRO(300), TIMES_FASTER, 3.3},
    {"pool: a frame, against Cairo", CPU_TIME, OURS(POOL, 15), CAIRO(300), TIMES_AS_MUCH, 1.5},
    {"mesh: a million triangles, against a ball", CPU_TIME, OURS(WRITE_BOULDER BALL BOULDER, 60), OURS(BALL, 60), TIMES_AS_MUCH, 3},
    {"ocean: a frame, against Cairo", CPU_TIME, OURS(OCEAN, 15), CAIRO(300), TIMES_AS_MUCH, 1.5},
    {"ocean tile: a frame, against Cairo", CPU_TIME, OURS(OCEAN_TILE, 15), CAIRO(300), TIMES_FASTER, 10},

    {"hump pipes: the run, against a Cairo frame", CPU_TIME, OURS(PIPES, 1), CAIRO(300), TIMES_AS_MUCH, 3},
    {"hump shallow: the run, against a Cairo frame", CPU_TIME, OURS(SHALLOW, 1), CAIRO(300), TIMES_AS_MUCH, 6},
#ifdef HAVE_AVX
    {"hump pipes: AVX2, against scalar", CPU_TIME, OURS(PIPES, 1), OURS(PIPES " --simd scalar", 1), TIMES_FASTER, 3},
#endif
    {"ANUGA: pipes, on the radial hump", CPU_TIME, OURS(PIPES, 1), ANUGA, TIMES_FASTER, 0},
    {"ANUGA: shallow, on the radial hump", CPU_TIME, OURS(SHALLOW, 1), ANUGA, TIMES_FASTER, 0},

    {"GPU pipes: 10 billion cell-steps", WALL_TIME, OURS(LAKE_PIPES ON_GPU, 10), {0}, AT_MOST, 1000},
    {"GPU shallow: against two threads", WALL_TIME, OURS(LAKE_SHALLOW ON_GPU, 1), OURS(LAKE_SHALLOW " --threads 2", 1), TIMES_FASTER, 30},

    {"liquid: a tick, against LiquidFun", CPU_TIME, OURS(LIQUID " --threads 1", 300), LIQUIDFUN, TIMES_FASTER, 3},
    {"liquid: a frame, against Cairo", CPU_TIME, OURS(LIQUID_HD, 300), CAIRO(300), TIMES_FASTER, 6},
    {"liquid: 8 looks, against one simulation", CPU_TIME, OURS(LOOKS, 1), ONE_SIMULATION, TIMES_AS_MUCH, 1.1},

    DIFF("diff: differing frames, against odiff", "frame_0031.png", "; test $? = 22", " --threshold 0.1; test $? = 1", 3.3),
    DIFF("diff: identical files, against odiff", "frame_0030.png", "", "", 10),

    TWO_THREADS("rock", ROCK, 180),
    TWO_THREADS("fountains", FOUNTAINS, 120),
    TWO_THREADS("side_300", SIDE_300, 60),
    TWO_THREADS("side_20000", SIDE_20000, 60),
    TWO_THREADS("top", TOP, 30),
    TWO_THREADS("pool", POOL, 15),
    TWO_THREADS("ocean", OCEAN, 15),
    TWO_THREADS("ocean tile", OCEAN_TILE, 15),
    TWO_THREADS("hump pipes", PIPES, 1),
    TWO_THREADS("hump shallow", SHALLOW, 1),
    TWO_THREADS("liquid", LIQUID_HD, 300),
    TWO_THREADS("liquid sim", LIQUID, 300),
    TWO_THREADS("liquid million", MILLION, 30),
    TWO_THREADS("8K still", STILL, 1),
    TWO_THREADS("sweep of 8 runs", SWEEP, 8),
    TWO_THREADS("sweep of 8 looks", LOOKS, 8),

    MEMORY("rock", ROCK, 100),
    MEMORY("rock for 30 s", ROCK " --set duration=30", 100),
    MEMORY("side_300", SIDE_300, 100),
    MEMORY("side_300 for 10 s", SIDE_300 TEN_SECONDS, 100),
    MEMORY("side_20000", SIDE_20000, 100),
    MEMORY("side_20000 for 10 s", SIDE_20000 TEN_SECONDS, 100),
    MEMORY("liquid", LIQUID_HD, 100),
    MEMORY("liquid million", MILLION, 300),
    MEMORY("pool", POOL, 400),
    MEMORY("pool for 2.5 s", POOL " --set duration=2.5", 400),
    MEMORY("ocean", OCEAN, 400),
    MEMORY("ocean for 5 s", OCEAN " --set duration=5", 400),

    TENFOLD("side_300: ten times the frames", SIDE_300 TEN_SECONDS " --threads 2", SIDE_300 " --threads 2"),
    TENFOLD("side_300: ten times the pixels", SIDE_300, RENDER("607x342", "side_300.json")),
    TENFOLD("side_20000: ten times the particles", SIDE_20000, SIDE_20000 " --set emitters.0.rate=2000"),
    TENFOLD("pool: ten times the swimmers", SIM("pool.json") SWIMMERS(4000), SIM("pool.json") SWIMMERS(400)),
    TENFOLD("pool from above: ten times the swimmers", SMALL("pool.json") FROM_ABOVE SWIMMERS(400), SMALL("pool.json") FROM_ABOVE),
    TENFOLD("side_300: ten times the events", EVENTS(3000), EVENTS(300)),
    TENFOLD("sweep: ten times the runs", RUNS(100), RUNS(10)),
    TENFOLD("liquid sim: ten times the particles", TANK(1600, 80, 4.5, 30), TANK(160, 8, 4.5, 3)),
#define MANY(kind, count) "awk -v kind=" #kind " -v count=" #count " -f tests/bench/many.awk | sploosh sim" BENCH_FLAGS " -"
#define TRIANGLES(rows) "awk -v rows=" #rows " -f tests/bench/boulder.awk >\"$OUT/boulder.obj\" && " SMALL("ball.json") BOULDER " --frames 0"
    TENFOLD("liquid sim: ten times the bodies", MANY(bodies, 1000), MANY(bodies, 100)),
    TENFOLD("pipes sim: ten times the rigid bodies", MANY(bodies_3d, 1000), MANY(bodies_3d, 100)),
    TENFOLD("liquid sim: ten times the solids", MANY(solids, 1000), MANY(solids, 100)),
    TENFOLD("liquid sim: ten times the waters", MANY(waters, 300), MANY(waters, 30)),
    TENFOLD("mesh: ten times the triangles", TRIANGLES(316), TRIANGLES(100)),
    TENFOLD("hump pipes: ten times the cells", PIPES BRIEFLY WIDER, PIPES BRIEFLY),
    TENFOLD("hump shallow: ten times the cells", SHALLOW BRIEFLY WIDER, SHALLOW BRIEFLY),

    SIZE("side_300", SIDE_300),
    SIZE("side_300 lit", SIDE_300 LIT),
    SIZE("side_20000", SIDE_20000),
    SIZE("top", TOP " --set duration=0.52"),
    SIZE("pool", POOL " --set duration=0.52"),
};
/* clang-format on */

const size_t ROW_COUNT = COUNT_OF(ROWS);
