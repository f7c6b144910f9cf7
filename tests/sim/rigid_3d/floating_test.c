/* Rigid bodies in flat water, against Archimedes. */
#include <stdio.h>

#include "support/program.h"
#include "support/simulation.h"

static const char POND[] = JSON({
    "tick_rate" : 30,
    "water" : [ {"model" : "grid", "rect" : [ 0, 0, 16, 16 ], "cells" : 8, "bed" : -4} ],
    "bodies" : [ {
        "shape" : "box",
        "size" : [ 2, 1.5, 0.4 ],
        "position" : [ 8, 8, 0 ],
        "density" : 0.5,
        "rigid" : true,
        "mass" : 0.001,
        "droplets" : false
    } ]
});
static const char MESH[] = "bodies.0=" JSON({
    "shape" : "mesh",
    "mesh" : "m.obj",
    "position" : [ 8, 8, 0 ],
    "density" : 0.5,
    "mass" : 0.001,
    "droplets" : false
});
static const char *const MODELS[] = {"water.0.model=grid", "water.0.model=shallow", "water.0.model=pipes",
                                     "water.0.model=deep"};

static BodyState body_at(Scene *scene, double seconds)
{
    Simulation simulation = simulation_run(scene, seconds * scene->tick_rate);
    BodyState body = simulation.snapshot->bodies[0];
    simulation_end(&simulation);
    return body;
}

static Vector axis_of(BodyState body, Vector axis) { return quaternion_rotate(body.orientation, axis); }

/* In degrees, about x. */
static double heel(BodyState body)
{
    Vector across = axis_of(body, (Vector){0, 1, 0});
    return 360 * atan2_turns(across.z, across.y);
}

/* A section in the world's y and z, anticlockwise and convex, drawn out along x. */
static void write_prism(FILE *file, const double (*section)[2], int count, double length, bool inward)
{
    for (int i = 0; i < 2 * count; i++)
        fprintf(file, "v %g %g %g\n", (i < count) == inward ? -length / 2 : length / 2, section[i % count][1],
                section[i % count][0]);
    int first = -2 * count, second = -count;
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        fprintf(file, "f %d %d %d %d\n", first + i, first + next, second + next, second + i);
        if (i > 0 && next > 0)
            fprintf(file, "f %d %d %d\nf %d %d %d\n", first, first + next, first + i, second, second + i,
                    second + next);
    }
}

static void save_prism(const double (*section)[2], int count, double length)
{
    FILE *file = fopen("m.obj", "w");
    write_prism(file, section, count, length, false);
    fclose(file);
}

TEST(a_box_and_a_ball_displace_their_weight)
{
    const char *densities[] = {"bodies.0.density=0.05", "bodies.0.density=0.3", "bodies.0.density=0.6",
                               "bodies.0.density=0.9"};
    const double draughts[] = {0.02, 0.12, 0.24, 0.36};
    for (int i = 0; i < 4; i++) {
        BodyState box = body_at(SCENE(POND, MODELS[i], densities[i], "bodies.0.angle=[12,-8,30]"), 15);
        assert_near(0.2 - box.position.z, draughts[i], 5e-4);
        assert_near(axis_of(box, (Vector){0, 0, 1}).z, 1, 1e-5);
    }
    BodyState ball =
        body_at(SCENE(POND, "bodies.0.size=1", "bodies.0.shape=ball", "bodies.0.density=0.15625"), 15);
    assert_near(ball.position.z, 0.25, 5e-4);
    assert_near(body_at(SCENE(POND, "bodies.0.density=2"), 8).position.z, -3.8, 1e-3);
}

TEST(a_square_beam_floats_at_the_tilt_of_its_density)
{
    const char *beam = "bodies.0.size=[2,0.4,0.4]", *nudged = "bodies.0.angle=[5,0,0]";
    assert_near(heel(body_at(SCENE(POND, beam, nudged), 15)), 45, 0.05);
    assert_near(
        heel(body_at(SCENE(POND, beam, nudged, "bodies.0.density=0.15", "bodies.0.position.2=0.1"), 15)), 0,
        0.05);
    /* The wall-sided formula gives tan² = 12 d (1 - d) - 2. */
    assert_near(fabs(heel(body_at(
                    SCENE(POND, beam, nudged, "bodies.0.density=0.24", "bodies.0.position.2=0.1"), 30))),
                23.49, 1.5);
}

