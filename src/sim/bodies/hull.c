#include "sim/bodies/hull.h"

#include "base/math/maths.h"
#include "sim/bodies/furrow.h"
#include "water/common/cells.h"

static const double RADIUS_PER_WIDTH = 0.8;    /* of the footprint, which is weak near its edge */
static const double FOOTPRINTS_PER_RADIUS = 3; /* close enough to merge into one furrow */
static const double HALF_HEAD_SPEED = 1;       /* m/s through the water */
static const double DEEPEST_DENT = 0.3;        /* of the body's width, and of the water's depth */
static const double DRAG_PER_WIDTH = 1.2; /* for each of its own widths that it moves through the water */
static const double FOAM_PER_WIDTH = 0.9, HALF_FOAM_SPEED = 0.8; /* likewise; m/s */
/* A blunt body sheds eddies from each side in turn: so many pairs a width, with this sideways fraction. */
static const double STROUHAL_NUMBER = 0.2, SHEDDING_SWAY = 0.6;
static const double SURGE_RATE = 4, SURGE = 0.35; /* a second; fraction of the pressure */

/* Where waves disperse. Speeds are in √(g·width), and times in √(width / g). */
static const double STEADY_DENT = 0.12; /* of the body's width */
static const double HALF_HEAD_FROUDE = 0.25, EASING_TIME = 1.5;

/* Along a boat's sides, for the look. Lengths are in widths, and speeds in √(g·width). */
static const double SIDE_FOAM = 1.1, SIDE_FOAM_RADIUS = 0.4, SIDE_FOAM_OFFSET = 0.62, HALF_FOAM_FROUDE = 0.6;

enum { MAX_STEPS = 4096 };

/* An effect that grows as the square of the speed, and levels off toward 1. It is a half at `half_square`. */
static double saturation(double speed, double half_square)
{
    return speed * speed / (speed * speed + half_square);
}

Vector hull_current(const WaterState *water, Vector size, Vector position)
{
    static const double CORNERS[][2] = {{-0.6, -0.6}, {0.6, -0.6}, {-0.6, 0.6}, {0.6, 0.6}};
    Vector discharge = {0};
    double depths = 0;
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        WaterSample sample =
            water_sample(water, position.x + CORNERS[i][0] * size.x, position.z + CORNERS[i][1] * size.z);
        discharge = vector_add_scaled(discharge, (Vector){sample.flow_x, 0, sample.flow_y}, sample.depth);
        depths += sample.depth;
    }
    return depths > 0 ? vector_scale(discharge, 1 / depths) : discharge;
}

double hull_sea_reach(const Scene *scene, const Water *water, double depth)
{
    return portable_exp(-wind_peak_wavenumber(&water->wind, scene->gravity) * max_double(depth, 0));
}

static double slope_across(const WaterState *water, Vector position, double x, double y)
{
    WaterSample ahead = water_sample(water, position.x + x, position.z + y);
    WaterSample behind = water_sample(water, position.x - x, position.z - y);
    return ahead.depth > 0 && behind.depth > 0 ? (ahead.height - behind.height) / (2 * (x + y)) : 0;
}

Vector hull_surge(const Scene *scene, const WaterState *water, Vector size, Vector position)
{
    double least = water->settings->cell_size / 2;
    Vector slope = {slope_across(water, position, max_double(size.x / 2, least), 0), 0,
                    slope_across(water, position, 0, max_double(size.z / 2, least))};
    return vector_scale(slope, -scene->gravity);
}

/* A patch of pressure that moves steadily, which is what draws Kelvin's wake. `head` is its full strength. */
static void hull_press_steadily(WaterState *water, HullPressure *pressure, double gravity, double width,
                                double speed, PressureSource source)
{
    double effort = saturation(speed, HALF_HEAD_FROUDE * HALF_HEAD_FROUDE * gravity * width);
    double follow = source.seconds / (source.seconds + EASING_TIME * sqrt(width / gravity));
    pressure->halfway = mix_double(pressure->halfway, source.pressure_head * effort, follow);
    source.pressure_head = pressure->head = mix_double(pressure->head, pressure->halfway, follow);
    water->solver->add_pressure(water, &source);
}

