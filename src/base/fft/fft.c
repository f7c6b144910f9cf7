#include "base/fft/fft.h"

#include "base/fft/fft_kernel.h"
#include "base/math/maths.h"

enum { TASK_CELLS = 16384 }; /* fewer take less time than waking a thread does */

struct Fft {
    FftAxis x, y;
};

/* exp(−2πi·part / whole) */
static Phasor phasor(int64_t part, int64_t whole)
{
    double turns = (double)(part % whole) / (double)whole;
    return (Phasor){(float)cos_turns(turns), (float)-sin_turns(turns)};
}

static const Phasor *phasors(int count, int64_t whole, Arena *arena)
{
    Phasor *table = ARENA_ARRAY(arena, Phasor, count);
    for (int k = 0; k < count; k++)
        table[k] = phasor(k, whole);
    return table;
}

/* False if `length` has a prime factor above `largest`. */
static bool axis_factor(FftAxis *axis, int length, int largest)
{
    axis->length = length;
    axis->stages = 0;
    for (; length % 4 == 0; length /= 4)
        axis->radices[axis->stages++] = 4;
    for (int radix = 2; radix <= largest; radix++)
        for (; length % radix == 0; length /= radix)
            axis->radices[axis->stages++] = radix;
    return length == 1;
}

/* Bluestein (1970): n·k = (n² + k² − (k − n)²) / 2 turns the transform into a convolution with a chirp. */
static void axis_add_chirp(FftAxis *axis, Arena *arena)
{
    int length = axis->length;
    Phasor *chirp = ARENA_ARRAY(arena, Phasor, axis->count), *filter = ARENA_ARRAY(arena, Phasor, length);
    for (int k = 0; k < axis->count; k++) {
        chirp[k] = phasor((int64_t)k * k, 2 * (int64_t)axis->count);
        filter[k] = (Phasor){chirp[k].real / (float)length, -chirp[k].imaginary / (float)length};
        filter[(length - k) % length] = filter[k];
    }
    FftAxis plain = *axis;
    plain.basis = FFT_PERIODIC;
    plain.count = length;
    FftPass pass = {.axis = &plain, .grid = {&filter->real, &filter->imaginary, 2}};
    KERNEL_PICK(fft_lines)(&pass, 0, 1);
    axis->chirp = chirp;
    axis->chirp_filter = filter;
}

static FftAxis axis_create(int count, FftBasis basis, Arena *arena)
{
    FftAxis axis = {.basis = basis, .count = count};
    if (!axis_factor(&axis, count, FFT_LARGEST_RADIX))
        for (int length = 2 * count - 1; !axis_factor(&axis, length, 5);)
            length++;
    axis.twiddles = phasors(axis.length, axis.length, arena);
    if (axis.length != count) axis_add_chirp(&axis, arena);
    if (basis == FFT_COSINE) axis.half_shifts = phasors(count, 4 * (int64_t)count, arena);
    return axis;
}

const Fft *fft_create(int columns, int rows, FftBasis along_x, FftBasis along_y, Arena *arena)
{
    Fft *fft = ARENA_ARRAY(arena, Fft, 1);
    fft->x = axis_create(columns, along_x, arena);
    fft->y = axis_create(rows, along_y, arena);
    return fft;
}

typedef struct {
    FftPass pass;
    int lines, lines_per_task;
} PassTask;

static void pass_run_task(void *context, size_t index)
{
    const PassTask *task = context;
    int first = (int)index * task->lines_per_task;
    KERNEL_PICK(fft_lines)(&task->pass, first, min_int(first + task->lines_per_task, task->lines));
}

static void pass_run(FftPass pass, int lines, ThreadPool *threads)
{
    PassTask task = {pass, lines, FFT_GROUP * divide_up(TASK_CELLS / FFT_GROUP, pass.axis->count)};
    thread_pool_run(threads, (size_t)divide_up(lines, task.lines_per_task), pass_run_task, &task);
}

void fft_forward(const Fft *fft, ComplexGrid grid, ThreadPool *threads)
{
    pass_run((FftPass){.axis = &fft->x, .grid = grid, .along_x = true}, fft->y.count, threads);
    pass_run((FftPass){.axis = &fft->y, .grid = grid}, fft->x.count, threads);
}

void fft_inverse(const Fft *fft, ComplexGrid grid, ThreadPool *threads)
{
    pass_run((FftPass){.axis = &fft->x, .grid = grid, .along_x = true, .inverse = true}, fft->y.count,
             threads);
    pass_run((FftPass){.axis = &fft->y, .grid = grid, .inverse = true}, fft->x.count, threads);
}
