/* Meshes from files, as the 3D views draw them. */
#include <stdio.h>

#include "image/png/png_write.h"
#include "support/pictures.h"
#include "support/program.h"
#include "support/scenes.h"

/* A picture's samples hold this at the least, in the channel of a pure colour over the others. */
enum { CLEARLY = 60 };

static const char POND[] = JSON({
    "size" : [ 64, 64 ],
    "water" : [ {
        "model" : "pipes",
        "rect" : [ -2, -2, 4, 4 ],
        "cells" : 16,
        "bed" : -1,
        "material" : {"detail" : {"strength" : 0}}
    } ],
    "camera" : {"view" : "top"}
});
#define FROM(...)                                                                                            \
    "camera={\"view\": \"perspective\", \"fov\": 40, \"target\": [0, 0, 0], \"position\": " #__VA_ARGS__ "}"

static int excess(const Image *image, int x, int y, int channel)
{
    return picture_sample(image, x, y, channel) - max_int(picture_sample(image, x, y, (channel + 1) % 3),
                                                          picture_sample(image, x, y, (channel + 2) % 3));
}

/* It faces the file's +z. Its picture is red and green above, and blue below. */
static void write_sign(void)
{
    uint8_t samples[8][8][3] = {0};
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            samples[y][x][y < 4 ? x / 4 : 2] = 255;
    Text png = {0};
    png_encode(&(Image){{8, 8, 3, 8}, **samples}, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL, &png);
    FILE *file = fopen("sign.png", "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(png.bytes, 1, png.length, file), png.length);
    fclose(file);
    text_free(&png);
    write_text("sign.mtl", "newmtl face\nKd 1 1 1\nmap_Kd sign.png\n");
    write_text("sign.obj", "mtllib sign.mtl\nusemtl face\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
}

static void assert_sign_reads_rightly(Image image)
{
    assert_between(excess(&image, 25, 25, 0), CLEARLY, 255);
    assert_between(excess(&image, 39, 25, 1), CLEARLY, 255);
    assert_between(excess(&image, 32, 39, 2), CLEARLY, 255);
    image_free(&image);
}

TEST(a_texture_is_upright_and_unmirrored)
{
    write_sign();
    assert_sign_reads_rightly(
        picture_at(SCENE(POND,
                         "camera={\"view\": \"perspective\", \"fov\": 40, \"target\": [0, 0, 1.5], "
                         "\"position\": [0, 5, 1.5]}",
                         SET(props, [ {"mesh" : "sign.obj", "position" : [ 0, 0, 1.5 ], "solid" : false} ])),
                   0));
    assert_sign_reads_rightly(picture_at(
        SCENE(POND,
              SET(props,
                  [
                      {"mesh" : "sign.obj", "position" : [ 0, 0, 1 ], "angle" : [ 90, 0, 0 ], "solid" : false}
                  ])),
        0));
}

TEST(a_sunken_mesh_shows_through_the_surface)
{
    write_sign();
    const char *sunk =
        SET(props,
            [ {"mesh" : "sign.obj", "position" : [ 0, 0, -0.1 ], "angle" : [ 90, 0, 0 ], "solid" : false} ]);
    assert_sign_reads_rightly(picture_at(SCENE(POND, sunk), 0));
    assert_sign_reads_rightly(picture_at(SCENE(POND, sunk, FROM([ 0, 1, 6 ])), 0));
}

/* A box with no lid, of one thickness of triangles. */
static void write_tub(void)
{
    write_text("tub.obj", "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -1 1 -1\nv 1 1 -1\nv 1 1 1\nv -1 1 1\n"
                          "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
}

#define TUB_AT(z)                                                                                            \
    "bodies=[{\"shape\": \"mesh\", \"mesh\": \"tub.obj\", \"size\": 2, \"color\": \"#ff0000\", \"finish\": " \
    "\"flat\", \"position\": [0, 0, " #z "]}]"

TEST(a_floating_hull_is_dry_inside)
{
    write_tub();
    const char *views[] = {"camera.view=top", FROM([ 0, 1, 6 ]), "water.0.material.shading=toon"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        Image lifted = picture_at(SCENE(POND, views[i], TUB_AT(0.8)), 0),
              afloat = picture_at(SCENE(POND, views[i], TUB_AT(-0.2)), 0),
              swamped = picture_at(SCENE(POND, views[i], TUB_AT(-0.52), "water.0.bed=-2"), 0);
        int dry = excess(&lifted, 32, 32, 0);
        assert_between(dry, 150, 255);
        assert_near(excess(&afloat, 32, 32, 0), dry, 1);
        assert_between(excess(&swamped, 32, 32, 0), -255, dry - 20);
        image_free(&lifted);
        image_free(&afloat);
        image_free(&swamped);
    }
}

TEST(meshes_are_drawn_the_same_everywhere)
{
    write_sign();
    write_tub();
    Scene *scene =
        SCENE(POND, FROM([ 2, 5, 3 ]), TUB_AT(0),
              SET(props, [ {"mesh" : "sign.obj", "position" : [ 0, -1.5, 0.3 ], "angle" : [ 10, 20, 30 ]} ]));
    assert_same_everywhere(scene, 0, PASS_COLOR, 51, 37);
    scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_texture_is_upright_and_unmirrored),
        FOLDER_TEST(a_sunken_mesh_shows_through_the_surface),
        FOLDER_TEST(a_floating_hull_is_dry_inside),
        FOLDER_TEST(meshes_are_drawn_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
