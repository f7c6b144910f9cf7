#include "sim/bodies/stir.h"

#include "base/math/maths.h"

/* Lengths are in pixels, and masses are a splash's. */
static const double BOW_MASS_RATE = 4.5; /* a second, for each pixel of draught */
static const double FASTEST_BOW = 400;   /* the bow wave levels off toward that of this speed */
static const double DEEPEST_BOW = 60;
/* A body slower than the waves would carry its bow wave along and shed nothing, so its push wavers. */
static const double WAVER = 0.5, WAVER_WIDTHS = 1.5;
static const double LIFTED_AREA_PER_MASS = 130;
/* A slower rise lifts nothing, or else a floating body's bobbing would feed itself. */
static const double MIN_LIFT_SPEED = 90;
static const double SPRAY_AREA_PER_MASS = 250;

static void push_down(WaterState *water, double x, double width, double speed, double mass)
{
    Vector position = water_wrap(water->settings, (Vector){.x = x});
    if (water_covers(water->settings, position))
        water->solver->add_splash(water, &(SplashImpulse){position.x, 0, speed, mass, width, .gentle = true});
}

/* A source ahead and an equal sink behind. */
static void stir_along(const Scene *scene, WaterState *water, const BodyMotion *motion, Vector center,
                       double draught)
{
    double slip = motion->state.velocity.x - water->settings->current, width = motion->size.x;
    if (slip == 0) return;
    double speed = slip / (1 + fabs(slip) * scene->pixels_per_unit / FASTEST_BOW);
    double waver = 1 + WAVER * sin_turns(center.x / (WAVER_WIDTHS * width));
    double mass =
        BOW_MASS_RATE * waver * min_double(draught * scene->pixels_per_unit, DEEPEST_BOW) / scene->tick_rate;
    push_down(water, center.x + width / 2, width / 2, -speed, mass);
    push_down(water, center.x - width / 2, width / 2, speed, mass);
}

bool body_stir(const Bodies *bodies, int index, SplashEvent *spray)
{
    const Scene *scene = bodies->clock->scene;
    const BodyMotion *motion = &bodies->items[index];
    if (!motion->settings->stirs || !motion->state.present || motion->water == NO_INDEX) return false;
    WaterState *water = ground_water(bodies->ground, motion->water);
    Vector center = body_center(motion, motion->state.position), size = motion->size;
    if (water_is_particles(water->settings) || !water_covers(water->settings, center)) return false;
    if (center.y - size.y / 2 > water_floor_y(water->settings, center)) return false;

    /* From the resting level, so that its own waves do not change what it does. */
    double keel = center.y + size.y / 2 - water_rest_y(water->settings);
    double nearness = clamp_double(2 - keel / size.y, 0, 1); /* 0 when its own height under */
    if (keel > 0 && nearness > 0)
        stir_along(scene, water, motion, center, min_double(keel, size.y) * nearness);

    double pixel = 1 / scene->pixels_per_unit, rise = -motion->state.velocity.y / scene->tick_rate;
    double speed = -motion->state.velocity.y - MIN_LIFT_SPEED * pixel;
    if (speed <= 0) return false;
    double risen = clamp_double(keel + rise, 0, 1.5 * size.y) - clamp_double(keel, 0, 1.5 * size.y);
    double area = size.x * size.y / (pixel * pixel), lifted = area * risen / (1.5 * size.y);
    if (lifted > 0) push_down(water, center.x, size.x, -speed, lifted / LIFTED_AREA_PER_MASS);
    *spray = (SplashEvent){
        .water = motion->water,
        .impulse = {center.x, 0, speed, area / SPRAY_AREA_PER_MASS, size.x, .gentle = false},
        .scale = 1,
        .flare = 1,
        .droplets = motion->settings->droplets,
        .solid = true,
        .key = tick_random_key(bodies->clock, "stir", motion->settings->name, index),
    };
    return spray->droplets.thrown && keel < size.y / 2 && keel + rise >= size.y / 2;
}
