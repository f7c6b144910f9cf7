/* Rigid bodies in 3D against each other and the ground. The deck is at z = 0.5, round a pool from 0 to 8. */
#include "support/program.h"
#include "support/simulation.h"

static const char DECK[] = JSON({
    "water" : [ {"model" : "grid", "rect" : [ 0, 0, 8, 8 ], "cells" : 16, "bed" : -2, "freeboard" : 0.5} ],
    "bodies" : [ {"shape" : "box", "size" : 0.6, "position" : [ -9, 4, 0.8 ], "rigid" : true} ]
});
static const char CUBE[] = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 1\nv 0 1 1\n"
                           "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\nf 8 7 6 5\n";

static BodyState body_at(Scene *scene, double seconds)
{
    Simulation simulation = simulation_run(scene, seconds * scene->tick_rate);
    BodyState body = simulation.snapshot->bodies[0];
    simulation_end(&simulation);
    return body;
}

static void assert_vector(Vector actual, Vector expected, double tolerance)
{
    assert_near(actual.x, expected.x, tolerance);
    assert_near(actual.y, expected.y, tolerance);
    assert_near(actual.z, expected.z, tolerance);
}

TEST(angles_go_about_x_then_y_then_z)
{
    const char *aloft = "bodies.0.position.2=50";
    Quaternion turned = body_at(SCENE(DECK, aloft, "bodies.0.angle=[90,0,90]"), 0).orientation;
    assert_vector(quaternion_rotate(turned, (Vector){1, 0, 0}), (Vector){0, 1, 0}, 1e-9);
    assert_vector(quaternion_rotate(turned, (Vector){0, 1, 0}), (Vector){0, 0, 1}, 1e-9);
    Quaternion spun = body_at(SCENE(DECK, aloft, "bodies.0.spin=[0,90,0]"), 1).orientation;
    assert_vector(quaternion_rotate(spun, (Vector){0, 0, 1}), (Vector){1, 0, 0}, 1e-6);
}

TEST(rigid_is_the_default_in_deep_water_and_for_a_steered_body)
{
    const char *ball = "bodies.0=" JSON({"path" : [[ 0, 1, 1, 0 ]]});
    const char *changes[] = {"water.0.model=shallow", "water.0.model=deep", "bodies.0.steered=true"};
    for (int i = 0; i < 3; i++) {
        Scene *scene = SCENE(DECK, ball, changes[i]);
        assert_int_equal(scene->bodies.items[0].rigid, i > 0);
        scene_free(scene);
    }
    assert_contains(SCENE_MESSAGES(DECK, ball, changes[2], "bodies.0.rigid=false"), "only a rigid body");
}

TEST(a_stack_rests)
{
    write_text("m.obj", CUBE);
    const char *stack = SET(bodies, [
        {"shape" : "box", "size" : 0.6, "position" : [ -9, 4, 0.8 ], "rigid" : true},
        {"shape" : "box", "size" : 0.6, "position" : [ -9, 4, 1.4 ], "rigid" : true},
        {"shape" : "mesh", "mesh" : "m.obj", "size" : 0.6, "position" : [ -9, 4, 2 ], "angle" : [ 0, 0, 30 ]},
        {
            "shape" : "mesh",
            "mesh" : "m.obj",
            "size" : 0.6,
            "position" : [ -9, 4, 2.6 ],
            "angle" : [ 0, 0, 30 ]
        },
        {"shape" : "box", "size" : 0.6, "position" : [ -8.9, 4, 3.2 ], "rigid" : true}
    ]);
    Simulation run = simulation_run(SCENE(DECK, stack), 300);
    for (int i = 0; i < 5; i++) {
        assert_vector(run.snapshot->bodies[i].position, (Vector){i < 4 ? -9 : -8.9, 4, 0.8 + 0.6 * i},
                      i < 2 ? 0.003 : 0.015);
        assert_vector(run.snapshot->bodies[i].velocity, (Vector){0}, 1e-3);
    }
    simulation_end(&run);
}

TEST(a_collision_keeps_momentum)
{
    const char *pair = SET(bodies, [
        {
            "shape" : "box",
            "size" : 1,
            "position" : [ -9, 4, 9 ],
            "velocity" : [ 3, 0, 0 ],
            "density" : 1,
            "rigid" : true,
            "bounce" : 1
        },
        {"shape" : "box", "size" : 1, "position" : [ -7, 4, 9 ], "density" : 3, "rigid" : true}
    ]);
    const char *changes[] = {"bodies.1.angle=[0,0,0]", "bodies.1.angle=[10,20,30]"};
    for (int i = 0; i < 2; i++) {
        Simulation run = simulation_run(SCENE(DECK, "gravity=0", pair, changes[i]), 60);
        Vector a = run.snapshot->bodies[0].velocity, b = run.snapshot->bodies[1].velocity;
        assert_vector(vector_add(a, vector_scale(b, 3)), (Vector){3, 0, 0}, 1e-7);
        assert_between(b.x, i ? 0.5 : 1.499, 1.501);
        simulation_end(&run);
    }
}

