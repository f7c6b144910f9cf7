/* Reading meshes. */
#include "base/os/file.h"
#include "support/program.h"
#include "support/scenes.h"

static const char POND[] = JSON({
    "camera" : {"view" : "perspective"},
    "size" : [ 16, 12 ],
    "duration" : 0.01,
    "water" : [ {"model" : "grid", "cells" : 8} ],
    "bodies" : [ {"shape" : "mesh", "mesh" : "art/a.obj", "position" : [ 5, 5, 1 ]} ]
});

/* A corner of a box that is 2 long, 1 high and 0.5 deep. */
#define CORNERS "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 0.5\n"
#define THREE_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\n"
#define WEDGE CORNERS THREE_FACES "f 2 3 4\n"

/* One triangle, with texture coordinates, whose node doubles it and moves it up. */
#define GLTF(buffer, image, nodes)                                                                           \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": " nodes    \
    ", \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}, \"material\": " \
    "0}]}],"                                                                                                 \
    "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0.5, 0.25, 1],"                    \
    "\"baseColorTexture\": {\"index\": 0}}}], \"textures\": [{\"source\": 0}], \"images\": [" image "],"     \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"        \
    "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"   \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}], \"buffers\": [{" buffer "\"byteLength\": 60}]}"
#define NODES "[{\"children\": [1], \"translation\": [0, 3, 0]}, {\"mesh\": 0, \"scale\": [2, 2, 2]}]"
#define URI(name) "\"uri\": \"" name "\""

static const float TRIANGLE[] = {0, 0, 0, 1, 0, 0, 0, 0.5f, 0, 0, 0.25f, 1, 0, 0, 1};

static int art_enter(void **state)
{
    folder_enter(state);
    assert_runs("mkdir art && echo '{\"duration\": 0.01}' | sploosh render - -o . --size 6x4 && "
                "mv frame_0000.png 'art/a b.png' && rm manifest.json");
    write_text("art/a.obj", WEDGE);
    write_text("pond.json", POND);
    assert_int_equal(file_write("art/a.bin", TRIANGLE, sizeof TRIANGLE), 0);
    return 0;
}

static void require_assimp(void)
{
    if (!strstr(SCENE_MESSAGES(POND), "lacks Assimp")) return;
    print_message("Skipped: meshes, since Assimp is missing\n");
    skip();
}

static const Mesh *mesh_of(const Scene *scene) { return scene->bodies.items->mesh.mesh; }

static Vector corner(const Mesh *mesh, size_t triangle, int index)
{
    const float *at = mesh->positions[mesh->triangles[triangle][index]];
    return (Vector){at[0], at[1], at[2]};
}

static Vector face_normal(const Mesh *mesh, size_t triangle)
{
    Vector first = corner(mesh, triangle, 0);
    return vector_normalize(vector_cross(vector_subtract(corner(mesh, triangle, 1), first),
                                         vector_subtract(corner(mesh, triangle, 2), first)));
}

TEST(a_mesh_stands_upright_with_its_faces_outward)
{
    require_assimp();
    const char *files[] = {WEDGE, CORNERS "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n",
                           "\xef\xbb\xbf"
                           "v 0 0 0\r\n  v 2 0 0\r\n\tv\t0 1 0\r\nv 0 0 .5\r\n"
                           "f -4 -2 -3\r\nf 1 2 4\r\nf 1 4 3\r\nf 2 3 4"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text("art/a.obj", files[i]);
        assert_string_equal(SCENE_MESSAGES(POND), "");
        Scene *scene = SCENE(POND, "bodies.0.size=4");
        const Mesh *mesh = mesh_of(scene);
        Vector size = scene->bodies.items->size;
        assert_true(size.x == 4 && size.y == 1 && size.z == 2);
        assert_true(mesh->closed);
        assert_near(mesh->volume, 0.5 * 0.25 / 6, 1e-9);
        assert_near(face_normal(mesh, 1).z, -1, 1e-9);
        assert_near(mesh->normals[mesh->triangles[1][0]][2], -1, 1e-6);
        assert_false(mesh->materials.items[mesh->triangle_materials[0]].is_given);
        scene_free(scene);
    }
}

