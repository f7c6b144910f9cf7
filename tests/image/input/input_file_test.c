/* Each format's samples, and its refusals. The files were written by cjpeg, cwebp, tiffcp and ImageMagick.
 * Those in colour hold color.png, and the rest a ramp of 19 by 18 samples. */
#include "base/memory.h"
#include "base/os/file.h"
#include "image/input/decoders.h"
#include "image/input/input_file.h"
#include "support/pictures.h"

#define FOLDER "tests/image/input/files/"

enum { RAMP_WIDTH = 19, RAMP_HEIGHT = 18 };

static Text fixture(const char *name)
{
    Text contents = {0};
    char *path = string_format(FOLDER "%s", name);
    assert_int_equal(file_read(path, 1 << 20, &contents), 0);
    free(path);
    return contents;
}

/* Releases the contents. */
static Image decoded(const char *name, Text contents, InputUse use)
{
    InputFile file;
    Image image = {0};
    Text problem = {0};
    if (input_inspect(name, contents.bytes, contents.length, use, &file, &problem))
        (use == INPUT_AS_MAP ? input_decode_levels : input_decode_picture)(&file, &image, &problem);
    assert_string_equal(text_string(&problem), "");
    text_free(&contents);
    return image;
}

static Image picture(const char *name) { return decoded(name, fixture(name), INPUT_AS_PICTURE); }

static void assert_refused(const char *name, const void *bytes, size_t count, const char *reason)
{
    InputFile file;
    Text problem = {0};
    if (input_inspect(name, bytes, count, INPUT_AS_MAP, &file, &problem))
        assert_false(file.holds_values ? input_decode_values(&file, &(ValueGrid){0}, &problem)
                                       : input_decode_levels(&file, &(Image){0}, &problem));
    assert_contains(text_string(&problem), reason);
    text_free(&problem);
}

static void assert_file_refused(const char *name, const char *reason)
{
    Text file = fixture(name);
    assert_refused(name, file.bytes, file.length, reason);
    text_free(&file);
}

static void assert_refused_wherever_cut(const char *name, size_t spare_bytes)
{
    enum { SIGNATURE_BYTES = 12 };
    Text file = fixture(name);
    for (size_t count = SIGNATURE_BYTES; count < file.length - spare_bytes; count++) {
        Text problem = {0};
        assert_false(input_inspect(name, file.bytes, count, INPUT_AS_MAP, &(InputFile){0}, &problem));
        assert_contains(text_string(&problem), "damaged");
        text_free(&problem);
    }
    text_free(&file);
}

/* Overwrites some bytes, at an offset from the first `mark`. */
#define assert_refused_with(name, mark, offset, bytes, reason)                                               \
    refuse_edited(name, mark, sizeof(mark) - 1, offset, bytes, sizeof(bytes) - 1, reason)

static void refuse_edited(const char *name, const char *mark, size_t mark_bytes, size_t offset,
                          const char *bytes, size_t count, const char *reason)
{
    Text file = fixture(name);
    size_t at = 0;
    for (; memcmp(file.bytes + at, mark, mark_bytes) != 0; at++)
        assert_true(at + offset + count < file.length);
    memcpy(file.bytes + at + offset, bytes, count);
    assert_refused(name, file.bytes, file.length, reason);
    text_free(&file);
}

static void assert_samples(const char *name, uint64_t hash)
{
    Image image = picture(name);
    assert_int_equal(image_hash(&image), hash);
    image_free(&image);
}

/* The hashes here and for WebP are of what djpeg -dct int and dwebp write. */
TEST(a_jpeg_has_its_pinned_samples)
{
    NEEDS(JPEG);
    assert_samples("baseline.jpg", 0xc09a3099efaaf36b);
    assert_samples("progressive.jpg", 0xc09a3099efaaf36b);
    assert_samples("422.jpg", 0xabbbc29536c1fcc8);
    assert_samples("grey.jpg", 0x06f4cd3ff2525ad9);
}

