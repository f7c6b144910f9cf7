#include "water/dispersion/spectral_kernel.h"

#include <stdlib.h>

#include "water/common/lanes_row.h"

/* Puts each mode of a row where its mirror is. */
static void mirror_row(float *restrict target, const float *restrict source, DomainAxis axis)
{
    if (!axis.wraps) {
        memcpy(target, source, (size_t)axis.count * sizeof *source);
        return;
    }
    target[0] = source[0];
    for (int i = 1; i < axis.count; i++)
        target[i] = source[axis.count - i];
}

/* The transform holds Z = η + i·φ. With M the mirror of Z, η = (Z + M*) / 2 and φ = (Z − M*) / 2i. */
static void turn_row(const ModeTurns *turns, int table_row, int row, const float *mirror)
{
    const WaveDomain domain = *turns->domain;
    const ModeTurns tables = *turns;
    float *reals = domain.height + row * domain.stride, *imaginaries = domain.potential + row * domain.stride;
    RowSum kinetic = row_sum_begin(domain.kinetic, row);
    FOR_VECTORS (i, 0, domain.x.count) {
        ptrdiff_t mode = table_row * domain.stride + i;
        Floats real = lanes_load(reals + i), imaginary = lanes_load(imaginaries + i);
        Floats mirror_real = lanes_load(mirror + i),
               mirror_imaginary = lanes_load(mirror + domain.stride + i);
        Floats height_real = (real + mirror_real) * 0.5f,
               height_imaginary = (imaginary - mirror_imaginary) * 0.5f;
        Floats potential_real = (imaginary + mirror_imaginary) * 0.5f,
               potential_imaginary = (mirror_real - real) * 0.5f;
        Floats cosine = lanes_load(tables.cosine + mode), lift = lanes_load(tables.lift + mode),
               pull = lanes_load(tables.pull + mode);
        Floats next_real = cosine * potential_real - pull * height_real;
        Floats next_imaginary = cosine * potential_imaginary - pull * height_imaginary;
        lanes_store(reals + i, cosine * height_real + lift * potential_real - next_imaginary);
        lanes_store(imaginaries + i, cosine * height_imaginary + lift * potential_imaginary + next_real);
        row_sum_add(&kinetic, i, domain.x.count,
                    lanes_load(tables.inertia + mode) *
                        (next_real * next_real + next_imaginary * next_imaginary));
    }
    row_sum_end(kinetic, domain.kinetic, row);
}

void KERNEL(modes_turn_row)(const void *context, int row)
{
    const ModeTurns *turns = context;
    const WaveDomain *domain = turns->domain;
    ptrdiff_t stride = domain->stride;
    int rows[] = {row, domain->y.wraps && row > 0 ? domain->y.count - row : row},
        count = rows[1] == row ? 1 : 2;
    float *mirrors = NEW_ARRAY(float, 2 * stride * count);
    for (int i = 0; i < count; i++) {
        mirror_row(mirrors + 2 * stride * i, domain->height + rows[1 - i] * stride, domain->x);
        mirror_row(mirrors + 2 * stride * i + stride, domain->potential + rows[1 - i] * stride, domain->x);
    }
    for (int i = 0; i < count; i++)
        turn_row(turns, row, rows[i], mirrors + 2 * stride * i);
    free(mirrors);
}
