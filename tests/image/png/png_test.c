#include <dirent.h>
#include <png.h>
#include <xxhash.h>
#include <zlib.h>

#include "base/math/random.h"
#include "base/memory.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/simd/simd.h"
#include "image/png/png_filter.h"
#include "image/png/png_read.h"
#include "image/png/png_write.h"
#include "support/testing.h"

enum { WIDTH_AT = 16, HEADER_CRC_AT = 29 };

/* Stripes that suit different filters: flat rows, flat columns, a slope, and noise. */
static Image make_picture(ImageShape shape)
{
    Image image = image_create(shape);
    for (int y = 0; y < shape.height; y++)
        for (size_t i = 0; i < image_row_bytes(shape); i++) {
            uint64_t stripes[] = {y * 9, random_branch(1, i), i * i / 64 + y * 3, random_branch(y, i)};
            image_row(&image, y)[i] = (uint8_t)stripes[y / 5 % 4];
        }
    return image;
}

static Text encode(const Image *image, PngContent content, PngCompression compression, ThreadPool *pool)
{
    Text file = {0};
    png_encode(image, content, compression, pool, &file);
    return file;
}

static Image decode(const Text *file, PngLayout layout)
{
    Image image;
    Text problem = {0};
    if (!png_decode(file->bytes, file->length, layout, &image, &problem)) fail_msg("%s", problem.bytes);
    return image;
}

static void assert_refused(const void *bytes, size_t count, const char *reason)
{
    Image image;
    Text problem = {0};
    assert_false(png_decode(bytes, count, PNG_AS_RGBA_8, &image, &problem));
    assert_null(image.samples);
    assert_contains(text_string(&problem), reason);
    text_free(&problem);
}

static unsigned sample_at(const Image *image, size_t pixel, int channel)
{
    ImageShape shape = image->shape;
    if (channel == 3 && shape.channels < 4) return (1U << shape.depth) - 1;
    size_t index = pixel * shape.channels + (shape.channels == 1 ? 0 : channel);
    return shape.depth == 8 ? image->samples[index] : png_get_uint_16(image->samples + 2 * index);
}

static void assert_round_trip(ImageShape shape, PngCompression compression)
{
    Image image = make_picture(shape);
    Text file = encode(&image, PNG_HOLDS_COLOR, compression, NULL);
    Image decoded = decode(&file, shape.depth == 8 ? PNG_AS_RGBA_8 : PNG_AS_RGBA_16);
    assert_int_equal(decoded.shape.width, shape.width);
    assert_int_equal(decoded.shape.height, shape.height);
    for (size_t pixel = 0; pixel < (size_t)shape.width * shape.height; pixel++)
        for (int channel = 0; channel < 4; channel++)
            assert_int_equal(sample_at(&decoded, pixel, channel), sample_at(&image, pixel, channel));
    image_free(&image);
    image_free(&decoded);
    text_free(&file);
}

TEST(every_shape_comes_back_as_written)
{
    static const int SIZES[][2] = {{1, 1}, {1, 65}, {67, 32}, {131, 33}, {9, 513}, {IMAGE_SIDE_LIMIT, 2}};
    static const int CHANNELS[] = {1, 3, 4};
    for (size_t size = 0; size < COUNT_OF(SIZES); size++)
        for (size_t kind = 0; kind < 2 * COUNT_OF(CHANNELS); kind++) {
            ImageShape shape = {SIZES[size][0], SIZES[size][1], CHANNELS[kind / 2], kind % 2 ? 16 : 8};
            assert_round_trip(shape, PNG_COMPRESS_FAST);
            assert_round_trip(shape, PNG_COMPRESS_SMALL);
        }
}

