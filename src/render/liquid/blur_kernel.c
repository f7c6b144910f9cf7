/* A blur made of passes of [1 2 1] / 4 with ever closer taps. One whose taps are s apart has the variance
 * s^2 / 2, and variances add. It leaves out the parts of the field that are level as far as it reaches. */
#include <stdlib.h>

#include "base/simd/lanes_maths.h"
#include "render/liquid/lattice.h"

static const int SPACINGS[] = {1, 1, 2, 3, 4, 6, 9, 13, 19, 28, 42, LATTICE_GUARD};

/* A bit for each chunk of a row, from the left. */
typedef uint64_t Chunks;
enum { MAX_CHUNKS = 63 };

typedef struct {
    const Lattice *lattice;
    const Runs *runs;
    float *field, *scratch;
    int chunk_width, chunk_count;
    Chunks *uneven;  /* for each row: where the blur may change something, */
    Chunks *bounded; /* and where a tap may lie in another run */
} Blur;

/* Nodes in obstacles are blurred with each other, however far apart, so all are held against one of them. */
static int32_t blocked_bits(const Blur *blur)
{
    for (int node = 0; blur->runs && node < lattice_size(blur->lattice); node += LANES) {
        Ints blocked = lanes_load_ints(blur->runs->along[0] + node) == BLOCKED;
        if (!lanes_any(blocked)) continue;
        for (int lane = 0; lane < LANES; lane++)
            if (blocked[lane]) return lanes_load_ints(blur->field + node)[lane];
    }
    return 0;
}

/* Marks the nodes that differ from the next or the one below, and copies the field to `scratch`. */
static void survey_row(const Blur *blur, int row, int32_t in_obstacles)
{
    int columns = blur->lattice->columns, below = row + 1 < blur->lattice->rows ? columns : 0;
    const float *field = blur->field + (ptrdiff_t)row * columns;
    const int32_t *runs = blur->runs ? blur->runs->along[0] + (ptrdiff_t)row * columns : NULL;
    float *scratch = blur->scratch + (ptrdiff_t)row * columns;
    Chunks uneven = row == 0, bounded = runs != NULL; /* a guard, or another row, lies to the left */
    for (int chunk = 0, i = 0; i < columns; chunk++) {
        Ints differs = {0}, any_blocked = {0};
        for (int end = min_int(i + blur->chunk_width, columns); i < end; i += LANES) {
            Ints own = lanes_load_ints(field + i);
            Ints across = own ^ lanes_load_ints(field + i + 1),
                 down = own ^ lanes_load_ints(field + i + below);
            lanes_store_ints(scratch + i, own);
            if (!runs) {
                differs |= across | down;
                continue;
            }
            Ints blocked = lanes_load_ints(runs + i) == BLOCKED;
            across &= lanes_load_ints(runs + i + 1) == lanes_load_ints(runs + i);
            down &= lanes_load_ints(runs + i + below) != BLOCKED;
            differs |= lanes_select_ints(blocked, own ^ in_obstacles, across | down);
            any_blocked |= blocked;
        }
        uneven |= (Chunks)!lanes_all(differs == 0) << chunk;
        bounded |= (Chunks)lanes_any(any_blocked) << chunk;
    }
    blur->uneven[row] = uneven;
    blur->bounded[row] = bounded;
}

/* Adds the chunks within `reach` nodes. A tap past the end of a row lies in the next. */
static void dilate(const Blur *blur, int reach, Chunks *rows)
{
    int count = blur->lattice->rows, last = blur->chunk_count - 1;
    bool last_is_narrow = blur->lattice->columns % blur->chunk_width != 0;
    for (int step = divide_up(reach, blur->chunk_width) + last_is_narrow; step > 0; step--)
        for (Chunks *row = rows; row < rows + count; row++)
            *row = (*row | *row << 1 | *row >> 1 | *row << last | *row >> last) & (((Chunks)2 << last) - 1);
    reach += 1 + reach / blur->lattice->columns;
    for (int step = 1; reach > 0; reach -= step, step = min_int(2 * step, reach)) {
        for (int row = 0; row + step < count; row++)
            rows[row] |= rows[row + step];
        for (int row = count - 1; row >= step; row--)
            rows[row] |= rows[row - step];
    }
}

