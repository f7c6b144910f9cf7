#include "water/pool/tracers/wetness.h"

#include <string.h>

#include "base/math/maths.h"
#include "water/pool/tracers/wetness_kernel.h"

static const double DRYING_SECONDS = 10;

/* `at_first` is how wet all ground was before any was found dry. */
static void soak(Wetness *wetness, float at_first, float dried, Backend *backend)
{
    const SweState *flow = wetness->flow;
    WetnessStep step = {*flow, wetness->values, wetness->started ? 0 : at_first, dried};
    wetness->started = wetness->started || backend_sweep_for_peak(backend, SWEEP(wetness_find_dry_row), flow,
                                                                  flow->columns, flow->rows) > 0;
    if (wetness->started) backend_sweep(backend, SWEEP(wetness_soak_row), &step, flow->columns, flow->rows);
}

void wetness_begin(Wetness *wetness, Backend *backend) { soak(wetness, 0, 0, backend); }

void wetness_step(Wetness *wetness, double seconds, Backend *backend)
{
    soak(wetness, 1, (float)(seconds / DRYING_SECONDS), backend);
}

/* The two coarse cells around a fine one. */
typedef struct {
    ptrdiff_t before, after;
    float t;
} CoarseSpan;

static CoarseSpan coarse_span(int fine, int factor, int count)
{
    float coordinate = clamp_float(((float)fine + 0.5f) / (float)factor - 0.5f, 0, (float)(count - 1));
    int before = (int)coordinate;
    return (CoarseSpan){before, min_int(before + 1, count - 1), coordinate - (float)before};
}

static void refine_row(const Wetness *wetness, const Surface *surface, int row)
{
    const SweState *flow = wetness->flow;
    int factor = surface->columns / flow->columns;
    CoarseSpan down = coarse_span(row, factor, flow->rows);
    const float *upper = wetness->values + down.before * flow->stride,
                *lower = wetness->values + down.after * flow->stride;
    for (int i = 0; i < surface->columns; i++) {
        ptrdiff_t cell = (ptrdiff_t)row * surface->columns + i;
        surface->wetness[cell] = 1;
        if (surface->depth[cell] > SOAKING_DEPTH) continue;
        CoarseSpan across = coarse_span(i, factor, flow->columns);
        surface->wetness[cell] =
            mix_float(mix_float(upper[across.before], upper[across.after], across.t),
                      mix_float(lower[across.before], lower[across.after], across.t), down.t);
    }
}

void wetness_read_back(const Wetness *wetness, Backend *backend, Surface *surface, Arena *arena)
{
    if (!wetness->started) return;
    const SweState *flow = wetness->flow;
    backend_fetch(backend, wetness->values, swe_array_bytes(flow));
    surface->wetness = arena_adopt(arena, memory_allocate(surface_size(surface), sizeof(float)));
    for (int row = 0; row < surface->rows; row++)
        if (surface->columns == flow->columns)
            memcpy(surface->wetness + (ptrdiff_t)row * flow->columns, wetness->values + row * flow->stride,
                   (size_t)flow->columns * sizeof(float));
        else
            refine_row(wetness, surface, row);
}