TEST(every_filter_is_undone_at_every_simd_level)
{
    for (SimdLevel level = SIMD_SCALAR; level <= simd_best(); level++) {
        simd_use(level);
        Image image = make_picture((ImageShape){67, 40, 3 + level % 2, 8});
        size_t count = image_row_bytes(image.shape);
        uint8_t *filtered = memory_allocate(40, count + 1);
        KERNEL_PICK(png_filter_best)(&image, filtered);
        Image row = image_create((ImageShape){67, 1, image.shape.channels, 8});
        unsigned used = 0;
        for (int y = 1; y < 40; y++) {
            const uint8_t *line = filtered + y * (count + 1);
            used |= 1U << *line;
            assert_true(KERNEL_PICK(png_unfilter_row)(line, image_row(&image, y - 1), &row));
            assert_memory_equal(row.samples, image_row(&image, y), count);
        }
        assert_int_equal(used, 1 << FILTER_SUB | 1 << FILTER_UP | 1 << FILTER_AVERAGE | 1 << FILTER_PAETH);
        filtered[0] = FILTER_PAETH + 1;
        assert_false(KERNEL_PICK(png_unfilter_row)(filtered, image.samples, &row));
        free(filtered);
        image_free(&row);
        image_free(&image);
    }
}

TEST(noise_that_fills_several_chunks_comes_back)
{
    Image image = image_create((ImageShape){700, 400, 4, 8});
    for (size_t i = 0; i < 700 * 400 * 4; i++)
        image.samples[i] = (uint8_t)random_branch(7, i);
    Text file = encode(&image, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL);
    Image decoded = decode(&file, PNG_AS_RGBA_8);
    assert_true(image_hash(&decoded) == image_hash(&image));
    image_free(&image);
    image_free(&decoded);
    text_free(&file);
}

TEST(the_bytes_depend_on_neither_threads_nor_simd)
{
    Image image = make_picture((ImageShape){301, 270, 3, 8});
    ThreadPool *pool = thread_pool_create(3);
    for (PngCompression compression = PNG_COMPRESS_FAST; compression <= PNG_COMPRESS_SMALL; compression++) {
        Text expected = encode(&image, PNG_HOLDS_COLOR, compression, NULL);
        for (SimdLevel level = SIMD_SCALAR; level <= simd_best(); level++) {
            simd_use(level);
            Text actual = encode(&image, PNG_HOLDS_COLOR, compression, pool);
            assert_int_equal(actual.length, expected.length);
            assert_memory_equal(actual.bytes, expected.bytes, expected.length);
            text_free(&actual);
        }
        text_free(&expected);
    }
    thread_pool_free(pool);
    image_free(&image);
}

TEST(small_is_smaller_than_fast)
{
    Image image = image_create((ImageShape){300, 100, 1, 8});
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 300; x++)
            image_row(&image, y)[x] = (uint8_t)(128 + 60 * sin(hypot(x - 120, y - 40) / 9));
    Text fast = encode(&image, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL);
    Text small = encode(&image, PNG_HOLDS_COLOR, PNG_COMPRESS_SMALL, NULL);
    assert_true(small.length < fast.length);
    text_free(&fast);
    text_free(&small);
    image_free(&image);
}

static void assert_chunks(PngContent content, const char *expected)
{
    Image image = make_picture((ImageShape){4, 4, 3, 8});
    Text file = encode(&image, content, PNG_COMPRESS_FAST, NULL), names = {0};
    for (size_t at = 8; at < file.length; at += 12 + png_get_uint_32((png_bytep)file.bytes + at))
        text_printf(&names, "%.4s ", file.bytes + at + 4);
    assert_string_equal(names.bytes, expected);
    text_free(&names);
    text_free(&file);
    image_free(&image);
}

TEST(only_colour_is_tagged)
{
    assert_chunks(PNG_HOLDS_COLOR, "IHDR sRGB IDAT IEND ");
    assert_chunks(PNG_HOLDS_DATA, "IHDR IDAT IEND ");
}

