#include "image/label.h"
#include "support/pictures.h"
#include "support/testing.h"

static const Color BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

static Image black_image(int width, int height)
{
    Image image = image_create((ImageShape){width, height, 3, 8});
    draw_box(&image, (PixelBox){0, 0, width, height}, BLACK);
    return image;
}

static uint64_t label_hash(const LabelFont *font, const char *string)
{
    Image image = black_image(6 * LABEL_WIDTH, LABEL_HEIGHT);
    label_draw(&image, font, (PixelBox){0, 0, 6 * LABEL_WIDTH, LABEL_HEIGHT}, WHITE, string);
    uint64_t hash = image_hash(&image);
    image_free(&image);
    return hash;
}

TEST(every_character_looks_different)
{
    LabelFont font = label_font_create(1);
    uint64_t hashes[LABEL_GLYPHS];
    for (int i = 0; i < LABEL_GLYPHS; i++) {
        hashes[i] = label_hash(&font, (char[]){(char)(' ' + i), 0});
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    }
    assert_int_equal(label_hash(&font, "é"), hashes[LABEL_GLYPHS - 1]);
    assert_int_equal(label_hash(&font, "abcdefghij"), label_hash(&font, "ab..ij"));
    label_font_free(&font);
}

TEST(shrinking_averages_light_and_ignores_hidden_colour)
{
    uint8_t samples[] = {255, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 0};
    Image picture = {{3, 1, 4, 8}, samples}, image = black_image(2, 1);
    draw_picture(&image, (PixelBox){0, 0, 2, 1}, &picture);
    assert_near(picture_sample(&image, 0, 0, 0), 255 * sqrt(2.0 / 3), 0.5);
    assert_int_equal(picture_sample(&image, 1, 0, 1), 0);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_looks_different),
        cmocka_unit_test(shrinking_averages_light_and_ignores_hidden_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
