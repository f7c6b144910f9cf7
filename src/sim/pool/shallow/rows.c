#include "sim/pool/shallow/rows.h"

#include "base/maths.h"

/* Fewer cells than this take less time than waking a thread does. */
enum { BAND_CELLS = 24576 };

typedef struct {
    RowFunction function;
    const void *context;
    size_t rows, bands;
} Sweep;

static void sweep_band(void *context, size_t band)
{
    const Sweep *sweep = context;
    size_t end = sweep->rows * (band + 1) / sweep->bands;
    for (size_t row = sweep->rows * band / sweep->bands; row < end; row++)
        sweep->function(sweep->context, (int)row);
}

void rows_sweep(const Flow *shape, int rows, RowFunction function, const void *context, ThreadPool *threads)
{
    int bands = rows / divide_up(BAND_CELLS, shape->columns);
    Sweep sweep = {function, context, (size_t)rows, (size_t)max_int(bands, 1)};
    if (bands > 1)
        thread_pool_run(threads, sweep.bands, sweep_band, &sweep);
    else
        sweep_band(&sweep, 0);
}