/* The file has no ancillary chunk. */
TEST(every_cut_and_every_changed_byte_is_refused)
{
    Image image = make_picture((ImageShape){6, 18, 3, 8});
    Text file = encode(&image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL);
    for (size_t at = 0; at < file.length; at++) {
        assert_refused(file.bytes, at, at < 8 ? "not a PNG" : "cut short");
        file.bytes[at] ^= 0x10;
        assert_refused(file.bytes, file.length, at < 8 ? "not a PNG" : "damaged");
        file.bytes[at] ^= 0x10;
    }
    text_free(&file);
    image_free(&image);
}

static void assert_size_refused(uint32_t width, uint32_t height, const char *reason)
{
    Image image = make_picture((ImageShape){4, 4, 4, 16});
    Text file = encode(&image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL);
    png_bytep bytes = (png_bytep)file.bytes;
    png_save_uint_32(bytes + WIDTH_AT, width);
    png_save_uint_32(bytes + WIDTH_AT + 4, height);
    png_save_uint_32(bytes + HEADER_CRC_AT, crc32(0, bytes + 12, HEADER_CRC_AT - 12));
    assert_refused(bytes, file.length, reason);
    text_free(&file);
    image_free(&image);
}

TEST(a_size_past_the_limit_or_the_data_is_refused)
{
    assert_size_refused(16385, 4, "is 16385x4 pixels, and the limit is 16384");
    assert_size_refused(4, 2000000000, "is 4x2000000000 pixels");
    assert_size_refused(16384, 16384, "cut short");
}

TEST(pixel_hash_covers_the_shape_and_then_the_samples)
{
    Image image = make_picture((ImageShape){300, 70, 3, 16});
    static const uint8_t SHAPE[] = {44, 1, 0, 0, 70, 0, 0, 0, 3, 0, 0, 0, 16, 0, 0, 0};
    Text all = {0};
    text_append_bytes(&all, SHAPE, sizeof SHAPE);
    text_append_bytes(&all, image.samples, 300 * 70 * 6);
    assert_true(image_hash(&image) == XXH3_64bits(all.bytes, all.length));
    text_free(&all);
    image_free(&image);
}

/* Zero for a file that is refused. */
static uint64_t hash_of_file(const char *folder, const char *name, PngLayout layout)
{
    char *path = path_join(folder, name);
    Text file = {0}, problem = {0};
    Image image;
    assert_int_equal(file_read(path, SIZE_MAX, &file), 0);
    uint64_t hash = png_decode(file.bytes, file.length, layout, &image, &problem) ? image_hash(&image) : 0;
    image_free(&image);
    text_free(&problem);
    text_free(&file);
    free(path);
    return hash;
}

/* PngSuite's names start with x when corrupt, basi when interlaced, and basn for the same picture plain. */
static void check_suite_file(const char *folder, const char *name, PngLayout layout)
{
    uint64_t hash = hash_of_file(folder, name, layout);
    if ((hash == 0) != (name[0] == 'x')) fail_msg("%s was %s", name, hash ? "accepted" : "refused");
    if (strncmp(name, "basi", 4) != 0) return;
    char *plain = string_format("basn%s", name + 4);
    assert_true(hash_of_file(folder, plain, layout) == hash);
    free(plain);
}

TEST(pngsuite_decodes)
{
    const char *testdata = getenv("SPLOOSH_TESTDATA");
    if (!testdata) {
        skip();
        return;
    }
    char *folder = path_join(testdata, "pngsuite");
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, NULL), checked = 0;
    assert_true(count > 0);
    for (int i = 0; i < count; i++) {
        if (strstr(entries[i]->d_name, ".png")) {
            check_suite_file(folder, entries[i]->d_name, PNG_AS_RGBA_8);
            check_suite_file(folder, entries[i]->d_name, PNG_AS_RGBA_16);
            checked++;
        }
        free(entries[i]);
    }
    assert_true(checked >= 161);
    free(entries);
    free(folder);
}

