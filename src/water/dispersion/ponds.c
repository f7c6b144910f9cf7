#include "water/dispersion/ponds.h"

#include <stdlib.h>

static bool is_sponge(DomainAxis axis, int index) { return axis.sponge && axis.sponge[index] < 1; }

/* Labels the water that joins the seed. False if some of it is sponge. */
static bool flood(const WaveDomain *domain, const float *bed, int seed, int label, int *labels, int *stack)
{
    static const int STEPS[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    CellAxis x = domain_cells(domain->x), y = domain_cells(domain->y);
    bool closed = true;
    int pending = 0;
    labels[stack[pending++] = seed] = label;
    while (pending > 0) {
        pending--;
        int column = stack[pending] % x.count, row = stack[pending] / x.count;
        if (is_sponge(domain->x, column) || is_sponge(domain->y, row)) closed = false;
        for (size_t k = 0; k < COUNT_OF(STEPS); k++) {
            int i = cells_within(x, column + STEPS[k][0]), j = cells_within(y, row + STEPS[k][1]);
            if (!labels[j * x.count + i] && bed[j * domain->stride + i] < 0)
                labels[stack[pending++] = j * x.count + i] = label;
        }
    }
    return closed;
}

Ponds ponds_find(const WaveDomain *domain, const float *bed, Arena *arena)
{
    int columns = domain->x.count, cells = columns * domain->y.count, found = 0;
    int *labels = NEW_ARRAY(int, cells), *stack = NEW_ARRAY(int, cells);
    bool *closed = NEW_ARRAY(bool, cells + 1);
    Ponds ponds = {0};
    size_t capacity = 0;
    for (int cell = 0; cell < cells; cell++) {
        ptrdiff_t at = cell / columns * domain->stride + cell % columns;
        if (!labels[cell] && bed[at] < 0) {
            found++;
            closed[found] = flood(domain, bed, cell, found, labels, stack);
        }
        if (!closed[labels[cell]]) continue;
        if (cell % columns == 0 || !labels[cell - 1]) {
            ponds.runs = memory_reserve(ponds.runs, &capacity, ponds.run_count + 1, sizeof(PondRun));
            ponds.runs[ponds.run_count++] = (PondRun){at, 0, labels[cell] - 1};
        }
        if (ponds.runs) ponds.runs[ponds.run_count - 1].count++;
    }
    free(labels);
    free(stack);
    free(closed);
    arena_adopt(arena, ponds.runs);
    ponds.count = (size_t)found;
    ponds.areas = ARENA_ARRAY(arena, double, found);
    ponds.sums = ARENA_ARRAY(arena, double, found);
    for (size_t i = 0; i < ponds.run_count; i++)
        ponds.areas[ponds.runs[i].pond] += ponds.runs[i].count;
    return ponds;
}

void ponds_remove_means(const Ponds *ponds, float *values)
{
    for (size_t i = 0; i < ponds->count; i++)
        ponds->sums[i] = 0;
    for (size_t i = 0; i < ponds->run_count; i++) {
        PondRun run = ponds->runs[i];
        double sum = 0;
        for (int cell = 0; cell < run.count; cell++)
            sum += values[run.first + cell];
        ponds->sums[run.pond] += sum;
    }
    for (size_t i = 0; i < ponds->run_count; i++) {
        PondRun run = ponds->runs[i];
        float mean = (float)(ponds->sums[run.pond] / ponds->areas[run.pond]);
        for (int cell = 0; cell < run.count; cell++)
            values[run.first + cell] -= mean;
    }
}