TEST(a_prop_keeps_its_place_in_the_file)
{
    require_assimp();
    Scene *scene = SCENE(POND, "props=[{\"mesh\": \"art/a.obj\"}]");
    const Prop *prop = scene->props.items;
    assert_true(prop->size == 2 && prop->position.x == 1 && prop->position.y == 0.25 &&
                prop->position.z == 0.5);
    assert_ptr_equal(prop->mesh.mesh, mesh_of(scene));
    scene_free(scene);
}

TEST(gentle_edges_are_smoothed)
{
    require_assimp();
    write_text("art/a.obj", "v 0 0 0\nv 0 0 1\nv 1 -0.2 0\nv -1 -0.2 0\nf 1 2 3\nf 1 4 2\n");
    Scene *scene = SCENE(POND);
    assert_near(mesh_of(scene)->normals[0][2], 1, 1e-6);
    assert_near(mesh_of(scene)->normals[2][2], 1 / sqrt(1.04), 1e-6);
    scene_free(scene);
}

TEST(an_open_mesh_says_how_it_will_float)
{
    require_assimp();
    write_text("art/a.obj", CORNERS THREE_FACES);
    assert_contains(assert_runs("sploosh render pond.json").errors,
                    "not closed, so it floats as its convex hull");
}

TEST(the_built_in_meshes_are_closed)
{
    require_assimp();
    assert_string_equal(SCENE_MESSAGES(POND, "bodies.0.mesh=builtin:boat"), "");
    assert_string_equal(SCENE_MESSAGES(POND, "bodies.0.mesh=builtin:duck"), "");
    assert_contains(SCENE_MESSAGES(POND, "bodies.0.mesh=builtin:du"), "choose from \"builtin:boat\"");
}

TEST(materials_and_textures_are_inputs)
{
    require_assimp();
    write_text("art/a.obj", "mtllib paint.mtl\n" CORNERS "usemtl red\n" THREE_FACES "usemtl wood\nf 2 3 4\n");
    assert_contains(SCENE_MESSAGES(POND), "\"art/paint.mtl\", which are missing, so it takes \"color\"");
    write_text("art/paint.mtl",
               "newmtl red\nKd 1 0 0.5\nnewmtl wood\nKd 0.8 0.8 0.8\nmap_Kd C:\\My art\\a b.png\n");
    Scene *scene = SCENE(POND);
    const Mesh *mesh = mesh_of(scene);
    const MeshMaterial *red = &mesh->materials.items[mesh->triangle_materials[0]],
                       *wood = &mesh->materials.items[mesh->triangle_materials[3]];
    assert_true(red->is_given && red->color[1] == 0 && red->color[2] == 0.5f);
    assert_true(wood->color[0] == 1 && wood->image.shape.width == 6);
    scene_free(scene);

    assert_runs("sploosh render pond.json -o out");
    assert_contains(read_text("out/manifest.json"), "\"art/paint.mtl\"");
    assert_contains(read_text("out/manifest.json"), "\"art/a b.png\"");
    assert_contains(assert_exits(2, "rm art/*.png && sploosh check pond.json").errors,
                    "a b.png\", which is missing");
}

static void assert_is_the_triangle(const char *setting)
{
    Scene *scene = SCENE(POND, setting);
    const Mesh *mesh = mesh_of(scene);
    assert_true(mesh->file_size == 2 && mesh->file_center.z == 3.5 && mesh->extents.z == 0.5);
    assert_near(face_normal(mesh, 0).y, 1, 1e-9);
    assert_near(mesh->uvs[0][1], 0.25, 1e-7);
    const MeshMaterial *material = &mesh->materials.items[mesh->triangle_materials[0]];
    assert_true(material->is_given && material->color[2] == 0.25f && material->image.shape.height == 4);
    scene_free(scene);
}

