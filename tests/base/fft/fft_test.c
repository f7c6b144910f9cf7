#include <complex.h>

#include "base/fft/fft.h"
#include "base/math/maths.h"
#include "base/math/random.h"
#include "base/simd/simd.h"
#include "support/testing.h"

/* Rows have one spare float, which a transform must leave alone. */
static ComplexGrid noise(int columns, int rows, Arena *arena)
{
    size_t stride = (size_t)columns + 1, size = stride * (size_t)rows;
    float *values = ARENA_ARRAY(arena, float, 2 * size);
    for (size_t i = 0; i < 2 * size; i++)
        values[i] = (float)random_between(7, i, -1, 1);
    return (ComplexGrid){values, values + size, stride};
}

static double complex value_at(ComplexGrid grid, int x, int y)
{
    size_t at = (size_t)y * grid.stride + (size_t)x;
    return grid.real[at] + grid.imaginary[at] * (double complex)I;
}

static double complex wave(FftBasis basis, int count, int cell, int mode)
{
    double angle = TAU * fft_cycles(basis, count, mode) / count;
    return basis == FFT_COSINE ? cos(angle * (cell + 0.5)) : cexp(-angle * cell * (double complex)I);
}

static void check_against_direct_sum(int columns, int rows, FftBasis along_x, FftBasis along_y)
{
    Arena arena = {0};
    const Fft *fft = fft_create(columns, rows, along_x, along_y, &arena);
    ComplexGrid cells = noise(columns, rows, &arena), grid = noise(columns, rows, &arena);
    double complex *row_sums = ARENA_ARRAY(&arena, double complex, rows);
    fft_forward(fft, grid, NULL);
    for (int u = 0; u < columns; u++) {
        for (int y = 0; y < rows; y++) {
            row_sums[y] = 0;
            for (int x = 0; x < columns; x++)
                row_sums[y] += value_at(cells, x, y) * wave(along_x, columns, x, u);
        }
        for (int v = 0; v < rows; v++) {
            double complex sum = 0;
            for (int y = 0; y < rows; y++)
                sum += row_sums[y] * wave(along_y, rows, y, v);
            assert_near(cabs(value_at(grid, u, v) - sum), 0, 1e-6 * sqrt(columns * rows));
        }
    }
    fft_inverse(fft, grid, NULL);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++)
            assert_near(cabs(value_at(grid, x, y) / (columns * rows) - value_at(cells, x, y)), 0, 2e-6);
        assert_true(value_at(grid, columns, y) == value_at(cells, columns, y));
    }
    arena_free(&arena);
}

TEST(every_kind_of_length_matches_a_direct_sum_and_comes_back)
{
    static const int SIZES[][2] = {{1, 2},   {32, 16}, {30, 25}, {49, 9},
                                   {31, 22}, {37, 17}, {3, 101}, {74, 1}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++)
        for (int bases = 0; bases < 4; bases++)
            check_against_direct_sum(SIZES[i][0], SIZES[i][1], (FftBasis)(bases % 2), (FftBasis)(bases / 2));
}

static ComplexGrid there_and_back(int columns, int rows, ThreadPool *threads, Arena *arena)
{
    const Fft *fft = fft_create(columns, rows, FFT_PERIODIC, FFT_COSINE, arena);
    ComplexGrid grid = noise(columns, rows, arena);
    fft_forward(fft, grid, threads);
    fft_inverse(fft, grid, threads);
    return grid;
}

TEST(every_build_and_thread_count_gives_the_same_bits)
{
    enum { COLUMNS = 210, ROWS = 83 };
    Arena arena = {0};
    ThreadPool *threads = thread_pool_create(3);
    simd_use(SIMD_SCALAR);
    ComplexGrid first = there_and_back(COLUMNS, ROWS, NULL, &arena);
    for (int level = SIMD_BASELINE; level <= (int)simd_best(); level++) {
        simd_use((SimdLevel)level);
        ComplexGrid grid = there_and_back(COLUMNS, ROWS, threads, &arena);
        assert_memory_equal(grid.real, first.real, 2 * grid.stride * ROWS * sizeof(float));
    }
    thread_pool_free(threads);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_length_matches_a_direct_sum_and_comes_back),
        cmocka_unit_test(every_build_and_thread_count_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
