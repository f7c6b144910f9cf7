#include "image/npy/npy_read.h"

#include "base/memory.h"
#include "support/testing.h"

#define BYTES(literal) (literal), sizeof(literal) - 1

static Text npy_file(int version, const char *type, const char *order, const char *shape, const char *data,
                     size_t count)
{
    char *header = string_format("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", type, order, shape);
    Text file = {0};
    text_append(&file, "\x93NUMPY");
    text_append_bytes(&file, (uint8_t[]){(uint8_t)version, 0, (uint8_t)strlen(header), 0, 0, 0},
                      version == 1 ? 4 : 6);
    text_append(&file, header);
    text_append_bytes(&file, data, count);
    free(header);
    return file;
}

static void assert_decodes(Text file, int columns, int rows, const float *values)
{
    ValueGrid grid;
    Text problem = {0};
    assert_true(npy_decode(file.bytes, file.length, &grid, &problem));
    assert_int_equal(grid.columns, columns);
    assert_int_equal(grid.rows, rows);
    assert_memory_equal(grid.values, values, value_grid_count(grid) * sizeof(float));
    free(grid.values);
    text_free(&file);
}

static void assert_refused(Text file, size_t length, const char *reason)
{
    ValueGrid grid;
    Text problem = {0};
    assert_false(npy_decode(file.bytes, length, &grid, &problem));
    assert_null(grid.values);
    assert_contains(text_string(&problem), reason);
    text_free(&problem);
}

TEST(every_number_type_is_read_in_either_byte_order)
{
    static const struct {
        const char *type, *big_endian;
        float value;
    } CASES[] = {
        {"f2", "\xc1\x00", -2.5f},
        {"f2", "\x00\x01", 0x1p-24f},
        {"f2", "\x7b\xff", 65504},
        {"f4", "\x3f\xc0\0\0", 1.5f},
        {"f8", "\xbf\xd0\0\0\0\0\0\0", -0.25f},
        {"i1", "\xfe", -2},
        {"i2", "\x80\x00", -32768},
        {"i4", "\0\1\0\0", 65536},
        {"i8", "\xff\xff\xff\xff\xff\xff\xff\xfd", -3},
        {"u1", "\xfe", 254},
        {"u2", "\x80\x01", 32769},
        {"u4", "\x80\0\0\0", 0x1p31f},
        {"u8", "\x80\0\0\0\0\0\0\0", 0x1p63f},
        {"b1", "\1", 1},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        bool big = i % 2;
        size_t count = (size_t)(CASES[i / 2].type[1] - '0');
        char data[8], *type = string_format("'%c%s'", big ? '>' : '<', CASES[i / 2].type);
        for (size_t k = 0; k < count; k++)
            data[k] = CASES[i / 2].big_endian[big ? k : count - 1 - k];
        assert_decodes(npy_file(1, type, "False", "(1,)", data, count), 1, 1, &CASES[i / 2].value);
        free(type);
    }
}

TEST(both_axis_orders_give_the_same_rows_in_every_version)
{
    const float values[] = {1, 2, 3, 4, 5, 6};
    for (int version = 1; version <= 3; version++) {
        assert_decodes(npy_file(version, "'|u1'", "False", "(2, 3)", BYTES("\1\2\3\4\5\6")), 3, 2, values);
        assert_decodes(npy_file(version, "'|u1'", "True", "(2L, 3L)", BYTES("\1\4\2\5\3\6")), 3, 2, values);
    }
}

TEST(unusable_files_are_refused_with_the_reason)
{
    static const char *const CASES[][3] = {
        {"'<c8'", "(1,)", "type '<c8'"},   {"'|O'", "(1,)", "type '|O'"},
        {"'<f16'", "(1,)", "type '<f16'"}, {"[('a', '<f4')]", "(1,)", "records"},
        {"'|u1'", "(2, 2, 3)", "3 axes"},  {"'|u1'", "()", "0 axes"},
        {"'|u1'", "(0, 4)", "empty"},      {"'|u1'", "(-1, 4)", "damaged"},
        {"'|u1'", "(9,)", "cut short"},    {"'|u1'", "(4294967296, 4294967296)", "limit"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text file = npy_file(1, CASES[i][0], "False", CASES[i][1], BYTES("\x7f\xf8\0\0\0\0\0\0"));
        assert_refused(file, file.length, CASES[i][2]);
        text_free(&file);
    }
}

TEST(values_that_are_not_finite_are_passed_on)
{
    assert_decodes(npy_file(1, "'>f2'", "False", "(3,)", BYTES("\x7c\x00\xfc\x00\x7f\xff")), 3, 1,
                   (float[]){INFINITY, -INFINITY, NAN});
    assert_decodes(npy_file(1, "'>f8'", "False", "(1,)", BYTES("\xff\xef\0\0\0\0\0\0")), 1, 1,
                   (float[]){-INFINITY});
}

TEST(a_file_cut_anywhere_is_refused)
{
    Text file = npy_file(2, "'<f4'", "False", "(2,)", BYTES("\0\0\0\0\0\0\0\0"));
    for (size_t length = 0; length < file.length; length++)
        assert_refused(file, length, length < 6 ? "not a NumPy file" : "cut short");
    text_free(&file);
}

TEST(extra_axes_of_length_one_are_dropped)
{
    static const float BY_ROWS[] = {1, 2, 3, 4, 5, 6}, BY_COLUMNS[] = {1, 3, 5, 2, 4, 6};
    static const char *const SHAPES[] = {"(2, 3, 1)", "(1, 2, 3)", "(2, 1, 3)", "(1, 1, 2, 3, 1)"};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        assert_decodes(npy_file(1, "'|u1'", "False", SHAPES[i], BYTES("\1\2\3\4\5\6")), 3, 2, BY_ROWS);
        assert_decodes(npy_file(1, "'|u1'", "True", SHAPES[i], BYTES("\1\2\3\4\5\6")), 3, 2, BY_COLUMNS);
    }
    assert_decodes(npy_file(1, "'|u1'", "False", "(6, 1, 1)", BYTES("\1\2\3\4\5\6")), 1, 6, BY_ROWS);
    assert_decodes(npy_file(1, "'|u1'", "False", "(1, 6, 1)", BYTES("\1\2\3\4\5\6")), 6, 1, BY_ROWS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_type_is_read_in_either_byte_order),
        cmocka_unit_test(both_axis_orders_give_the_same_rows_in_every_version),
        cmocka_unit_test(unusable_files_are_refused_with_the_reason),
        cmocka_unit_test(values_that_are_not_finite_are_passed_on),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(extra_axes_of_length_one_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
