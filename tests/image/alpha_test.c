#include "image/alpha.h"
#include "support/testing.h"

TEST(clear_pixels_take_the_nearest_color)
{
    enum { WIDTH = 23, HEIGHT = 17, DOTS = 4 };
    static const int dots[DOTS][2] = {{3, 2}, {19, 2}, {10, 9}, {22, 14}};
    uint8_t pixels[HEIGHT + 1][WIDTH][4] = {0}; /* with the slack that an image has */
    for (int dot = 0; dot < DOTS; dot++)
        memcpy(pixels[dots[dot][1]][dots[dot][0]], (uint8_t[]){(uint8_t)dot, 200, 100, 1}, 4);
    alpha_bleed(&(Image){{WIDTH, HEIGHT, 4, 8}, (uint8_t *)pixels});
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const int *chosen = dots[pixels[y][x][0]];
            int distance = abs(x - chosen[0]) + abs(y - chosen[1]);
            for (int dot = 0; dot < DOTS; dot++)
                assert_true(distance <= abs(x - dots[dot][0]) + abs(y - dots[dot][1]));
            assert_memory_equal(&pixels[y][x][1], ((uint8_t[]){200, 100, distance == 0}), 3);
        }
}

TEST(premultiplying_rounds_to_nearest)
{
    uint8_t pixels[] = {255, 3, 100, 128, 9, 9, 9, 0, 1, 2, 3, 255};
    alpha_premultiply(&(Image){{3, 1, 4, 8}, pixels});
    assert_memory_equal(pixels, ((uint8_t[]){128, 2, 50, 128, 0, 0, 0, 0, 1, 2, 3, 255}), sizeof pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(clear_pixels_take_the_nearest_color),
                                       cmocka_unit_test(premultiplying_rounds_to_nearest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