/* A tap in another run gives the node's own value, so nothing flows through an obstacle. */
LANES_INLINE void blur_span(const float *source, const int32_t *runs, int before, int after, int count,
                            float *target)
{
    for (int i = 0; i < count; i += LANES) {
        Floats own = lanes_load(source + i), first = lanes_load(source + i - before),
               second = lanes_load(source + i + after);
        if (runs) {
            Ints run = lanes_load_ints(runs + i);
            first = lanes_select(lanes_load_ints(runs + i - before) == run, first, own);
            second = lanes_select(lanes_load_ints(runs + i + after) == run, second, own);
        }
        lanes_store(target + i, (first + second) * 0.25f + own * 0.5f);
    }
}

LANES_INLINE void blur_chunks(const Blur *blur, int row, Chunks chunks, const int32_t *runs, int before,
                              int after, const float *source, float *target)
{
    int columns = blur->lattice->columns;
    while (chunks) {
        Chunks carried =
            chunks + (chunks & -chunks); /* clears the lowest run of bits, and sets the next bit */
        int left = __builtin_ctzll(chunks) * blur->chunk_width, first = row * columns + left;
        int right = min_int(__builtin_ctzll(carried) * blur->chunk_width, columns);
        blur_span(source + first, runs ? runs + first : NULL, before, after, right - left, target + first);
        chunks &= carried;
    }
}

LANES_INLINE void blur_row(const Blur *blur, int row, int axis, int before, int after)
{
    const float *source = axis ? blur->scratch : blur->field;
    float *target = axis ? blur->field : blur->scratch;
    Chunks uneven = blur->uneven[row], bounded = blur->bounded[row];
    blur_chunks(blur, row, uneven & ~bounded, NULL, before, after, source, target);
    if (blur->runs)
        blur_chunks(blur, row, uneven & bounded, blur->runs->along[axis], before, after, source, target);
}

/* The blur down follows just behind the blur across, while the rows are in the cache. */
static void blur_pass(const Blur *blur, int spacing)
{
    int rows = blur->lattice->rows, step = spacing * blur->lattice->columns;
    for (int ahead = 0; ahead < rows + spacing; ahead++) {
        int row = ahead - spacing;
        if (ahead < rows) blur_row(blur, ahead, 0, spacing, spacing);
        if (row >= 0) blur_row(blur, row, 1, row >= spacing ? step : 0, ahead < rows ? step : 0);
    }
}

void KERNEL(lattice_blur)(const Lattice *lattice, const Runs *runs, float sigma, float *field, float *scratch)
{
    int spacings[COUNT_OF(SPACINGS)], count = 0, reach = 0, widest = 0;
    for (float left = 2 * sigma * sigma; left >= 0.5f && count < (int)COUNT_OF(SPACINGS); count++) {
        spacings[count] = floor_within(sqrtf(left) + 0.5f, 1, SPACINGS[count]);
        left -= (float)(spacings[count] * spacings[count]);
        reach += spacings[count];
        widest = max_int(widest, spacings[count]);
    }
    if (!count) return;
    int chunk_width = divide_up(lattice->columns / WIDE_LANES, MAX_CHUNKS) * WIDE_LANES;
    Blur blur = {lattice,
                 runs,
                 field,
                 scratch,
                 chunk_width,
                 divide_up(lattice->columns, chunk_width),
                 NEW_ARRAY(Chunks, lattice->rows),
                 NEW_ARRAY(Chunks, lattice->rows)};
    int32_t in_obstacles = blocked_bits(&blur);
    for (int row = 0; row < lattice->rows; row++)
        survey_row(&blur, row, in_obstacles);
    dilate(&blur, reach, blur.uneven);
    dilate(&blur, widest, blur.bounded);
    while (count-- > 0)
        blur_pass(&blur, spacings[count]);
    free(blur.uneven);
    free(blur.bounded);
}
