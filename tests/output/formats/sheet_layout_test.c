#include <time.h>

#include "output/formats/container_writers.h"
#include "output/formats/sheet_layout.h"
#include "support/testing.h"

static Sequence sheet_of(int frames, SheetOptions options)
{
    return (Sequence){
        .format = FORMAT_SHEET, .width = 3, .height = 5, .frames.count = frames, .sheet = options};
}

TEST(a_frame_is_on_the_page_that_its_cell_is_on)
{
    static const SheetOptions CASES[] = {{.max_size = 20},
                                         {.max_size = 20, .columns = 4},
                                         {.max_size = 40, .power_of_two = true},
                                         {.max_size = 33, .padding = 2, .extrude = 1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        for (int frames = 1; frames <= 130; frames++) {
            Sequence sequence = sheet_of(frames, CASES[i]);
            SheetLayout layout = sheet_layout(&sequence);
            for (int position = 0; position < frames; position++)
                assert_int_equal(sheet_page_of(&sequence, position), sheet_cell(&layout, position).page);
        }
}

static double time_to_name(int frames, int max_size)
{
    Sequence sequence = sheet_of(frames, (SheetOptions){.max_size = max_size});
    clock_t start = clock();
    for (int i = 0; i < 20000; i++)
        free(sequence_file_name(&sequence, PASS_COLOR, 0, 0));
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

TEST(naming_a_page_takes_no_longer_among_a_million_frames)
{
    assert_between(time_to_name(1000000, 16384), 0, 10 * time_to_name(1, 8) + 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_on_the_page_that_its_cell_is_on),
        cmocka_unit_test(naming_a_page_takes_no_longer_among_a_million_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
