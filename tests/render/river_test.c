/* Rivers in pictures. */
#include "support/pictures.h"
#include "support/scenes.h"
#include "support/testing.h"

/* It starts dry whatever its level. */
static const char RIVER[] = JSON({
    "size" : [ 96, 64 ],
    "tick_rate" : 20,
    "warmup" : 8,
    "camera" : {"view" : "perspective", "position" : [ -2, 5, 4 ], "target" : [ 5, 2, 0 ]},
    "water" : [ {
        "model" : "pipes",
        "rect" : [ 0, 0, 6, 4 ],
        "cells" : 36,
        "initial" : {"height" : -9},
        "manning" : 0.04,
        "edges" : [ {"discharge" : 0.8}, {"level" : 0.2}, "wall", "wall" ],
        "floor" : {"pattern" : "sand"},
        "material" : {"clarity" : 0.5},
        "bed" : {"shape" : "valley", "from" : 0.3, "to" : -0.1, "width" : 5, "rocks" : 5}
    } ]
});

static double mean_difference(const Image *a, const Image *b)
{
    double sum = 0;
    for (int y = 0; y < a->shape.height; y++)
        for (int x = 0; x < a->shape.width; x++)
            sum += abs(picture_sample(a, x, y, 1) - picture_sample(b, x, y, 1));
    return sum / (a->shape.width * a->shape.height);
}

/* The picture takes in the river's course past its edge. */
TEST(a_river_looks_the_same_above_or_below_its_level)
{
    const char *views[] = {"camera.view=perspective", "camera=" JSON({"view" : "top"})};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        Image above = picture_at(SCENE(RIVER, views[i], "water.0.level=-2"), 0),
              below = picture_at(SCENE(RIVER, views[i], "water.0.level=2"), 0),
              dry = picture_at(SCENE(RIVER, views[i], "warmup=0"), 0);
        assert_between(mean_difference(&above, &below), 0, 0.4);
        assert_between(mean_difference(&above, &dry), 5, 255);
        image_free(&above);
        image_free(&below);
        image_free(&dry);
    }
}

TEST(it_is_the_same_everywhere)
{
    Scene *scene = SCENE(RIVER, "warmup=2");
    assert_same_everywhere(scene, 0, PASS_COLOR, 67, 41);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_river_looks_the_same_above_or_below_its_level),
                                       cmocka_unit_test(it_is_the_same_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