/* For each unit of mass, of a cube of 0.6 m. Its spin is read from two ticks. */
static double cube_energy(BodyState before, BodyState body, double tick_rate)
{
    Quaternion turn = quaternion_multiply(body.orientation, quaternion_inverse(before.orientation));
    double spin = 2 * vector_length((Vector){turn.x, turn.y, turn.z}) * tick_rate;
    return 9.81 * body.position.z + vector_dot(body.velocity, body.velocity) / 2 + 0.06 * spin * spin / 2;
}

TEST(a_tumbling_box_never_gains_energy_and_comes_to_rest)
{
    Simulation run = simulation_begin(SCENE(DECK, "bodies.0.position.2=3", "bodies.0.angle=[20,30,0]",
                                            "bodies.0.spin=[200,-100,50]", "bodies.0.bounce=0.6"),
                                      1);
    BodyState before = simulation_at(&run, 0)->bodies[0];
    double energies[2] = {INFINITY, INFINITY};
    for (int tick = 1; tick <= 360; tick++) {
        BodyState body = simulation_at(&run, tick)->bodies[0];
        double energy = cube_energy(before, body, 60);
        /* A tick with an impact in it shows only part of the new spin. */
        assert_between(energy, 0, fmax(energies[0], energies[1]) + 0.02);
        energies[tick % 2] = energy;
        before = body;
    }
    assert_near(before.position.z, 0.8, 0.002);
    assert_vector(before.velocity, (Vector){0}, 1e-4);
    simulation_end(&run);
}

TEST(friction_and_bounce_follow_their_laws)
{
    assert_near(body_at(SCENE(DECK, "bodies.0.velocity=[0,3,0]"), 2).position.y - 4, 9 / (2 * 0.5 * 9.81),
                0.02);
    const char *ball = "bodies.0.shape=ball";
    double fall = sqrt(2 * 2 / 9.81);
    assert_near(
        body_at(SCENE(DECK, ball, "bodies.0.position.2=2.8", "bodies.0.bounce=0.5"), 1.5 * fall).position.z -
            0.8,
        0.5, 0.025);
    assert_vector(body_at(SCENE(DECK, ball, "bodies.0.velocity=[0,1,0]"), 5).velocity, (Vector){0}, 1e-4);
}

TEST(walls_islands_and_props_stop_it)
{
    write_text("m.obj", CUBE);
    const char *things[] = {
        "water.0.rect=[0,0,5,5]",
        "water.0.islands=" JSON([ {"polygon" : [ [ 5, 1 ], [ 7, 1 ], [ 7, 7 ], [ 5, 7 ] ]} ]),
        SET(props, [ {"mesh" : "m.obj", "size" : 3, "position" : [ 6.5, 4, 0 ]} ])};
    for (int i = 0; i < 6; i++) {
        Simulation run = simulation_begin(SCENE(DECK, "water.0.model=pipes", things[i / 2],
                                                i % 2 ? "bodies.0.shape=ball" : "bodies.0.shape=box",
                                                "bodies.0.position=[4.3,4,-1]", "bodies.0.density=1",
                                                "bodies.0.velocity=[6,0,0]"),
                                          1);
        double farthest = 0;
        for (int tick = 0; tick < 30; tick++)
            farthest = fmax(farthest, simulation_at(&run, tick)->bodies[0].position.x);
        assert_near(farthest, 4.7, 0.01);
        simulation_end(&run);
    }
}

TEST(it_rests_on_the_rim_or_tips_in)
{
    const char *light = "bodies.0.density=0.3";
    assert_vector(body_at(SCENE(DECK, light, "bodies.0.position.0=-0.12"), 2).position,
                  (Vector){-0.12, 4, 0.8}, 0.002);
    assert_between(body_at(SCENE(DECK, light, "bodies.0.position.0=0.1"), 6).position.z, -0.1, 0.3);
}

TEST(one_on_a_path_pushes_and_bodies_meet_across_a_wrapped_edge)
{
    const char *pusher = "bodies.1=" JSON(
        {"shape" : "box", "size" : 1, "path" : [ [ 0, -9, 2, 1 ], [ 2, -9, 5, 1 ] ], "rigid" : true});
    assert_between(body_at(SCENE(DECK, pusher), 2).position.y, 5.79, 5.9);
    const char *striker = "bodies.1=" JSON(
        {"size" : 0.6, "position" : [ 7.6, 4, 5 ], "velocity" : [ 1, 0, 0 ], "rigid" : true});
    assert_between(
        body_at(SCENE(DECK, "gravity=0", "water.0.edges=wrap", "bodies.0.position=[0.3,4,5]", striker), 0.3)
            .velocity.x,
        0.2, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(angles_go_about_x_then_y_then_z),
        FOLDER_TEST(rigid_is_the_default_in_deep_water_and_for_a_steered_body),
        FOLDER_TEST(a_stack_rests),
        FOLDER_TEST(a_collision_keeps_momentum),
        FOLDER_TEST(a_tumbling_box_never_gains_energy_and_comes_to_rest),
        FOLDER_TEST(friction_and_bounce_follow_their_laws),
        FOLDER_TEST(walls_islands_and_props_stop_it),
        FOLDER_TEST(it_rests_on_the_rim_or_tips_in),
        FOLDER_TEST(one_on_a_path_pushes_and_bodies_meet_across_a_wrapped_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