static Image jpeg_with_orientation(int orientation, bool big_endian)
{
    char big[] = "\xFF\xE1\0\x22"
                 "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0";
    char little[] = "\xFF\xE1\0\x22"
                    "Exif\0\0II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0?\0\0\0\0\0\0";
    char *segment = big_endian ? big : little;
    *(char *)memchr(segment, '?', sizeof big) = (char)orientation;
    Text plain = fixture("baseline.jpg"), tagged = {0};
    text_append_bytes(&tagged, plain.bytes, 2);
    text_append_bytes(&tagged, segment, sizeof big);
    text_append_bytes(&tagged, plain.bytes + 2, plain.length - 2);
    text_free(&plain);
    return decoded("a.jpg", tagged, INPUT_AS_PICTURE);
}

TEST(a_jpeg_is_turned_all_eight_ways)
{
    NEEDS(JPEG);
    /* The sides at which the stored first row and first column are shown, as EXIF defines them. */
    static const char *const SIDES[] = {"TL", "TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB", "TL"};
    Image stored = picture("baseline.jpg");
    for (int orientation = 0; orientation < (int)COUNT_OF(SIDES); orientation++) {
        Image shown = jpeg_with_orientation(orientation, orientation % 2);
        const char *sides = SIDES[orientation];
        assert_int_equal(shown.shape.width,
                         strchr("TB", sides[0]) ? stored.shape.width : stored.shape.height);
        for (int y = 0; y < shown.shape.height; y++) {
            for (int x = 0; x < shown.shape.width; x++) {
                int from[] = {['T'] = y,
                              ['B'] = shown.shape.height - 1 - y,
                              ['L'] = x,
                              ['R'] = shown.shape.width - 1 - x};
                assert_memory_equal(image_row(&shown, y) + 4L * x,
                                    image_row(&stored, from[(int)sides[0]]) + 4L * from[(int)sides[1]], 4);
            }
        }
        image_free(&shown);
    }
    image_free(&stored);
}

TEST(a_bad_jpeg_is_refused)
{
    NEEDS(JPEG);
    assert_file_refused("cmyk.jpg", "CMYK");
    assert_refused_wherever_cut("baseline.jpg", 0);
    assert_refused_wherever_cut("progressive.jpg", 0);
    assert_refused_with("baseline.jpg", "\xFF\xC0", 5, "\x40\x01", "37x16385 pixels, and the limit");
    assert_refused_with("baseline.jpg", "\xFF\xC0", 5, "\xFF\xFF", "37x65535 pixels, and the limit");
    assert_refused_with("baseline.jpg", "\xFF\xC0", 5, "\x40\0\x40\0", "cut short");
    assert_refused_with("baseline.jpg", "\xFF\xC0", 4, "\x0C", "12-bit");
    assert_refused_with("baseline.jpg", "\xFF\xC0", 1, "\xC9", "arithmetic");
    assert_refused_with("baseline.jpg", "\xFF\xDA", 60, "\xFF\xD0", "damaged JPEG file (Corrupt");

    Text file = fixture("progressive.jpg");
    file.length -= 2;
    for (int scan = 0; scan < 100; scan++)
        text_append(&file, "\xFF\xDA");
    assert_refused("a.jpg", file.bytes, file.length, "more than 100 scans");
    text_free(&file);
}

TEST(a_webp_has_its_pinned_samples)
{
    NEEDS(WEBP);
    Image source = picture("color.png");
    assert_samples("lossless.webp", image_hash(&source));
    assert_samples("lossy.webp", 0x7f1a9eedffa2f417);
    image_free(&source);
}

TEST(a_bad_webp_is_refused)
{
    NEEDS(WEBP);
    assert_file_refused("animated.webp", "animated");
    assert_refused_wherever_cut("lossy.webp", 0);
    assert_refused_with("lossless.webp", "VP8L", 8, "?", "header is invalid");
    assert_refused_with("lossless.webp", "VP8L", 13, "\xFF\xFF\xFF\xFF\xFF\xFF", "do not decode");
}

TEST(whole_numbers_in_a_tiff_span_their_type)
{
    NEEDS(TIFF);
    static const char *const NAMES[] = {"u8_packbits.tif", "u8_inverted.tif", "u16_lzw_big_endian.tif",
                                        "i16_tiles_bigtiff.tif", "u16_geo_upside_down.tif"};
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Image image = decoded(NAMES[n], fixture(NAMES[n]), INPUT_AS_MAP);
        assert_memory_equal(&image.shape, (&(ImageShape){RAMP_WIDTH, RAMP_HEIGHT, 1, 16}),
                            sizeof image.shape);
        for (int i = 0; i < RAMP_WIDTH * RAMP_HEIGHT; i++)
            assert_int_equal(picture_sample(&image, i % RAMP_WIDTH, i / RAMP_WIDTH, 0),
                             NAMES[n][1] == '8' ? i % 256 * 257 : i * 191);
        image_free(&image);
    }
}

