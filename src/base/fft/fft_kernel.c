#include "base/fft/fft_kernel.h"

#include <stdlib.h>

#include "base/fft/lanes_fft.h"
#include "base/math/maths.h"
#include "base/simd/lanes_transpose.h"

/* A line in each lane, and room for as many more. Steps write to `spare`, and then trade the two. */
typedef struct {
    Complexes *values, *spare;
} Lines;

static void lines_trade(Lines *lines) { *lines = (Lines){lines->spare, lines->values}; }

static void lines_run_stages(const FftAxis *axis, Lines *lines)
{
    if (fft_stages(axis, lines->values, lines->spare) != lines->values) lines_trade(lines);
}

/* Transforming twice reverses a line, which stands in for the convolution's inverse transform. */
static void lines_fourier(const FftAxis *axis, Lines *lines)
{
    for (int k = 0; axis->chirp && k < axis->length; k++)
        lines->values[k] = k < axis->count ? complex_turn(lines->values[k], axis->chirp[k]) : (Complexes){0};
    lines_run_stages(axis, lines);
    if (!axis->chirp) return;
    for (int k = 0; k < axis->length; k++)
        lines->values[k] = complex_turn(lines->values[k], axis->chirp_filter[k]);
    lines_run_stages(axis, lines);
    for (int k = 0; k < axis->count; k++)
        lines->spare[k] = complex_turn(lines->values[k ? axis->length - k : 0], axis->chirp[k]);
    lines_trade(lines);
}

/* Makhoul (1980): the even cells and then the odd ones backward have a Fourier transform V, from which
 * X[k] = (w·V[k] + w*·V[−k]) / 2, where w = exp(−πi·k / 2N). */
static int makhoul_index(int cell, int count) { return cell % 2 ? count - 1 - cell / 2 : cell / 2; }

static void lines_cosine(const FftAxis *axis, Lines *lines)
{
    for (int n = 0; n < axis->count; n++)
        lines->spare[makhoul_index(n, axis->count)] = lines->values[n];
    lines_trade(lines);
    lines_fourier(axis, lines);
    for (int k = 0; k < axis->count; k++) {
        Complexes ahead = lines->values[k], behind = lines->values[k ? axis->count - k : 0];
        Phasor w = axis->half_shifts[k];
        lines->spare[k] = complex_add_i(complex_scale(complex_add(ahead, behind), w.real / 2),
                                        complex_scale(complex_subtract(ahead, behind), w.imaginary / 2));
    }
    lines_trade(lines);
}

static void lines_inverse_cosine(const FftAxis *axis, Lines *lines)
{
    lines->spare[0] = lines->values[0];
    for (int k = 1; k < axis->count; k++)
        lines->spare[k] = complex_turn(complex_add_i(lines->values[k], lines->values[axis->count - k]),
                                       axis->half_shifts[k]);
    lines_trade(lines);
    lines_fourier(axis, lines);
    for (int n = 0; n < axis->count; n++)
        lines->spare[n] = lines->values[makhoul_index(n, axis->count)];
    lines_trade(lines);
}

LANES_INLINE void move_floats(void *line, float *grid, size_t count, bool to_grid)
{
    memcpy(to_grid ? grid : line, to_grid ? line : grid, count * sizeof *grid);
}

/* Copies one part of `width` rows to or from every other vector at `part`. */
LANES_INLINE void move_rows(Floats *part, float *rows, size_t stride, size_t count, size_t width,
                            bool to_grid)
{
    size_t n = 0;
    for (; width == LANES && n + LANES <= count; n += LANES) {
        Floats square[LANES];
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++)
            square[i] = to_grid ? part[2 * (n + i)] : lanes_load(rows + i * stride + n);
        lanes_transpose(square);
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++)
            if (to_grid)
                lanes_store(rows + i * stride + n, square[i]);
            else
                part[2 * (n + i)] = square[i];
    }
    for (; n < count; n++)
        for (size_t lane = 0; lane < width; lane++)
            move_floats((float *)&part[2 * n] + lane, rows + lane * stride + n, 1, to_grid);
}

/* Copies `width` lines, from the line `first`, between the grid and a group of vectors. */
LANES_INLINE void move_group(const FftPass *pass, Complexes *const *group, size_t first, size_t width,
                             bool to_grid)
{
    ComplexGrid grid = pass->grid;
    size_t count = (size_t)pass->axis->count;
    for (size_t line = 0; pass->along_x && line < width; line += LANES) {
        size_t at = (first + line) * grid.stride, lanes = width - line < LANES ? width - line : LANES;
        Floats *parts = (Floats *)group[line / LANES];
        move_rows(parts, grid.real + at, grid.stride, count, lanes, to_grid);
        move_rows(parts + 1, grid.imaginary + at, grid.stride, count, lanes, to_grid);
    }
    for (size_t n = 0; !pass->along_x && n < count; n++) {
        float *real = grid.real + n * grid.stride + first,
              *imaginary = grid.imaginary + n * grid.stride + first;
        size_t line = 0;
        for (; line + LANES <= width; line += LANES) {
            move_floats(&group[line / LANES][n].real, real + line, LANES, to_grid);
            move_floats(&group[line / LANES][n].imaginary, imaginary + line, LANES, to_grid);
        }
        if (line == width) continue;
        move_floats(&group[line / LANES][n].real, real + line, width - line, to_grid);
        move_floats(&group[line / LANES][n].imaginary, imaginary + line, width - line, to_grid);
    }
}

void KERNEL(fft_lines)(const FftPass *given, int first, int end)
{
    enum {
        VECTORS = FFT_GROUP / LANES,
        ALIGNMENT = 64,
        STAGGER = 5 /* keeps arrays in different cache sets */
    };
    FftPass pass = *given;
    const FftAxis *axis = pass.axis;
    /* With the real and imaginary parts exchanged, the forward transform is the inverse. */
    if (pass.inverse) pass.grid = (ComplexGrid){pass.grid.imaginary, pass.grid.real, pass.grid.stride};
    size_t length = (size_t)axis->length + STAGGER;
    char *memory = memory_allocate((VECTORS + 1) * length * sizeof(Complexes) + ALIGNMENT, 1);
    Complexes *spare = (void *)(memory + ALIGNMENT - (uintptr_t)memory % ALIGNMENT), *group[VECTORS];
    for (size_t i = 0; i < VECTORS; i++)
        group[i] = spare + (i + 1) * length;
    for (int line = first, most = pass.along_x ? LANES : FFT_GROUP; line < end; line += most) {
        int width = min_int(most, end - line);
        if (width % LANES) memset(group[width / LANES], 0, length * sizeof(Complexes));
        move_group(&pass, group, (size_t)line, (size_t)width, false);
        for (int i = 0; i * LANES < width; i++) {
            Lines lines = {group[i], spare};
            if (axis->basis == FFT_PERIODIC)
                lines_fourier(axis, &lines);
            else if (pass.inverse)
                lines_inverse_cosine(axis, &lines);
            else
                lines_cosine(axis, &lines);
            group[i] = lines.values;
            spare = lines.spare;
        }
        move_group(&pass, group, (size_t)line, (size_t)width, true);
    }
    free(memory);
}
