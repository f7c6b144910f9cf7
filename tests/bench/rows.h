/* What `make bench` measures, and against what. */
#pragma once

#include <stddef.h>

/* A row whose subject has this is skipped where there is no GPU. */
#define ON_GPU " --device gpu"

/* Most users' CPUs have AVX2 and no more, so the targets are for that. */
#ifdef HAVE_AVX
#define BENCH_FLAGS " --quiet -o \"$OUT\" --simd avx2"
#else
#define BENCH_FLAGS " --quiet -o \"$OUT\""
#endif

typedef enum { CPU_TIME, WALL_TIME, PEAK_MEMORY, PNG_SIZE, QUANTITY_COUNT } Quantity;

typedef struct {
    const char *line; /* for sh, with the built programs on PATH and an empty folder in $OUT */
    int frames;       /* times and sizes are divided by this */
    const char *peer; /* a program without which the row is skipped, or NULL */
    const char *less; /* of a reference: a line whose cost is taken from this one's, or NULL */
} Command;

typedef enum {
    TIMES_FASTER,  /* reference / subject is at least the target */
    TIMES_AS_MUCH, /* subject / reference is at most the target */
    AT_MOST,       /* the subject is at most the target; there is no reference */
} Goal;

typedef struct {
    const char *name;
    Quantity quantity;
    Command subject, reference;
    Goal goal;
    double target; /* 0 for a row that only informs */
} Row;

extern const Row ROWS[];
extern const size_t ROW_COUNT;