TEST(a_tiff_in_color_has_the_levels_of_its_png)
{
    NEEDS(TIFF);
    static const char *const NAMES[] = {"rgba.tif", "rgb_planes.tif"};
    Image source = decoded("color.png", fixture("color.png"), INPUT_AS_MAP);
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Image image = decoded(NAMES[n], fixture(NAMES[n]), INPUT_AS_MAP);
        for (long i = 0; i < (long)source.shape.width * source.shape.height; i++)
            assert_memory_equal(image.samples + 6 * i, source.samples + 8 * i, 6);
        image_free(&image);
    }
    image_free(&source);
}

TEST(floats_in_a_tiff_are_read_as_they_are)
{
    NEEDS(TIFF);
    static const char *const NAMES[] = {"f16.tif", "f32_tiles.tif", "f64.tif"};
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Text contents = fixture(NAMES[n]), problem = {0};
        InputFile file;
        ValueGrid grid = {0};
        assert_true(input_inspect(NAMES[n], contents.bytes, contents.length, INPUT_AS_MAP, &file, &problem) &&
                    file.holds_values && input_decode_values(&file, &grid, &problem));
        assert_true(grid.columns == RAMP_WIDTH && grid.rows == RAMP_HEIGHT);
        for (size_t i = 0; i < value_grid_count(grid); i++)
            assert_near(grid.values[i], (double)i / 4 - 20, 0);
        free(grid.values);
        text_free(&contents);
    }
}

TEST(a_bad_tiff_is_refused)
{
    NEEDS(TIFF);
    assert_file_refused("i32.tif", "32-bit whole numbers");
    /* The last four bytes would only point to a second picture. */
    assert_refused_wherever_cut("u16_geo_upside_down.tif", 4);
    assert_refused_wherever_cut("f32_tiles.tif", 0);
    assert_refused_with("f32_tiles.tif", "II*", 12, "garbage", "damaged TIFF");
    assert_refused_with("u16_geo_upside_down.tif", "\0\1\4\0\1\0", 8, "\x01\x40", "16385x18 pixels");
    assert_refused_with("u16_geo_upside_down.tif", "\0\1\4\0\1\0", 8, "\0\x40", "cut short");
    assert_refused_with("u16_geo_upside_down.tif", "\3\1\3\0\1\0", 8, "\x39\x30", "compression 12345");
    assert_refused_with("u16_geo_upside_down.tif", "\6\1\3\0\1\0", 8, "\5", "CMYK");
}

TEST(a_raw_file_is_a_square_of_little_endian_samples_whatever_they_spell)
{
    Text contents = {0};
    text_append_bytes(&contents, "BM\1\0\0\1\xFF\xFF", 8);
    assert_refused("a.r16", contents.bytes + 2, 6, "has 6 bytes, which is not a square");
    assert_refused("a.bin", contents.bytes, 8, "is a BMP file; a map must be");
    Image image = decoded("A.RAW", contents, INPUT_AS_MAP);
    assert_true(image.shape.width == 2 && image.shape.height == 2);
    assert_memory_equal(image.samples, "MB\0\1\1\0\xFF\xFF", 8);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jpeg_has_its_pinned_samples),
        cmocka_unit_test(a_jpeg_is_turned_all_eight_ways),
        cmocka_unit_test(a_bad_jpeg_is_refused),
        cmocka_unit_test(a_webp_has_its_pinned_samples),
        cmocka_unit_test(a_bad_webp_is_refused),
        cmocka_unit_test(whole_numbers_in_a_tiff_span_their_type),
        cmocka_unit_test(a_tiff_in_color_has_the_levels_of_its_png),
        cmocka_unit_test(floats_in_a_tiff_are_read_as_they_are),
        cmocka_unit_test(a_bad_tiff_is_refused),
        cmocka_unit_test(a_raw_file_is_a_square_of_little_endian_samples_whatever_they_spell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