/* The area of a section that lies below z = `level`, and the y of that part's centroid. */
static Vector section_below(const double (*section)[2], int count, BodyState body, double level)
{
    double area = 0, moment = 0;
    for (int i = 0; i < count; i++) {
        Vector a = axis_of(body, (Vector){0, section[i][0], section[i][1]}),
               b = axis_of(body, (Vector){0, section[(i + 1) % count][0], section[(i + 1) % count][1]});
        a.z += body.position.z - level;
        b.z += body.position.z - level;
        if (a.z > 0 && b.z > 0) continue;
        if (a.z > 0 || b.z > 0) *(a.z > 0 ? &a : &b) = vector_mix(a, b, a.z / (a.z - b.z));
        double twice = a.y * b.z - b.y * a.z;
        area += twice / 2;
        moment += twice * (a.y + b.y) / 6;
    }
    return (Vector){area, moment / area, 0};
}

TEST(an_off_centre_mesh_has_its_buoyancy_under_its_weight)
{
    static const double SECTION[][2] = {{-0.6, -0.25}, {0.6, -0.25}, {0.6, 0.25}, {-0.6, -0.15}};
    save_prism(SECTION, 4, 3);
    BodyState body = body_at(SCENE(POND, MESH, "bodies.0.density=0.4"), 20);
    Vector wet = section_below(SECTION, 4, body, 0), whole = section_below(SECTION, 4, body, 9);
    assert_near(wet.x / whole.x, 0.4, 0.004);
    assert_near(wet.y, whole.y, 0.003);
    assert_between(fabs(heel(body)), 5, 20);
}

TEST(a_wedge_draws_the_root_of_its_density)
{
    static const double SECTION[][2] = {{0, -0.25}, {1, 0.25}, {-1, 0.25}};
    save_prism(SECTION, 3, 3);
    BodyState body = body_at(SCENE(POND, MESH, "bodies.0.density=0.36", "bodies.0.angle=[20,0,0]"), 15);
    assert_near(0.25 - body.position.z, 0.3, 0.002);
    assert_near(heel(body), 0, 0.05);
}

static const double OUTER[][2] = {{-0.5, -0.25}, {0.5, -0.25}, {0.5, 0.25}, {-0.5, 0.25}};

TEST(overlaps_count_once_and_sealed_air_floats)
{
    static const double INNER[][2] = {{-0.4, -0.2}, {0.4, -0.2}, {0.4, 0.2}, {-0.4, 0.2}};
    for (int hollow = 0; hollow < 2; hollow++) {
        FILE *file = fopen("m.obj", "w");
        write_prism(file, OUTER, 4, 2, false);
        write_prism(file, INNER, 4, 1.5, hollow);
        fclose(file);
        assert_near(0.25 - body_at(SCENE(POND, MESH), 12).position.z, hollow ? 0.13 : 0.25, 0.003);
    }
}

#define TRAY                                                                                                 \
    "v -1 0 -0.5\nv 1 0 -0.5\nv 1 0 0.5\nv -1 0 0.5\nv -1 0.5 -0.5\nv 1 0.5 -0.5\nv 1 0.5 0.5\nv -1 0.5 "    \
    "0.5\n"                                                                                                  \
    "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"

TEST(a_thin_steel_boat_floats_until_it_is_swamped)
{
    write_text("m.obj",
               TRAY "v -0.995 0.005 -0.495\nv 0.995 0.005 -0.495\nv 0.995 0.005 0.495\nv -0.995 0.005 0.495\n"
                    "v -0.995 0.5 -0.495\nv 0.995 0.5 -0.495\nv 0.995 0.5 0.495\nv -0.995 0.5 0.495\n"
                    "f 12 11 10 9\nf 10 14 13 9\nf 11 15 14 10\nf 12 16 15 11\nf 9 13 16 12\n"
                    "f 5 13 14 6\nf 6 14 15 7\nf 7 15 16 8\nf 8 16 13 5\n");
    const char *steel = "bodies.0.density=7.8", *launched = "bodies.0.position.2=0.15";
    assert_near(0.25 - body_at(SCENE(POND, MESH, steel, launched), 12).position.z,
                7.8 * (1 - 1.99 * 0.99 * 0.495) / 2, 0.003);
    assert_between(body_at(SCENE(POND, MESH, steel, "bodies.0.angle=[110,0,0]"), 12).position.z, -4, -3);
}

TEST(an_open_mesh_floats_as_its_convex_hull)
{
    write_text("m.obj", TRAY);
    assert_near(0.25 - body_at(SCENE(POND, MESH, "bodies.0.density=0.3"), 12).position.z, 0.15, 0.001);
    write_text("m.obj", "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n");
    assert_near(body_at(SCENE(POND, MESH, "bodies.0.position.2=0.3"), 3).position.z, 0, 0.01);
}

