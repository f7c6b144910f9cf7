#include "base/math/random.h"
#include "render/liquid/lattice.h"
#include "support/testing.h"

/* A deviation, and how far apart the taps of its passes are. */
static const float SIGMA = 4;
static const int SPACINGS[] = {1, 4, 3, 2, 1, 1};

/* Every node, one at a time. */
static void blur_plainly(const Lattice *lattice, const Runs *runs, float *field, float *scratch)
{
    int size = lattice_size(lattice);
    for (size_t pass = 0; pass < COUNT_OF(SPACINGS); pass++)
        for (int axis = 0; axis < 2; axis++) {
            const float *source = axis ? scratch : field;
            int step = SPACINGS[pass] * (axis ? lattice->columns : 1);
            for (int node = 0; node < size; node++) {
                float sum = 0;
                for (int tap = node - step; tap <= node + step; tap += 2 * step) {
                    bool open = (!axis || (tap >= 0 && tap < size)) &&
                                (!runs || runs->along[axis][tap] == runs->along[axis][node]);
                    sum += source[open ? tap : node];
                }
                (axis ? field : scratch)[node] = sum * 0.25f + source[node] * 0.5f;
            }
        }
}

/* Level but for a few nodes, with an upright wall, part of a floor and a pillar. */
static void fill(const Lattice *lattice, RandomKey key, Runs runs, float *field)
{
    int size = lattice_size(lattice), columns = lattice->columns, run = 0;
    for (int node = 0; node < size; node++) {
        int x = node % columns, y = node / columns;
        bool blocked = x == 0 || x == columns - 1 || (y == 50 && x < 20) || (x == 27 && y > 30);
        run += x == 0 || blocked;
        runs.along[0][node] = blocked ? BLOCKED : run;
        runs.along[1][node] = blocked ? BLOCKED : y > 50 && x < 20;
        field[node] = blocked ? -1 : 1;
    }
    field[(int)random_between(key, 0, 0, size)] = 0.3f;
    field[(int)random_between(key, 1, 0, lattice->rows) * columns] = 5;
    field[(int)random_between(key, 2, 1, lattice->rows) * columns - 2] = 7;
}

TEST(leaving_out_the_level_parts_changes_no_bit)
{
    static const int WIDTHS[] = {32, 32, 144, 144, 144, 144, 1040, 1040};
    simd_use(simd_best());
    for (size_t trial = 0; trial < COUNT_OF(WIDTHS); trial++) {
        Arena arena = {0};
        Lattice lattice = {.columns = WIDTHS[trial], .rows = 70};
        size_t bytes = (size_t)lattice_size(&lattice) * sizeof(float);
        Runs runs;
        for (int axis = 0; axis < 2; axis++)
            runs.along[axis] =
                ARENA_ARRAY(&arena, int32_t, lattice_size(&lattice) + 2 * LATTICE_GUARD) + LATTICE_GUARD;
        float *field = lattice_field(&lattice, &arena), *expected = lattice_field(&lattice, &arena);
        fill(&lattice, trial, runs, field);
        memcpy(expected, field, bytes);
        const Runs *kept_to = trial % 2 ? &runs : NULL;
        blur_plainly(&lattice, kept_to, expected, lattice_field(&lattice, &arena));
        KERNEL_PICK(lattice_blur)(&lattice, kept_to, SIGMA, field, lattice_field(&lattice, &arena));
        assert_true(memcmp(field, expected, bytes) == 0);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(leaving_out_the_level_parts_changes_no_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