static void whiten_sides(WaterState *water, double gravity, double width, Vector position, Vector slip,
                         double seconds)
{
    double speed = vector_length(slip);
    double breaking = saturation(speed, HALF_FOAM_FROUDE * HALF_FOAM_FROUDE * gravity * width);
    Vector aside = vector_scale(vector_normalize((Vector){-slip.z, 0, slip.x}), SIDE_FOAM_OFFSET * width);
    for (int side = -1; side <= 1; side += 2)
        water->solver->add_foam(water, &(FoamSource){position.x + side * aside.x, position.z + side * aside.z,
                                                     SIDE_FOAM_RADIUS * width,
                                                     SIDE_FOAM * breaking * speed * seconds / width});
}

/* One stretch of a move. Every effect vanishes for a body that goes with the flow, so none
 * can feed itself. */
static void hull_press(WaterState *water, HullPressure *pressure, double gravity, Vector size, bool has_sides,
                       Vector position, Vector velocity, double time, double seconds)
{
    if (!water_covers(water->settings, position)) return;
    WaterSample sample = water_sample(water, position.x, position.z);
    double keel =
        position.y + size.y / 2 - water_rest_y(water->settings) + sample.height; /* below the surface */
    double draught = min_double(min_double(keel, size.y), sample.depth), width = sqrt(size.x * size.z);
    if (!(draught > 0)) return;
    double nearness = clamp_double(2 - keel / size.y, 0, 1); /* 0 when its own height under */
    Vector current = hull_current(water, size, position), slip = vector_subtract(velocity, current);
    if (has_sides) whiten_sides(water, gravity, width, position, slip, seconds * nearness);
    double speed = vector_length(slip), wave_speed = sqrt(gravity * sample.depth);
    if (speed > wave_speed) slip = vector_scale(slip, wave_speed / speed); /* a faster body parts the water */
    double effort = saturation(speed, HALF_HEAD_SPEED * HALF_HEAD_SPEED);
    double dent = min_double(draught, DEEPEST_DENT * min_double(width, sample.depth));
    double sway =
        SHEDDING_SWAY * effort * sin_turns(STROUHAL_NUMBER * vector_length(velocity) / width * time);
    PressureSource source = {
        .x = position.x,
        .y = position.z,
        .radius = RADIUS_PER_WIDTH * width,
        .pressure_head = dent * nearness * effort * (1 + SURGE * sin_turns(SURGE_RATE * time)),
        .drag_rate = DRAG_PER_WIDTH * speed / width * sqrt(draught / sample.depth),
        .velocity_x = current.x + slip.x - sway * slip.z,
        .velocity_y = current.z + slip.z + sway * slip.x,
        .seconds = seconds,
    };
    if (water->settings->has.disperses || water->settings->layer_model == LAYER_DEEP) {
        source.pressure_head = min_double(dent, STEADY_DENT * width) * nearness;
        hull_press_steadily(water, pressure, gravity, width, speed, source);
    } else {
        water->solver->add_pressure(water, &source);
    }
    double churn = saturation(speed, HALF_FOAM_SPEED * HALF_FOAM_SPEED);
    water->solver->add_foam(water,
                            &(FoamSource){position.x, position.z, source.radius,
                                          FOAM_PER_WIDTH * nearness * churn * speed * seconds / width});
}

static void hull_make_wake(const Scene *scene, WaterState *water, HullPressure *pressure, Vector size,
                           bool has_sides, Vector from, Vector to, double time)
{
    double tick_rate = scene->tick_rate, finest_cell = cells_finest_size(water->settings);
    Vector move = {to.x - from.x, 0, to.z - from.z};
    double radius = max_double(RADIUS_PER_WIDTH * sqrt(size.x * size.z), finest_cell);
    int count = floor_within(FOOTPRINTS_PER_RADIUS * vector_length(move) / radius + 1, 1, MAX_STEPS);
    for (int i = 0; i < count; i++) {
        double t = (i + 0.5) / count;
        hull_press(water, pressure, scene->gravity, size, has_sides,
                   water_wrap(water->settings, vector_mix(from, to, t)), vector_scale(move, tick_rate),
                   time + t / tick_rate, 1 / (tick_rate * count));
    }
}

void hull_disturb(const TickClock *clock, WaterState *water, HullPressure *pressure, Vector size,
                  bool has_sides, Vector from, Vector to)
{
    if (water_has_flow(water->settings))
        hull_make_wake(clock->scene, water, pressure, size, has_sides, from, to, tick_time(clock));
    else if (water_is_height_field(water->settings))
        furrow_make(water, size, from, to, tick_time(clock), clock->scene->tick_rate);
}