TEST(a_mesh_of_many_triangles_floats_as_its_shape)
{
    enum { SIDES = 5000 };
    static double section[SIDES][2];
    for (int i = 0; i < SIDES; i++) {
        section[i][0] = 0.8 * cos_turns((double)i / SIDES);
        section[i][1] = 0.4 * sin_turns((double)i / SIDES);
    }
    save_prism((const double(*)[2])section, SIDES, 3);
    /* An ellipse under water to a quarter of its height. */
    assert_near(body_at(SCENE(POND, MESH, "bodies.0.density=0.1955"), 12).position.z, 0.2, 0.003);
}

TEST(floating_is_stable_at_any_density_size_and_tick_rate)
{
    const char *cases[] = {"bodies.0.density=0.0001", "bodies.0.size=0.01", "tick_rate=5",
                           "bodies.0.size=[2,2,0.005]"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        BodyState body = body_at(SCENE(POND, "water.0.model=deep", cases[i], "bodies.0.angle=[10,5,0]"), 8);
        assert_between(body.position.z, -0.005, 0.201);
        assert_between(fabs(body.velocity.z), 0, 0.01);
    }
}

TEST(ballast_rights_it)
{
    const char *ballast = "bodies.0.center_of_mass_offset=[0,0,-0.15]",
               *capsized = "bodies.0.angle=[150,0,0]";
    const char *shapes[] = {"bodies.0.shape=box", "bodies.0.shape=ball"};
    for (int i = 0; i < 2; i++) {
        BodyState body = body_at(SCENE(POND, "bodies.0.size=0.6", shapes[i], ballast, capsized), 8);
        assert_near(heel(body), 0, 1);
        assert_near(body.position.z, 0, 0.002);
    }
}

TEST(a_fast_boat_does_not_fall_into_its_own_wake)
{
    Simulation run = simulation_begin(
        SCENE(
            POND,
            "water.0=" JSON(
                {"model" : "shallow", "rect" : [ 0, 0, 32, 8 ], "cells" : 64, "bed" : -3, "edges" : "wrap"}),
            "bodies.0.size=[4,1.5,0.8]", "bodies.0.path=[[0, 2, 4, 0], [3, 29, 4, 0]]",
            "bodies.0.steered=true"),
        1);
    for (int tick = 0; tick < 90; tick += 3) {
        BodyState body = simulation_at(&run, tick)->bodies[0];
        assert_near(body.position.z, 0, 0.15);
        assert_near(axis_of(body, (Vector){0, 0, 1}).z, 1, 0.01);
    }
    simulation_end(&run);
}

static const char SEA[] = "water.0=" JSON({
    "model" : "deep",
    "rect" : [ 0, 0, 64, 64 ],
    "cells" : 32,
    "bed" : -50,
    "edges" : "wrap",
    "wind" : {"speed" : 9, "fetch" : 30000}
});

TEST(a_steered_boat_keeps_its_course_and_rides_the_sea)
{
    const char *course = "bodies.0.path=[[0, 8, 8, 0], [4, 20, 8, 0], [8, 20, 20, 0]]";
    for (int steered = 0; steered < 2; steered++) {
        Simulation run = simulation_begin(
            SCENE(POND, SEA, course, steered ? "bodies.0.steered=true" : "bodies.0.steered=false"), 1);
        double heave = 0, pitch = 0;
        for (int tick = 0; tick <= 210; tick += 5) {
            BodyState body = simulation_at(&run, tick)->bodies[0];
            heave = fmax(heave, fabs(body.position.z));
            pitch = fmax(pitch, fabs(axis_of(body, (Vector){1, 0, 0}).z));
        }
        BodyState body = run.snapshot->bodies[0];
        assert_near(body.position.x, 20, 1e-9);
        assert_near(body.position.y, 17, 1e-9);
        assert_near(axis_of(body, (Vector){1, 0, 0}).y, 1, 0.03);
        assert_between(heave, steered * 0.15, steered * 1.0 + 1e-12);
        assert_between(pitch, steered * 0.05, steered * 0.5 + 1e-12);
        simulation_end(&run);
    }
}