/* Grain that is coded byte by byte, with a few values too rare to be sampled. */
static Image make_grain(int width)
{
    Image image = image_create((ImageShape){.width = width, .height = 100, .channels = 4, .depth = 8});
    for (size_t i = 0; i < 100 * image_row_bytes(image.shape); i++)
        image.samples[i] = (uint8_t)(random_branch(3, i) % (i % 5003 ? 5 : 256));
    return image;
}

static void assert_comes_back(const Image *image)
{
    Text file = encode(image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL);
    Image back = decode(&file, PNG_AS_RGBA_8);
    assert_int_equal(image_hash(&back), image_hash(image));
    image_free(&back);
    text_free(&file);
}

TEST(grain_comes_back)
{
    for (int width = 400; width < 408; width++) {
        Image image = make_grain(width);
        assert_comes_back(&image);
        image_free(&image);
    }
}

/* Runs of zeros of every length up to several matches, between faint and strong differences. */
TEST(runs_of_every_length_come_back)
{
    for (int width = 3000; width < 3002; width++) {
        Image image = image_create((ImageShape){.width = width, .height = 25, .channels = 4, .depth = 8});
        size_t count = 25 * image_row_bytes(image.shape), next = 0, run = 0;
        for (size_t i = 0; i < count; i++) {
            uint8_t step = i == next ? (uint8_t)(random_branch(5, i) % (run % 4 ? 4 : 256) - 2) : 0;
            if (i == next) next += ++run % 700 + 1;
            image.samples[i] = (uint8_t)((i < 4 ? 0 : image.samples[i - 4]) + step);
        }
        assert_comes_back(&image);
        image_free(&image);
    }
}

TEST(a_tiled_picture_is_searched_for_its_repeats)
{
    for (size_t tile = 15; tile <= 32; tile += 17) {
        Image image = image_create((ImageShape){.width = 640, .height = 64, .channels = 3, .depth = 8});
        size_t row_bytes = image_row_bytes(image.shape);
        for (size_t i = 0; i < 64 * row_bytes; i++)
            image.samples[i] = (uint8_t)random_branch(i / row_bytes, i % row_bytes % (3 * tile));
        Text file = encode(&image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, NULL);
        assert_in_range(file.length, 1, 64 * row_bytes / 4); /* without a search, noise does not shrink */
        image_free(&image);
        text_free(&file);
    }
}

TEST(a_cache_changes_no_byte)
{
    Image image = make_grain(400);
    PngCache *cache = png_cache_create();
    for (int frame = 0; frame < 12; frame++) {
        if (frame % 4 == 3) image_row(&image, frame * 6)[7] ^= 1;
        PngCompression compression = frame < 9 ? PNG_COMPRESS_FAST : PNG_COMPRESS_SMALL;
        Text fresh = encode(&image, PNG_HOLDS_DATA, compression, NULL), cached = {0};
        png_encode_next(&image, PNG_HOLDS_DATA, compression, cache, NULL, &cached);
        assert_int_equal(cached.length, fresh.length);
        assert_memory_equal(cached.bytes, fresh.bytes, fresh.length);
        text_free(&fresh);
        text_free(&cached);
    }
    png_cache_free(cache);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_comes_back_as_written),
        cmocka_unit_test(every_filter_is_undone_at_every_simd_level),
        cmocka_unit_test(noise_that_fills_several_chunks_comes_back),
        cmocka_unit_test(the_bytes_depend_on_neither_threads_nor_simd),
        cmocka_unit_test(grain_comes_back),
        cmocka_unit_test(runs_of_every_length_come_back),
        cmocka_unit_test(a_tiled_picture_is_searched_for_its_repeats),
        cmocka_unit_test(a_cache_changes_no_byte),
        cmocka_unit_test(small_is_smaller_than_fast),
        cmocka_unit_test(only_colour_is_tagged),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_size_past_the_limit_or_the_data_is_refused),
        cmocka_unit_test(pixel_hash_covers_the_shape_and_then_the_samples),
        cmocka_unit_test(pngsuite_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