TEST(gltf_reads_its_nodes_buffers_and_textures)
{
    require_assimp();
    write_text("art/a.gltf", GLTF(URI("a.bin") ",", "{" URI("a%20b.png") "}", NODES));
    assert_is_the_triangle("bodies.0.mesh=art/a.gltf");
    assert_contains(
        assert_exits(2, "rm art/a.bin && sploosh check pond.json --set bodies.0.mesh=art/a.gltf").errors,
        "needs \"art/a.bin\", which is missing");
}

TEST(glb_reads_what_is_inside_it)
{
    require_assimp();
    Text json = {0}, file = {0};
    text_printf(&json, GLTF("", "{" URI("data:image/png;base64,%s") "}", NODES),
                assert_runs("base64 'art/a b.png' | tr -d '\\n'").output);
    text_append(&json, &"   "[(json.length + 3) % 4]);
    uint32_t length = (uint32_t)json.length;
    text_append_bytes(&file, (uint32_t[]){0x46546C67, 2, 28 + length + sizeof TRIANGLE, length, 0x4E4F534A},
                      20);
    text_append(&file, json.bytes);
    text_append_bytes(&file, (uint32_t[]){sizeof TRIANGLE, 0x004E4942}, 8);
    text_append_bytes(&file, TRIANGLE, sizeof TRIANGLE);
    assert_int_equal(file_write("A.GLB", file.bytes, file.length), 0);
    assert_is_the_triangle("bodies.0.mesh=A.GLB");
    assert_int_equal(file_write("A.GLB", file.bytes, file.length - 9), 0);
    assert_contains(SCENE_MESSAGES(POND, "bodies.0.mesh=A.GLB"), "cut short");
    text_free(&json);
    text_free(&file);
}

TEST(a_bad_mesh_is_refused_by_name)
{
    require_assimp();
    static const char *const CASES[][3] = {
        {"b.obj", "", "is empty"},
        {"b.obj", CORNERS, "has no faces"},
        {"b.obj", CORNERS "f 1 2 9\n", "is damaged"},
        {"b.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not a number"},
        {"b.obj", "v 1 1 1\nf 1 1 1\n", "at one point"},
        {"b.obj", "mtllib scheme://paint.mtl\n" WEDGE, "not a local file"},
        {"b.fbx", WEDGE, ".obj, .gltf or .glb"},
        {"b.glb", WEDGE, "header is invalid"},
        {"b.gltf", "{\"asset\": ", "not JSON"},
        {"b.gltf", "{\"asset\": {\"version\": \"1.0\"}}", "not glTF 2.0"},
        {"b.gltf", GLTF(URI("scheme://a.bin") ",", "{" URI("a.png") "}", NODES), "not a local file"},
        {"b.gltf", GLTF("", "{}", "[{\"children\": [1]}, {\"children\": [0]}]"), "form no tree"},
        {"b.gltf",
         "{\"asset\": {\"version\": \"2.0\"}, \"accessors\": [{\"type\": \"SCALAR\", \"count\": 15000003}]}",
         "limit of 5000000 triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_text(CASES[i][0], CASES[i][1]);
        Outcome outcome = assert_exits(2, "sploosh check pond.json --set bodies.0.mesh=%s", CASES[i][0]);
        assert_contains(outcome.errors, CASES[i][2]);
        assert_contains(strstr(outcome.errors, "error"), CASES[i][0]);
    }
    assert_contains(SCENE_MESSAGES(POND, "bodies.0.mesh=gone.obj"), "cannot read \"gone.obj\"");
    assert_contains(assert_exits(2, "truncate -s 513MB art/a.obj && sploosh check pond.json").errors,
                    "limit of 512 MB");
}

#define ART_TEST(name) cmocka_unit_test_setup_teardown(name, art_enter, folder_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(a_mesh_stands_upright_with_its_faces_outward),
        ART_TEST(a_prop_keeps_its_place_in_the_file),
        ART_TEST(gentle_edges_are_smoothed),
        ART_TEST(an_open_mesh_says_how_it_will_float),
        ART_TEST(the_built_in_meshes_are_closed),
        ART_TEST(materials_and_textures_are_inputs),
        ART_TEST(gltf_reads_its_nodes_buffers_and_textures),
        ART_TEST(glb_reads_what_is_inside_it),
        ART_TEST(a_bad_mesh_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