TEST(it_turns_smoothly_across_a_wrapped_edge_and_round_a_loop)
{
    Simulation run = simulation_begin(SCENE(POND, "water.0.edges=wrap", "bodies.0.position=[15.9,8,5]",
                                            "bodies.0.velocity=[6,0,0]", "bodies.0.spin=[0,0,90]"),
                                      1);
    BodyState between = simulation_at(&run, 0.5)->bodies[0];
    assert_near(between.position.x, 16, 1e-9);
    assert_near(axis_of(between, (Vector){1, 0, 0}).y, sin_turns(1.5 / 360), 1e-9);
    assert_near(simulation_at(&run, 2)->bodies[0].position.x, 0.3, 1e-9);
    simulation_end(&run);

    run = simulation_begin(SCENE(POND, SEA, "loop=true", "duration=3"), 1);
    BodyState first = simulation_at(&run, 0)->bodies[0], last = simulation_at(&run, 89.99)->bodies[0];
    assert_near(vector_length(vector_subtract(first.position, last.position)), 0, 0.002);
    assert_near(
        vector_length(vector_subtract(axis_of(first, (Vector){1, 0, 0}), axis_of(last, (Vector){1, 0, 0}))),
        0, 0.002);
    simulation_end(&run);
}

TEST(a_box_or_a_prop_parts_a_river)
{
    static const double PIER[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    save_prism(PIER, 4, 2);
    const char *river = JSON({
        "tick_rate" : 30,
        "water" : [ {
            "model" : "shallow",
            "rect" : [ 0, 0, 12, 6 ],
            "cells" : 48,
            "bed" : -0.5,
            "edges" : [ {"discharge" : 1.5}, {"level" : 0}, "wall", "wall" ],
            "initial" : {"flow_x" : 0.5}
        } ]
    });
    const char *things[] = {
        SET(bodies, [ {"shape" : "box", "size" : 2, "position" : [ 6, 3, 0.5 ], "rigid" : true} ]),
        SET(props, [ {"mesh" : "m.obj", "position" : [ 6, 3, 0 ]} ])};
    for (int i = 0; i < 4; i++) {
        Simulation run = simulation_run(SCENE(river, MODELS[1 + i % 2], things[i / 2]), 450);
        const Surface *water = run.snapshot->surfaces;
        double within = 0, all = 0;
        for (int row = 0; row < 24; row++) {
            double discharge = water->flow_x[row * 48 + 24] * water->depth[row * 48 + 24];
            all += discharge;
            within += row >= 8 && row < 16 ? discharge : 0;
        }
        assert_near(all / 4, 1.5, 0.25);
        assert_between(fabs(within / all), 0, 0.01);
        assert_between(water->height[12 * 48 + 19] - water->height[12 * 48 + 28], 0.005, 0.1);
        if (i < 2) assert_near(run.snapshot->bodies[0].position.x, 6, 0.001);
        simulation_end(&run);
    }
}

TEST(a_hull_makes_a_splash_a_wake_and_foam)
{
    const char *pool =
        "water.0=" JSON({"model" : "shallow", "rect" : [ 0, 0, 16, 16 ], "cells" : 32, "bed" : -2});
    Simulation run = simulation_run(SCENE(POND, pool, "bodies.0.velocity=[3,0,0]"), 20);
    assert_between(run.snapshot->bodies[0].velocity.x, 0.2, 2.5);
    assert_between(run.snapshot->surfaces->flow_x[16 * 32 + 18], 0.05, 3);
    assert_between(run.snapshot->surfaces->foam[16 * 32 + 18], 0.05, 1);
    simulation_end(&run);
    BodyState dropped = body_at(SCENE(POND, pool, "bodies.0.position.2=1.2"), 0.6);
    assert_near(dropped.entry.speed, sqrt(2 * 9.81), 0.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_box_and_a_ball_displace_their_weight),
        FOLDER_TEST(a_square_beam_floats_at_the_tilt_of_its_density),
        FOLDER_TEST(an_off_centre_mesh_has_its_buoyancy_under_its_weight),
        FOLDER_TEST(a_wedge_draws_the_root_of_its_density),
        FOLDER_TEST(overlaps_count_once_and_sealed_air_floats),
        FOLDER_TEST(a_thin_steel_boat_floats_until_it_is_swamped),
        FOLDER_TEST(an_open_mesh_floats_as_its_convex_hull),
        FOLDER_TEST(a_mesh_of_many_triangles_floats_as_its_shape),
        FOLDER_TEST(floating_is_stable_at_any_density_size_and_tick_rate),
        FOLDER_TEST(ballast_rights_it),
        FOLDER_TEST(a_fast_boat_does_not_fall_into_its_own_wake),
        FOLDER_TEST(a_steered_boat_keeps_its_course_and_rides_the_sea),
        FOLDER_TEST(it_turns_smoothly_across_a_wrapped_edge_and_round_a_loop),
        FOLDER_TEST(a_box_or_a_prop_parts_a_river),
        FOLDER_TEST(a_hull_makes_a_splash_a_wake_and_foam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
